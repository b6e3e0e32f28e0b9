//! Hashes of a state. Two states that differ share one about once in 2^64 tries.

use super::Engine;

use super::shape::Shape;
use super::state::{Slots, State};
use super::workspace::Workspace;
use crate::cpu::scalar;
use crate::ir::{Core, Formula, Part, Status};
use crate::rules::{CounterId, MAX_PIECES, PieceId, Rules, Side};

/// A run of back-and-forth moves this far below its cap hardly bears on a search.
const SHUTTLE_HORIZON: i32 = 4;

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    let wide = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
    (wide >> 64) as u64 ^ wide as u64
}

#[inline]
fn pair(high: i32, low: i32) -> u64 {
    u64::from(high.cast_unsigned()) << 32 | u64::from(low.cast_unsigned())
}

/// The fields that bear on whether a position has stood before.
#[derive(Debug)]
pub(super) struct RepetitionFields {
    /// The counters, and the reserves that can be other than 0.
    pub(super) compared: Vec<u8>,
    /// By piece: all ones if it is never added to, so that placing or capturing it starts an era.
    /// Only forbids have a use for eras.
    pub(super) conserved: Option<[i32; MAX_PIECES]>,
}

impl<S: Shape> Engine<S> {
    #[inline(always)]
    fn hash_board(&self, state: &State<S>) -> u64 {
        let add = |hash, layer: &S::Points| {
            layer.as_ref().iter().fold(hash, |hash, &word| mix(hash, word))
        };
        // The first few layers are hashed without a loop, even if the game leaves them empty.
        let (first, others) = state.layers.as_ref().split_at(4);
        let mut hash = add(add(add(0x2545_f491_4f6c_dd1d, &first[1]), &first[2]), &first[3]);
        if S::LAYERS > 4 && self.slots.layers() > 4 {
            hash = others[..self.slots.layers() - 4].iter().fold(hash, add);
        }
        if S::PILES && self.features.piles {
            let (words, _) = state.buried.as_ref().as_chunks();
            hash = words.iter().fold(hash, |hash, &word| mix(hash, u64::from_le_bytes(word)));
        }
        hash
    }

    /// Hashes all of `state`, but the latest move of a player only if `heeds` says so.
    #[inline(always)]
    fn hash_heeding(&self, state: &State<S>, heeds: impl Fn(Side, i32) -> bool) -> u64 {
        let (pairs, _) = state.fields.as_ref().as_chunks();
        let shuttles = self.slots.shuttle(Side::First);
        // The compiler would read both fields in one load, which stalls just after they are stored apart.
        let place = (scalar(state.node.into()) as i32) << 16 | i32::from(state.moved);
        // Three chains that do not wait for each other take less time than one.
        let mut counts = mix(0x9fb2_1c65_1e98_df25, pair(place, state.field(shuttles - 1)));
        for &[high, low] in &pairs[..shuttles / 2] {
            counts = mix(counts, pair(high, low));
        }
        let mut moves = 0;
        if self.slots.has_shuttles {
            let latest = |side| {
                let field = self.slots.shuttle(side);
                let (run, route) = (state.field(field), state.field(field + 1));
                if heeds(side, run) { pair(run, route) } else { 0 }
            };
            moves = mix(mix(0xd6e8_feb8_6659_fd93, latest(Side::First)), latest(Side::Second));
        }
        mix(self.hash_board(state).wrapping_add(moves), counts)
    }

    /// A hash of everything in `state`.
    pub(crate) fn hash(&self, state: &State<S>) -> u64 {
        self.hash_heeding(state, |_, _| true)
    }

    /// As `hash`, but blind to the latest moves.
    pub(super) fn position_key(&self, state: &State<S>) -> u64 {
        self.hash_heeding(state, |_, _| false)
    }

    /// As `hash`, but blind to the latest moves until a rule against shuttling comes near, so that
    /// transpositions meet.
    #[inline]
    pub(crate) fn search_key(&self, state: &State<S>) -> u64 {
        let caps = &self.features.shuttle_caps;
        self.hash_heeding(state, |side, run| run + SHUTTLE_HORIZON >= caps[side.index()].into())
    }

    /// A hash of what `repeated` compares.
    #[inline(always)]
    pub(super) fn repetition_key(&self, state: &State<S>) -> u64 {
        let turn = self.node(state).turn_number.into();
        let add = |key, &field: &u8| mix(key, pair(0, state.field(field.into())));
        self.repetition_fields.compared.iter().fold(mix(self.hash_board(state), turn), add)
    }

    /// A hash of what `repeated` compares, and of the place in the turn.
    pub(crate) fn standing_key(&self, state: &State<S>) -> u64 {
        let place = if self.stage(state).starts_turn() { 0 } else { 1 + u64::from(state.node) };
        self.repetition_key(state) ^ place
    }

    /// Notes that `state` stands at the start of a turn.
    #[inline(always)]
    pub(super) fn remember(&self, state: &State<S>, workspace: &mut Workspace<S>) {
        if self.features.history {
            self.push_position(state, workspace);
        }
    }

    #[inline(never)]
    fn push_position(&self, state: &State<S>, workspace: &mut Workspace<S>) {
        let era = self.repetition_fields.conserved.map(|conserved| {
            let (pieces, _) = state.fields.as_ref().as_chunks();
            let mut era = 0;
            for (index, &[reserve, captured]) in pieces[..self.slots.pieces].iter().enumerate() {
                era += captured.wrapping_sub(reserve) & conserved[index % MAX_PIECES];
            }
            (era, self.stage(state).side)
        });
        workspace.context.repetitions.push(self.repetition_key(state), era);
    }
}

impl RepetitionFields {
    pub(super) fn of(rules: &Rules, core: &Core, slots: Slots) -> Self {
        let conserved = &core.features.conserved;
        let is_repeated =
            |part| matches!(part, Part::Formula(Formula::Status(Status::Repeated(_))));
        let has_eras = core.forbids.iter().any(|(_, it)| Part::Formula(it).contains(is_repeated));
        let may_wait = |piece: &PieceId| !conserved[piece.index()] || rules[*piece].reserve > 0;
        let reserves = rules.piece_ids().filter(may_wait).map(|piece| Slots::reserve(piece) as u8);
        let counters = (0..rules.counters.len() as u8).map(CounterId);
        Self {
            compared: reserves
                .chain(counters.map(|counter| slots.counter(counter) as u8))
                .collect(),
            conserved: has_eras
                .then(|| std::array::from_fn(|it| -i32::from(conserved.get(it) == Some(&true)))),
        }
    }
}
