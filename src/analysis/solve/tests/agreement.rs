//! Both methods against the naive search, the engine and each other.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::naive::Naive;
use super::{MEMORY, plans, shipped, solved, written};
use crate::analysis::solve::{Method, Plan, Scope, Table, Unproved, timeless, verify};
use crate::machine::oracle::generated::game_on;
use crate::machine::{Machine, Position};
use crate::rules::{PhaseId, Side};

/// `usual`, times HUNT_SOLVER_EFFORT for a longer search.
fn games(usual: u64) -> u64 {
    usual * std::env::var("HUNT_SOLVER_EFFORT").map_or(1, |times| times.parse().unwrap())
}

/// The unfinished positions of one random game.
fn random_game(machine: &Machine, from: &Position, random: &mut Pcg64Mcg) -> Vec<Position> {
    let next = |position: &Position| {
        let mv = *machine.moves(position).ok()?.choose(random)?;
        Some(timeless(&machine.after(position, mv)))
    };
    let game = std::iter::successors(Some(from.clone()), next).take(40);
    game.filter(|position| machine.outcome(position).is_none()).collect()
}

/// Only the true values give each position the value of its best move.
fn assert_minimax(machine: &Machine, table: &Table, from: &Position, rounds: usize, game: &str) {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for position in (0..rounds).flat_map(|_| random_game(machine, from, &mut random)) {
        let place = || format!("at `{}` in {game}", machine.write_position(&position));
        let ranked = table.ranked(machine, &position).unwrap_or_else(|| panic!("{}", place()));
        assert_eq!(table.value(machine, &position), Some(ranked[0].1), "{}", place());
    }
}

#[test]
fn the_leopard_games_have_the_known_counts_of_wins_and_draws() {
    let known =
        [("len-choa", [13_290, 5_545, 2_188]), ("hat-diviyan-keliya", [22_579, 5_590, 2_189])];
    for (name, counts) in known {
        let machine = shipped(name, &[]);
        let naive = Naive::search(&machine, &machine.start(), usize::MAX).unwrap();
        let count = |winner| naive.0.iter().filter(|it| it.1.winner == winner).count();
        assert_eq!([Some(Side::First), None, Some(Side::Second)].map(count), counts);
        let tables = plans(&machine, &machine.start()).map(|plan| solved(&plan));
        assert_eq!(tables.each_ref().map(Table::method), [Method::Sliced, Method::Listed]);
        tables.iter().for_each(|table| naive.assert_agrees(&machine, table, name));
    }
}

#[test]
fn small_shipped_games_agree_with_the_naive_search() {
    let games = [
        ("len-choa", &["five-leopards", "threefold-draw"][..]),
        ("hat-diviyan-keliya", &["placed-tiger"]),
        ("kaooa", &[]),
        ("jeu-militaire", &[]),
        ("haretavl", &[]),
    ];
    for (name, variants) in games {
        let machine = shipped(name, variants);
        let naive = Naive::search(&machine, &machine.start(), usize::MAX).unwrap();
        for plan in plans(&machine, &machine.start()) {
            naive.assert_agrees(&machine, &solved(&plan), name);
        }
    }
}

#[test]
fn generated_games_agree_with_the_naive_search() {
    let boards = ["(grid 3 3)", "(alquerque 3 3)", "(grid 3 3) (ring a1 c1 c3 a3 (label bent))"];
    let compare = |seed: u64| {
        let text = game_on(boards[seed as usize % boards.len()], seed);
        let machine = written(&text)?;
        let game = random_game(&machine, &machine.start(), &mut Pcg64Mcg::seed_from_u64(seed));
        let from = game.get(game.len() / 2)?;
        let naive = Naive::search(&machine, from, 1_500)?;
        let [chosen, listed] = plans(&machine, from);
        naive.assert_agrees(&machine, &solved(&listed), &text);
        let cheap = chosen.estimate(MEMORY).is_some_and(|it| it.positions < 1e5);
        let table = (cheap && chosen.frame.is_some()).then(|| solved(&chosen));
        table.iter().for_each(|table| naive.assert_agrees(&machine, table, &text));
        Some(table.map_or(Method::Listed, |table| table.method()))
    };
    let methods: Vec<_> = (0..games(400)).into_par_iter().filter_map(compare).collect();
    let sliced = methods.iter().filter(|&&method| method == Method::Sliced).count();
    assert!(methods.len() > 60 && sliced > 10, "{} games, {sliced} sliced", methods.len());
}

