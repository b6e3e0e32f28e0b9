//! Rule-file text to a tree with spans, and back.

mod decode;
mod form;
mod grammar;
mod read;
mod slips;

pub(crate) use decode::decode;
pub(crate) use form::{Form, FormKind};
pub(crate) use read::parse;
