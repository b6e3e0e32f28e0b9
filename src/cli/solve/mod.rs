//! `hunt solve`.

mod report;
mod size;

use std::path::PathBuf;
use std::time::Instant;

use super::arguments::{Format, GameArgs, PositionArgs};
use super::output::{self, grouped, note, say};
use super::{Failure, Result};
use crate::analysis::solve::{self, Estimate, Plan, Progress, Scope, Stop, Table, Unproved};
use crate::machine::{Machine, Position};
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

    /// List only the positions that play can reach, whatever the estimate, until --memory is full
    #[arg(long, conflicts_with_all = ["phase", "estimate"])]
    reachable: bool,

    /// Check a win by playing it out against every defence
    #[arg(long, conflicts_with_all = ["phase", "estimate"])]
    verify: bool,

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
    let plan = if args.reachable { plan.reachable_only() } else { plan };
    let estimate = plan.estimate(args.memory);
    if args.estimate {
        return Ok(say!("{}", report::estimate(estimate, args.memory, args.format))?);
    }
    // Some or all of a saved table's work is done.
    let afresh = !args.save.as_ref().is_some_and(|path| path.exists());
    if afresh && estimate.is_some_and(|it| it.seconds > LONG && it.bytes <= args.memory as f64) {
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
        Stop::TooLarge(estimate) => Failure::input(refusal(machine, &plan, estimate, args)),
        Stop::Full(positions) => Failure::input(format!(
            "{} positions fill the {} that --memory allows, and the game has more",
            size::count(positions as f64),
            size::words(args.memory as f64)
        )),
    })?;
    let solved = report::Solved { machine, table: &table, began };
    let text = match scope {
        Scope::From(position) => {
            let verified =
                if args.verify { verify(machine, &table, &position, args.memory)? } else { None };
            solved.position(&position, verified, args.format)?
        }
        Scope::Phase(phase) => solved.phase(phase, args.format)?,
    };
    Ok(say!("{text}")?)
}

/// How many positions it took to play the win out, if there is one.
fn verify(machine: &Machine, table: &Table, from: &Position, memory: u64) -> Result<Option<u64>> {
    let plies = table.value(machine, from).and_then(|value| value.plies).unwrap_or(0);
    let bar = output::progress(plies.into()).with_message("Verifying");
    let verified = solve::verify(machine, table, from, memory, &|left| {
        bar.set_position((plies - left).into())
    });
    bar.finish_and_clear();
    match verified {
        Ok(positions) => return Ok(Some(positions)),
        Err(Unproved::Draw) => note!("Not verified: only a win can be played out."),
        Err(Unproved::TooLarge) => {
            note!("Not verified: the defences need more than --memory allows.")
        }
        Err(Unproved::Refuted(position)) => {
            return Err(Failure::input(format!("the table is wrong about `{position}`")));
        }
    }
    Ok(None)
}

fn phase(rules: &Rules, name: &str) -> Result<PhaseId> {
    rules.phase_ids().find(|&phase| rules[phase].name == name).ok_or_else(|| {
        let names: Vec<_> = rules.phases.iter().map(|phase| format!("`{}`", phase.name)).collect();
        Failure::input(format!("this game has no phase `{name}`; it has {}", names.join(", ")))
    })
}

/// Says that the plan needs more than `memory`, and what would fit.
fn refusal(machine: &Machine, plan: &Plan, estimate: Option<Estimate>, args: &Args) -> String {
    let (rules, memory) = (&machine.rules, args.memory);
    let mut lines = Vec::new();
    if let Some((flag, estimate)) = estimate.and_then(|it| Some((size::flag(it.bytes)?, it))) {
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
            rules.pieces.iter().zip(counts).map(|(piece, count)| format!("{} {count}", piece.name));
        let pieces = pieces.collect::<Vec<_>>().join(", ");
        lines.push(format!("--position with nothing in reserve, and at most: {pieces}"));
    }
    if args.phase.is_none() {
        lines.push("--reachable, if play reaches only a few of these positions".to_owned());
    }
    lines.push("`hunt balance`, which estimates by playing games".to_owned());
    let problem = match estimate {
        Some(Estimate { positions, bytes, .. }) => format!(
            "solving about {} positions needs about {}, and --memory allows {}",
            size::count(positions),
            size::words(bytes),
            size::words(memory as f64)
        ),
        None => "this game has too many positions to estimate".to_owned(),
    };
    format!("{problem}\nWhat would fit:\n  {}", lines.join("\n  "))
}
