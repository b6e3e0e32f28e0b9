//! Rule-file text to a tree with spans, and back.

mod form;

pub(crate) use form::{Form, FormKind};
