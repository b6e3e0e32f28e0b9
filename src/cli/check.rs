//! `hunt check`.

use super::{Failure, Result, output};
use crate::rules::Rulebook;

/// Find the mistakes in rule files
#[derive(clap::Args)]
pub(super) struct Args {
    /// Rule files
    #[arg(required = true)]
    paths: Vec<String>,
}

pub(super) fn run(args: &Args) -> Result {
    let reports: Vec<_> =
        args.paths.iter().map(|path| crate::inspect::check(&Rulebook::open(path))).collect();
    reports.iter().for_each(output::diagnose);
    if reports.iter().any(|report| report.has_errors()) { Err(Failure::Reported) } else { Ok(()) }
}
