//! Both ways of honouring `shuttled`, against a naive search of positions with their runs.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::agreement::{games, plain_game_on, random_game};
use super::naive::Naive;
use super::{ALLOWANCE, MEMORY, layered, open, plans, saved, solved, without_runs, written};
use crate::host::Job;
use crate::machine::oracle::generated::game_on;
use crate::machine::{Machine, Position};
use crate::rules::Side;
use crate::solve::retrograde::{Domain, Method, Plan, Tablebase, verify, without_history};
use crate::solve::{Certainty, Probe};

/// How far the runs bear on a game.
#[derive(Default)]
struct Seen {
    sliced: usize,
    /// Games in which a run changes a winner, and a length.
    winners: usize,
    lengths: usize,
}

/// Holds each method that honours the runs to the naive search.
fn compare(machine: &Machine, from: &Position, most: usize, game: &str) -> Option<Seen> {
    let naive = Naive::search(machine, from, most)?;
    let [chosen, listed] = plans(machine, from);
    chosen.asks_shuttled.then_some(())?;
    let list = open(&saved(&listed), machine).unwrap();
    assert!(list.shuttling);
    naive.assert_agrees(machine, &list, game);

    let mut seen = Seen::default();
    for (position, value) in &naive.0 {
        let fresh = list.value(machine, &without_history(position)).unwrap();
        seen.winners |= usize::from(fresh.winner != value.winner);
        seen.lengths |= usize::from(fresh.winner == value.winner && fresh != *value);
    }
    let [_, free] = plans(machine, from).map(without_runs);
    assert_claims_hold(machine, &solved(&free), &naive, game);
    let is_cheap = |plan: &Plan| plan.cost().is_some_and(|it| it.positions < 5e4);
    if chosen.ban.is_some() && is_cheap(&chosen) {
        let whole = solved(&chosen);
        assert!(whole.shuttling && whole.has_distances());
        naive.assert_agrees(machine, &whole, game);
        seen.sliced = usize::from(whole.method() != Method::Listed);
        if seen.sliced == 1 {
            let layers = open(&saved(&layered(chosen, MEMORY)), machine).unwrap();
            assert!(layers.shuttling);
            naive.assert_agrees(machine, &layers, game);
        }
    }
    Some(seen)
}

/// What a table that left out the runs calls proved must be true with them.
fn assert_claims_hold(machine: &Machine, free: &Tablebase, naive: &Naive, game: &str) {
    let probe = Probe::new(machine, free);
    for (position, value) in naive.0.iter().filter(|_| !machine.core.features.history) {
        let holds = probe.value(position).is_none_or(|claim| match claim.certainty {
            Certainty::Unproved => true,
            Certainty::AtMost => {
                claim.value.winner == value.winner && claim.value.plies >= value.plies
            }
            Certainty::Exact => claim.value == *value,
        });
        assert!(holds, "at `{}` in {game}", machine.write_position(position));
    }
}

fn total(seen: Vec<Seen>) -> [usize; 4] {
    let sum = |count: fn(&Seen) -> usize| seen.iter().map(count).sum();
    let total = [seen.len(), sum(|it| it.sliced), sum(|it| it.winners), sum(|it| it.lengths)];
    println!("games, sliced, with a winner changed, with a length changed: {total:?}");
    total
}

/// A small hunt with a ban on one player, in which both players mostly step to and fro.
fn hunt(seed: u64) -> String {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut pick = |options: &[&'static str]| *options.choose(&mut random).unwrap();
    let board = pick(&["(fan 3 2)", "(grid 3 3)", "(alquerque 3 3)", "(grid 4 2)", "(grid 3 2)"]);
    let (dogs, tigers) = (pick(&["2", "3", "3", "4"]), pick(&["1", "1", "1", "2"]));
    let jump = pick(&[
        "(jump (over dog) (capture over))",
        "(jump (over dog) (capture over))",
        "(chain (jump (over dog) (capture over)))",
        "(chain (jump (over dog) (capture over)) (forced))",
        "(jump (over dog))",
        "",
    ]);
    let dog_moves = pick(&["(step)", "(step)", "(step)", "(slide)", "(step) (jump (over dog))"]);
    let (banned, trips) = (pick(&["Dogs", "Tiger"]), pick(&["1", "1", "2"]));
    let meal = pick(&["1", "1", "2"]);
    let more = pick(&[
        "",
        "",
        "(stalemate Dogs pass)",
        "(stalemate Tiger pass)",
        "(win Tiger (and (= (reserve dog) 0) (at tiger a1)))",
        "(stalemate Dogs draw)",
        "(win Tiger (blocked Dogs))",
        "(draw (> (count (and dog (adjacent tiger))) 2))",
        "(forbid Dogs (and (= (reserve tiger) 0) (= (count (and dog (adjacent tiger))) 0)))",
    ]);
    let tiger_turn = pick(&[
        "(move)",
        "(move)",
        "(move)",
        "(or (move) (pass))",
        "(or (move) (then (step tiger) (pass)))",
        "(then (move) (move))",
    ]);
    let mut endings =
        [format!("(win Tiger (>= (captured dog) {meal}))"), "(win Dogs (blocked Tiger))".into()];
    endings.rotate_left(seed as usize % 2);
    let [first, second] = endings;
    format!(
        "(game (board {board}) (players Dogs Tiger)
          (piece dog (owner Dogs) (reserve {dogs}) (moves {dog_moves}))
          (piece tiger (owner Tiger) (reserve {tigers}) (moves (step) {jump}))
          (turn Dogs (prefer (place dog) (move))) (turn Tiger (prefer (place tiger) {tiger_turn}))
          (forbid {banned} (shuttled {trips})) {first} {second} {more})"
    )
}

