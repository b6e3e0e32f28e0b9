//! A plain interpreter of ZRF, the rule language of Zillions of Games. It knows nothing of ours.

mod board;
mod goal;
mod play;
mod program;
mod read;
mod run;

use std::cell::Cell;
use std::collections::BTreeMap;

pub(super) use goal::{Goal, Occupant};
pub(super) use play::{Man, Move, State, Turn};
pub(super) use program::{Block, Place, Property, Sequel, Statement, Test, visit};
pub(super) use read::{Document, Node, clauses, read};

use self::board::Board;
use self::goal::Ending;
use self::program::{Compiler, Interner, Tally, not_run};
use super::problem::{Result, malformed, unsupported};
use crate::diagnostic::Span;

const MAX_KINDS: usize = 128;
const MAX_PLAYERS: usize = 32;
/// A test that gives one answer so many times is taken to have no other.
const ENOUGH_ANSWERS: u64 = 200;
const ENDINGS: [&str; 4] = ["win-condition", "loss-condition", "draw-condition", "count-condition"];

/// One game of a ZRF, ready to run.
pub(crate) struct Script {
    /// Its title, or else its opening word.
    pub(crate) span: Span,
    /// The one who starts, the other, and then any that only own pieces.
    pub(crate) players: Vec<String>,
    pub(crate) order: Vec<Slot>,
    /// Where `order` goes on after its end.
    pub(crate) repeat: usize,
    pub(crate) board: Board,
    /// The sets of positions that the rules single out: each zone, and those that tests name.
    pub(crate) landmarks: Vec<Vec<usize>>,
    pub(crate) kind_names: Vec<String>,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) start: State,
    priorities: Vec<usize>,
    pub(crate) endings: Vec<Ending>,
    pub(crate) maximal: Maximal,
    /// Whether a player may stop a chain of moves.
    pub(crate) may_stop: bool,
    /// Whether a player without a move passes.
    pub(crate) passes: bool,
    pub(crate) counts_reserves: bool,
    /// The steps taken so far, which stand in for time.
    work: Cell<u64>,
    tallies: Vec<Tally>,
}

/// A place in the turn order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot {
    pub(crate) side: usize,
    pub(crate) move_type: Option<usize>,
}

pub(crate) struct Kind {
    pub(crate) span: Span,
    pub(crate) dummy: bool,
    /// Those that start true, a bit each.
    pub(crate) attributes: u32,
    pub(crate) moves: Vec<Block>,
    drops: Vec<Block>,
}

/// Which turns the option "maximal captures" leaves.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Maximal {
    #[default]
    Off,
    Pieces,
    /// Of those that take the most pieces, those that take the most promoted ones.
    PiecesThenKings,
}

