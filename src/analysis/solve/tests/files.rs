//! Tables on disk: frozen, interrupted, damaged and forged.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::naive::Naive;
use super::{MEMORY, SPARSE, plans, shipped, written};
use crate::analysis::solve::bytes::Writer;
use crate::analysis::solve::material::{Material, Tallied};
use crate::analysis::solve::{Plan, Progress, Stop, Table, solve};
use crate::machine::Machine;
use crate::rules::PhaseId;

const RULES: &str = include_str!("../../../../tests/frozen/table.hunt");
const FROZEN: [&[u8]; 2] = [
    include_bytes!("../../../../tests/frozen/sliced.table"),
    include_bytes!("../../../../tests/frozen/listed.table"),
];

/// A path for a table, in a folder that goes when this is dropped.
struct Place {
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Place {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: folder.path().join("game.table"), _folder: folder }
    }

    fn holding(&self, bytes: &[u8]) -> &Path {
        // Some file systems wait for the disk when a file is written over.
        fs::remove_file(&self.path).ok();
        fs::write(&self.path, bytes).unwrap();
        &self.path
    }

    fn open(&self, bytes: &[u8], machine: &Machine) -> Result<Table, String> {
        Table::open(self.holding(bytes), machine)
    }

    fn refusal(&self, bytes: &[u8], machine: &Machine) -> String {
        self.open(bytes, machine).err().expect("the table is refused")
    }
}

/// A file's parts, each with its kind.
fn parts(file: &[u8]) -> Vec<(u8, Vec<u8>)> {
    let (mut rest, mut parts) = (&file[16..], Vec::new());
    while let [kind, head @ ..] = rest {
        let length = u64::from_le_bytes(*head.first_chunk().unwrap()) as usize;
        parts.push((*kind, rest[13..][..length].to_vec()));
        rest = &rest[17 + length..];
    }
    parts
}

/// A file of these parts, whose checksums are right whatever they hold.
fn forged(parts: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let (mut file, mut hasher) = (FROZEN[0][..16].to_vec(), crc32fast::Hasher::new());
    for (kind, body) in parts {
        for bytes in [&[&[*kind], &(body.len() as u64).to_le_bytes()[..]].concat(), body] {
            hasher.update(bytes);
            file.extend(bytes);
            file.extend(hasher.clone().finalize().to_le_bytes());
        }
    }
    file
}

fn saved(plan: &Plan) -> Vec<u8> {
    let place = Place::new();
    solve(plan, MEMORY, Some(&place.path), &|_| {}).unwrap();
    fs::read(&place.path).unwrap()
}

#[test]
fn frozen_tables_still_give_the_right_values() {
    let machine = written(RULES).unwrap();
    let naive = Naive::search(&machine, &machine.start(), usize::MAX).unwrap();
    assert!(naive.0.iter().any(|(position, _)| !position.stage.starts_turn()));
    for file in FROZEN {
        naive.assert_agrees(&machine, &Place::new().open(file, &machine).unwrap(), "table.hunt");
    }
}

#[test]
fn a_solve_cut_short_anywhere_goes_on_to_the_same_file() {
    let (machine, place) = (written(RULES).unwrap(), Place::new());
    for plan in plans(&machine, &machine.start()) {
        let whole = saved(&plan);
        let parts = parts(&whole);
        let plies = parts.len() - 3;
        for kept in 1..parts.len() {
            // At the end of a part, or some way into the next.
            let length = forged(&parts[..kept]).len() + [0, 5, 14][kept % 3];
            assert!(place.refusal(&whole[..length], &machine).contains("unfinished"));
            let solved = Cell::new(0);
            let count =
                |it| solved.update(|n| n + usize::from(matches!(it, Progress::Solving { .. })));
            solve(&plan, MEMORY, Some(&place.path), &count).unwrap();
            assert!(fs::read(&place.path).unwrap() == whole, "after {kept} parts");
            assert_eq!(solved.get(), plies - kept.saturating_sub(2), "a ply was solved twice");
        }
    }
}

