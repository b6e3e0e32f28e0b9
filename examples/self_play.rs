//! Loads a game and lets the computer play both sides.
//!
//!     cargo run --release --example self_play -- len-choa

use hunt::{Computer, Error, Game};

/// Some games can go on for ever.
const MAX_MOVES: usize = 400;

fn main() -> Result<(), Error> {
    let name = std::env::args().nth(1).unwrap_or_else(|| "bagh-chal".to_owned());
    let game = Game::open(&name)?;
    println!("{}", game.title());

    let computer = Computer::level(3);
    let mut play = game.start();
    for number in 1..=MAX_MOVES {
        let Some(choice) = computer.choose(&play) else { break };
        println!("{number:>3}. {:<10} {choice}", play.turn());
        play.play(choice.as_str())?;
    }

    match play.outcome() {
        Some(end) => println!("Winner: {} ({})", end.winner().unwrap_or("nobody"), end.reason()),
        None => println!("Unfinished at {}", play.position()),
    }
    Ok(())
}
