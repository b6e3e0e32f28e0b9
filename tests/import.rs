//! `hunt import`, and Zillions files as a GAME.

use std::fs;
use std::io::Write;
use std::path::Path;

use hunt::game::Importer;
use hunt::{Disk, ErrorKind, Job};

use crate::common::{folder_with, hunt_in};

const TIGERS: &str = include_str!("zillions/tigers.zrf");
const SANCTUARY: &str = include_str!("zillions/sanctuary.zrf");
const DRAUGHTS: &str = include_str!("zillions/draughts.zrf");

/// A wolf and two sheep. Tests restate its parts, since the last of each counts.
const WOLF: &str = r#"(define step ($1 (verify empty?) add))
(game (title "Wolf") (players Wolves Flock) (turn-order Wolves Flock)
  (board (grid (start-rectangle 0 0 9 9) (dimensions ("a/b/c/d" (9 0)) ("4/3/2/1" (0 9)))
    (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0))))
  (piece (name Wolf) (moves (step n) (step e) (step s) (step w)))
  (piece (name Sheep) (moves (step n) (step e) (step w)))
  (board-setup (Wolves (Wolf b4)) (Flock (Sheep a1 d1)))
  (loss-condition (Wolves) stalemated)
  MORE)
"#;

fn wolf(more: &str) -> String {
    WOLF.replace("MORE", more)
}

fn import(zrf: &str) -> crate::common::Run {
    hunt_in(folder_with(&[("game.zrf", zrf)]).path(), &["import", "game.zrf"], "")
}

fn write_zip(path: &Path, members: &[(&str, &str)]) {
    let mut archive = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, text) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
}

fn perft(folder: &Path, game: &str, depth: &str) -> serde_json::Value {
    let args = ["perft", game, depth, "--turns", "--format", "json"];
    hunt_in(folder, &args, "").json()["nodes"].clone()
}

#[test]
fn a_hunt_game_reads_as_a_person_would_write_it_and_counts_as_the_shipped_one() {
    let folder = folder_with(&[("tigers.zrf", TIGERS)]);
    let run = |args: &[&str]| hunt_in(folder.path(), args, "");
    let warnings = run(&["import", "tigers.zrf", "--output", "tigers.hunt"]).stderr;
    let text = fs::read_to_string(folder.path().join("tigers.hunt")).unwrap();
    insta::assert_snapshot!(format!("{text}\n{warnings}"));
    run(&["check", "--deny-warnings", "tigers.hunt"]).ok();
    run(&["fmt", "--check", "tigers.hunt"]).ok();
    assert_eq!(perft(folder.path(), "tigers.hunt", "5"), perft(folder.path(), "bagh-chal", "5"));
}

#[test]
fn marked_men_and_a_scan_become_a_deferred_capture() {
    insta::assert_snapshot!(import(DRAUGHTS).ok());
}

#[test]
fn commands_take_a_zrf_and_one_of_its_variants() {
    let zrf = wolf("") + r#"(variant (title "Wolf, late") (turn-order Flock Wolves))"#;
    let folder = folder_with(&[("WOLF.ZRF", &zrf)]);
    let run = |args: &[&str]| hunt_in(folder.path(), args, "");
    assert_eq!(perft(folder.path(), "WOLF.ZRF", "2"), 3 * 4);
    let late = run(&["perft", "WOLF.ZRF", "1", "--variant", "late", "--format", "json"]);
    assert_eq!(late.json()["nodes"], 4);
    assert!(run(&["show", "WOLF.ZRF", "--variant", "early"]).refused().contains("it has late"));
    assert!(run(&["check", "WOLF.ZRF"]).ok().starts_with("checked 1 file and 1 variant"));
    assert!(run(&["fmt", "WOLF.ZRF"]).refused().contains("hunt import"));
    assert!(run(&["import", "WOLF.ZRF", "-o", "WOLF.ZRF"]).refused().contains("cannot create"));
    assert_eq!(fs::read_to_string(folder.path().join("WOLF.ZRF")).unwrap(), zrf);
}

#[test]
fn a_macro_may_have_the_name_of_a_piece_or_a_player_in_another_case() {
    let plain = import(&wolf("")).ok();
    for name in ["sheep", "flock"] {
        assert_eq!(import(&wolf("").replace("step", name)).ok(), plain);
    }
}

#[test]
fn a_windows_file_of_any_letter_case_and_encoding_is_read() {
    let folder = folder_with(&[]);
    let (define, game) = WOLF.split_once('\n').unwrap();
    let game = game.replace("MORE", "(HISTORY \"By Ren#\")").replace("(step n)", "(STEP N)");
    let text = format!("(Include \"PARTS\\Steps.INC\")\n{game}\x1a").replace('\n', "\r\n");
    let bytes = text.bytes().map(|byte| if byte == b'#' { 0xe9 } else { byte });
    fs::write(folder.path().join("wolf.zrf"), Vec::from_iter(bytes)).unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    fs::write(folder.path().join("parts/steps.inc"), format!("\u{feff}{define}")).unwrap();
    assert!(hunt_in(folder.path(), &["import", "wolf.zrf"], "").ok().contains("\"By René\""));
}

