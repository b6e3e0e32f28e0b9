//! `hunt balance`, as a variant's inventor runs it.

use crate::common::{Run, folder_with, hunt, hunt_in};
use hunt::balance::{Balance, Report, Version};
use hunt::{Activity, Cancelled, Game, Job, Progress};
use serde_json::json;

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
    let figures = |rest| {
        balance(&format!("bagh-chal --no-proof --level 2 --games 12 --format json {rest}")).json()
    };
    let one = figures("--seed 7 --threads 1");
    assert_eq!(one, figures("--seed 7 --threads 5"));
    assert_ne!(one["lengths"], figures("--seed 8")["lengths"]);
    let counts = [&one["wins"]["Goats"], &one["wins"]["Tigers"], &one["draws"], &one["unfinished"]];
    assert_eq!(counts.iter().map(|count| count.as_u64().unwrap()).sum::<u64>(), 12);
    assert_eq!(one["games"], 12);
}

#[test]
fn a_forced_win_shows_as_unfair() {
    let figures = balance("hat-diviyan-keliya --level 3 --games 40 --format json").json();
    assert_eq!(figures["verdict"], "strongly favours Leopards");
    assert_eq!(figures["proof"], json!({"winner": "Leopards", "plies": 13}));
    assert_eq!(figures["endings"][0]["winner"], "Leopards");
}

#[test]
fn comparing_keeps_the_shared_variants_and_each_figure() {
    let common = "len-choa --level 1 --games 20 --format json --variant threefold-draw";
    let versions = &balance(&format!("{common} --compare")).json()["versions"];
    assert_eq!(versions.as_array().unwrap().len(), 3);
    let alone = ["", " --variant five-leopards", " --variant winther"];
    let rows = versions.as_array().unwrap().iter().zip(alone);
    let kept: Vec<_> = rows.filter(|(row, _)| row["replayed"] == false).collect();
    assert!(kept.len() >= 2);
    for (row, variant) in kept {
        assert_eq!(*row, balance(&format!("{common}{variant}")).json());
    }
}

#[test]
fn only_an_unfair_game_is_pointed_to_tune() {
    let points = |line: &str| balance(&format!("{line} --no-proof")).ok().contains("hunt tune");
    assert!(points("len-choa --level 0 --games 40"));
    assert!(!points("len-choa --level 1 --games 2"));
}

#[test]
fn the_fairest_of_many_is_measured_on_fresh_games() {
    // The option changes nothing, so every version plays the same games, and any other is fresh.
    let rules = r#"(game (extends "len-choa") (option leopards 8) (option idle 0 "Unused"))"#;
    let flags = "--level 1 --games 30 --no-proof --format json";
    let (alone, swept) =
        (balance_of(rules, flags), balance_of(rules, &format!("{flags} --sweep idle=1..9")));
    let (alone, swept) = (alone.json(), swept.json());
    let rows = swept["versions"].as_array().unwrap();
    let (fresh, first): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row["replayed"] == true);
    assert_eq!((fresh.len(), first.len()), (3, 6));
    assert!(first.iter().all(|row| row["lengths"] == alone["lengths"]));
    // Each round of the run-off has its own games, and the last is the winner's alone.
    let (winner, losers): (Vec<_>, Vec<_>) =
        fresh.into_iter().partition(|row| row["version"] == swept["fairest"]);
    assert!(losers.iter().chain(&first).all(|row| row["lengths"] != winner[0]["lengths"]));
}

/// Runs `balance` on one thread, and cancels it when `is_enough` says so.
fn cancelled(balance: Balance, is_enough: fn(&Progress) -> bool) -> Result<Report, Cancelled> {
    let (job, game) = (Job::new().threads(1), Game::open("pulijudam").unwrap());
    let control = job.clone();
    let job = job.on_progress(move |now| {
        if is_enough(now) {
            control.cancel();
        }
    });
    balance.run(&Version::sweep(&game, &[]).unwrap(), &job)
}

#[test]
fn a_cancelled_run_reports_the_games_so_far() {
    let report = cancelled(Balance::new().level(1).games(500), |now| now.done == 8).unwrap();
    assert_eq!(
        (report.versions[0].games(), json!(report)["stopped"].as_str()),
        (7, Some("cancelled"))
    );
    assert!(report.to_string().contains("the games so far"), "{report}");
    assert!(cancelled(Balance::new().level(1), |_| true).is_err());
}

