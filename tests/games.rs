//! Every shipped game and variant. A new game needs no code here, only its snapshot.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use crate::common::{ROOT, hunt, hunt_in};
use hunt::Game;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde_json::Value;

/// Each game's rule file, by name, in a folder of `games`.
fn files(folder: &str) -> Vec<(String, String)> {
    let entries = std::fs::read_dir(Path::new(ROOT).join("games").join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let read = |path: std::path::PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        (name, std::fs::read_to_string(path).unwrap())
    };
    paths.map(read).collect()
}

/// `words` is a game's name, then any variants.
fn arguments<'a>(command: &'a str, words: &[&'a str], rest: &[&'a str]) -> Vec<&'a str> {
    let variants = words[1..].iter().flat_map(|&variant| ["--variant", variant]);
    [command, words[0]].into_iter().chain(variants).chain(rest.iter().copied()).collect()
}

/// With `turns` before the game's name, it counts whole turns.
fn perft(words: &[&str], depth: usize) -> u64 {
    let (words, unit) = match words {
        ["turns", words @ ..] => (words, &["--turns"][..]),
        _ => (words, &[][..]),
    };
    let depth = depth.to_string();
    let flags = [&[&depth, "--format", "json"], unit].concat();
    hunt(&arguments("perft", words, &flags)).json()["nodes"].as_u64().unwrap()
}

fn all_files() -> Vec<(String, String)> {
    ["", "traditional", "beyond"].map(files).concat()
}

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "games",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

#[test]
fn games_and_overlays_check_without_warnings_and_pass_their_examples() {
    hunt(&["check", "--deny-warnings", "games", "tests/recorded", "tests/trials"]).ok();
}

#[test]
fn games_and_overlays_are_formatted() {
    hunt(&["fmt", "--check", "games", "tests/recorded", "tests/trials"]).ok();
}

#[test]
fn every_file_is_shipped_and_says_where_it_comes_from() {
    let mut names = Vec::new();
    for (name, text) in all_files() {
        for clause in ["(title", "(origin", "(source"] {
            assert!(text.contains(clause), "{name} has no {clause} …)");
        }
        names.push(name);
    }
    assert_eq!(BTreeSet::from_iter(names), BTreeSet::from_iter(Game::shipped()));
}

/// The start and first move counts of a game, then of each variant as far as they differ.
fn portrait(name: &str) -> String {
    let game = Game::open(name).unwrap();
    let mut text = String::new();
    let mut boards = BTreeSet::new();
    // The large tafl boards have tens of millions of sequences of four moves.
    let depth = if files("beyond").iter().any(|file| file.0 == name) { 3 } else { 4 };
    for variant in [None].into_iter().chain(game.variants().into_iter().map(Some)) {
        let words: Vec<_> = [name].into_iter().chain(variant).collect();
        let counts: Vec<_> = (1..=depth).map(|depth| perft(&words, depth).to_string()).collect();
        writeln!(text, "== {}: perft {}", words.join(" "), counts.join(" ")).unwrap();
        let shown = hunt(&arguments("show", &words, &[])).ok();
        assert!(shown.lines().all(|line| line.chars().count() <= 80), "{shown}");
        // The first line names the variant.
        let board = shown.split_once('\n').unwrap().1.to_owned();
        if boards.insert(board) {
            writeln!(text, "{shown}").unwrap();
        }
    }
    text
}

#[test]
fn every_game_and_variant_keeps_its_board_and_move_counts() {
    let names = Game::shipped();
    let portraits: Vec<_> = names.par_iter().map(|name| portrait(name)).collect();
    names.iter().zip(portraits).for_each(|(name, text)| snapshot(name, &text));
}

#[test]
fn documented_games_keep_their_machines() {
    for (name, _) in files("") {
        let dot = hunt(&["show", &name, "--machine", "--format", "dot"]).ok();
        snapshot(&format!("{name}-machine"), &dot);
    }
}

/// The moves of a random game, if it ends soon enough to be read.
fn random_game(game: &Game, seed: u64) -> Option<Vec<String>> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut play = game.start();
    let mut played = Vec::new();
    while play.outcome().is_none() && played.len() < 150 {
        let mut moves: Vec<_> = play.moves().iter().map(|one| one.as_str().to_owned()).collect();
        moves.sort();
        played.push(moves.choose(&mut rng).unwrap().clone());
        play.play(played.last().unwrap()).unwrap();
    }
    play.outcome().map(|_| played)
}

#[test]
fn documented_games_play_to_their_ends_in_the_json_dialogue() {
    for (name, _) in files("") {
        let game = Game::open(&name).unwrap();
        let moves = (0..100).find_map(|seed| random_game(&game, seed)).expect("a game that ends");
        let input = moves.join("\n") + "\n";
        let answers = hunt_in(Path::new(ROOT), &["play", &name, "--format", "json"], input).ok();
        let states: Vec<Value> =
            answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(states.len(), moves.len() + 1);

        let mut text = String::new();
        for (state, played) in states.iter().zip(&moves) {
            let choices = state["moves"].as_array().unwrap().len();
            let position = state["position"].as_str().unwrap();
            writeln!(text, "{played:<6} of {choices:>2} at {position}").unwrap();
        }
        let end = &states[moves.len()];
        writeln!(text, "{}\n{}", end["position"].as_str().unwrap(), end["result"]).unwrap();
        snapshot(&format!("{name}-game"), &text);
    }
}

#[test]
fn move_counts_match_the_known_ones() {
    assert_move_counts(include_str!("games/known.perft"));
}

#[test]
fn games_beyond_the_family_match_their_published_move_counts() {
    assert_move_counts(include_str!("games/beyond.perft"));
}

#[test]
fn games_beyond_the_family_are_short_and_need_no_marks() {
    for (name, text) in files("beyond") {
        let game = &text[..text.find("\n(variant").or(text.find("\n(example")).unwrap()];
        let lines = game.lines().map(str::trim_start);
        let length = lines.filter(|line| !line.is_empty() && !line.starts_with(';')).count();
        assert!(length <= 45, "{name} has {length} lines");
        assert!(!["(extends", "(mark", "(counter"].iter().any(|it| game.contains(it)), "{name}");
    }
}

#[test]
fn frozen_rule_files_still_check_and_keep_their_move_counts() {
    hunt(&["check", "tests/frozen"]).ok();
    assert_move_counts(include_str!("frozen/rules.perft"));
    assert_move_counts(include_str!("frozen/more-forms.perft"));
    assert_move_counts(include_str!("frozen/flying-king.perft"));
}

fn assert_move_counts(table: &str) {
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    for (game, counts) in rows.filter_map(|row| row.split_once(": ")) {
        let known: Vec<u64> = counts.split(' ').map(|count| count.parse().unwrap()).collect();
        let words: Vec<_> = game.split(' ').collect();
        let counted: Vec<_> = (1..=known.len()).map(|depth| perft(&words, depth)).collect();
        assert_eq!(counted, known, "{game}");
    }
}

#[test]
fn the_median_rule_file_is_at_most_30_lines_of_100_columns() {
    let mut lengths = Vec::new();
    for (name, text) in all_files() {
        let lines = text.lines().map(str::trim_start);
        lengths.push(lines.filter(|line| !line.is_empty() && !line.starts_with(';')).count());
        assert_eq!(text.lines().find(|line| line.chars().count() > 100), None, "in {name}");
    }
    lengths.sort_unstable();
    assert!(lengths[lengths.len() / 2] <= 30, "{lengths:?}");
}