impl Script {
    /// Reads a `game`, or a `variant` of the game `base`.
    pub(crate) fn read(block: &Node, base: Option<&Node>) -> Result<Self> {
        let is_ending = |node: &Node| ENDINGS.contains(&node.keyword().as_str());
        let own_endings = block.arguments().iter().any(is_ending);
        let inherited = base.into_iter().flat_map(Node::arguments);
        let inherited = inherited.filter(|node| !(own_endings && is_ending(node)));
        let nodes: Vec<Node> = inherited.chain(block.arguments()).cloned().collect();
        let span = clauses(block.arguments(), "title").next().unwrap_or(&block.items()[0]).span;
        let last = |keyword| clauses(&nodes, keyword).next_back();
        let required = |keyword| {
            last(keyword).ok_or_else(|| malformed(span, format!("this game has no `{keyword}`")))
        };

        let turn_order = required("turn-order")?;
        let players = players(required("players")?, turn_order)?;
        let board = Board::read(required("board")?, &players)?;
        let (mut kind_names, mut pieces) = (Interner::default(), Vec::new());
        for piece in clauses(&nodes, "piece") {
            let name = clauses(piece.arguments(), "name").next().unwrap_or(piece).argument(0)?;
            match kind_names.id(name, MAX_KINDS, "kinds of piece")? {
                known if known < pieces.len() => pieces[known] = (name.span, piece),
                _ => pieces.push((name.span, piece)),
            }
        }
        let mut attributes = Interner::default();
        for attribute in pieces.iter().flat_map(|it| clauses(it.1.arguments(), "attribute")) {
            attributes.id(attribute.argument(0)?, 32, "attributes")?;
        }
        let mut compiler = Compiler {
            board: &board,
            players: &players,
            kinds: &kind_names.0,
            attributes: &attributes.0,
            flags: Interner::default(),
            move_types: Interner::default(),
            tallies: Default::default(),
            named: Default::default(),
        };
        let kinds = pieces.iter().map(|&(span, piece)| Kind::read(span, piece, &mut compiler));
        let kinds = kinds.collect::<Result<_>>()?;
        let priorities = last("move-priorities").into_iter().flat_map(Node::arguments);
        let priorities = priorities.map(|name| compiler.move_type(name)).collect::<Result<_>>()?;
        let (order, repeat) = order(turn_order, &mut compiler)?;
        let spans = BTreeMap::from_iter(compiler.tallies.iter().map(|(&span, &id)| (id, span)));
        let tallies = spans.into_values().map(|span| Tally { span, answers: Default::default() });
        let landmarks = board.zones.concat().into_iter().chain([Vec::from_iter(compiler.named)]);

        let mut script = Self {
            span,
            start: State::empty(board.names.len()),
            players,
            order,
            repeat,
            board,
            landmarks: landmarks.filter(|it| !it.is_empty()).collect(),
            kind_names: kind_names.0,
            kinds,
            priorities,
            endings: Vec::new(),
            maximal: Maximal::Off,
            may_stop: false,
            passes: false,
            counts_reserves: false,
            work: Cell::new(0),
            tallies: tallies.collect(),
        };
        script.set_up(required("board-setup")?)?;
        for node in &nodes {
            match node.keyword().as_str() {
                "count-condition" => return Err(not_run(node)),
                _ if is_ending(node) => script.endings.extend(script.read_endings(node)?),
                _ => script.set_option(node)?,
            }
        }
        // Whether a player can move is asked only in a game that has not ended otherwise.
        script.endings.sort_by_key(|ending| matches!(ending.goal, Goal::Stalemated));
        let blocks = |it: &&Ending| it.goal.parts().iter().any(|it| matches!(it, Goal::Stalemated));
        match script.endings.iter().find(blocks) {
            Some(ending) if script.passes => Err(unsupported(
                ending.span,
                "a player without a move both passes and is stalemated",
            )),
            _ => Ok(script),
        }
    }

    #[inline]
    pub(crate) fn spend(&self, steps: usize) {
        self.work.set(self.work.get() + steps as u64);
    }

    pub(crate) fn work(&self) -> u64 {
        self.work.get()
    }

    pub(crate) fn clear_tallies(&self) {
        self.tallies.iter().flat_map(|it| &it.answers).for_each(|count| count.set(0));
    }

    /// A test that has been asked, but too seldom to tell whether it can give its other answer.
    /// Each part of a rare condition is asked less often than the one before, so this finds them.
    pub(crate) fn rare_test(&self) -> Option<Span> {
        let is_rare = |tally: &&Tally| {
            let [no, yes] = tally.answers.each_ref().map(Cell::get);
            no.min(yes) == 0 && (1..ENOUGH_ANSWERS).contains(&(no + yes))
        };
        self.tallies.iter().find(is_rare).map(|it| it.span)
    }

