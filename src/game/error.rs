//! The API's one error type.

use crate::diagnostic::{Report, printable};

/// Why a game, a position or a move was refused. It displays as a message for a person, which for
/// a rule file quotes the lines at fault.
#[derive(Clone)]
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
    #[cfg(feature = "cli")]
    pub(crate) fn report(&self) -> Option<&Report> {
        match &*self.0 {
            Kind::Rules(report) => Some(report),
            Kind::Message(_) => None,
        }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &*self.0 {
            Kind::Rules(report) => f.write_str(report.render(80, false).trim_end()),
            Kind::Message(message) => f.write_str(&printable(message)),
        }
    }
}

impl std::error::Error for Error {}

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
