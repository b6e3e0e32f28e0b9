//! `hunt ugi`.

use super::{Failure, Result};

/// Not written yet
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result {
    Err(Failure::Usage("this command is not written yet".to_owned()))
}