#[test]
fn generated_games_on_larger_boards_agree_with_the_engine() {
    let boards = ["(grid 4 3)", "(alquerque 3 3) (point p 3 1) (line a2 b2 c2 p)", "(grid 3 4)"];
    let check = |seed: u64| {
        let text = game_on(boards[seed as usize % boards.len()], seed);
        let machine = written(&text)?;
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let game = random_game(&machine, &machine.start(), &mut random);
        let from = game.get(random.random_range(0..=game.len() / 2))?;
        let [plan, _] = plans(&machine, from);
        plan.estimate(MEMORY).filter(|it| it.method == Method::Sliced && it.positions < 5e5)?;
        assert_minimax(&machine, &solved(&plan), from, 10, &text);
        Some(())
    };
    let checked = (0..games(300)).into_par_iter().filter_map(check).count();
    assert!(checked > 8, "only {checked} games");
}

#[test]
fn endgames_of_large_games_agree_with_the_engine() {
    let endgames = [
        ("bagh-chal", "Goats movement goat=b1,c2,d3 tiger=a1,c3 captured:goat=2"),
        ("monk-and-water", "Water monk=c3 water=b5,d5,a1,e2,c1"),
    ];
    for (name, text) in endgames {
        let machine = shipped(name, &["fill-the-cloister"][..usize::from(name != "bagh-chal")]);
        let from = machine.read_position(text).unwrap();
        let [plan, _] = plans(&machine, &from);
        let table = solved(&plan);
        assert_eq!(table.method(), Method::Sliced);
        assert_minimax(&machine, &table, &from, 40, name);
    }
}

#[test]
fn both_methods_count_a_phase_alike() {
    for name in ["len-choa", "kaooa"] {
        let machine = shipped(name, &[]);
        for phase in machine.rules.phase_ids() {
            let plan = || Plan::new(&machine, Scope::Phase(phase));
            let census = |plan: Plan| solved(&plan).census(&machine, phase);
            let sliced = census(plan());
            assert!(!sliced.is_empty());
            assert_eq!(sliced, census(plan().reachable_only()), "{name}");
        }
    }
}

#[test]
fn the_estimate_is_near_the_number_of_positions() {
    let machine = shipped("len-choa", &[]);
    let plan = Plan::new(&machine, Scope::Phase(PhaseId(1)));
    let ratio = plan.estimate(MEMORY).unwrap().positions / solved(&plan).positions() as f64;
    assert!((0.9..=1.0).contains(&ratio), "{ratio}");
}

#[test]
fn a_win_is_verified_only_under_its_own_rules() {
    let (machine, other) = (shipped("len-choa", &[]), shipped("len-choa", &["five-leopards"]));
    let start = machine.start();
    let table = solved(&plans(&machine, &start)[0]);
    let verified = |machine, memory| verify(machine, &table, &start, memory, &|_| {});
    assert!(verified(&machine, MEMORY).unwrap() > 13);
    assert_eq!(verified(&machine, 1000), Err(Unproved::TooLarge));

    // With two captures enough for the tiger, some of the table's wins are none.
    let naive = Naive::search(&machine, &start, usize::MAX).unwrap();
    let mut wins = naive.0.iter().filter(|it| it.1.winner == Some(Side::First));
    let refuted =
        |from| matches!(verify(&other, &table, from, MEMORY, &|_| {}), Err(Unproved::Refuted(_)));
    assert!(wins.any(|(from, _)| refuted(from)));
}
