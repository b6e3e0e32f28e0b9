//! `hunt balance`, as a variant's inventor runs it.

#![cfg(feature = "cli")]

mod common;

use common::{Run, folder_with, hunt, hunt_in};

fn balance(line: &str) -> Run {
    hunt(&["balance"].into_iter().chain(line.split(' ')).collect::<Vec<_>>())
}

#[test]
fn the_report_on_one_game() {
    insta::assert_snapshot!(balance("len-choa --level 0 --games 300 --max-turns 60").ok());
}

#[test]
fn a_sweep_is_one_table_and_chart() {
    insta::assert_snapshot!(balance("len-choa --level 0 --games 300 --sweep meal=1..5").ok());
}

#[test]
fn a_seed_gives_the_same_figures_on_any_number_of_threads() {
    let figures =
        |rest| balance(&format!("bagh-chal --level 2 --games 12 --format json {rest}")).json();
    let one = figures("--seed 7 --threads 1");
    assert_eq!(one, figures("--seed 7 --threads 5"));
    assert_ne!(one["lengths"], figures("--seed 8")["lengths"]);
    let counts = [&one["wins"]["Goats"], &one["wins"]["Tigers"], &one["draws"], &one["unfinished"]];
    assert_eq!(counts.iter().map(|count| count.as_u64().unwrap()).sum::<u64>(), 12);
    assert_eq!(one["games"], 12);
}

#[test]
fn a_forced_win_shows_as_unfair() {
    let figures = balance("hat-diviyan-keliya --games 40 --format json").json();
    assert_eq!(figures["verdict"], "strongly favours Leopards");
    assert_eq!(figures["endings"][0]["winner"], "Leopards");
}

#[test]
fn comparing_keeps_the_shared_variants_and_each_figure() {
    let common = "len-choa --level 1 --games 20 --format json --variant threefold-draw";
    let versions = &balance(&format!("{common} --compare")).json()["versions"];
    assert_eq!(versions.as_array().unwrap().len(), 2);
    assert_eq!(versions[0], balance(common).json());
    assert_eq!(versions[1], balance(&format!("{common} --variant five-leopards")).json());
}

#[test]
fn several_levels_are_compared_and_none_is_called_fairest() {
    let figures =
        |levels| balance(&format!("len-choa --games 20 --format json --level {levels}")).json();
    let both = figures("0,1");
    assert_eq!(both["versions"][1]["version"], "level 1");
    assert_eq!(both["versions"][1]["lengths"], figures("1")["lengths"]);
    assert!(both["fairest"].is_null());
}

#[test]
fn csv_has_a_row_for_each_version() {
    let csv = balance(
        "len-choa --level 0 --games 9 --format csv --sweep meal=2,4 --compare five-leopards",
    )
    .ok();
    let labels: Vec<_> = csv.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(
        labels,
        ["version", "meal=2", "meal=4", "five-leopards meal=2", "five-leopards meal=4"]
    );
    assert!(csv.lines().all(|line| line.split(',').count() == 12), "{csv}");
}

#[test]
fn a_title_stays_text_in_the_chart() {
    let folder = folder_with(&[("odd.hunt", r#"(game (extends "len-choa") (title "<b> & co"))"#)]);
    let svg =
        hunt_in(folder.path(), &["balance", "odd.hunt", "--games=2", "--format=svg"], "").ok();
    assert!(
        svg.starts_with("<svg") && svg.contains("&lt;b&gt; &amp; co") && !svg.contains("<b>"),
        "{svg}"
    );
}

#[test]
fn games_that_are_cut_short_are_not_called_draws() {
    let figures = balance("bagh-chal --games 30 --max-turns 2 --format json").json();
    assert_eq!((&figures["unfinished"], &figures["draws"]), (&30.into(), &0.into()));
    assert!(balance("bagh-chal --games 30 --max-turns 2").ok().contains("--max-turns"));
}

#[test]
fn mistakes_are_named() {
    assert!(balance("len-choa --sweep meel=1..3").refused().contains("meal"));
    assert!(balance("len-choa --compare five-leopard").refused().contains("five-leopards"));
    assert!(balance("len-choa --sweep leopards=255..256").refused().contains("leopards=256"));
    for usage in
        ["--sweep meal", "--sweep meal=1..9999", "--games 0", "--set meal=2 --sweep meal=1..2"]
    {
        assert_eq!(balance(&format!("len-choa {usage}")).status, 2, "{usage}");
    }
}
