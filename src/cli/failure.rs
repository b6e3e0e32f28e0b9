//! How a command fails: what it prints, and its exit status.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::output;
use crate::diagnostic::{Report, printable};
use crate::game::Error;
use crate::host::Cancelled;

pub(super) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(super) enum Failure {
    /// Bad input: status 1.
    Input(Error),
    /// Bad input that the command has already described: status 1.
    Reported,
    /// Flags that do not go together: status 2.
    Usage(String),
    /// Standard input or output failed. A closed pipe ends the command quietly.
    Stream(io::Error),
}

impl Failure {
    pub(super) fn input(message: impl Into<String>) -> Self {
        Self::Input(Error::new(message))
    }

    /// A failure to `verb` the file at `path`.
    pub(super) fn file(verb: &str, path: &Path, error: impl std::fmt::Display) -> Self {
        Self::input(format!("cannot {verb} {}: {error}", path.display()))
    }

    pub(super) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Stream(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Reported => return ExitCode::FAILURE,
            Self::Input(error) => match error.report() {
                Some(report) => {
                    output::diagnose(report);
                    return ExitCode::FAILURE;
                }
                None => (error.to_string(), 1),
            },
            Self::Usage(message) => (message, 2),
            Self::Stream(error) => (error.to_string(), 1),
        };
        // There is nowhere left to say that this failed.
        let _ = writeln!(io::stderr(), "error: {}", printable(&message));
        ExitCode::from(status)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Input(report.into())
    }
}

impl From<Cancelled> for Failure {
    fn from(cancelled: Cancelled) -> Self {
        Self::input(cancelled.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Stream(error)
    }
}
