//! Actions to generators and effects, with the pass that picks a kernel for each.

use std::sync::Arc;

use super::Compiler;
use super::limits::limit_beyond;
use crate::board::PointSet;
use crate::ir::{Action, ActionKind, Contents, Part, SetExpr, Update};
use crate::machine::engine::passes::Pass;
use crate::machine::engine::program::{
    Captures, CompiledAction, Expr, GappedRow, Generator, Kernel, Motion, Op, Operand, Test, Travel,
};
use crate::machine::engine::set::RAY_WORDS;
use crate::machine::engine::state::{Slots, VACANT};
use crate::machine::routes::{POINT_WORDS, RouteMask};
use crate::rules::{PieceId, Side};

impl Operand {
    const NONE: Self = Self { layers: Vec::new(), limit: None };
}

impl Generator {
    fn bare(travel: Travel, rows: Vec<u64>) -> Self {
        Self {
            travel,
            piece: PieceId(0),
            rows,
            firsts: [0; RAY_WORDS],
            lasts: [0; RAY_WORDS],
            fills: false,
            movers: Operand::NONE,
            over: Operand::NONE,
            landings: Operand::NONE,
            beyond: [None, None],
            guard: None,
            when: Vec::new(),
            hoisted: Vec::new(),
        }
    }

    /// Its limits that can change. `None` stands for one on what lies beyond a step.
    pub(super) fn limits(&self) -> impl Iterator<Item = Option<&Expr>> {
        let own = [&self.movers, &self.over, &self.landings].map(|it| it.limit.as_ref());
        own.into_iter().flatten().map(Some).chain(self.beyond.iter().flatten().map(|_| None))
    }
}

impl CompiledAction {
    pub(super) fn done() -> Self {
        Self {
            index: None,
            generator: Generator::bare(Travel::Pass, vec![1; POINT_WORDS]),
            effects: Vec::new(),
            kernel: Kernel::General,
            motion: Motion::General,
            looks_back: false,
            captures: Captures::Never,
            is_quiet: false,
        }
    }
}

