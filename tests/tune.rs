//! `hunt tune`, as a variant's inventor runs it.

use std::fs;
use std::path::Path;

use hunt::balance::Step;
use hunt::tune::{Conclusion, Tuner};
use hunt::{Activity, Game, Job, Setup};
use serde_json::{Value, json};

use crate::common::{Run, folder_with, hunt_in};

/// It has no option, and the Stoat wins nearly every game.
const BURROW: &str = r#"; My first game.
(game
  (title "Burrow <1> & Co")
  (board (alquerque 5 3))
  (players Voles   Stoat) ; odd spaces, kept on purpose
  (piece vole (owner Voles) (start (row 1) a2 e2)
    (moves (step)))
  (piece stoat (owner Stoat) (start c3)
    (moves (step) (jump (over vole) (capture over))))
  (win Stoat (>= (captured vole) 1))
  (win Voles (blocked Stoat)))
"#;

fn run(folder: &Path, line: &str) -> Run {
    hunt_in(folder, &line.split_whitespace().collect::<Vec<_>>(), "")
}

fn tune(rules: &str, flags: &str) -> Run {
    run(folder_with(&[("mine.hunt", rules)]).path(), &format!("tune mine.hunt {flags}"))
}

fn burrow() -> Tuner {
    Tuner::new(&Game::from_source(BURROW, &Setup::new()).unwrap()).level(1).quick()
}

/// The leader's share of the games that were won.
fn lead(figures: &Value) -> f64 {
    let wins = || figures["wins"].as_object().unwrap().values().map(|it| it.as_f64().unwrap());
    wins().fold(0.0, f64::max) / wins().sum::<f64>()
}

#[test]
fn each_suggestion_passes_check_and_is_even_in_other_games() {
    let tuning =
        tune(BURROW, "--level 1 --quick --only pieces,endings,turn-limit --format json").json();
    assert!(lead(&tuning["unchanged"]["figures"]) > 0.8, "{tuning}");
    let suggestions = tuning["suggestions"].as_array().unwrap();
    assert!(suggestions.len() >= 2, "{tuning}");
    assert_ne!(suggestions[0]["kind"], "turn-limit");
    for (index, suggestion) in suggestions.iter().enumerate() {
        assert!(suggestions[..index].iter().all(|it| it["kind"] != suggestion["kind"]));
        let [name, text] = ["name", "text"].map(|field| suggestion[field].as_str().unwrap());
        let folder = folder_with(&[("mine.hunt", &format!("{BURROW}\n{text}\n"))]);
        run(folder.path(), "check --deny-warnings mine.hunt").ok();
        let flags = "--level 1 --games 400 --no-proof --seed 77 --format json";
        let fresh = run(folder.path(), &format!("balance mine.hunt --variant {name} {flags}"));
        assert!(lead(&fresh.json()) <= 0.62, "{text}");
    }
}

#[test]
fn a_seed_gives_one_answer_on_any_number_of_threads() {
    let tuning = |seed, threads| {
        json!(burrow().only("turn-limit").seed(seed).run(&Job::new().threads(threads)).unwrap())
    };
    let alone = tuning(1, 1);
    assert_eq!(alone, tuning(1, 3));
    assert_ne!(alone["knobs"], tuning(2, 3)["knobs"]);
}

