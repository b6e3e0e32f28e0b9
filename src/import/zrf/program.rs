//! The small programs that are a ZRF's moves, with their names resolved.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};

use super::board::Board;
use super::read::Node;
use crate::diagnostic::Span;
use crate::import::problem::{Result, malformed, unsupported};

/// One program in a piece's `moves` or `drops`.
pub(crate) struct Block {
    pub(crate) span: Span,
    pub(crate) move_type: usize,
    pub(crate) body: Vec<Statement>,
    /// The directions in which it walks or acts.
    pub(crate) directions: Vec<usize>,
}

/// A position, as seen from the one that the program has reached.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Here,
    Towards(usize),
    Opposite(usize),
    Position(usize),
    From,
    To,
    Mark,
    LastFrom,
    LastTo,
}

pub(crate) enum Statement {
    Go(Place),
    /// Sets `From`, `To` or `Mark` to the position reached.
    Remember(Place),
    Verify(Test),
    If(Test, Vec<Statement>, Vec<Statement>),
    While(Test, Vec<Statement>),
    SetFlag(usize, Test),
    SetPositionFlag(usize, Place, Test),
    SetAttribute(usize, Place, Test),
    Change(Change, Place),
    /// Offers the move, once for each kind that the piece may become.
    Add(Vec<u8>, Sequel),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    Capture,
    Kind(u8),
    Attribute(usize, bool),
    Flip,
    /// The piece becomes the mover's.
    Owner,
    Create {
        owner: Option<u8>,
        kind: Option<u8>,
    },
}

/// What the piece may do next in the same turn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sequel {
    None,
    Any,
    Typed(usize),
}

pub(crate) enum Test {
    Not(Box<Test>),
    /// True when it is empty.
    All(Vec<Test>),
    Any(Vec<Test>),
    Flag(usize),
    /// False off the board.
    At(Place, Property),
    /// A test of what stands somewhere, whose answers go to the tally of this number.
    Tallied(usize, Place, Property),
}

/// How often a test, in all the copies that macros made of it, has said no and yes.
pub(super) struct Tally {
    pub(super) span: Span,
    pub(super) answers: [Cell<u64>; 2],
}

#[derive(Clone, Copy)]
pub(crate) enum Property {
    OnBoard,
    Empty,
    Friend,
    Enemy,
    Neutral,
    Kind(u8),
    Attribute(usize),
    InZone(usize),
    Is(Place),
    Flag(usize),
}

/// Names that need no declaration, numbered as they are met.
#[derive(Default)]
pub(super) struct Interner(pub(super) Vec<String>);

impl Interner {
    pub(super) fn id(&mut self, name: &Node, limit: usize, what: &str) -> Result<usize> {
        let id = name.among(&self.0).unwrap_or(self.0.len());
        if id == limit {
            return Err(malformed(name.span, format!("a game may have at most {limit} {what}")));
        } else if id == self.0.len() {
            self.0.push(name.name()?.to_owned());
        }
        Ok(id)
    }
}

pub(super) struct Compiler<'a> {
    pub(super) board: &'a Board,
    pub(super) players: &'a [String],
    pub(super) kinds: &'a [String],
    pub(super) attributes: &'a [String],
    pub(super) flags: Interner,
    pub(super) move_types: Interner,
    /// The number of each tally, by the place of its test.
    pub(super) tallies: HashMap<Span, usize>,
    /// The positions that a `position?` asks for.
    pub(super) named: BTreeSet<usize>,
}

