//! The machine and the oracle, side by side over seeded random play.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::{Route, Table, World, generated};
use crate::machine::{LegalMove, Machine, Pass, Position, Tuning, with_engine};
use crate::rules::{Choices, MoveKind, Rulebook, Rules, library};

fn route_of(machine: &Machine, one: &LegalMove) -> Route {
    let rule = machine.rule_of(&one.act);
    let kind = match rule.map(|rule| &rule.kind) {
        None if one.word == "done" => "done",
        None => "forced pass",
        Some(MoveKind::Place) => "place",
        Some(MoveKind::Slide { .. }) => "slide",
        Some(MoveKind::Jump { .. }) => "jump",
        Some(MoveKind::Fly) => "fly",
        Some(MoveKind::Remove) => "remove",
        Some(MoveKind::Pass) => "pass",
    };
    let piece = rule.and_then(|rule| rule.piece);
    Route {
        kind,
        name: rule.and_then(|rule| rule.name.clone()),
        piece,
        from: one.act.from,
        to: one.act.to,
        over: one.act.over.clone(),
    }
}

fn assert_same(position: &Position, world: &World, place: &str) {
    let pile = |pile: &Option<_>| {
        pile.map_or_else(Vec::new, |(piece, height)| vec![piece; usize::from(height)])
    };
    let table = Table {
        piles: position.pieces.iter().map(pile).collect(),
        reserves: position.reserves.iter().map(|&count| count.into()).collect(),
        counters: position.counters.iter().map(|&value| value.into()).collect(),
        marks: position.marks.iter().map(|mark| mark.iter().collect()).collect(),
        phase: position.stage.phase,
        side: position.side(),
    };
    let captured: Vec<i32> = position.captured.to_vec();
    assert_eq!((&table, &captured), (&world.table, &world.captured), "{place}");
    assert_eq!(position.stage.starts_turn(), world.rest.is_none(), "{place}");
}

/// The fast ways through the engine must agree with its list of moves.
fn assert_shortcuts(
    machine: &Machine,
    position: &Position,
    legal: &[LegalMove],
    random: &mut Pcg64Mcg,
    place: &str,
) {
    let replies = |one: &LegalMove| machine.moves(&one.after).map_or(0, |moves| moves.len() as u64);
    assert_eq!(machine.perft(position, 1), legal.len() as u64, "{place}");
    if legal.len() < 40 {
        assert_eq!(machine.perft(position, 2), legal.iter().map(replies).sum::<u64>(), "{place}");
    }
    let (playout, reached) = with_engine!(machine, |engine| {
        let (mut state, mut trail) = engine.pack(position);
        (engine.playout(&mut state, &mut trail, random, 1), engine.unpack(&state, &trail))
    });
    assert!(legal.iter().any(|one| one.after == reached), "a random move is not legal {place}");
    assert_eq!(playout.outcome, machine.outcome(&reached), "{place}");
}

fn assert_notation(
    machine: &Machine,
    position: &Position,
    legal: &[LegalMove],
    one: &LegalMove,
    place: &str,
) {
    let words: BTreeSet<_> = legal.iter().map(|one| &one.word).collect();
    assert_eq!(words.len(), legal.len(), "two moves share a word {place}");
    let read = machine
        .read_moves(position, &one.word)
        .unwrap_or_else(|misread| panic!("{misread:?} {place}"));
    assert_eq!(read.iter().map(|one| one.mv).collect::<Vec<_>>(), [one.mv], "{place}");
    let reread = machine
        .read_position(&machine.write_position(position))
        .unwrap_or_else(|why| panic!("{why} {place}"));
    let forget = |position: &Position| Position { history: Default::default(), ..position.clone() };
    assert_eq!(forget(&reread), forget(position), "{place}");
}

/// Plays `moves` random moves on both, starting again whenever a game ends.
fn compare(name: &str, machine: &Machine, seed: u64, moves: usize) {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let start = || (machine.start(), World::start(&machine.rules), [None, None]);
    let (mut position, mut world, mut latest) = start();
    for _ in 0..moves {
        let place = format!("in {name} at {}", machine.write_position(&position));
        assert_same(&position, &world, &place);
        let expected = world.legal();
        assert_eq!(machine.outcome(&position), expected.as_ref().err().copied(), "{place}");
        let Ok(mut offers) = expected else {
            (position, world, latest) = start();
            continue;
        };
        let mut legal = machine.legal(&position);
        legal.sort_by_cached_key(|one| route_of(machine, one));
        offers.sort_by(|a, b| a.route.cmp(&b.route));
        let routes: Vec<_> = legal.iter().map(|one| route_of(machine, one)).collect();
        assert!(routes.iter().eq(offers.iter().map(|offer| &offer.route)), "{routes:?} {place}");

        // Uniform play almost never shuttles or repeats, so a long game leans towards going back.
        let latest = &mut latest[position.side().index()];
        let back = routes.iter().position(|route| Some((route.to, route.from)) == *latest);
        let stubborn = world.stood.len() / 12 % 2 == 1 && random.random_bool(0.95);
        let pick = back.filter(|_| stubborn).unwrap_or_else(|| random.random_range(0..legal.len()));
        *latest = Some((routes[pick].from, routes[pick].to));

        assert_shortcuts(machine, &position, &legal, &mut random, &place);
        assert_notation(machine, &position, &legal, &legal[pick], &place);
        world = world.after(&offers[pick]);
        position = legal.swap_remove(pick).after;
    }
}