#[test]
fn an_archive_gives_its_one_game_or_lists_them() {
    let (folder, zrf) = (folder_with(&[("broken.zip", "PK")]), wolf(""));
    let (define, game) = zrf.split_once('\n').unwrap();
    let game = format!("(include \"..\\Shared\\steps.inc\") {game}");
    let write = |name, members: &[_]| write_zip(&folder.path().join(name), members);
    write("one.zip", &[("Wolf/Wolf.zrf", &*game), ("shared/steps.inc", define)]);
    write("two.zip", &[("Games/Wolf.zrf", &zrf), ("Games/Other.ZRF", "")]);
    write("none.zip", &[("ReadMe.txt", "")]);
    write("bomb.zip", &[("Wolf.zrf", &" ".repeat(3 << 20))]);
    assert_eq!(perft(folder.path(), "one.zip", "1"), 3);
    assert_eq!(perft(folder.path(), "two.zip/wolf.zrf", "1"), 3);
    let refusals = ["two.zip", "two.zip/fox.zrf", "none.zip", "bomb.zip", "broken.zip", "no.zrf"];
    let refusals = refusals.map(|name| hunt_in(folder.path(), &["import", name], "").refused());
    insta::assert_snapshot!(refusals.concat());
}

#[test]
fn nothing_outside_the_folder_is_included() {
    let folder = folder_with(&[("outside.inc", &wolf(""))]);
    let (inner, outside) = (folder.path().join("inner"), folder.path().join("outside.inc"));
    fs::create_dir(&inner).unwrap();
    let mut paths = vec!["..\\outside.inc", outside.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, inner.join("link.inc")).unwrap();
        std::os::unix::fs::symlink(folder.path(), inner.join("up")).unwrap();
        paths.extend(["link.inc", "up/outside.inc"]);
    }
    for path in paths {
        let zrf = format!("(include \"{path}\")");
        fs::write(inner.join("game.zrf"), &zrf).unwrap();
        write_zip(&inner.join("game.zip"), &[("game.zrf", &zrf)]);
        for name in ["game.zrf", "game.zip"] {
            assert!(hunt_in(&inner, &["import", name], "").refused().contains("cannot include"));
        }
    }
}

#[test]
fn a_broken_or_endless_file_is_refused_at_its_place() {
    let moves = |program| wolf(&format!("(piece (name Wolf) (moves {program}))"));
    let doubling = (0..40).map(|n| format!("(define m{n} (m{0}) (m{0}))\n", n + 1));
    let files = [
        String::new(),
        "(game (title \"Wolf)".to_owned(),
        "(game (players A B)".to_owned(),
        "(include \"game.zrf\")".to_owned(),
        "(define again (again)) (again)".to_owned(),
        doubling.collect::<String>() + "(m0)",
        moves("(north add)"),
        moves("((while true mark) add)"),
        moves("(add-partial)"),
    ];
    let first_lines = |zrf: String| {
        let refusal = import(&zrf).refused();
        Vec::from_iter(refusal.lines().filter(|it| !it.is_empty()).take(3)).join("\n")
    };
    insta::assert_snapshot!(files.map(first_lines).join("\n\n"));
}

#[test]
fn what_has_no_translation_is_refused_and_not_guessed() {
    let sheep = |program| format!("(piece (name Sheep) (moves (step n) (step e) {program}))");
    let changes = [
        "(loss-condition (Wolves) (checkmated Wolf))".to_owned(),
        "(players Wolves Flock ?Dice) (turn-order ?Dice Wolves Flock)".to_owned(),
        sheep("(w (verify (and empty? (friend? n))) add)"),
        sheep("(w (verify empty?) (if (enemy? n) (flip n)) add)"),
    ];
    insta::assert_snapshot!(changes.map(|change| import(&wolf(&change)).refused()).concat());
}

#[test]
fn an_exception_for_one_piece_on_one_point_of_a_large_board_comes_through() {
    let by_name = SANCTUARY.replace("not-in-zone? sanctuary", "not-position? b2");
    let examples = r#"
        (example "safe" (position "Raiders raider=a2,c5 abbot=b2") (play c5-c2) (legal b2-b3))
        (example "taken" (position "Raiders raider=a3,c5 abbot=b3") (play c5-c3) (result Raiders))"#;
    for zrf in [SANCTUARY, &by_name.replace("(positions b2)", "(positions h8)")] {
        let rules = import(zrf).ok() + examples;
        hunt_in(folder_with(&[("game.hunt", &rules)]).path(), &["check", "game.hunt"], "").ok();
    }
}

#[test]
fn a_rule_that_play_hardly_meets_is_refused() {
    let crowd = ["a2", "b3", "c2", "d3", "a4", "c4", "b1"].map(|at| format!("(piece? Sheep {at})"));
    let zrf = wolf(&format!(
        "(piece (name Wolf) (moves (step n) (step e) (step s) (step w)
           ((verify (and {})) b1 (verify empty?) add)))
         (board-setup (Wolves (Wolf b4)) (Flock (Sheep a1 b1 c1 d1 b2 d2)))",
        crowd.join(" ")
    ));
    assert!(import(&zrf).refused().contains("too seldom"));
}

#[test]
fn an_import_can_be_cancelled() {
    let (folder, job) = (folder_with(&[("wolf.zrf", &wolf(""))]), Job::new());
    job.cancel();
    let importer = Importer::new(folder.path().join("wolf.zrf").to_str().unwrap()).effort(10_000);
    assert_eq!(importer.run(&Disk, &job).unwrap_err().kind(), ErrorKind::Cancelled);
}