impl Compiler<'_> {
    pub(super) fn generators(&mut self, actions: &[Action]) -> Vec<Generator> {
        actions.iter().map(|action| self.generator(action, false)).collect()
    }

    fn generator(&mut self, action: &Action, may_fill: bool) -> Generator {
        let action = &self.with_limits(action);
        let mut generator = self.routes_only(action);
        let (mut when, guards): (Vec<_>, Vec<_>) =
            action.when.iter().cloned().partition(|it| Part::Formula(it).reads_route());
        when.retain(|condition| match limit_beyond(action, condition) {
            Some((side, set))
                if generator.beyond[side].is_none() && self.applies(Pass::ConditionsToLimits) =>
            {
                generator.beyond[side] = Some(self.operand(set, self.core.contents, self.core.all));
                false
            }
            _ => true,
        });
        if !guards.is_empty() {
            generator.guard = Some(Arc::new(Test::join(self.tests(&guards), false)));
        }
        (generator.when, generator.hoisted) = self.in_loop(None, |it| it.tests(&when));
        if may_fill {
            self.plan_fill(&mut generator);
        }
        generator
    }

    /// The generator of the moves whose routes are open, whatever the action's conditions say.
    pub(in crate::machine::engine) fn routes_only(&mut self, action: &Action) -> Generator {
        let (core, corridor) = (self.core, self.core.corridor(action));
        let travel = match action.kind {
            ActionKind::Jump if action.has_gaps() => {
                let Action { run_up, row, run_on, .. } = *action;
                Travel::Gapped(GappedRow { run_up, row, run_on })
            }
            ActionKind::Slide | ActionKind::Jump => Travel::Line,
            ActionKind::Fly => Travel::Fly,
            ActionKind::Place => Travel::Place,
            ActionKind::Remove => Travel::Remove,
            ActionKind::Pass => Travel::Pass,
        };
        let piece = action.piece.unwrap_or(PieceId(0));
        Generator {
            piece,
            movers: self.operand(&action.from, Contents::piece(piece), corridor.from),
            over: self.operand(&action.over, core.contents, corridor.over),
            landings: self.operand(&action.landings(core), core.contents, corridor.to),
            ..Generator::bare(travel, RouteMask::new(action, corridor, core, self.rays).0)
        }
    }

    /// The points of `set` that hold one of `contents`, for routes that already keep to `corridor`.
    fn operand(&mut self, set: &SetExpr, contents: Contents, corridor: PointSet) -> Operand {
        let bounds = self.core.bounds(set);
        let held = contents.iter().filter(|&content| !bounds.may(content).is_empty());
        let is_exact = held.clone().all(|content| (corridor - bounds.must(content)).is_empty());
        let layers = held.map(|content| Slots::holding(content) as u8).collect();
        let parts = if let SetExpr::And(parts) = set { parts } else { std::slice::from_ref(set) };
        // The layers already say what the points hold.
        let rest = parts.iter().filter(|part| !matches!(part, SetExpr::Holding(_))).cloned();
        Operand { layers, limit: (!is_exact).then(|| self.set(&self.core.intersection(rest))) }
    }

    /// The action with this index, as `side` plays it. Where another choice may offer the same move,
    /// both must name it by its first ray, so `may_fill` is false.
    pub(super) fn action(
        &mut self,
        index: usize,
        action: &Action,
        side: Side,
        may_fill: bool,
    ) -> CompiledAction {
        let mut generator = self.generator(action, may_fill);
        let kernel = self.kernel(&mut generator);
        let mut effects = self.effects(&action.updates);
        let captures_over = action.updates.first() == Some(&Update::Capture(SetExpr::Over));
        let words = self.rays.words();
        let hops = matches!(generator.travel, Travel::Line)
            && generator.rows.len() == 2 * words
            && generator.rows[..words].iter().all(|&word| word == 0);
        if let (true, &[victim @ 1..=u8::MAX]) = (captures_over && hops, &generator.over.layers[..])
            && self.applies(Pass::Kernels)
        {
            effects[0] = Op::CaptureHopped(PieceId(victim - 1));
        }
        if action.travels() || action.kind == ActionKind::Place {
            self.screen_captures(&action.updates, &mut effects);
        }
        let lands_on_pieces = generator.landings.layers[..] != [VACANT as u8];
        let captures = match action.kind {
            ActionKind::Jump if captures_over => Captures::Always,
            ActionKind::Remove => Captures::Maybe,
            _ if lands_on_pieces || effects.iter().any(|it| matches!(it, Op::Capture(_))) => {
                Captures::Maybe
            }
            _ => Captures::Never,
        };
        let (field, cap) =
            (self.slots.shuttle(side), self.core.features.shuttle_caps[side.index()]);
        // The run is noted before any effect can read it. A plain capture reads nothing.
        let first = usize::from(matches!(effects[..], [Op::CaptureHopped(_), ..]));
        if cap > 0 && action.travels() {
            effects.insert(first, Op::NoteShuttle { field: field as u8, cap: cap.into() });
        } else if cap > 0 {
            effects.insert(0, Op::reset(field, 0));
            effects.insert(0, Op::reset(field + 1, 0));
        }
        let looks_back =
            Part::Action(action).contains(|it| matches!(it, Part::Set(SetExpr::Before(_))));
        let motion = match generator.travel {
            _ if looks_back || lands_on_pieces => Motion::General,
            Travel::Line if generator.rows.len() <= words => Motion::Line,
            Travel::Line | Travel::Gapped(_) if self.rays.seams.is_empty() => Motion::Line,
            Travel::Place => Motion::Place,
            _ => Motion::General,
        };
        let motion = if motion != Motion::General && self.applies(Pass::Kernels) {
            motion
        } else {
            Motion::General
        };
        CompiledAction {
            index: Some(index),
            generator,
            effects,
            kernel,
            motion,
            looks_back,
            captures,
            is_quiet: !lands_on_pieces && self.is_quiet(action, side),
        }
    }

    /// Picks a kernel, and gives the generator the mask that it needs.
    fn kernel(&mut self, generator: &mut Generator) -> Kernel {
        let Generator { travel, rows, movers, over, landings, fills, .. } = generator;
        // A fill knows a slide by its last ray, so no limit on its start can be applied afterwards.
        if landings.layers != [VACANT as u8]
            || movers.layers.len() != 1
            || *fills && movers.limit.is_some()
        {
            return Kernel::General;
        }
        let lengths: Vec<_> = rows.chunks(self.rays.words()).collect();
        let (kernel, firsts) = match (travel, &lengths[..]) {
            _ if *fills => (Kernel::Fill, &[][..]),
            (Travel::Place, _) => (Kernel::Place, &rows[..]),
            (Travel::Line, &[steps]) => (Kernel::Step, steps),
            (Travel::Line, &[steps, hops])
                if steps.iter().all(|&word| word == 0)
                    && matches!(over.layers.len(), 1 | 2)
                    && self.rays.seams.is_empty() =>
            {
                (Kernel::Hop, hops)
            }
            _ => return Kernel::General,
        };
        generator.firsts[..firsts.len()].copy_from_slice(firsts);
        if self.applies(Pass::Kernels) { kernel } else { Kernel::General }
    }
}
