//! `hunt perft`.

use std::time::Instant;

use serde_json::{Map, json};

use super::Result;
use super::arguments::{Format, GameArgs, PositionArgs};
use super::output::{grouped, say};

/// Count the sequences of so many moves, to test rules and measure speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hunt perft bagh-chal 6 --divide")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The number of moves in a sequence
    depth: u8,

    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,

    #[command(flatten)]
    position: PositionArgs,

    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result {
    let game = args.game.load()?;
    let (machine, play) = (game.machine(), args.position.start(&game)?);
    let began = Instant::now();
    let divided = args.depth.checked_sub(1).filter(|_| args.divide).map(|depth| {
        let count = |one: crate::machine::LegalMove| (one.word, machine.perft(&one.after, depth));
        play.legal().into_iter().map(count).collect::<Vec<_>>()
    });
    let nodes = match &divided {
        Some(counts) => counts.iter().map(|(_, nodes)| nodes).sum(),
        None => machine.perft(play.now(), args.depth),
    };
    let seconds = began.elapsed().as_secs_f64();
    match args.format {
        Format::Json => {
            let mut result = json!({ "nodes": nodes, "seconds": seconds });
            if let Some(counts) = divided {
                let counts = counts.into_iter().map(|(word, nodes)| (word, nodes.into()));
                result["divide"] = counts.collect::<Map<_, _>>().into();
            }
            say!("{result}")?;
        }
        Format::Text => {
            for (word, nodes) in divided.unwrap_or_default() {
                say!("{word:<10} {:>15}", grouped(nodes))?;
            }
            say!("{} sequences at depth {}, in {seconds:.3} s", grouped(nodes), args.depth)?;
        }
    }
    Ok(())
}
