//! The file that holds one game's record, and is never used for anything else.
//!
//! A new text is written beside the file and renamed over it, so a kill or a full disk leaves the
//! old one whole. The file is replaced only while it still holds what this game last saw in it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Opened, Record};
use crate::game::Error;

/// More than the longest chain of the largest rule files.
const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug)]
pub(crate) struct RecordFile {
    path: PathBuf,
    /// What it held when it was last read or written.
    known: Vec<u8>,
}

impl RecordFile {
    /// Claims a path at which there is nothing to lose. Nothing is written yet.
    pub(crate) fn claim(path: &Path) -> Result<Self, Error> {
        let file = Self { path: path.to_owned(), known: Vec::new() };
        match contents(path) {
            Ok(bytes) if bytes.is_empty() => Ok(file),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(file),
            Ok(_) => Err(file.failure(
                "it already exists; choose another name, or if it is a saved game, go on with it \
                 by `hunt play --resume`",
            )),
            Err(error) => Err(file.failure(error)),
        }
    }

    /// Claims `path`, or else the first of `name-2.game`, `name-3.game`… that is free.
    pub(crate) fn claim_like(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok());
        let stem = numbered.map_or(&*stem, |(stem, _)| stem);
        let (mut free, mut number) = (path.to_owned(), 1);
        while free.symlink_metadata().is_ok() {
            number += 1;
            free.set_file_name(format!("{stem}-{number}"));
            free.add_extension(path.extension().unwrap_or_default());
        }
        Self { path: free, known: Vec::new() }
    }

    pub(crate) fn open(path: &Path) -> Result<(Self, Opened), Error> {
        let name = path.display().to_string();
        let known =
            contents(path).map_err(|why| Error::new(format!("cannot read {name}: {why}")))?;
        // Bad bytes among the moves spoil only the moves from there on.
        let (text, ..) = encoding_rs::UTF_8.decode(&known);
        let opened = Record::read(&name, &text)?;
        Ok((Self { path: path.to_owned(), known }, opened))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_at(&self, path: &Path) -> bool {
        resolve(&self.path) == resolve(path)
    }

    pub(crate) fn save(&mut self, record: &Record) -> Result<(), Error> {
        let text = record.to_string().into_bytes();
        self.replace(&text).map_err(|error| self.failure(error))?;
        self.known = text;
        Ok(())
    }

    fn replace(&self, text: &[u8]) -> io::Result<()> {
        let path = resolve(&self.path);
        let permissions = match contents(&path) {
            Ok(bytes) if bytes == self.known => Some(fs::metadata(&path)?.permissions()),
            Ok(_) => return Err(io::Error::other("something else has changed the file")),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("the file is read-only"));
        }
        let folder = path.parent().unwrap_or(&path);
        // Made as any other file is, so that a new record gets the usual permissions.
        let mut draft = tempfile::Builder::new()
            .prefix(".hunt-")
            .make_in(folder, |draft| File::create_new(draft))?;
        if let Some(permissions) = &permissions {
            draft.as_file().set_permissions(permissions.clone())?;
        }
        draft.as_file_mut().write_all(text)?;
        draft.as_file().sync_all()?;
        match permissions {
            Some(_) => draft.persist(&path)?,
            None => draft.persist_noclobber(&path)?,
        };
        Ok(())
    }

    fn failure(&self, why: impl std::fmt::Display) -> Error {
        Error::new(format!("cannot save to {}: {why}", self.path.display()))
    }
}

/// The file behind any symbolic links, which a rename would otherwise replace.
fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn contents(path: &Path) -> io::Result<Vec<u8>> {
    // Asked before opening, since opening a pipe waits for a writer.
    let metadata = fs::metadata(path)?;
    match metadata.len() {
        _ if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
        ..=MAX_BYTES => fs::read(path),
        _ => Err(io::Error::other("it is too large to be a saved game")),
    }
}
