//! Rule files on disk: as people save them, and as they go missing.

use std::fs;
use std::path::Path;

use super::{codes, extending};
use crate::game::Game;
use crate::rules::{Checked, Choices, MAX_BYTES, Rulebook, library};

fn open(path: &Path) -> Checked {
    Rulebook::open(path.to_str().unwrap()).check(&Choices::default())
}

/// The report on the first of these files, without the name of their folder.
fn report(files: &[(String, String)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let rendered = open(&folder.path().join(&files[0].0)).report.render(400, false);
    rendered.replace(&format!("{}/", folder.path().display()), "")
}

fn link(name: &str, target: &str) -> (String, String) {
    (name.to_owned(), format!("(game (extends \"{target}\"))"))
}

#[test]
fn a_file_is_the_same_game_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.hunt");
    let meaning = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let game = Game::open(path.to_str().unwrap()).unwrap();
        (game.rules_in_english(), game.start().position())
    };
    for name in library::names() {
        let text = library::source(name).unwrap();
        let marked = format!("\u{feff}{text}");
        let saved: [Vec<u8>; 6] = [
            text.replace('\n', "\r\n").into(),
            text.replace("\n  (", "\n\t(").into(),
            text.replace(") (", ")\u{a0}(").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        let clean = meaning(text.as_bytes());
        saved.iter().for_each(|bytes| assert_eq!(meaning(bytes), clean, "{name}"));
    }
}

#[test]
fn a_path_in_extends_starts_from_the_file_that_holds_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("old")).unwrap();
    let files =
        [link("a.hunt", "old/b.hunt"), link("old/b.hunt", "c.hunt"), link("old/c.hunt", "refaya")];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let book = Rulebook::open(folder.path().join("a.hunt").to_str().unwrap());
    assert_eq!(book.paths(), files.map(|(name, _)| folder.path().join(name)));
    drop(folder);
    let saved = Rulebook::from_chain(book.files().to_vec());
    assert!(saved.check(&Choices::default()).rules.is_some());
    let cut_short = Rulebook::from_chain(book.files()[..2].to_vec());
    assert_eq!(codes(&cut_short.check(&Choices::default())), ["unknown_game"]);
}

#[test]
fn what_is_no_regular_file_is_refused() {
    assert_eq!(codes(&open(tempfile::tempdir().unwrap().path())), ["unreadable_file"]);
    #[cfg(unix)]
    assert_eq!(codes(&open(Path::new("/dev/zero"))), ["unreadable_file"]);
}

#[test]
fn extends_goes_sixteen_deep() {
    let chain = |length: usize| -> Vec<_> {
        let target =
            |i| if i == length { "bagh-chal".to_owned() } else { format!("{}.hunt", i + 1) };
        (1..=length).map(|i| link(&format!("{i}.hunt"), &target(i))).collect()
    };
    assert_eq!(report(&chain(16)), "");
    insta::assert_snapshot!(report(&chain(17)));
}

#[test]
fn a_file_may_fill_a_mebibyte() {
    let padded = |size: usize| {
        let text = extending("");
        [("big.hunt".to_owned(), format!("{text};{}", "x".repeat(size - text.len() - 1)))]
    };
    assert_eq!(report(&padded(MAX_BYTES)), "");
    insta::assert_snapshot!(report(&padded(MAX_BYTES + 1)));
}

#[test]
fn what_cannot_be_had_is_named() {
    let setting = Choices { variants: Vec::new(), settings: vec![("meal".into(), "many".into())] };
    let reports = [
        report(&[link("a.hunt", "b.hunt"), link("b.hunt", "./a.hunt")]),
        report(&[link("a.hunt", "gone.hunt")]),
        report(&[link("a.hunt", "b"), link("b.hunt", "bagh-chal")]),
        open(Path::new("Bagh Chall")).report.render(80, false),
        Rulebook::open("bagh-chal").check(&setting).report.render(80, false),
    ];
    insta::assert_snapshot!(reports.join("\n"));
}