    fn set_up(&mut self, setup: &Node) -> Result<()> {
        for army in setup.arguments() {
            let head = |node: &Node| node.items().first().unwrap_or(node).clone();
            let owner = head(army).one_of(&self.players, "player")? as u8;
            for group in army.arguments() {
                let man = Man { kind: head(group).one_of(&self.kind_names, "piece")? as u8, owner };
                let mut places = group.arguments().iter();
                while let Some(place) = places.next() {
                    if place.keyword() == "off" {
                        let count = places.next().unwrap_or(place).number()?.max(0);
                        match self.start.reserves.iter_mut().find(|it| it.0 == man) {
                            Some(reserve) => {
                                reserve.1 = reserve.1.saturating_add(count).min(1 << 15)
                            }
                            None => self.start.reserves.push((man, count)),
                        }
                    } else {
                        let position = self.board.position(place)?;
                        self.start.cells[position] = Some(self.fresh(man));
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads `(option "pass partial" true)`, or `(pass-partial true)` as older files have it.
    /// Zillions ignores an option that it does not know.
    fn set_option(&mut self, node: &Node) -> Result<()> {
        let name = match node.keyword().as_str() {
            "option" => node.argument(0)?.text().unwrap_or_default().to_lowercase(),
            keyword => keyword.to_owned(),
        };
        let value = node.arguments().last().map(Node::keyword).unwrap_or_default();
        let on = !matches!(value.as_str(), "false" | "0");
        match name.replace('-', " ").as_str() {
            "maximal captures" if value == "2" => self.maximal = Maximal::PiecesThenKings,
            "maximal captures" => self.maximal = if on { Maximal::Pieces } else { Maximal::Off },
            "pass partial" => self.may_stop = on,
            "include off pieces" => self.counts_reserves = on,
            "pass turn" if !on || value == "forced" || value == "2" => self.passes = on,
            "pass turn" | "recycle captures" | "recycle promotions" if on => {
                return Err(unsupported(node.span, format!("it uses the option \"{name}\"")));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Kind {
    fn read(span: Span, piece: &Node, compiler: &mut Compiler) -> Result<Self> {
        let part = |keyword| clauses(piece.arguments(), keyword);
        let dummy = piece.arguments().iter().any(|node| node.keyword() == "dummy");
        let mut kind = Self { span, dummy, attributes: 0, moves: Vec::new(), drops: Vec::new() };
        for attribute in part("attribute") {
            let id = attribute.argument(0)?.one_of(compiler.attributes, "attribute")?;
            kind.attributes |= u32::from(attribute.argument(1)?.keyword() == "true") << id;
        }
        for (keyword, blocks) in [("moves", &mut kind.moves), ("drops", &mut kind.drops)] {
            for list in part(keyword) {
                blocks.extend(compiler.blocks(list.arguments())?);
            }
        }
        Ok(kind)
    }
}

fn players(declared: &Node, order: &Node) -> Result<Vec<String>> {
    let names = declared.arguments().iter().map(Node::name).collect::<Result<Vec<_>>>()?;
    if names.len() > MAX_PLAYERS {
        return Err(malformed(declared.span, format!("at most {MAX_PLAYERS} players fit")));
    }
    let mut ids = Vec::new();
    for slot in order.arguments().iter().filter(|slot| slot.keyword() != "repeat") {
        let id = slot.items().first().unwrap_or(slot).one_of(&names, "player")?;
        if names[id].starts_with('?') {
            return Err(unsupported(slot.span, "it has moves that are made by chance"));
        } else if !ids.contains(&id) {
            ids.push(id);
        }
    }
    if ids.len() != 2 {
        return Err(unsupported(order.span, "it is not a game for two players"));
    }
    let idle: Vec<_> = (0..names.len()).filter(|id| !ids.contains(id)).collect();
    Ok(ids.iter().chain(&idle).map(|&id| names[id].to_owned()).collect())
}

fn order(node: &Node, compiler: &mut Compiler) -> Result<(Vec<Slot>, usize)> {
    let (mut order, mut repeat) = (Vec::new(), 0);
    for slot in node.arguments() {
        if slot.keyword() == "repeat" {
            repeat = order.len();
            continue;
        }
        let side = slot.items().first().unwrap_or(slot).one_of(compiler.players, "player")?;
        let move_type = match slot.arguments() {
            [] => None,
            [name] if name.among(compiler.players).is_none() => Some(compiler.move_type(name)?),
            _ => return Err(unsupported(slot.span, "one player moves for another")),
        };
        order.push(Slot { side, move_type });
    }
    if repeat == order.len() {
        return Err(malformed(node.span, "no turn follows `repeat`"));
    }
    // The loop begins as early as it can.
    while repeat > 0 && order[repeat - 1] == order[order.len() - 1] {
        order.pop();
        repeat -= 1;
    }
    Ok((order, repeat))
}
