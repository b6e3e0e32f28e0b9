//! A table on disk: a header, then checksummed parts that are only ever appended.
//!
//! A solve adds a part for each ply as it finishes it. So the file of an interrupted solve is a
//! table cut short, and nothing that has been written is ever at risk. docs/analysis.md has the
//! format.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Ply;
use super::bytes::{Reader, Writer};
use super::cells::{Cells, Gaps};
use super::fingerprint::fingerprint;
use super::table::{Index, Table};
use crate::machine::Machine;
use crate::rules::Side;

const MAGIC: &[u8; 12] = b"hunt table\n\0";
const VERSION: u32 = 1;

const SUBJECT: u8 = b'S';
const INDEX: u8 = b'I';
const PLY: u8 = b'P';
const END: u8 = b'E';

pub(super) struct Journal {
    file: File,
    path: PathBuf,
    /// Where the last sound part ends, and its checksum, from which the next one's starts.
    length: u64,
    checksum: u32,
    /// What is solved, as `Scope::words` has it.
    pub(super) scope: String,
    /// The last ply in the file.
    pub(super) last: Option<Ply>,
    pub(super) finished: bool,
}

impl Journal {
    /// Opens a table of these rules to read it.
    pub(super) fn open(path: &Path, machine: &Machine) -> Result<Self, String> {
        let mut journal = Self::at(path, OpenOptions::new().read(true))?;
        journal.read_subject(machine)?;
        Ok(journal)
    }

    /// Opens a table of these rules to add to it, or begins one if the file is missing or empty.
    pub(super) fn claim(path: &Path, machine: &Machine, scope: &str) -> Result<Self, String> {
        let mut journal = Self::at(path, OpenOptions::new().read(true).write(true).create(true))?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = journal.file.try_lock() {
            return Err(journal.says("is being written by another solve"));
        }
        if journal.size()? == 0 {
            let mut subject = Writer::default();
            subject.bytes(&fingerprint(&machine.rules));
            subject.bytes(machine.rules.about.title.as_bytes());
            subject.bytes(scope.as_bytes());
            let header = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
            journal.file.write_all(&header).map_err(|error| journal.cannot("write", &error))?;
            journal.length = header.len() as u64;
            journal.append(SUBJECT, &[&subject.0])?;
        }
        journal.read_subject(machine)?;
        Ok(journal)
    }

    fn at(path: &Path, options: &OpenOptions) -> Result<Self, String> {
        if path.exists() && !path.is_file() {
            return Err(format!("{} is not a file", path.display()));
        }
        let file = options
            .open(path)
            .map_err(|error| format!("cannot open {}: {error}", path.display()))?;
        let (path, scope) = (path.to_owned(), String::new());
        Ok(Self { file, path, length: 0, checksum: 0, scope, last: None, finished: false })
    }

    pub(super) fn says(&self, fact: &str) -> String {
        format!("{} {fact}", self.path.display())
    }

    fn cannot(&self, verb: &str, error: &io::Error) -> String {
        format!("cannot {verb} {}: {error}", self.path.display())
    }

    fn damaged(&self) -> String {
        self.says("is damaged; delete it and solve the game again")
    }

    fn size(&self) -> Result<u64, String> {
        Ok(self.file.metadata().map_err(|error| self.cannot("read", &error))?.len())
    }

    /// The `count` bytes at `offset`, unless the file ends first.
    fn bytes(&mut self, offset: u64, count: u64) -> Result<Option<Vec<u8>>, String> {
        if self.size()?.saturating_sub(offset) < count {
            return Ok(None);
        }
        let mut bytes = vec![0; count as usize];
        let read =
            self.file.seek(SeekFrom::Start(offset)).and_then(|_| self.file.read_exact(&mut bytes));
        read.map(|()| Some(bytes)).map_err(|error| self.cannot("read", &error))
    }

    fn read_subject(&mut self, machine: &Machine) -> Result<(), String> {
        let header = self.bytes(0, 16)?.unwrap_or_default();
        let Some(version) = header.strip_prefix(MAGIC) else {
            return Err(self.says("is not a solution table"));
        };
        if version != VERSION.to_le_bytes() {
            return Err(self.says("is a table in a format that this release of hunt does not know"));
        }
        (self.length, self.checksum) = (16, 0);
        let Some((SUBJECT, subject)) = self.read_part()? else { return Err(self.damaged()) };
        let mut subject = Reader(&subject);
        let mut field = || subject.bytes().ok_or_else(|| self.damaged());
        let (rules, title, scope) = (field()?, field()?, field()?);
        if rules != fingerprint(&machine.rules) {
            let title = String::from_utf8_lossy(title);
            return Err(self.says(&if title == machine.rules.about.title {
                format!("is a table for {title} under other rules; check the variants and options")
            } else {
                format!("is a table for another game, {title}")
            }));
        }
        self.scope = String::from_utf8_lossy(scope).into_owned();
        Ok(())
    }

