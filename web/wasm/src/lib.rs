//! The library as one function from JSON to JSON, for the page's workers.
//!
//! A request carries all that it needs, so a worker may be stopped at any time. What is kept between
//! requests only saves work. web/src/library/types.ts has the same requests for TypeScript.

mod job;
mod play;
mod rules;
mod study;
mod write;

use std::cell::RefCell;

use hunt::editor::TextPosition;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use play::{Action, Seating, Table};
use rules::Rules;
use study::Studied;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Search { query: String },
    Preview { rules: Rules },
    Source { rules: Rules },
    English { rules: Rules },
    Sheet { rules: Rules },
    Perft { rules: Rules, depth: u8 },
    ReadFile { bytes: String },

    Begin { rules: Rules, seating: Seating },
    Branch { record: String, moves: usize },
    Act { record: String, action: Action },
    Look { record: String, moves: usize, next: Option<String> },

    Learn(Studied),
    Think { game: Studied, seed: u64 },
    Hint(Studied),
    Review(Studied),
    Puzzles { record: String, turns: u32, count: u32, seed: u64 },
    JudgePuzzle { record: String, turns: u32 },
    Balance { rules: Rules, level: u8, sweep: String },
    Solve { rules: Rules, file: String },

    Starter { game: Option<String> },
    Check { text: String },
    Complete { text: String, at: TextPosition },
    Hover { text: String, at: TextPosition },
    Format { text: String },
}

#[derive(Default)]
struct Cache {
    table: Option<Table>,
    draft: write::Draft,
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

/// Answers a request. A refusal is thrown as its message.
#[wasm_bindgen]
pub fn call(request: &str) -> std::result::Result<String, String> {
    let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
    CACHE.with_borrow_mut(|cache| answer(request, cache)).map_err(|error| error.to_string())
}

fn answer(request: Request, Cache { table, draft }: &mut Cache) -> Result<String> {
    match request {
        Request::Search { query } => json(&rules::search(&query)),
        Request::Preview { rules } => json(&rules.preview()?),
        Request::Source { rules } => json(&rules.game()?.source()),
        Request::English { rules } => json(&rules.sheet()?.to_markdown()),
        Request::Sheet { rules } => json(&rules.sheet()?.to_html(rules::PAPER)),
        Request::Perft { rules, depth } => json(&rules.perft(depth)?),
        Request::ReadFile { bytes } => json(&rules::read_file(&bytes)?),

        Request::Begin { rules, seating } => json(&seating.record(rules.game()?.start())),
        Request::Branch { record, moves } => json(&Table::of(table, &record)?.branch(moves)),
        Request::Act { record, action } => json(&Table::of(table, &record)?.act(action)?),
        Request::Look { record, moves, next } => {
            json(&Table::of(table, &record)?.look(moves, next.as_deref()))
        }

        Request::Learn(game) => json(&game.learn()?),
        Request::Think { game, seed } => json(&game.think(seed)?),
        Request::Hint(game) => json(&game.hint()?),
        Request::Review(game) => json(&game.review()?),
        Request::Puzzles { record, turns, count, seed } => {
            json(&study::puzzles(&record, turns, count, seed)?)
        }
        Request::JudgePuzzle { record, turns } => json(&study::judge_puzzle(&record, turns)?),
        Request::Balance { rules, level, sweep } => json(&study::balance(&rules, level, &sweep)?),
        Request::Solve { rules, file } => json(&study::solve(&rules, &file)?),

        Request::Starter { game } => json(&write::starter(game.as_deref())?),
        Request::Check { text } => json(&draft.check(&text)),
        Request::Complete { text, at } => json(&draft.document(&text).completions(at)),
        Request::Hover { text, at } => json(&draft.document(&text).hover(at)),
        Request::Format { text } => json(&hunt::editor::format(write::NAME, &text)?),
    }
}

fn json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}