#[test]
fn write_appends_and_keeps_every_byte_and_the_result_is_fair_already() {
    let rules = format!("\u{feff}{}", BURROW.trim_end().replace('\n', "\r\n"));
    let folder = folder_with(&[("mine.hunt", &rules)]);
    let line = "tune mine.hunt --level 1 --quick --only turn-limit --format json";
    let tuning = run(folder.path(), &format!("{line} --write")).json();
    let [name, text] = ["name", "text"].map(|it| tuning["suggestions"][0][it].as_str().unwrap());
    let written = fs::read_to_string(folder.path().join("mine.hunt")).unwrap();
    assert_eq!(written, rules + &format!("\n\n{text}\n").replace('\n', "\r\n"));

    let again = run(folder.path(), &format!("{line} --write --variant {name}"));
    assert!(again.stdout.contains(r#""conclusion":"already_fair""#), "{again:?}");
    assert_eq!(fs::read_to_string(folder.path().join("mine.hunt")).unwrap(), written);
}

#[test]
fn the_report_gives_other_levels_a_proof_and_each_knob() {
    insta::assert_snapshot!(tune(BURROW, "--level 1 --only first,turn-limit").ok());
}

#[test]
fn knobs_are_found_without_options_and_can_be_chosen() {
    insta::assert_snapshot!(tune(BURROW, "--knobs").ok());
    let names = |tuner: Tuner| -> Vec<_> {
        tuner.knobs().unwrap().iter().map(|it| it.name().to_owned()).collect()
    };
    assert_eq!(names(burrow().only("Pieces").keep("stoat-count")), ["vole-count"]);
    assert_eq!(names(burrow().only("turn-limit")), ["voles-limit", "stoat-limit"]);
    assert!(tune(BURROW, "--keep vole-cuont").refused().contains("vole-count"));
}

#[test]
fn where_nothing_works_it_says_what_came_nearest() {
    let tuning = burrow().only("first").run(&Job::new()).unwrap();
    assert_eq!((tuning.conclusion, tuning.suggestions.len()), (Conclusion::NothingFound, 0));
    let nearest = tuning.nearest.as_ref().unwrap_or(&tuning.unchanged);
    assert!(nearest.figures.as_ref().unwrap().games >= 100 && nearest.skill.is_some());
    let folder = folder_with(&[("mine.hunt", BURROW)]);
    let refusal = run(folder.path(), "tune mine.hunt --level 1 --only first --write").refused();
    assert!(refusal.contains("nothing was written"), "{refusal}");
    assert_eq!(fs::read_to_string(folder.path().join("mine.hunt")).unwrap(), BURROW);
}

#[test]
fn a_handicap_stays_with_its_player() {
    let tuning = burrow()
        .level(2)
        .handicap("stoat", 1)
        .only("turn-limit")
        .only("first")
        .run(&Job::new())
        .unwrap();
    let figures = json!(tuning.suggestions[0].figures);
    assert_eq!(figures["levels"], json!({"Voles": 2, "Stoat": 1}));
    assert!(lead(&figures) <= 0.57);
    assert!(burrow().handicap("Weasel", 1).run(&Job::new()).is_err());
}

#[test]
fn a_cancelled_run_gives_the_best_so_far() {
    let stopped_at = |is_enough: fn(usize, usize) -> bool| {
        let job = Job::new().threads(1);
        let control = job.clone();
        let job = job.on_progress(move |now| match now.stage {
            Activity::Tuning { tried, found } if is_enough(tried, found) => control.cancel(),
            _ => {}
        });
        burrow().only("first").only("turn-limit").run(&job).unwrap()
    };
    let one = stopped_at(|_, found| found == 1);
    assert!(one.cancelled && one.suggestions.len() == 1, "{one}");
    let early = stopped_at(|tried, _| tried == 2);
    assert!(early.suggestions.is_empty() && early.to_string().contains("best so far"), "{early}");
    assert!(early.nearest.is_none_or(|it| it.figures.is_none()));
    assert!(stopped_at(|_, _| true).unchanged.figures.is_none());
}

#[test]
fn the_chart_has_each_knob_and_keeps_a_title_as_text() {
    let chart = tune(BURROW, "--level 1 --quick --only turn-limit,first --format svg").ok();
    assert!(chart.contains("Burrow &lt;1&gt; &amp; Co") && !chart.contains("<1>"), "{chart}");
    assert!(chart.contains("voles-limit") && chart.contains("first"), "{chart}");
}

#[test]
fn write_needs_a_file() {
    let refusal = run(folder_with(&[]).path(), "tune len-choa --write").refused();
    assert!(refusal.contains("hunt new"), "{refusal}");
}

#[test]
fn a_run_whose_games_are_played_elsewhere_gives_the_same_report() {
    let (game, job) = (Game::from_source(BURROW, &Setup::new()).unwrap(), Job::new());
    let tuner = Tuner::new(&game).level(1).quick();
    let (mut run, mut games) = (tuner.shared(job.clone(), 3), Vec::new());
    let shared = loop {
        match run.step(games) {
            Step::Play(orders) => games = orders.iter().map(|it| it.play(&job).unwrap()).collect(),
            Step::Done(tuning) => break tuning.unwrap(),
        }
    };
    assert_eq!(shared.to_string(), tuner.run(&job).unwrap().to_string());
}
