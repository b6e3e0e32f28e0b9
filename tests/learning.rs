//! Learning, on games small enough to be learned in a moment.

use std::path::Path;
use std::sync::LazyLock;

use crate::common::{Run, command, folder_with, run};
use hunt::{Computer, Game, Job, Setup};

fn fresh() -> Game {
    Game::open("len-choa").unwrap()
}

static LEARNED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let game = fresh();
    game.learn(&Job::new().threads(1)).unwrap();
    game.export_learning().unwrap()
});

fn self_play(game: &Game, computer: &Computer) -> Vec<String> {
    let (mut play, mut story) = (game.start(), Vec::new());
    while let Some(choice) = computer.search(&play, &Job::new()).filter(|_| story.len() < 6) {
        story.push(format!("{} {}", choice.mv(), choice.score()));
        play.play(choice.mv().as_str()).unwrap();
    }
    story
}

#[test]
fn the_result_is_the_same_on_any_threads_and_after_an_interruption() {
    let (game, job) = (fresh(), Job::new().threads(3));
    let control = job.clone();
    let interrupted = job.on_progress(move |now| {
        if now.done * 3 > now.total {
            control.cancel();
        }
    });
    assert_eq!(game.learn(&interrupted), None);
    assert_eq!(game.export_learning(), None);

    let resumed = Job::new().threads(3).on_progress(|now| assert!(now.done * 3 > now.total));
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| game.clone().learn(&resumed).unwrap());
        }
    });
    assert!(game.export_learning().unwrap() == *LEARNED);
}

#[test]
fn low_levels_learn_nothing_and_high_ones_learn_once() {
    let game = fresh();
    Computer::level(3).choose(&game.start()).unwrap();
    assert_eq!(game.learned(), None);
    Computer::level(4).choose(&game.clone().start()).unwrap();
    assert!(game.export_learning().unwrap() == *LEARNED);
    Computer::level(4).search(&game.start(), &Job::new().on_progress(|_| panic!())).unwrap();
}

#[test]
fn what_it_learns_beats_perfect_defence_without_looking_ahead() {
    let wins = |game: &Game| {
        let table = game.start().solve_quickly(&Job::new()).unwrap();
        let hunters = table.value(&game.start()).unwrap().winner.unwrap();
        let players = [Computer::level(1).table(table), Computer::level(5).depth(1)];
        let mut play = game.start();
        for _ in 0..100 {
            let Some(mv) = players[usize::from(play.turn() == hunters)].choose(&play) else {
                break;
            };
            play.play(mv.as_str()).unwrap();
        }
        play.outcome().is_some_and(|outcome| outcome.winner() == Some(&hunters))
    };
    let [learner, idler] = [(); 2].map(|()| Game::open("gioco-dell-orso").unwrap());
    idler.skip_learning();
    assert!(wins(&learner) && !wins(&idler));
}

#[test]
fn a_longer_study_leaves_the_levels_as_they_were() {
    let [game, copy] = [fresh(), fresh()];
    game.import_learning(&LEARNED).unwrap();
    let level = Computer::level(4).nodes(300);
    let (before, story) = (game.learned().unwrap(), self_play(&game, &level));
    assert!(game.learn_more(1, &Job::new()).unwrap().plies > before.plies);
    copy.import_learning(&game.export_learning().unwrap()).unwrap();
    assert_eq!(copy.learned(), game.learned());
    assert_eq!(self_play(&copy, &level), story);
}

#[test]
fn damaged_and_foreign_bytes_are_refused() {
    let refusal = |game: Game, bytes: &[u8]| game.import_learning(bytes).unwrap_err().to_string();
    let changed = |index: usize| {
        let mut bytes = LEARNED.clone();
        bytes[index] ^= 1;
        bytes
    };
    assert!(refusal(fresh(), &changed(8)).contains("another version"));
    assert!(refusal(fresh(), &changed(500)).contains("damaged"));
    for length in [8, 10, 13, 40, LEARNED.len() - 1] {
        assert!(refusal(fresh(), &LEARNED[..length]).contains("damaged"));
    }
    let other = Game::open_with("len-choa", &Setup::new().set("meal", 2)).unwrap();
    assert!(refusal(other, &LEARNED).contains("other rules"));
}

#[test]
fn the_key_follows_the_rules_and_the_start_but_not_the_title() {
    let key = |clause: &str| {
        let rules = format!("(game (extends \"bagh-chal\") {clause})");
        Game::from_source(&rules, &Setup::new()).unwrap().learning_key()
    };
    assert_eq!(key(""), key("(title \"Another\")"));
    for clause in ["(option meal 4)", "(option goats 19)", "(piece tiger (start a1 e1 a5 c3))"] {
        assert_ne!(key(""), key(clause));
    }
}

fn with_cache(cache: &Path, args: &[&str], input: &str) -> Run {
    run(command().args(args).env_remove("HUNT_LEARNING").env("HUNT_CACHE", cache), input)
}

#[test]
fn a_missing_damaged_or_unwritable_cache_changes_no_move() {
    let folder = folder_with(&[("blocked", "a file, where a folder is needed")]);
    let answer = |cache: &str| {
        let input = "setoption name Seed value 3\ngo nodes 300\n";
        let output = with_cache(&folder.path().join(cache), &["ugi", "len-choa"], input).ok();
        output
            .lines()
            .map(|line| line.split(" time ").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let first = answer("cache");
    let file = folder.path().join(format!("cache/{}.huntnet", fresh().learning_key()));
    assert!(std::fs::read(&file).unwrap() == *LEARNED);
    assert_eq!(answer("cache"), first);
    std::fs::write(&file, &LEARNED[..100]).unwrap();
    assert_eq!(answer("cache"), first);
    assert!(std::fs::read(&file).unwrap() == *LEARNED);
    assert_eq!(answer("blocked"), first);
    let refusal = with_cache(&folder.path().join("blocked"), &["learn", "len-choa"], "").refused();
    assert!(refusal.contains("cannot keep what is learned"), "{refusal}");
}

#[test]
fn the_cache_drops_its_oldest_files_and_nobody_elses() {
    let cache = folder_with(&[("notes.txt", "mine"), ("recent.huntnet", "")]);
    let old = std::fs::File::create(cache.path().join("old.huntnet")).unwrap();
    old.set_len(1 << 27).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    let args = ["learn", "len-choa", "--effort", "0", "--format", "json"];
    let report = with_cache(cache.path(), &args, "").json();
    assert!(Path::new(report["file"].as_str().unwrap()).is_file());
    let kept =
        ["notes.txt", "recent.huntnet", "old.huntnet"].map(|name| cache.path().join(name).exists());
    assert_eq!(kept, [true, true, false]);
}

#[test]
fn an_old_format_is_refused_and_the_weights_of_this_one_keep_their_meaning() {
    let game = Game::from_source(include_str!("frozen/learned.hunt"), &Setup::new()).unwrap();
    let refusal = game.import_learning(include_bytes!("frozen/learned-v1.huntnet")).unwrap_err();
    assert!(refusal.to_string().contains("another version"), "{refusal}");
    game.import_learning(include_bytes!("frozen/learned-v2.huntnet")).unwrap();
    assert_eq!(game.learned().unwrap().plies, 12_585);
    let play = game.start_from("Hounds hound=a1,b2 hare=c1").unwrap();
    let choices = Computer::level(5).depth(1).rank(&play, &Job::new());
    let choice = choices.iter().find(|choice| choice.mv().as_str() == "b2-c2").unwrap();
    assert_eq!(choice.score().value(), 15);
}
