//! The pass that fuses a node's kernels into one, whose moves stay in registers.
//!
//! It takes the commonest turns: a placement, or one kind of piece's steps and hops, or the first
//! while pieces are left and then the second, or a link of a chain. It asks nothing of their effects or of the endings.

use crate::machine::engine::batch::Move;
use crate::machine::engine::fused::{Alarm, Fused, Lane, Placing};
use crate::machine::engine::program::{
    Captures, CompiledChoice, CompiledNode, END, Expr, FieldTest, Kernel, Motion, Op, Test,
};
use crate::machine::engine::set::RAY_WORDS;
use crate::machine::engine::state::Slots;

/// No field ever holds the least number.
const NEVER: FieldTest = FieldTest { field: 0, low: i32::MIN, span: 0 };

const ALWAYS: FieldTest = FieldTest { field: 0, low: i32::MIN, span: u32::MAX };

/// A choice's guards, if they are no more than a test of one field.
fn gate(choice: &CompiledChoice) -> Option<FieldTest> {
    match &choice.guards[..] {
        [] => Some(ALWAYS),
        [(test, value)] if let Test::Field(test) = **test => {
            Some(if *value { test } else { test.negated() })
        }
        _ => None,
    }
}

/// Whether a choice's guards come to just this: that the reserve in `field` is, or is not, empty.
fn asks_reserve(choice: &CompiledChoice, field: usize, some_left: bool) -> bool {
    let Some(test) = gate(choice) else { return false };
    let agrees = |reserve| test.passes(reserve) == ((reserve > 0) == some_left);
    usize::from(test.field) == field && (0..=u8::MAX.into()).all(agrees)
}

/// Whether its one limit is to the piece that has just moved.
fn is_linked(choice: &CompiledChoice) -> bool {
    let generator = &choice.action.generator;
    matches!(generator.movers.limit, Some(Expr::Moved)) && generator.limits().count() == 1
}

/// Its kernel, if that finds its moves from one layer each, with no other limit than a link.
fn kernel(choice: &CompiledChoice) -> Kernel {
    let is_plain = choice.kernel != Kernel::Hop || choice.over[0] == choice.over[1];
    if is_plain && (!choice.is_limited || is_linked(choice)) {
        choice.kernel
    } else {
        Kernel::General
    }
}

impl Alarm {
    fn of(test: &Test) -> Self {
        match *test {
            Test::Field(test) => Self::Field(test),
            Test::Layer(test) => Self::Layer(test),
            Test::AtMost(Expr::Select(ref set), most) if let Some(test) = set.as_layer_test() => {
                Self::AtMost(test, most)
            }
            Test::Repeated(times) => Self::Repeated(times),
            Test::AnyRepeated(side, times) => Self::AnyRepeated(side, times),
            _ => Self::Compound,
        }
    }
}

