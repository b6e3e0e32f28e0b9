//! Holds the solver to a naive search, and its files to their promises. tests/solve.rs has the
//! command itself.

mod agreement;
mod files;
mod naive;
mod symmetries;

use super::{Plan, Scope, Table, solve};
use crate::machine::{Machine, Position};
use crate::rules::{Choices, Rulebook};

const MEMORY: u64 = 1 << 30;

fn compile(book: &Rulebook, variants: &[&str]) -> Option<Machine> {
    let variants = variants.iter().map(|&variant| variant.to_owned()).collect();
    Machine::compile(book.check(&Choices { variants, settings: Vec::new() }).rules?).ok()
}

fn shipped(name: &str, variants: &[&str]) -> Machine {
    compile(&Rulebook::open(name), variants).expect(name)
}

fn written(text: &str) -> Option<Machine> {
    compile(&Rulebook::from_text("test.hunt", text, None), &[])
}

/// The plan that the solver would choose, and one by the listed method.
fn plans<'a>(machine: &'a Machine, from: &Position) -> [Plan<'a>; 2] {
    let plan = || Plan::new(machine, Scope::From(from.clone()));
    [plan(), plan().reachable_only()]
}

fn solved(plan: &Plan) -> Table {
    solve(plan, MEMORY, None, &|_| {}).unwrap()
}