#[test]
fn generated_hunts_agree_with_the_naive_search_with_every_run() {
    let check = |seed| {
        let machine = written(&hunt(seed))?;
        compare(&machine, &machine.start(), 12_000, &hunt(seed))
    };
    let [_, sliced, winners, lengths] =
        total((0..games(30)).into_par_iter().filter_map(check).collect());
    assert!(sliced > 4 && winners > 2 && lengths > 1);
}

#[test]
fn generated_games_agree_with_the_naive_search_for_any_use_of_shuttled() {
    let uses = [
        "(forbid Ants (shuttled 1))",
        "(forbid Bees (shuttled 1))",
        "(forbid Ants (shuttled 1)) (forbid Bees (shuttled 1))",
        "(forbid Bees (shuttled 2))",
        "(win Ants (shuttled Ants 1))",
        "(draw (shuttled Bees 1))",
    ];
    let check = |seed: u64| {
        let write = if seed.is_multiple_of(5) { game_on } else { plain_game_on };
        let text = write(["(grid 3 3)", "(alquerque 3 3)"][seed as usize / 6 % 2], seed);
        let text = format!("{} {})", text.trim_end().strip_suffix(')')?, uses[seed as usize % 6]);
        let machine = written(&text)?;
        let game = random_game(&machine, &machine.start(), &mut Pcg64Mcg::seed_from_u64(seed));
        compare(&machine, game.get(game.len() / 2)?, 2_000, &text)
    };
    let [games, _, winners, lengths] =
        total((0..games(100)).into_par_iter().filter_map(check).collect());
    assert!(games > 20 && winners > 0 && lengths > 0);
}

const FROZEN: &str = include_str!("../../../../tests/frozen/ban.hunt");

#[test]
fn a_win_that_rests_on_the_ban_is_verified() {
    let machine = written(FROZEN).unwrap();
    let start = machine.start();
    for plan in plans(&machine, &start) {
        let table = solved(&plan);
        assert_eq!(table.value(&machine, &start).unwrap().plies, Some(11));
        assert!(verify(&machine, &table, &start, MEMORY, &Job::new()).unwrap() > 11);
        let free = open(&saved(&without_runs(plan)), &machine).unwrap();
        assert_eq!((free.shuttling, free.value(&machine, &start).unwrap().winner), (false, None));
    }
}

#[test]
fn a_ban_that_can_help_its_player_is_listed_and_not_sliced() {
    let is_sliced = |old: &str, new: &str| {
        assert!(FROZEN.contains(old), "{old}");
        let text = FROZEN.replace(old, new).replace("(grid 3 3)", "(grid 3 2)");
        let machine = written(&text.replace("(reserve 4)", "(reserve 3)")).unwrap();
        compare(&machine, &machine.start(), usize::MAX, &text).unwrap().sliced == 1
    };
    let (blocked, jump) = ("(win Hounds (blocked Fox))", "(jump (over hound) (capture over))");
    assert!(is_sliced(blocked, ""));
    assert!(is_sliced(jump, &format!("(chain {jump})")));
    assert!(!is_sliced(blocked, "(stalemate Fox pass)"));
    assert!(!is_sliced(blocked, "(draw (blocked Fox))"));
    assert!(!is_sliced(blocked, "(forbid Hounds (shuttled 1))"));
    assert!(!is_sliced("(place fox) (move)", "(place fox) (step fox) (fly fox)"));
    assert!(!is_sliced("(place fox) (move)", "(place fox) (then (move) (move))"));
}

#[test]
fn frozen_tables_have_the_value_of_every_run() {
    let machine = written(FROZEN).unwrap();
    let naive = Naive::search(&machine, &machine.start(), usize::MAX).unwrap();
    let files: [&[u8]; 2] = [
        include_bytes!("../../../../tests/frozen/ban-sliced.table"),
        include_bytes!("../../../../tests/frozen/ban-listed.table"),
    ];
    for file in files {
        naive.assert_agrees(&machine, &open(file, &machine).unwrap(), "ban.hunt");
    }
}

#[test]
fn a_game_that_reaches_far_less_than_its_estimate_is_listed_with_its_runs() {
    let machine = written(
        "(game (board (grid 8 8)) (players Ants Bees)
           (piece ant (owner Ants) (start a1 c3 d3 e3 f3 g3 h3) (moves (step (to (or a1 b1)))))
           (piece bee (owner Bees) (start h8 a6 b6 c6 d6 e6 f6) (moves (step (to (or g8 h8)))))
           (forbid Ants (shuttled 1)))",
    )
    .unwrap();
    let plan = Plan::new(&machine, Domain::From(machine.start()), ALLOWANCE);
    assert!(!plan.cost().is_some_and(|cost| ALLOWANCE.covers(&cost)));
    let winner = |plan| solved(&plan).value(&machine, &machine.start()).unwrap().winner;
    let free = without_runs(Plan::new(&machine, plan.domain.clone(), ALLOWANCE));
    assert_eq!([plan, free].map(winner), [Some(Side::Second), None]);
}
