//! The library, the rules, the help and the replay.

use insta::assert_snapshot;

use crate::between_people;
use crate::common::{folder_with, hunt};
use crate::terminal::{DOWN, END, ESC, LEFT, RIGHT, Terminal};

#[test]
fn with_no_game_named_the_library_offers_games_sides_and_variants() {
    let mut terminal = Terminal::open(&["play", "--seed", "1"]);
    terminal.shows("Choose a game").send("diviyan").shows("> diviyan").send(DOWN);
    assert_snapshot!(terminal.shows("▶ Hat Diviyan Keliya").text());
    terminal.send(ESC).shows("▶ Bagh Chal").send(RIGHT).shows("◀ Tigers ▶");
    terminal.click_text("Variant").shows("◀ seven-goats ▶").send("\r");
    terminal.shows("Bagh Chal (seven-goats)").shows("Move a tiger.");
    terminal.control('l').shows("This game is not saved.").control('l').shows("Choose a game");
    terminal.control('c').ends();
}

#[test]
fn the_rules_are_those_in_force_and_the_help_can_be_paged() {
    let mut terminal = between_people(&["bagh-chal", "--set", "goats=17"]);
    terminal.click_text("^R Rules").shows("Rules of Bagh Chal (goats=17)").shows("17 goats");
    terminal.send(ESC).shows("Place a goat.").send("?");
    assert_snapshot!(terminal.shows("Making a move").text());
    terminal.send(END).shows("Start again").send("q").shows("Place a goat.");
}

#[test]
fn a_game_saved_from_the_screen_is_stepped_through() {
    let folder = folder_with(&[]);
    let mut terminal =
        Terminal::open_in(folder.path(), &["play", "bagh-chal", "--as", "both"], &[]);
    terminal.shows("Place a goat.").send("b1\r").control('s').shows("saved in bagh-chal.game");
    terminal.send("a1xc1\rc3\rquit\r").ends();
    assert!(terminal.text().contains("`hunt play --resume bagh-chal.game`"));

    let mut terminal = Terminal::open_in(folder.path(), &["replay", "bagh-chal.game"], &[]);
    terminal.shows("move 0 of 3").send(END).shows("stops here, unfinished").send(LEFT);
    assert_snapshot!(terminal.shows("move 2 of 3").text());
    terminal.send("q").ends();
}

#[test]
fn each_documented_game_fits_80_by_24() {
    let games = std::fs::read_dir(format!("{}/games", crate::common::ROOT)).unwrap();
    let games: Vec<_> = games.map(|it| it.unwrap().path()).filter(|path| path.is_file()).collect();
    assert!(games.len() >= 10);
    for game in games.iter().map(|path| path.to_str().unwrap()) {
        let screen = between_people(&[game]).text();
        assert!(!screen.contains(" more ") && screen.contains("Moves"), "{screen}");
        let board = hunt(&["show", game, "--format", "json"]).json();
        let cells = screen.lines().skip(1).take(19).flat_map(|row| row.chars().take(50));
        let points = cells.filter(|&cell| "·○•●".contains(cell) || cell.is_uppercase()).count();
        assert!(points >= board["points"].as_object().unwrap().len(), "{screen}");
    }
}

#[test]
fn plain_gives_a_prompt_on_a_terminal() {
    let mut terminal = Terminal::open(&["play", "len-choa", "--as", "both", "--plain"]);
    terminal.shows("Leopards>").send("a1\r").shows("Tiger>");
    assert!(!terminal.screen().alternate_screen());
    terminal.control('d').ends();
}
