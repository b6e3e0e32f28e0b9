//! The API's one error type.

use crate::diagnostic::{Report, printable};

/// Why a game, a position or a move was refused. It displays as a message for a person, which for
/// a rule file quotes the lines at fault.
#[derive(Clone, thiserror::Error)]
#[error("{}", self.render(80, false))]
pub struct Error(Box<Kind>);

#[derive(Clone)]
enum Kind {
    Rules(Report),
    Message(String),
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Kind::Message(message.into())))
    }

    /// The diagnostics, if a rule file was at fault.
    pub(crate) fn report(&self) -> Option<&Report> {
        match &*self.0 {
            Kind::Rules(report) => Some(report),
            Kind::Message(_) => None,
        }
    }

    fn render(&self, width: usize, colour: bool) -> String {
        match &*self.0 {
            Kind::Rules(report) => report.render(width, colour).trim_end().to_owned(),
            Kind::Message(message) => printable(message).to_string(),
        }
    }
}

impl From<Report> for Error {
    fn from(report: Report) -> Self {
        Self(Box::new(Kind::Rules(report)))
    }
}

/// The message again, so that `main` returning an error prints something readable.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
