//! Runs one move's program. Its tests see the board as it was before the move.

use super::Script;
use super::play::{Man, Move, State};
use super::program::{Block, Change, Place, Property, Statement, Test};
use crate::import::problem::{Result, malformed};

/// The most steps that all the programs may take in one position.
const MAX_STEPS: usize = 1_000_000;

pub(super) struct Run<'a, 's> {
    script: &'a Script,
    state: &'s State,
    side: usize,
    man: Man,
    /// Where the program began; for a drop, the position that it tries.
    origin: usize,
    is_drop: bool,
    here: usize,
    from: Option<usize>,
    to: Option<usize>,
    mark: Option<usize>,
    flags: u64,
    position_flags: Vec<(usize, usize)>,
    changes: Vec<(Change, usize)>,
    steps: usize,
    moves: Vec<Move<'a>>,
}

impl<'a, 's> Run<'a, 's> {
    pub(super) fn new(script: &'a Script, state: &'s State) -> Self {
        Self {
            script,
            state,
            side: script.side(state),
            man: Man::default(),
            origin: 0,
            is_drop: false,
            here: 0,
            from: None,
            to: None,
            mark: None,
            flags: 0,
            position_flags: Vec::new(),
            changes: Vec::new(),
            steps: 0,
            moves: Vec::new(),
        }
    }

    pub(super) fn block(
        &mut self,
        block: &'a Block,
        man: Man,
        at: usize,
        drop: bool,
    ) -> Result<()> {
        (self.man, self.origin, self.here, self.is_drop) = (man, at, at, drop);
        (self.from, self.to, self.mark, self.flags) = (None, None, None, 0);
        self.position_flags.clear();
        self.changes.clear();
        self.steps += 1;
        self.statements(block, &block.body);
        match self.steps {
            ..=MAX_STEPS => Ok(()),
            _ => Err(malformed(block.span, "the moves of one position take over 1,000,000 steps")),
        }
    }

    pub(super) fn finish(self) -> Vec<Move<'a>> {
        self.script.spend(self.steps + self.state.cells.len());
        self.moves
    }

    /// Gives `None` when the program stops: a `verify` fails, or it walks off the board.
    fn statements(&mut self, block: &'a Block, body: &[Statement]) -> Option<()> {
        for statement in body {
            self.steps += 1;
            match statement {
                Statement::Go(place) => self.here = self.find(*place)?,
                Statement::Remember(Place::From) => self.from = Some(self.here),
                Statement::Remember(Place::To) => self.to = Some(self.here),
                Statement::Remember(_) => self.mark = Some(self.here),
                Statement::Verify(test) => self.holds(test).then_some(())?,
                Statement::If(test, yes, no) => {
                    let half = if self.holds(test) { yes } else { no };
                    self.statements(block, half)?;
                }
                Statement::While(test, body) => {
                    while self.holds(test) {
                        (self.steps <= MAX_STEPS).then_some(())?;
                        self.statements(block, body)?;
                    }
                }
                Statement::SetFlag(flag, test) => {
                    self.flags = self.flags & !(1 << flag) | u64::from(self.holds(test)) << flag;
                }
                Statement::SetPositionFlag(flag, place, test) => {
                    let (entry, value) = ((*flag, self.find(*place)?), self.holds(test));
                    self.steps += self.position_flags.len();
                    self.position_flags.retain(|it| *it != entry);
                    self.position_flags.extend(value.then_some(entry));
                }
                Statement::SetAttribute(attribute, place, test) => {
                    let change = Change::Attribute(*attribute, self.holds(test));
                    self.changes.push((change, self.find(*place)?));
                }
                Statement::Change(change, place) => {
                    self.changes.push((*change, self.find(*place)?))
                }
                Statement::Add(kinds, sequel) => {
                    let from = self.from.take().or((!self.is_drop).then_some(self.origin));
                    let to = self.to.take().unwrap_or(self.here);
                    let changes = std::mem::take(&mut self.changes);
                    let choices = kinds.iter().copied().map(Some);
                    for becomes in choices.chain(kinds.is_empty().then_some(None)) {
                        let (man, changes, sequel) = (self.man, changes.clone(), *sequel);
                        self.steps += 50 + changes.len();
                        (self.steps <= MAX_STEPS).then_some(())?;
                        self.moves.push(Move { block, man, from, to, becomes, changes, sequel });
                    }
                }
            }
        }
        Some(())
    }

    #[inline]
    fn find(&self, place: Place) -> Option<usize> {
        let board = &self.script.board;
        match place {
            Place::Here => Some(self.here),
            Place::Towards(way) => board.link(board.turned(way, self.side), self.here),
            Place::Opposite(way) => {
                board.link(board.opposites[board.turned(way, self.side)]?, self.here)
            }
            Place::Position(position) => Some(position),
            Place::From => self.from.or(Some(self.origin)),
            Place::To => self.to.or(Some(self.here)),
            Place::Mark => self.mark.or(Some(self.origin)),
            Place::LastFrom => self.state.last_from,
            Place::LastTo => self.state.last_to,
        }
    }

    pub(super) fn holds_at(&mut self, test: &Test, position: usize) -> bool {
        self.here = position;
        self.holds(test)
    }

    fn holds(&mut self, test: &Test) -> bool {
        self.steps += 1;
        match test {
            Test::Not(inner) => !self.holds(inner),
            Test::All(parts) => parts.iter().all(|part| self.holds(part)),
            Test::Any(parts) => parts.iter().any(|part| self.holds(part)),
            Test::Flag(flag) => self.flags >> flag & 1 == 1,
            Test::At(place, property) => {
                self.find(*place).is_some_and(|at| self.has(at, *property))
            }
            Test::Tallied(tally, place, property) => self.find(*place).is_some_and(|at| {
                let answer = self.has(at, *property);
                self.script.tallies[*tally].answers[usize::from(answer)].update(|it| it + 1);
                answer
            }),
        }
    }

    #[inline]
    fn has(&self, at: usize, property: Property) -> bool {
        let piece = self.state.cells[at];
        let owner = piece.map(|piece| usize::from(piece.man.owner));
        match property {
            Property::OnBoard => true,
            Property::Empty => piece.is_none(),
            Property::Friend => owner == Some(self.side),
            Property::Enemy => owner == Some(1 - self.side),
            Property::Neutral => owner.is_some_and(|owner| owner > 1),
            Property::Kind(kind) => piece.is_some_and(|piece| piece.man.kind == kind),
            Property::Attribute(id) => piece.is_some_and(|piece| piece.attributes >> id & 1 == 1),
            Property::InZone(zone) => {
                self.script.board.zones[zone][self.side].binary_search(&at).is_ok()
            }
            Property::Is(place) => self.find(place) == Some(at),
            Property::Flag(flag) => self.position_flags.contains(&(flag, at)),
        }
    }
}