fn portable() -> Tuning {
    Tuning { native: false, ..Tuning::default() }
}

fn without_one(number: u64) -> Tuning {
    Tuning::default().without(Pass::ALL[number as usize % Pass::ALL.len()])
}

fn shipped() -> Vec<(String, Rules)> {
    let versions = |name: &str| {
        let book = Rulebook::open(name);
        let variants = std::iter::once(Vec::new())
            .chain(book.variants().into_iter().map(|variant| vec![variant]));
        let version = |variants: Vec<String>| {
            let label = format!("{name} {variants:?}");
            let rules = book.check(&Choices { variants, settings: Vec::new() }).rules;
            (label.clone(), rules.expect(&label))
        };
        variants.map(version).collect::<Vec<_>>()
    };
    library::names().into_iter().flat_map(versions).collect()
}

fn compare_shipped(tuning: Tuning, seed: u64, moves: usize) {
    shipped().into_par_iter().for_each(|(name, rules)| {
        compare(&name, &Machine::compile_with(rules, tuning).unwrap(), seed, moves);
    });
}

#[test]
fn every_shipped_game_and_variant_agrees_with_the_oracle() {
    compare_shipped(Tuning::default(), 1, 400);
}

#[test]
fn the_portable_path_agrees_with_the_oracle() {
    compare_shipped(portable(), 2, 100);
}

#[test]
fn the_machine_without_optimisations_agrees_with_the_oracle() {
    compare_shipped(Tuning::NONE, 3, 60);
}

#[test]
fn the_machine_without_any_one_pass_agrees_with_the_oracle() {
    Pass::ALL.into_par_iter().for_each(|pass| {
        let uses_it = |(_, rules): &(String, Rules)| {
            let machine = Machine::compile(rules.clone()).unwrap();
            with_engine!(machine, |engine| engine.optimisations().0.contains(&pass))
        };
        let games = library::names().into_iter().map(|name| {
            (
                format!("{name} without {pass:?}"),
                Rulebook::open(name).check(&Choices::default()).rules.unwrap(),
            )
        });
        for (name, rules) in games.filter(uses_it).take(3) {
            compare(
                &name,
                &Machine::compile_with(rules, Tuning::default().without(pass)).unwrap(),
                5,
                30,
            );
        }
    });
}

#[test]
fn generated_games_agree_with_the_oracle() {
    let games = std::env::var("HUNT_GENERATED_GAMES").map_or(600, |games| games.parse().unwrap());
    let compared = (0..games).into_par_iter().filter(|&seed| {
        let text = generated::game(seed);
        let rules =
            Rulebook::from_text("generated.hunt", &text, None).check(&Choices::default()).rules;
        let tuning =
            [Tuning::default(), without_one(seed / 4), portable(), Tuning::NONE][seed as usize % 4];
        let machine = rules.and_then(|rules| Machine::compile_with(rules, tuning).ok());
        machine.map(|machine| compare(&text, &machine, seed, 60)).is_some()
    });
    let compared = compared.count() as u64;
    assert!(compared > games / 3, "only {compared} of {games} generated games are valid");
}

#[test]
fn random_play_picks_each_move_equally_often() {
    for (name, rules) in shipped() {
        let machine = Machine::compile(rules).unwrap();
        let mut random = Pcg64Mcg::seed_from_u64(4);
        with_engine!(machine, |engine| {
            let (mut state, mut trail) = engine.pack(&machine.start());
            engine.playout(&mut state, &mut trail, &mut random, 5);
            let position = engine.unpack(&state, &trail);
            let legal = machine.legal(&position);
            let mut counts = std::collections::HashMap::new();
            for _ in 0..legal.len() * 200 {
                let (mut state, mut trail) = engine.pack(&position);
                engine.playout(&mut state, &mut trail, &mut random, 1);
                *counts.entry(engine.unpack(&state, &trail)).or_insert(0) += 1;
            }
            for one in &legal {
                let twins = legal.iter().filter(|other| other.after == one.after).count();
                let count = counts.get(&one.after).unwrap_or(&0) / twins;
                assert!(
                    (130..270).contains(&count),
                    "{} came {count} times of 200 in {name}",
                    one.word
                );
            }
        });
    }
}
