//! The shipped games, built into the program and named by their file stems.

use include_dir::{Dir, File, include_dir};

use crate::sort::Order;

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

/// The documented games, the traditional ones and those beyond the family, each in alphabetical order.
pub(crate) fn names() -> Vec<&'static str> {
    let sorted = |folder: &'static Dir| {
        let mut names: Vec<_> = folder.files().filter_map(name_of).collect();
        names.order();
        names
    };
    folders().flat_map(sorted).collect()
}

pub(crate) fn source(name: &str) -> Option<&'static str> {
    folders().flat_map(Dir::files).find(|file| name_of(file) == Some(name))?.contents_utf8()
}

fn folders() -> impl Iterator<Item = &'static Dir<'static>> {
    std::iter::once(&GAMES)
        .chain(["traditional", "beyond"].into_iter().filter_map(|name| GAMES.get_dir(name)))
}

fn name_of(file: &'static File) -> Option<&'static str> {
    file.path().file_name()?.to_str()?.strip_suffix(".hunt")
}
