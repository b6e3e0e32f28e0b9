//! The library as one function from JSON to JSON, for the page's workers.
//!
//! A request carries all that it needs, so a worker may be stopped at any time. What is kept between
//! requests only saves work, but for a `shared` run, whose worker does nothing else.

mod api;
mod job;
mod open;
mod opponent;
mod play;
mod rules;
mod scene;
mod shared;
mod study;
mod tune;
mod write;

use std::cell::RefCell;

use hunt::draw::Icon;
use hunt::editor::{Completion, Edit, Gesture, Hover, TextPosition};
use wasm_bindgen::prelude::wasm_bindgen;

use api::{Refusal, Result};
use open::{Arrival, Found};
use opponent::{Level, Opponent, Studied};
use play::{Command, Played, Seating, Table};
use rules::{Listed, Paper, Preview, Rules};
use scene::{Past, Scene};
use shared::Stepped;
use study::{Advice, Judgement, Report, Reviewed};
use tune::ListedKnob;
use write::{Carried, Checked};

#[derive(Default)]
struct Cache {
    table: Option<Table>,
    opponent: Opponent,
    draft: write::Draft,
    run: Option<shared::Run>,
}

api::requests! {
    cache;

    search(query: String) -> Vec<Listed> = rules::search(&query);
    credit() -> Option<String> = Icon::credit(Icon::all());
    preview(rules: Rules) -> Preview = Preview::of(&rules.game()?);
    source(rules: Rules) -> String = rules.game()?.source().to_owned();
    english(rules: Rules) -> String = rules.sheet()?.to_illustrated_markdown();
    sheet(rules: Rules, paper: Paper) -> String = rules.sheet()?.to_html(paper.into());
    board(rules: Rules, paper: Paper) -> String =
        rules.game()?.blank_picture().to_svg_page(paper.into());
    perft(rules: Rules, depth: u8) -> u64 = rules.perft(depth)?;

    read_file(name: String, bytes: String, index: Option<usize>) -> Found =
        open::read_file(&name, &bytes, index)?;
    link_id(text: String) -> String = hunt::game::Link::read(&text)?.id.to_string();
    receive(text: String, kept: Vec<Played>) -> Arrival = open::receive(&text, &kept)?;
    pack(id: String, game: Played, invites: bool) -> String = open::pack(&id, &game, invites)?;

    begin(rules: Rules, seating: Seating) -> Played = seating.begin(rules.game()?.start());
    branch(game: Played, moves: usize) -> Played = Table::of(&mut cache.table, game)?.branch(moves);
    act(game: Played, action: Command) -> Scene = Table::of(&mut cache.table, game)?.act(action)?;
    look(game: Played, moves: usize, next: Option<String>) -> Past =
        Table::of(&mut cache.table, game)?.look(moves, next.as_deref());

    levels() -> Vec<Level> = opponent::levels();
    is_solvable(rules: Rules) -> bool = opponent::is_solvable(&rules.game()?.start());
    learn(game: Studied) -> String = game.learn()?;
    prepare(record: String) -> () = cache.opponent.prepare(&record)?;
    think(game: Studied, seed: u64) -> String = cache.opponent.think(&game, seed)?;
    accepts_draw(game: Studied) -> bool = cache.opponent.accepts_draw(&game)?;

    hint(game: Studied) -> Advice = study::hint(&cache.opponent.analyst(), &game)?;
    review(game: Studied) -> Reviewed = study::review(&cache.opponent.analyst(), &game)?;
    puzzles(record: String, turns: u32, count: u32, seed: u64) -> Vec<String> =
        study::puzzles(&record, turns, count, seed)?;
    worksheet(records: Vec<String>, turns: u32, paper: Paper) -> String =
        study::worksheet(&records, turns)?.to_html(paper.into());
    judge_puzzle(record: String, turns: u32) -> Judgement = study::judge_puzzle(&record, turns)?;
    balance(rules: Rules, level: u8, games: Option<u32>, sweep: String, helpers: usize) -> () =
        cache.run = Some(study::balance(&rules, level, games, &sweep, helpers)?);
    solve(rules: Rules, file: String) -> Report = study::solve(&rules, &file)?;
    knobs(rules: Rules) -> Vec<ListedKnob> = tune::knobs(&rules)?;
    tune(rules: Rules, level: u8, kept: Vec<String>, helpers: usize) -> () =
        cache.run = Some(tune::tune(&rules, level, &kept, helpers)?);
    step(games: Option<Vec<String>>) -> Stepped = shared::step(&mut cache.run, games.as_deref())?;
    play_order(order: String) -> String = shared::play(&order)?;

    starter(game: Option<String>) -> String = write::starter(game.as_deref())?;
    blank() -> String = hunt::editor::blank(write::FIRST_TITLE);
    check(text: String, variant: Option<String>) -> Checked = cache.draft.check(&text, variant);
    complete(text: String, at: TextPosition) -> Vec<Completion> =
        cache.draft.document(&text).completions(at);
    hover(text: String, at: TextPosition) -> Option<Hover> = cache.draft.document(&text).hover(at);
    format(text: String) -> String = hunt::editor::format(write::NAME, &text)?;
    draw(text: String, variant: Option<String>, gestures: Vec<Gesture>) -> Edit =
        write::draft(&text, variant.as_deref()).draw(&gestures)?;
    add_example(text: String, variant: Option<String>, game: Played) -> Edit =
        write::draft(&text, variant.as_deref()).add_example(game.read()?.record.play())?;
    append(text: String, clause: String) -> Edit = write::draft(&text, None).append(&clause);
    carry(game: Option<Played>, rules: Rules) -> Carried = write::carry(game, &rules)?;
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

/// Answers a request. A refusal is thrown as its message.
#[wasm_bindgen]
pub fn call(request: &str) -> std::result::Result<String, String> {
    let answered = CACHE.with_borrow_mut(|cache| answer(serde_json::from_str(request)?, cache));
    answered.map_err(|Refusal(message)| message)
}
