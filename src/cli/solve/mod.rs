//! `hunt solve`.

mod report;
mod size;

use std::path::PathBuf;
use std::time::Instant;

use super::arguments::{Format, GameArgs, PositionArgs};
use super::output::{self, grouped, note, say};
use super::{Failure, Result};
use crate::analysis::solve::{self, Plan, Progress, Scope, Stop};
use crate::machine::Machine;
use crate::rules::{PhaseId, Rules};

/// A solve that is expected to take longer than this many seconds says so first.
const LONG: f64 = 5.0;

/// Work out who wins under perfect play, and how
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hunt solve len-choa
  hunt solve len-choa --save len-choa.table
  hunt solve bagh-chal --variant free-repetition --phase movement")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    position: PositionArgs,

    /// Count the wins, draws and losses among all the arrangements of one phase
    #[arg(long, value_name = "NAME", conflicts_with = "text")]
    phase: Option<String>,

    /// Refuse to use more memory than this, such as 500M or 16G
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = size::parse)]
    memory: u64,

    /// Keep the table in this file, for `hunt play --table`; an interrupted solve goes on from it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Only say how much time and memory the solve would take
    #[arg(long, conflicts_with = "save")]
    estimate: bool,

    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result {
    let game = args.game.load()?;
    let machine = game.machine();
    let scope = match &args.phase {
        Some(name) => Scope::Phase(phase(&machine.rules, name)?),
        None => Scope::From(solve::timeless(args.position.start(&game)?.now())),
    };
    let began = Instant::now();
    let plan = Plan::new(machine, scope.clone());
    let estimate = plan.estimate(args.memory);
    if args.estimate {
        return Ok(say!("{}", report::estimate(estimate, args.memory, args.format))?);
    }
    if estimate.is_some_and(|it| it.seconds > LONG && it.bytes <= args.memory as f64) {
        note!("{}", report::estimate(estimate, args.memory, Format::Text));
    }

    let bar = output::progress(1000);
    let show = |progress| match progress {
        Progress::Resuming => bar.suspend(|| note!("Going on from the saved part of the table.")),
        Progress::Listing { positions } => {
            let expected = estimate.map_or(f64::INFINITY, |estimate| estimate.positions);
            bar.set_position((1000.0 * positions as f64 / expected) as u64);
            bar.set_message(format!("{} positions found", grouped(positions)));
        }
        Progress::Solving { winner, plies, decided } => {
            bar.set_position((1000.0 * decided) as u64);
            bar.set_message(format!(
                "Wins for {} in {plies}; decided:",
                machine.rules[winner].name
            ));
        }
    };
    let solved = solve::solve(&plan, args.memory, args.save.as_deref(), &show);
    bar.finish_and_clear();
    let table = solved.map_err(|stop| match stop {
        Stop::Failed(message) => Failure::input(message),
        Stop::TooLarge => Failure::input(refusal(machine, &plan, args.memory)),
    })?;
    let solved = report::Solved { machine, table: &table, began };
    let text = match scope {
        Scope::From(position) => solved.position(&position, args.format)?,
        Scope::Phase(phase) => solved.phase(phase, args.format),
    };
    Ok(say!("{text}")?)
}

fn phase(rules: &Rules, name: &str) -> Result<PhaseId> {
    rules.phase_ids().find(|&phase| rules[phase].name == name).ok_or_else(|| {
        let names: Vec<_> = rules.phases.iter().map(|phase| format!("`{}`", phase.name)).collect();
        Failure::input(format!("this game has no phase `{name}`; it has {}", names.join(", ")))
    })
}

/// Says that the plan needs more than `memory`, and what would fit.
fn refusal(machine: &Machine, plan: &Plan, memory: u64) -> String {
    let (rules, allowed) = (&machine.rules, size::words(memory as f64));
    let mut lines = Vec::new();
    let Some(estimate) = plan.estimate(memory).filter(|it| it.bytes > memory as f64) else {
        return format!("this solve needs more than the {allowed} that --memory allows");
    };
    if let Some(flag) = size::flag(estimate.bytes) {
        lines.push(format!(
            "--memory {flag}, on a machine that has it: {}",
            size::time(estimate.seconds)
        ));
    }
    for (phase, estimate) in plan.phases_that_fit(memory) {
        let (bytes, time) = (size::words(estimate.bytes), size::time(estimate.seconds));
        lines.push(format!("--phase {}: {bytes}, {time}", rules[phase].name));
    }
    if let Some(counts) = plan.endgame_that_fits(memory) {
        let pieces =
            rules.pieces.iter().zip(counts).map(|(piece, count)| format!("{count} {}", piece.name));
        lines.push(format!(
            "--position with at most {} and none in reserve",
            pieces.collect::<Vec<_>>().join(", ")
        ));
    }
    lines.push("`hunt balance`, which estimates by playing games".to_owned());
    format!(
        "solving about {} positions needs about {}, and --memory allows {allowed}\nWhat would fit:\n  {}",
        size::count(estimate.positions),
        size::words(estimate.bytes),
        lines.join("\n  ")
    )
}
