//! `hunt show`: a game's board, its automaton or its rule file.

use std::io::{IsTerminal, Write};

use clap::ValueEnum;
use serde_json::{Map, Value, json};

use super::arguments::{GameArgs, PositionArgs};
use super::output::say;
use super::{Failure, Result};
use crate::diagnostic::printable;
use crate::game::Match;
use crate::render::english::{capitalise, paragraph, player_does, result};
use crate::render::{self, Diagram};
use crate::rules::{Rules, Side};

/// Leaves room in 80 columns for the height of a pile on the right edge.
const BOARD_COLUMNS: usize = 76;
const BOARD_ROWS: usize = 40;

/// Draw the board, or print the compiled automaton or the rule file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hunt show pulijudam
  hunt show bagh-chal --format svg > bagh-chal.svg
  hunt show rimau-rimau --machine --format dot | dot -Tpng > machine.png")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    position: PositionArgs,

    /// How to draw it
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Show the automaton that the phases and turns compile to, as text or dot
    #[arg(long, conflicts_with = "text")]
    machine: bool,

    /// Print the rule file
    #[arg(long, conflicts_with_all = ["machine", "format", "text"])]
    source: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    /// A printable page
    Svg,
    /// A graph for Graphviz
    Dot,
    Json,
}

pub(super) fn run(args: &Args) -> Result {
    let game = args.game.load()?;
    let (rules, play) = (game.rules(), args.position.start(&game)?);
    let mut stdout = std::io::stdout().lock();
    let page = match (args.format, args.machine) {
        _ if args.source && stdout.is_terminal() => printable(&game.files()[0].text),
        _ if args.source => game.files()[0].text.clone(),
        (Format::Text, true) => render::machine_text(rules, &game.machine().automaton),
        (Format::Dot, true) => render::machine_dot(rules, &game.machine().automaton),
        (Format::Svg | Format::Json, true) => {
            let message = "--machine is shown with --format text or --format dot";
            return Err(Failure::Usage(message.to_owned()));
        }
        (Format::Text, false) => text(&play),
        (Format::Svg, false) => render::svg(rules, &play.now().pieces, &play.now().reserves),
        (Format::Dot, false) => render::board_dot(&rules.board),
        (Format::Json, false) => return Ok(say!("{}", data(rules))?),
    };
    stdout.write_all(page.as_bytes())?;
    Ok(stdout.flush()?)
}

/// The title, the board, its legend and who is to move.
pub(super) fn text(play: &Match) -> String {
    let (rules, position) = (play.game().rules(), play.now());
    let mut page = String::new();
    let variants = rules.about.variants.iter().filter(|variant| variant.chosen);
    let title =
        variants.fold(rules.about.title.clone(), |title, variant| title + " + " + &variant.name);
    paragraph(&mut page, 0, "", &title);
    let diagram = Diagram::new(&rules.board, BOARD_COLUMNS, BOARD_ROWS);
    page += &format!("\n{}\n", diagram.text(rules, &position.pieces));
    for (piece, caption) in render::legend(rules, &position.pieces, &position.reserves) {
        paragraph(&mut page, 0, &format!("{}  ", rules[piece].symbol), &caption);
    }
    let status = match play.outcome() {
        Some(outcome) => {
            let winner =
                Side::BOTH.into_iter().find(|&side| outcome.winner() == Some(&rules[side].name));
            format!("{}: {}", result(rules, winner), outcome.reason())
        }
        None => player_does(rules, position.side(), "are to move"),
    };
    page.push('\n');
    paragraph(&mut page, 0, "", &format!("{}.", capitalise(&status)));
    page
}

fn data(rules: &Rules) -> Value {
    let board = &rules.board;
    let pieces = rules.pieces.iter().map(|piece| {
        let owner = piece.owner.map(|side| &rules[side].name);
        json!({ "name": piece.name, "owner": owner, "symbol": piece.symbol })
    });
    let points = board.points().map(|point| board.site(point));
    let lines = board.lines.iter().map(|line| {
        let points = line.points.iter().chain(line.points.first().filter(|_| line.ring));
        points.map(|&point| board.name(point)).collect::<Value>()
    });
    let zones = rules.zones.iter().map(|zone| {
        (zone.name.clone(), zone.points.iter().map(|point| board.name(point)).collect())
    });
    json!({
        "title": rules.about.title,
        "players": rules.players.each_ref().map(|player| &player.name),
        "pieces": pieces.collect::<Value>(),
        "points": points.map(|site| (site.name.clone(), json!([site.x, site.y]))).collect::<Map<_, _>>(),
        "lines": lines.collect::<Value>(),
        "zones": zones.collect::<Map<_, _>>(),
    })
}