#[test]
fn a_run_cancelled_while_it_learns_reports_games_at_a_lower_level() {
    let report = cancelled(Balance::new().games(3), |now| now.stage == Activity::Learning).unwrap();
    assert!(report.to_string().contains("3 games at level 3"), "{report}");
}

#[test]
fn a_first_report_is_the_same_as_one_on_a_game_that_is_learned() {
    // With fewer games than a preview has, and with more.
    for games in [6, 24] {
        let versions = Version::sweep(&Game::open("len-choa").unwrap(), &[]).unwrap();
        let report = || json!(Balance::new().games(games).run(&versions, &Job::new()).unwrap());
        assert!(versions[0].game().learned().is_none());
        assert_eq!(report(), report());
    }
}

#[test]
fn the_forecast_grows_with_the_board_the_level_and_the_games() {
    let job = Job::new().threads(1);
    let forecast = |side: u32, balance: Balance| {
        let rules = format!(r#"(game (extends "bagh-chal") (board (alquerque {side} {side})))"#);
        let game = Game::from_source(&rules, &hunt::Setup::new()).unwrap();
        balance.forecast(&Version::sweep(&game, &[]).unwrap(), &job)
    };
    let usual = forecast(5, Balance::new().level(3));
    assert!((1..60).contains(&usual.as_secs()), "{usual:?}");
    assert!(forecast(13, Balance::new().level(3)) > 2 * usual);
    assert!(forecast(5, Balance::new().level(5)) > 10 * usual);
    assert!(forecast(5, Balance::new().level(3).games(2_000)) > 5 * usual);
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
    let svg = hunt_in(
        folder.path(),
        &["balance", "odd.hunt", "--games=2", "--level=1", "--format=svg"],
        "",
    )
    .ok();
    assert!(
        svg.starts_with("<svg") && svg.contains("&lt;b&gt; &amp; co") && !svg.contains("<b>"),
        "{svg}"
    );
}

#[test]
fn games_that_are_cut_short_are_not_called_draws() {
    let figures =
        balance("bagh-chal --no-proof --level 1 --games 30 --max-turns 2 --format json").json();
    assert_eq!((&figures["unfinished"], &figures["draws"]), (&30.into(), &0.into()));
    assert!(
        balance("bagh-chal --no-proof --level 1 --games 30 --max-turns 2")
            .ok()
            .contains("--max-turns")
    );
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

/// Runs `hunt balance mine.hunt` on these rules.
fn balance_of(rules: &str, flags: &str) -> Run {
    let args: Vec<_> = ["balance", "mine.hunt"].into_iter().chain(flags.split(' ')).collect();
    hunt_in(folder_with(&[("mine.hunt", rules)]).path(), &args, "")
}

/// Ann wins with her first move, whoever starts. Nothing else in the file can matter.
const RACE: &str = r#"(game (title "Race") (board (grid 4 2)) (players Ann Bob)
  (piece hare (owner Ann) (start a1) (moves (step)))
  (piece toad (owner Bob) (start d2) (moves (step) (jump (over hare) (capture over))))
  (piece rock (owner Bob) (start d1))
  (win Ann (>= (turns Ann) 1))
  (win Bob (>= (captured hare) 1)))
(variant swapped "Bob starts" (players Bob Ann))"#;

#[test]
fn results_follow_the_player_when_a_variant_changes_the_order() {
    let report = |format| {
        balance_of(RACE, &format!("--compare swapped --level 0 --games 20 --format {format}")).ok()
    };
    let json: serde_json::Value = serde_json::from_str(&report("json")).unwrap();
    assert_eq!(json["versions"][1]["wins"], json!({"Ann": 20, "Bob": 0}));
    let csv = report("csv");
    assert!(csv.starts_with("version,games,Ann wins,") && csv.contains("swapped,20,20,"), "{csv}");
    let text = report("text");
    let rows: Vec<_> = text.lines().filter(|line| line.starts_with("  swapped")).collect();
    assert!(rows[0].trim_start_matches("  swapped").trim_start().starts_with("100%"), "{text}");
    assert!(rows[1].contains("████") && text.contains("█ Ann"), "{text}");
    let svg = report("svg");
    let is_anns_whole_bar =
        |line: &&str| line.contains("#8fbfe3") && line.contains("width=\"480\"");
    assert_eq!(svg.lines().filter(is_anns_whole_bar).count(), 2, "{svg}");
}

#[test]
fn what_never_mattered_is_named() {
    let design = &balance_of(RACE, "--level 1 --games 20 --format json").json()["design"];
    assert_eq!(design["unused"]["pieces"], json!(["toad", "rock"]));
    assert_eq!(design["unused"]["points"], json!(["c1", "b2", "c2"]));
    assert_eq!(design["unused"]["endings"].as_array().unwrap().len(), 1);
    assert_eq!(design["first_moves"], json!({"keeping": 2, "of": 2, "exact": true}));
}

#[test]
fn a_forbid_is_unused_until_it_bars_a_move() {
    let unused = |forbids: &str| {
        let rules = format!(
            "(game (board (grid 5 1)) (players Ann Bob)
               (piece hare (owner Ann) (start a1) (moves (step)))
               (piece toad (owner Bob) (start e1) (moves (step (to (or d1 e1)))))
               {forbids})"
        );
        let flags = "--level 0 --games 20 --max-turns 12 --no-proof --format json";
        balance_of(&rules, flags).json()["design"]["unused"]["forbids"].clone()
    };
    assert_eq!(unused(r#"(forbid Bob (shuttled 2) "soon")"#), json!([]));
    assert_eq!(unused(r#"(forbid Bob (shuttled 9) "late")"#), json!(["late"]));
    assert_eq!(
        unused(r#"(forbid Ann (repeated 2) "twice") (forbid Bob (at toad a1) "far")"#),
        json!(["far"])
    );
}

#[test]
fn a_proof_leads_the_verdict_whatever_the_games_say() {
    let figures = balance("len-choa --level 0 --games 50 --format json").json();
    assert_eq!(figures["verdict"], "a forced win for Leopards");
    assert_eq!(figures["practice"], "strongly favours Tiger");
    let figures = balance("len-choa --level 0 --games 50 --format json --no-proof").json();
    assert_eq!((&figures["proof"], &figures["verdict"]), (&json!(null), &figures["practice"]));
}

#[test]
fn a_result_that_repetition_could_overturn_is_no_proof() {
    let rules = r#"(game (title "Ring") (board (grid 2 2)) (players Ann Bob)
      (piece hare (owner Ann) (start a1) (moves (step)))
      (piece toad (owner Bob) (start b2) (moves (step)))
      (win Bob (repeated 3)))"#;
    let figures = balance_of(rules, "--level 0 --games 20 --format json").json();
    assert_eq!(figures["proof"], json!(null));
    assert_eq!(figures["without_repetition"], json!({"winner": null, "plies": null}));
    assert_eq!(figures["verdict"], "strongly favours Bob");
}

#[test]
fn play_goes_on_until_the_verdict_is_clear_or_the_budget_is_spent() {
    let stop = |rest| {
        let figures = balance(&format!("len-choa --level 0 --no-proof --format json{rest}")).json();
        (figures["stopped"].clone(), figures["games"].as_u64().unwrap())
    };
    assert!(stop("").0 == "clear" && stop("").1 < 200);
    assert_eq!(stop(" --budget 7"), (json!("budget"), 7));
    assert_eq!(balance("len-choa --budget 7 --games 7").status, 2);
}

#[test]
fn skill_and_its_effect_on_the_result_are_told() {
    let figures = balance("len-choa --level 3 --games 20 --max-turns 60 --format json").json();
    let design = &figures["design"];
    assert_eq!(design["stronger_play_helps"], "Leopards");
    assert_eq!(design["skill"].as_array().unwrap().len(), 3);
    assert!(design["skill"][1]["won"].as_u64() > design["skill"][1]["lost"].as_u64(), "{design}");
}

#[test]
fn sweeps_combine() {
    let line = "len-choa --level 0 --games 2 --no-proof --sweep leopards=5,6 --sweep meal=1..2";
    let csv = balance(&format!("{line} --format csv")).ok();
    assert_eq!(csv.lines().count(), 5);
    assert!(csv.contains("\nleopards=6 meal=1,"), "{csv}");
}

#[test]
fn a_flag_that_does_nothing_is_not_passed_over() {
    assert!(balance("len-choa --level 0 --games 2 --opening 8").stderr.contains("--opening"));
}
