//! Syntax trees to checked, typed rules.

mod model;

pub(crate) use model::*;