pub(super) fn fuse(node: &CompiledNode, has_history: bool) -> Option<Fused> {
    if node.has_shadows || node.trials.as_ref().is_some_and(|trials| trials.always) {
        return None;
    }
    let until = match &node.hand_over.change {
        Some((until, next)) if let Test::Field(until) = **until => Some((until, *next)),
        _ => None,
    };
    let ends_plainly =
        !has_history && !node.has_upkeep && until.is_some() == node.hand_over.change.is_some();
    let lane = |choice: &CompiledChoice| {
        let is_bare = match (kernel(choice), &choice.action.effects[..]) {
            (Kernel::Hop, effects) => matches!(effects, [Op::CaptureHopped(_)]),
            (_, effects) => effects.is_empty(),
        };
        Lane {
            first: Move::new(choice.index, (kernel(choice) == Kernel::Hop).into(), 0),
            is_plain: is_bare
                && ends_plainly
                && choice.motion != Motion::General
                && choice.next == END,
        }
    };
    let awake = node.trials.iter().map(|trials| &trials.forbids_awake);
    let tests = node.endings.iter().map(|ending| &ending.screen).chain(awake);
    let mut more_alarms: Vec<_> = tests.map(Alarm::of).collect();
    if more_alarms.iter().any(|alarm| matches!(alarm, Alarm::Compound)) {
        more_alarms = vec![Alarm::Compound];
    }
    let mut alarm = NEVER;
    if let Some(&Alarm::Field(test)) = more_alarms.first() {
        more_alarms.remove(0);
        alarm = test;
    }
    let (done, choices) = match &node.choices[..] {
        [choices @ .., last] if last.action.index.is_none() && !last.gated => {
            (Some(lane(last)), choices)
        }
        choices => (None, choices),
    };
    let (first, last) = (choices.first()?, choices.last()?);
    let awake = match node.trials.as_ref().map(|trials| &trials.forbids_awake) {
        None => Some(NEVER),
        Some(Test::Field(test)) => Some(*test),
        Some(_) => None,
    };
    let mut fused = Fused {
        alarm,
        more_alarms,
        placing: None,
        mover: last.mover,
        is_narrowed: is_linked(last),
        is_linked: is_linked(last),
        gates: [ALWAYS; 2],
        heeds_piles: last.heeds_piles,
        done,
        victim: 0,
        has_hops: false,
        must_hop: false,
        awake: awake.unwrap_or(NEVER),
        is_transparent: awake.is_some()
            && node.choices.iter().all(|choice| {
                choice.action.captures
                    == if choice.kernel == Kernel::Hop { Captures::Always } else { Captures::Never }
            }),
        step: lane(first),
        hop: lane(first),
        stay: node.hand_over.stay,
        until,
        steps: [0; RAY_WORDS],
        hops: [0; RAY_WORDS],
    };
    let (mut walks, reserve) = (choices, Slots::reserve(first.action.generator.piece));
    if kernel(first) == Kernel::Place {
        let yields = first.guards.is_empty();
        if done.is_some() || !yields && !asks_reserve(first, reserve, true) {
            return None;
        }
        let points = std::array::from_fn(|word| first.action.generator.firsts[word]);
        let (piece, lane) = (first.action.generator.piece, lane(first));
        (fused.placing, walks) = (Some(Placing { piece, yields, lane, points }), &walks[1..]);
    }
    // After a placement, the steps and hops must be open just when it is not.
    let is_open = |choice: &CompiledChoice, unless: u64| match &fused.placing {
        None => gate(choice).is_some() && choice.unless == unless,
        Some(placing) if placing.yields => choice.guards.is_empty() && choice.unless == unless | 1,
        Some(_) => asks_reserve(choice, reserve, false) && choice.unless == unless,
    };
    let is_same_piece =
        |it: &CompiledChoice| it.mover == fused.mover && is_linked(it) == fused.is_linked;
    let find = |wanted| walks.iter().find(|it| kernel(it) == wanted && is_same_piece(it));
    let (step, hop) = (find(Kernel::Step), find(Kernel::Hop));
    let is_forced = step.zip(hop).is_some_and(|(step, hop)| is_open(step, 1 << hop.index));
    if step.iter().chain(&hop).count() < walks.len()
        || !hop.is_none_or(|hop| is_open(hop, 0))
        || !step.is_none_or(|step| is_forced || is_open(step, 0))
    {
        return None;
    }
    for (index, choice) in [step, hop].into_iter().enumerate().filter(|_| fused.placing.is_none()) {
        if let Some(choice) = choice.filter(|choice| !choice.guards.is_empty()) {
            (fused.gates[index], fused.is_narrowed) = (gate(choice)?, true);
        }
    }
    if let Some(step) = step {
        (fused.step, fused.steps) = (lane(step), step.action.generator.firsts);
    }
    if let Some(hop) = hop {
        (fused.hop, fused.hops) = (lane(hop), hop.action.generator.firsts);
        (fused.victim, fused.has_hops) = (hop.over[0], true);
        fused.must_hop = is_forced;
    }
    Some(fused)
}