    /// The next part, unless the file ends before it does.
    fn read_part(&mut self) -> Result<Option<(u8, Vec<u8>)>, String> {
        let mut offset = self.length;
        let mut checksum = self.checksum;
        let mut checked = |count: u64| {
            let Some(mut bytes) = self.bytes(offset, count.saturating_add(4))? else {
                return Ok(None);
            };
            offset += count + 4;
            let stored = bytes.split_off(count as usize);
            checksum = extend(checksum, &bytes);
            if stored == checksum.to_le_bytes() { Ok(Some(bytes)) } else { Err(self.damaged()) }
        };
        let Some(head) = checked(9)? else { return Ok(None) };
        let Some(body) = checked(u64::from_le_bytes(std::array::from_fn(|i| head[1 + i])))? else {
            return Ok(None);
        };
        (self.length, self.checksum) = (offset, checksum);
        Ok(Some((head[0], body)))
    }

    /// The table, as far as it has come; `None` if not even its index is there.
    pub(super) fn read_table(&mut self, machine: &Machine) -> Result<Option<Table>, String> {
        let index = match self.read_part()? {
            Some((INDEX, body)) => Index::read(&mut Reader(&body), machine),
            Some(_) => None,
            None => return Ok(None),
        };
        let mut table = Table::drawn(index.ok_or_else(|| self.damaged())?);
        while let Some((kind, body)) = self.read_part()? {
            match kind {
                PLY => {
                    self.last = Some(
                        read_ply(&body, self.last, &mut table.blocks)
                            .ok_or_else(|| self.damaged())?,
                    )
                }
                END if self.length == self.size()? => self.finished = true,
                _ => return Err(self.damaged()),
            }
        }
        Ok(Some(table))
    }

    pub(super) fn write_index(&mut self, index: &Index) -> Result<(), String> {
        self.append(INDEX, &[&index.to_bytes()])
    }

    /// Adds a ply, given the gaps between its cells in every block.
    pub(super) fn write_ply(&mut self, ply: Ply, gaps: &[Gaps]) -> Result<(), String> {
        let pair = |a, b| {
            let mut out = Writer::default();
            [a, b].into_iter().for_each(|number| out.number(number));
            out.0
        };
        let blocks = gaps.iter().map(Gaps::bytes).enumerate().filter(|(_, gaps)| !gaps.is_empty());
        let blocks: Vec<_> = blocks.map(|(block, gaps)| (pair(block, gaps.len()), gaps)).collect();
        let head = pair(ply.winner.index(), ply.number as usize);
        let mut body = vec![&head[..]];
        body.extend(blocks.iter().flat_map(|(head, gaps)| [&head[..], gaps]));
        self.append(PLY, &body)
    }

    pub(super) fn finish(&mut self) -> Result<(), String> {
        self.append(END, &[])?;
        self.file.sync_all().map_err(|error| self.cannot("write", &error))
    }

    /// Adds a part, in place of any that an interruption cut short.
    fn append(&mut self, kind: u8, body: &[&[u8]]) -> Result<(), String> {
        let size: u64 = body.iter().map(|piece| piece.len() as u64).sum();
        let head: [&[u8]; 2] = [&[kind], &size.to_le_bytes()];
        let mut checksum = self.checksum;
        let mut write = || {
            self.file.set_len(self.length)?;
            let mut out = io::BufWriter::new(&self.file);
            out.seek(SeekFrom::Start(self.length))?;
            for pieces in [&head[..], body] {
                for piece in pieces {
                    checksum = extend(checksum, piece);
                    out.write_all(piece)?;
                }
                out.write_all(&checksum.to_le_bytes())?;
            }
            out.stream_position()
        };
        self.length = write().map_err(|error| self.cannot("write", &error))?;
        self.checksum = checksum;
        Ok(())
    }
}

fn extend(checksum: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(bytes);
    hasher.finalize()
}

fn read_ply(body: &[u8], last: Option<Ply>, blocks: &mut [Cells]) -> Option<Ply> {
    let mut input = Reader(body);
    let winner = Side::BOTH[input.below(2)?];
    // Each player's plies count up from 0, so no value promises more moves than the file has parts.
    let number = last.filter(|last| last.winner == winner).map_or(0, |last| last.number + 1);
    (input.number()? == number as usize).then_some(())?;
    let ply = Ply { winner, number };
    while !input.0.is_empty() {
        blocks.get_mut(input.number()?)?.assign_gaps(ply.into(), input.bytes()?)?;
    }
    Some(ply)
}
