//! Reads a game's rules once, to learn what the evaluation should care about.

use super::atlas::Atlas;
use super::gauge::{Gauge, Probes, Quantity};
use super::judge::Judge;
use crate::machine::{Content, Extent, Machine, Part, with_engine};
use crate::rules::{Condition, Effect, MoveKind, PieceId, Points, Side, Stalemate};

/// The worth of one of the commonest kind of piece.
pub(super) const PIECE: i32 = 100;

/// What one player has, and has to fear.
#[derive(Debug, Default)]
pub(super) struct Camp {
    /// Its kinds of piece, each with its worth.
    pub(super) pieces: Vec<(PieceId, i32)>,
    /// How many pieces it starts with, and at least 1.
    pub(super) strength: i32,
    /// Whether it is far outnumbered, so that the other player's pieces can fence it in.
    pub(super) is_hunted: bool,
    /// How much it wants moves: 2 if it loses without one, -2 if it wins, and otherwise 1.
    pub(super) need_to_move: i32,
    pub(super) can_capture: bool,
    /// Its kinds of piece that can be captured by a jump, or by a step between two of them.
    pub(super) leapt: Vec<PieceId>,
    pub(super) split: Vec<PieceId>,
}

#[derive(Debug)]
pub(super) struct Outlook {
    pub(super) atlas: Atlas,
    pub(super) camps: [Camp; 2],
    /// The ways to win, each with its winner.
    pub(super) goals: Vec<(Side, Gauge)>,
    pub(super) probes: Probes,
    /// What the start is worth to the first player. It is taken off, so that 0 is as good as a draw.
    pub(super) par: i32,
    pub(super) has_history: bool,
}

impl Outlook {
    pub(super) fn of(machine: &Machine) -> Self {
        let rules = &machine.rules;
        let mut probes = Probes::default();
        let goals = rules
            .endings
            .iter()
            .filter_map(|ending| Some((ending.winner?, probes.gauge(&ending.condition, true)?)));
        let mut goals: Vec<_> = goals.collect();
        let mut outlook = Self {
            atlas: Atlas::of(&rules.board),
            camps: Side::BOTH.map(|side| Camp::of(machine, side)),
            goals: Vec::new(),
            probes,
            par: 0,
            has_history: machine.features.history,
        };
        for side in Side::BOTH {
            let rivals = outlook.camps[side.other().index()].strength;
            let camp = &mut outlook.camps[side.index()];
            camp.is_hunted = 2 * camp.strength <= rivals && camp.need_to_move > 0;
        }
        with_engine!(machine, |engine| {
            let (start, mut trail) = engine.pack(&machine.start());
            let judge = Judge::new(engine, rules, &outlook);
            for (_, gauge) in &mut goals {
                gauge.for_each_tally(&mut |sum| {
                    sum.span = judge.shortfall(sum, &start).clamp(1, 1 << 16)
                });
            }
            outlook.adopt(goals);
            let value = Judge::new(engine, rules, &outlook).appraise(&start, &mut trail).value;
            outlook.par = if engine.stage(&start).side == Side::First { value } else { -value };
        });
        outlook
    }

    /// Takes on `goals`. A piece that its owner wins by losing is worth nothing for its own sake.
    fn adopt(&mut self, mut goals: Vec<(Side, Gauge)>) {
        for (winner, gauge) in &mut goals {
            let Gauge::Tally(sum) = gauge else { continue };
            for (piece, worth) in &mut self.camps[winner.index()].pieces {
                let shed = [(1, Quantity::OnBoard(*piece)), (-1, Quantity::Captured(*piece))];
                if shed.iter().any(|term| sum.terms.contains(term)) {
                    *worth = 0;
                }
            }
        }
        // To a player who wins by running out of moves, and never by counting, captures are no gain.
        for side in Side::BOTH {
            let counts = |(winner, gauge): &(Side, Gauge)| {
                *winner == side && matches!(gauge, Gauge::Tally(_))
            };
            if self.camps[side.index()].need_to_move < 0 && !goals.iter().any(counts) {
                self.camps[side.index()].can_capture = false;
                let victims = &mut self.camps[side.other().index()];
                victims.pieces.iter_mut().for_each(|(_, worth)| *worth = 0);
                victims.leapt.clear();
                victims.split.clear();
            }
        }
        self.goals = goals;
    }
}

impl Camp {
    fn of(machine: &Machine, side: Side) -> Self {
        let (rules, totals) = (&machine.rules, &machine.features.totals);
        let owned: Vec<_> =
            rules.piece_ids().filter(|&piece| rules[piece].owner == Some(side)).collect();
        let commonest = totals.iter().copied().max().unwrap_or(0).max(1);
        // Rules give the scarcer piece the greater powers.
        let worth = |piece: PieceId| {
            let scarcity = commonest * PIECE * PIECE / totals[piece.index()].max(1);
            (piece, scarcity.min(25 * PIECE * PIECE).isqrt())
        };
        let mut camp = Self {
            pieces: owned.iter().copied().map(worth).collect(),
            strength: owned.iter().map(|piece| totals[piece.index()]).sum::<i32>().max(1),
            need_to_move: need_to_move(machine, side),
            ..Self::default()
        };
        for phase in &rules.phases {
            camp.can_capture |=
                Part::Pattern(&phase.turns[side.index()]).contains(|part| match part {
                    Part::Move(rule) => rule.onto.is_some() || rule.kind == MoveKind::Remove,
                    part => matches!(part, Part::Effect(Effect::Capture(_))),
                });
            Part::Pattern(&phase.turns[side.other().index()]).walk(&mut |part| {
                let (victims, list) = match part {
                    Part::Move(rule) if rule.effects.contains(&Effect::Capture(Points::Over)) => {
                        let MoveKind::Jump { over, .. } = &rule.kind else { return };
                        (over, &mut camp.leapt)
                    }
                    Part::Effect(Effect::Capture(Points::Flanking { victims, .. })) => {
                        (&**victims, &mut camp.split)
                    }
                    _ => return,
                };
                let victims = Extent::of(victims, rules);
                for &piece in &owned {
                    if !victims.may(Content::Piece(piece)).is_empty() && !list.contains(&piece) {
                        list.push(piece);
                    }
                }
            });
        }
        camp
    }
}

fn need_to_move(machine: &Machine, side: Side) -> i32 {
    let is_blocked =
        |part| matches!(part, Part::Condition(&Condition::Blocked(who)) if who == side);
    let mut endings = machine.rules.endings.iter();
    let winner =
        match endings.find(|ending| Part::Condition(&ending.condition).contains(is_blocked)) {
            Some(ending) => ending.winner,
            None => match machine.rules[side].stalemate {
                Stalemate::Lose => Some(side.other()),
                Stalemate::Win => Some(side),
                Stalemate::Draw | Stalemate::Pass => None,
            },
        };
    winner.map_or(1, |winner| if winner == side { -2 } else { 2 })
}
