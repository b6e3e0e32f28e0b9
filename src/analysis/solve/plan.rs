//! Decides what to solve and by which method, and prices the work before any is done.

use super::forecast::{MAX_EFFORT, forecast};
use super::material::{Material, Tallied};
use super::sliced::{self, Frame};
use super::symmetry::{self, Symmetry};
use super::{listed, timeless};
use crate::machine::{Machine, Place, Position};
use crate::rules::PhaseId;

/// What a table must hold, beside all that follows from it.
#[derive(Clone, Debug)]
pub(crate) enum Scope {
    From(Position),
    /// Every arrangement of the material that can arise in a phase.
    Phase(PhaseId),
}

impl Scope {
    /// How a table file, and a message about it, name the scope.
    pub(super) fn words(&self, machine: &Machine) -> String {
        match self {
            Self::From(position) => {
                format!("the position `{}`", machine.write_position(&timeless(position)))
            }
            Self::Phase(phase) => format!("the phase `{}`", machine.rules[*phase].name),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Sliced,
    Listed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) method: Method,
    pub(crate) positions: f64,
    pub(crate) bytes: f64,
    /// On all cores.
    pub(crate) seconds: f64,
}

pub(crate) struct Plan<'a> {
    pub(super) machine: &'a Machine,
    pub(super) scope: Scope,
    pub(super) symmetries: Vec<Symmetry>,
    /// The material of the scope itself.
    pub(super) roots: Vec<Material>,
    /// All that can arise; `None` if that is too much to list.
    pub(super) materials: Option<Vec<Material>>,
    /// `None` if the sliced method cannot take the game.
    pub(super) frame: Option<Frame>,
    /// Whether to list positions until the memory is full, whatever the estimate says.
    pub(super) insists: bool,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(machine: &'a Machine, scope: Scope) -> Self {
        Self::with(machine, scope, symmetry::find(&machine.rules), MAX_EFFORT)
    }

    pub(super) fn with(
        machine: &'a Machine,
        scope: Scope,
        symmetries: Vec<Symmetry>,
        max_effort: usize,
    ) -> Self {
        let material = |position: &Position| Material::of(position, Tallied::of(&machine.rules));
        let (roots, start) = match &scope {
            Scope::From(position) => (Some(vec![material(position)]), Some(position)),
            Scope::Phase(phase) => {
                let mut all = forecast(machine, &[material(&machine.start())], max_effort);
                let wanted =
                    |it: &Material| it.stage.phase == *phase && it.stage.place == Place::Start;
                all.iter_mut().for_each(|all| all.retain(wanted));
                (all, None)
            }
        };
        let materials = roots.as_ref().and_then(|roots| forecast(machine, roots, max_effort));
        let frame =
            materials.as_ref().and_then(|all| Frame::choose(machine, &symmetries, all, start));
        Self {
            machine,
            scope,
            symmetries,
            roots: roots.unwrap_or_default(),
            materials,
            frame,
            insists: false,
        }
    }

    /// Keeps to the positions that play can reach, which may be far fewer than any estimate.
    pub(crate) fn reachable_only(self) -> Self {
        Self { frame: None, insists: true, ..self }
    }

    /// The price of the method that would be used with this much memory, or else of the one that
    /// needs least. `None` if the game is beyond reckoning.
    pub(crate) fn estimate(&self, memory: u64) -> Option<Estimate> {
        self.price(self.materials.as_ref()?, memory)
    }

    fn price(&self, materials: &[Material], memory: u64) -> Option<Estimate> {
        let listed = self.price_of_listing(materials);
        let sliced =
            self.frame.as_ref().map(|frame| on_all_cores(sliced::estimate(frame, materials)));
        let better = |sliced: &Estimate| sliced.bytes <= listed.bytes.max(memory as f64);
        Some(sliced.filter(better).unwrap_or(listed)).filter(|estimate| estimate.bytes.is_finite())
    }

    pub(super) fn price_of_listing(&self, materials: &[Material]) -> Estimate {
        on_all_cores(listed::estimate(self.machine, self.symmetries.len(), materials))
    }

    /// The phases whose whole tables fit in `memory`.
    pub(crate) fn phases_that_fit(&self, memory: u64) -> Vec<(PhaseId, Estimate)> {
        let price = |phase| {
            let plan =
                Self::with(self.machine, Scope::Phase(phase), self.symmetries.clone(), MAX_EFFORT);
            Some((phase, plan.estimate(memory)?))
                .filter(|(_, it)| it.positions > 0.0 && it.bytes <= memory as f64)
        };
        self.materials
            .iter()
            .flat_map(|_| self.machine.rules.phase_ids())
            .filter_map(price)
            .collect()
    }

    /// By piece, the most on the board of an endgame that fits in `memory`, reserves being empty.
    pub(crate) fn endgame_that_fits(&self, memory: u64) -> Option<Vec<i16>> {
        let placed =
            |it: &&Material| it.stage.place == Place::Start && it.reserves.iter().all(|&n| n == 0);
        let mut endgames: Vec<_> = self.materials.as_ref()?.iter().filter(placed).collect();
        endgames.sort_by_key(|material| material.total());
        let fits = |material: &&Material| {
            let price = forecast(self.machine, &[**material], MAX_EFFORT)
                .and_then(|all| self.price(&all, memory));
            price.is_some_and(|estimate| estimate.bytes <= memory as f64)
        };
        let largest = endgames[..endgames.partition_point(fits)].last().filter(|it| fits(it))?;
        Some(largest.on_board[..self.machine.rules.pieces.len()].to_vec())
    }
}

fn on_all_cores(estimate: Estimate) -> Estimate {
    Estimate { seconds: estimate.seconds / rayon::current_num_threads() as f64, ..estimate }
}