#[test]
fn a_table_is_not_written_by_two_solves_at_once() {
    let (machine, place) = (written(RULES).unwrap(), Place::new());
    let [plan, _] = plans(&machine, &machine.start());
    let intrude = |_| match solve(&plan, MEMORY, Some(&place.path), &|_| {}) {
        Err(Stop::Failed(why)) => assert!(why.ends_with("is being written by another solve")),
        _ => panic!("the second solve was let in"),
    };
    solve(&plan, MEMORY, Some(&place.path), &intrude).unwrap();
    assert!(fs::read(&place.path).unwrap() == saved(&plan));
}

#[test]
fn a_changed_bit_is_noticed_anywhere() {
    let (machine, place) = (written(RULES).unwrap(), Place::new());
    for file in FROZEN {
        for at in (0..file.len()).filter(|at| at < &100 || at % 53 == 0) {
            let mut damaged = file.to_vec();
            damaged[at] ^= 1 << (at % 8);
            let expected = match at {
                ..12 => "is not a solution table",
                12..16 => "does not know",
                _ => "is damaged",
            };
            assert!(place.refusal(&damaged, &machine).contains(expected), "at {at}");
        }
        assert!(place.refusal(&[file, b"more"].concat(), &machine).contains("is damaged"));
    }
}

#[test]
fn a_table_belongs_to_its_rules_but_not_to_their_wording() {
    let place = Place::new();
    let with = |old: &str, new: &str| {
        assert!(RULES.contains(old), "{old}");
        place.open(FROZEN[0], &written(&RULES.replace(old, new)).unwrap()).err()
    };
    assert_eq!(with("fox", "wolf"), None);
    assert_eq!(with("Frozen Chase", "Thawed Chase"), None);
    let changes = [
        ("(reserve 2)", "(reserve 3)"),
        ("(<= (left hen) 2)", "(< (left hen) 2)"),
        ("forward sideways", "forward"),
    ];
    for (old, new) in changes {
        assert!(with(old, new).unwrap().contains("under other rules"), "{new}");
    }
    let refusal = place.refusal(FROZEN[0], &shipped("len-choa", &[]));
    assert!(refusal.ends_with("is a table for another game, Frozen Chase"), "{refusal}");
}

#[test]
fn a_forged_table_is_refused_or_harmless() {
    let (machine, place) = (written(RULES).unwrap(), Place::new());
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut opened = 0;
    for round in 0..600 {
        let mut parts = parts(FROZEN[round % 2]);
        let part = if round % 4 == 0 { random.random_range(0..parts.len() - 1) } else { 1 };
        let body = &mut parts[part].1;
        for _ in 0..random.random_range(1..3) {
            let at = random.random_range(0..body.len().min(400));
            body[at] = [random.random(), random.random_range(0..12), body[at] ^ 1][round % 3];
        }
        if let Ok(table) = place.open(&forged(&parts), &machine) {
            table.best_line(&machine, &machine.start());
            table.census(&machine, PhaseId(0));
            table.positions();
            opened += 1;
        }
    }
    assert!((50..550).contains(&opened), "{opened} of the forgeries opened");
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_table() {
    let machine = written(SPARSE).unwrap();
    let [plan, _] = plans(&machine, &machine.start());
    let mut parts = parts(&saved(&plan));
    parts.drain(2..parts.len() - 1);
    let mut with = |on_board| {
        let mut material = Material::of(&machine.start(), Tallied::of(&machine.rules));
        material.on_board[..2].fill(on_board);
        let mut index = Writer::default();
        index.number(0);
        plan.frame.as_ref().unwrap().write(&mut index);
        index.list(&[material], |out, material| material.write(out));
        index.bytes(&[]);
        parts[1].1 = index.0;
        Place::new().open(&forged(&parts), &machine).map(|table| table.positions())
    };
    assert_eq!(with(1), Ok(85));
    assert!(with(9).unwrap_err().contains("is damaged"));
}
