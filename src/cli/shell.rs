//! `hunt completions` and `hunt man`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, Result};

/// Print the script that completes `hunt` commands in a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hunt completions bash > ~/.local/share/bash-completion/completions/hunt"
)]
pub(super) struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the manual page, or that of one command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hunt man | man -l -\n  hunt man solve > hunt-solve.1")]
pub(super) struct ManArgs {
    /// A command, such as `play`
    command: Option<String>,
}

pub(super) fn completions(args: &CompletionsArgs) -> Result {
    // The generator panics when it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "hunt", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub(super) fn man(args: &ManArgs) -> Result {
    let mut hunt = Cli::command().disable_help_subcommand(true);
    hunt.build();
    let page = match &args.command {
        None => &hunt,
        Some(name) => hunt.find_subcommand(name).ok_or_else(|| {
            super::Failure::Usage(format!("`{name}` is not a command; see `hunt --help`"))
        })?,
    };
    Ok(Man::new(page.clone()).render(&mut io::stdout())?)
}
