//! Where a kind of move may go.

use super::{Analysis, Bounds};
use crate::board::PointSet;
use crate::ir::{Action, ActionKind, Content, Contents, Core, Corridor, SetExpr};

/// The bounds of the points on which an action may start, that it may pass, and on which it may land.
pub(crate) struct Limits {
    pub(crate) from: Bounds,
    pub(crate) over: Bounds,
    pub(crate) to: Bounds,
}

impl Limits {
    fn of(action: &Action, core: &Core, bounds: &dyn Fn(&SetExpr) -> Bounds) -> Self {
        let empty = core.bounds(&SetExpr::Holding(Contents::EMPTY));
        let mut over = bounds(&action.over);
        if action.has_gaps() {
            // No single point is sure to fit, as that depends on its place among those passed.
            over = Bounds { may: over.or(empty).may, must: Default::default() };
        }
        let to = bounds(&action.to).and(bounds(&action.onto).or(empty));
        Self { from: bounds(&action.from), over, to }
    }
}

impl Core {
    /// An action's limits, in any position at all.
    pub(crate) fn limits(&self, action: &Action) -> Limits {
        Limits::of(action, self, &|set| self.bounds(set))
    }

    /// The corridor that holds every route that an action could take, in any position at all.
    pub(crate) fn corridor(&self, action: &Action) -> Corridor {
        let Limits { from, over, to } = self.limits(action);
        let [over, to] = [over, to].map(|bounds| bounds.may_any(self.contents));
        Corridor { from: from.may(action.mover()), over, to }
    }
}

/// Where a move may start and land, and what it may pass.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footprint {
    pub(crate) from: PointSet,
    pub(crate) to: PointSet,
    /// By what the points hold.
    pub(super) over: [PointSet; Content::COUNT],
    /// What its start, and its landing, cannot hold at the moment in question.
    pub(super) never_from: Contents,
    pub(super) never_to: Contents,
}

impl Footprint {
    pub(crate) fn passed(&self) -> PointSet {
        self.over.iter().fold(PointSet::EMPTY, |passed, &points| passed | points)
    }
}

impl Analysis<'_> {
    pub(crate) fn limits(&self, action: &Action) -> Limits {
        Limits::of(action, self.core, &|set| self.bounds(set, &Footprint::default()))
    }

    /// Where an action's own limits let it start, pass and land, whatever the lines.
    pub(crate) fn clearance(&self, action: &Action) -> Footprint {
        let Limits { from, over, to } = self.limits(action);
        Footprint {
            from: from.may(action.mover()) & self.ground(action.mover()),
            to: self.ever(&to),
            over: std::array::from_fn(|index| over.may[index] & self.facts.holds[index]),
            ..Footprint::default()
        }
    }

    /// The union of the routes that its limits leave open, or `None` if there are none.
    pub(crate) fn open_routes(&self, action: &Action) -> Option<Footprint> {
        let mut open = self.clearance(action);
        let (contents, onto) = (self.core.contents, self.core.bounds(&action.onto));
        let barred = |&it: &Content| it != Content::Empty && onto.may(it).is_empty();
        open.never_from = contents.iter().filter(|&it| it != action.mover()).collect();
        open.never_to = contents.iter().filter(barred).collect();
        if action.kind == ActionKind::Place && self.stock(action.piece?).reserve.high == 0 {
            return None;
        } else if !self.spend(self.core.paths.len() as u64 / 4) {
            return Some(open);
        }
        let corridor = Corridor { from: open.from, over: open.passed(), to: open.to };
        let (mut union, mut over, mut routes) = (Footprint::default(), PointSet::EMPTY, 0);
        if action.kind == ActionKind::Fly && action.is_isotropic() {
            // A flight joins any two points, so the pairs need no listing.
            let one = self.core.routes_within(action, corridor).next();
            return one.map(|_| Footprint { over: Default::default(), ..open });
        }
        for route in self.core.routes_within(action, corridor) {
            route.from.into_iter().for_each(|from| union.from.insert(from));
            route.to.into_iter().for_each(|to| union.to.insert(to));
            (over, routes) = (over | route.over, routes + 1);
        }
        let tried = match action.kind {
            ActionKind::Fly => open.from.len() * open.to.len(),
            _ => routes,
        };
        self.spend((tried * (1 + action.directions.len() + action.along.len())) as u64 / 4);
        let (from, to, over) = (union.from, union.to, open.over.map(|set| set & over));
        (routes > 0).then_some(Footprint { from, to, over, ..open })
    }

    /// `None` if the move can never be made.
    pub(crate) fn footprint(&self, action: &Action) -> Option<Footprint> {
        let footprint = self.open_routes(action)?;
        let fails = |when| self.truth_in(when, &footprint) == Some(false);
        (!action.when.iter().any(fails)).then_some(footprint)
    }
}
