//! Turns picked points into a move: a piece and then its target, or one point alone.

use crate::board::{Point, PointSet};
use crate::game::Match;
use crate::machine::{Act, LegalMove};
use crate::render::english::singular;

/// What picking a point came to.
pub(super) enum Picked {
    /// A piece was taken up or put down.
    Piece,
    /// One move, or several that the same points could mean.
    Moves(Vec<LegalMove>),
    Refused(String),
}

/// The legal moves of one position, and the piece in hand.
#[derive(Default)]
pub(super) struct Picking {
    legal: Vec<LegalMove>,
    pub(super) selected: Option<Point>,
}

/// The point at which a move is completed.
fn target(act: &Act) -> Option<Point> {
    act.to.or(act.from)
}

/// The point of the piece that must be taken up first, if the move needs one.
fn origin(act: &Act) -> Option<Point> {
    act.to.and(act.from)
}

impl Picking {
    /// The only piece that can move is already in hand.
    pub(super) fn new(legal: Vec<LegalMove>) -> Self {
        let mut picking = Self { legal, selected: None };
        picking.put_down();
        picking
    }

    pub(super) fn put_down(&mut self) {
        self.selected = None;
        if self.targets().is_empty() && self.movable().len() == 1 {
            self.selected = self.movable().iter().next();
        }
    }

    /// Takes up the piece of `one`, if it can move, and gives the point that then completes it.
    pub(super) fn prepare(&mut self, one: &LegalMove) -> Option<Point> {
        self.selected = one.act.from.filter(|&from| self.movable().contains(from));
        target(&one.act)
    }

    pub(super) fn movable(&self) -> PointSet {
        self.legal.iter().filter_map(|one| origin(&one.act)).collect()
    }

    /// The points that would complete a move, given the piece in hand.
    pub(super) fn targets(&self) -> PointSet {
        let moves = self.legal.iter().filter(|one| origin(&one.act) == self.selected);
        moves.filter_map(|one| target(&one.act)).collect()
    }

    /// The points worth picking now.
    pub(super) fn candidates(&self) -> Vec<Point> {
        let pieces = if self.selected.is_some() { PointSet::EMPTY } else { self.movable() };
        self.targets().iter().chain(pieces.iter()).collect::<PointSet>().iter().collect()
    }

    /// `done` and `pass`, where they are legal.
    pub(super) fn endings(&self) -> Vec<LegalMove> {
        self.legal.iter().filter(|one| target(&one.act).is_none()).cloned().collect()
    }

    fn between(&self, from: Option<Point>, to: Point) -> Vec<LegalMove> {
        let fits = |one: &&LegalMove| (origin(&one.act), target(&one.act)) == (from, Some(to));
        self.legal.iter().filter(fits).cloned().collect()
    }

    /// The moves that a second pick of the piece in hand would make, such as removing it.
    pub(super) fn in_place(&self) -> Vec<LegalMove> {
        self.selected.map(|point| self.between(None, point)).unwrap_or_default()
    }

    pub(super) fn pick(&mut self, point: Point, play: &Match) -> Picked {
        let travels = self.selected.map(|from| self.between(Some(from), point)).unwrap_or_default();
        let alone = self.between(None, point);
        if !travels.is_empty() {
            Picked::Moves(travels)
        } else if self.selected != Some(point) && self.movable().contains(point) {
            self.selected = Some(point);
            Picked::Piece
        } else if !alone.is_empty() && self.selected.is_none_or(|held| held == point) {
            Picked::Moves(alone)
        } else if self.selected == Some(point) || !alone.is_empty() {
            self.put_down();
            Picked::Piece
        } else {
            Picked::Refused(self.refusal(point, play))
        }
    }

    /// The referee's reason against the move that the pick seems to be after.
    fn refusal(&self, point: Point, play: &Match) -> String {
        let (machine, rules) = (play.game().machine(), play.game().rules());
        let name = |point| rules.board.name(point);
        let reason = |text: &str| play.read(text).err().map(|refusal| refusal.to_string());
        let travel = |from, to| reason(&format!("{}-{}", name(from), name(to)));
        let piece = play.now().pieces[point.index()].map(|(piece, _)| piece);
        let owner = piece.and_then(|piece| rules[piece].owner);
        let is_stuck = owner == Some(play.now().side()) && !self.movable().is_empty();
        let reason = match self.selected {
            _ if is_stuck => {
                let objections = machine.objections(play.now());
                let barred = objections.iter().find(|(act, _)| origin(act) == Some(point));
                barred.and_then(|(act, _)| travel(point, act.to?))
            }
            Some(from) => travel(from, point),
            None => reason(name(point)),
        };
        reason.unwrap_or_else(|| {
            let noun = piece.map_or_else(|| "piece".to_owned(), |it| singular(&rules[it].name));
            format!("the {noun} on {} has no legal move", name(point))
        })
    }
}
