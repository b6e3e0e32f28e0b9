//! Finds the rule files in folders.

use std::ffi::OsStr;
use std::path::PathBuf;

use walkdir::WalkDir;

use super::{Failure, Result};

/// Each of `paths`, with a folder replaced by the `.hunt` files anywhere inside it.
pub(super) fn rule_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let found_before = files.len();
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !is_hidden(entry.file_name())) {
            let file = entry.map_err(|error| Failure::file("search", path, error))?.into_path();
            if file.extension().is_some_and(|it| it.eq_ignore_ascii_case("hunt")) && !file.is_dir() {
                files.push(file);
            }
        }
        if files.len() == found_before {
            return Err(Failure::input(format!("{} holds no .hunt file", path.display())));
        }
    }
    Ok(files)
}