impl Compiler<'_> {
    /// The type of the moves before any `move-type` is 0.
    pub(super) fn move_type(&mut self, name: &Node) -> Result<usize> {
        Ok(1 + self.move_types.id(name, 255, "move types")?)
    }

    pub(super) fn blocks(&mut self, nodes: &[Node]) -> Result<Vec<Block>> {
        let (mut blocks, mut move_type) = (Vec::new(), 0);
        for node in nodes {
            if node.keyword() == "move-type" {
                move_type = self.move_type(node.argument(0)?)?;
                continue;
            } else if node.word().is_some() {
                return Err(malformed(node.span, "expected a move in brackets"));
            }
            let (body, mut directions) = (self.statements(node.items())?, Vec::new());
            visit(&body, &mut |statement| {
                if let Statement::Go(place) | Statement::Change(_, place) = statement
                    && let Place::Towards(way) | Place::Opposite(way) = place
                {
                    directions.push(*way);
                }
            });
            directions.sort_unstable();
            directions.dedup();
            blocks.push(Block { span: node.span, move_type, body, directions });
        }
        Ok(blocks)
    }

    fn statements(&mut self, nodes: &[Node]) -> Result<Vec<Statement>> {
        nodes.iter().map(|node| self.statement(node)).collect()
    }

    fn statement(&mut self, node: &Node) -> Result<Statement> {
        let (keyword, arguments) = (node.keyword(), node.arguments());
        let last = || node.argument(arguments.len().saturating_sub(1).max(1));
        let middle = arguments.get(1).filter(|_| arguments.len() > 2);
        Ok(match keyword.as_str() {
            "from" => Statement::Remember(Place::From),
            "to" => Statement::Remember(Place::To),
            "mark" => Statement::Remember(Place::Mark),
            "back" => Statement::Go(Place::Mark),
            "go" => Statement::Go(match node.argument(0)?.keyword().as_str() {
                "from" => Place::From,
                "to" => Place::To,
                "mark" => Place::Mark,
                "last-from" => Place::LastFrom,
                "last-to" => Place::LastTo,
                _ => self.place(arguments.first())?,
            }),
            "verify" => Statement::Verify(self.test(node.argument(0)?)?),
            "if" => {
                let (test, body) = (self.test(node.argument(0)?)?, &arguments[1..]);
                let mut halves = body.splitn(2, |it| it.word().is_some() && it.keyword() == "else");
                let mut half = || self.statements(halves.next().unwrap_or_default());
                Statement::If(test, half()?, half()?)
            }
            "while" => {
                Statement::While(self.test(node.argument(0)?)?, self.statements(&arguments[1..])?)
            }
            "set-flag" => Statement::SetFlag(self.flag(node)?, self.test(node.argument(1)?)?),
            "set-position-flag" => {
                let (flag, test) = (self.flag(node)?, self.test(node.argument(1)?)?);
                Statement::SetPositionFlag(flag, self.place(arguments.get(2))?, test)
            }
            "set-attribute" => {
                let attribute = node.argument(0)?.one_of(self.attributes, "attribute")?;
                Statement::SetAttribute(attribute, self.place(middle)?, self.test(last()?)?)
            }
            "capture" => Statement::Change(Change::Capture, self.place(arguments.first())?),
            "flip" => Statement::Change(Change::Flip, self.place(arguments.first())?),
            "change-owner" => Statement::Change(Change::Owner, self.place(arguments.first())?),
            "change-type" => {
                Statement::Change(Change::Kind(self.kind(node)?), self.place(arguments.get(1))?)
            }
            "create" => {
                let mut rest = arguments.iter().peekable();
                let mut named = |names: &[String]| {
                    let id = rest.peek()?.among(names)?;
                    rest.next().map(|_| id as u8)
                };
                let change = Change::Create { owner: named(self.players), kind: named(self.kinds) };
                Statement::Change(change, self.place(rest.next())?)
            }
            "add" | "add-partial" => {
                let mut sequel = if keyword == "add" { Sequel::None } else { Sequel::Any };
                let mut kinds = Vec::new();
                for name in arguments {
                    if sequel == Sequel::Any && name.among(self.kinds).is_none() {
                        sequel = Sequel::Typed(self.move_type(name)?);
                    } else {
                        kinds.push(name.one_of(self.kinds, "piece")? as u8);
                    }
                }
                Statement::Add(kinds, sequel)
            }
            "cascade" | "add-copy" | "add-copy-partial" => return Err(not_run(node)),
            _ if node.among(&self.board.zone_names).is_some()
                && self.place(Some(node)).is_err() =>
            {
                let zone = node.one_of(&self.board.zone_names, "zone")?;
                Statement::Verify(Test::At(Place::Here, Property::InZone(zone)))
            }
            _ => Statement::Go(self.place(Some(node))?),
        })
    }

    fn flag(&mut self, node: &Node) -> Result<usize> {
        self.flags.id(node.argument(0)?, 64, "flags")
    }

    fn kind(&self, node: &Node) -> Result<u8> {
        Ok(node.argument(0)?.one_of(self.kinds, "piece")? as u8)
    }

    fn place(&self, node: Option<&Node>) -> Result<Place> {
        let Some(node) = node else { return Ok(Place::Here) };
        let (directions, positions) = (&self.board.directions, &self.board.names);
        if node.keyword() == "opposite" {
            return Ok(Place::Opposite(node.argument(0)?.one_of(directions, "direction")?));
        }
        let position = node.among(positions);
        let is_exact = position.is_some_and(|it| Some(&*positions[it]) == node.word());
        let direction = node.among(directions).filter(|_| !is_exact);
        let place = direction.map(Place::Towards).or(position.map(Place::Position));
        place.ok_or_else(|| {
            let word = node.items().first().unwrap_or(node).word().unwrap_or("(");
            malformed(node.span, format!("`{word}` is no direction, position or instruction"))
        })
    }

    fn test(&mut self, node: &Node) -> Result<Test> {
        let (keyword, arguments) = (node.keyword(), node.arguments());
        let head = node.items().first().unwrap_or(node);
        if let Some(attribute) = head.among(self.attributes) {
            return Ok(Test::At(self.place(arguments.first())?, Property::Attribute(attribute)));
        }
        let plain = keyword.strip_prefix("not-").unwrap_or(&keyword);
        let at = |this: &Self, index: usize, property| {
            this.place(arguments.get(index)).map(|place| Test::At(place, property))
        };
        let test = match plain {
            "true" => Test::All(Vec::new()),
            "false" => Test::Any(Vec::new()),
            "not" => Test::Not(Box::new(self.test(node.argument(0)?)?)),
            "and" | "or" => {
                let parts = arguments.iter().map(|part| self.test(part)).collect::<Result<_>>()?;
                if plain == "and" { Test::All(parts) } else { Test::Any(parts) }
            }
            "flag?" => Test::Flag(self.flag(node)?),
            "on-board?" => at(self, 0, Property::OnBoard)?,
            "empty?" => at(self, 0, Property::Empty)?,
            "friend?" => at(self, 0, Property::Friend)?,
            "enemy?" => at(self, 0, Property::Enemy)?,
            "neutral?" => at(self, 0, Property::Neutral)?,
            "marked?" => at(self, 0, Property::Is(Place::Mark))?,
            "last-from?" => at(self, 0, Property::Is(Place::LastFrom))?,
            "last-to?" => at(self, 0, Property::Is(Place::LastTo))?,
            "piece?" => at(self, 1, Property::Kind(self.kind(node)?))?,
            "position?" => {
                let position = self.board.position(node.argument(0)?)?;
                self.named.insert(position);
                at(self, 1, Property::Is(Place::Position(position)))?
            }
            "in-zone?" => {
                let zone = node.argument(0)?.one_of(&self.board.zone_names, "zone")?;
                at(self, 1, Property::InZone(zone))?
            }
            "position-flag?" => {
                let flag = self.flag(node)?;
                at(self, 1, Property::Flag(flag))?
            }
            "attacked?" | "defended?" | "goal-position?" | "adjacent-to-enemy?" => {
                return Err(not_run(node));
            }
            _ => return Err(malformed(node.span, format!("there is no test `{keyword}`"))),
        };
        let test = match test {
            Test::At(
                place,
                it @ (Property::Empty | Property::Friend | Property::Enemy | Property::Kind(_)),
            ) => {
                let next = self.tallies.len();
                Test::Tallied(*self.tallies.entry(node.span).or_insert(next), place, it)
            }
            test => test,
        };
        Ok(if plain == keyword { test } else { Test::Not(Box::new(test)) })
    }
}

pub(super) fn not_run(node: &Node) -> crate::diagnostic::Diagnostic {
    unsupported(node.span, format!("it uses `{}`", node.keyword()))
}

/// Calls `see` on each statement, at any depth.
pub(crate) fn visit<'a>(body: &'a [Statement], see: &mut dyn FnMut(&'a Statement)) {
    for statement in body {
        see(statement);
        match statement {
            Statement::If(_, yes, no) => [yes, no].into_iter().for_each(|half| visit(half, see)),
            Statement::While(_, body) => visit(body, see),
            _ => {}
        }
    }
}
