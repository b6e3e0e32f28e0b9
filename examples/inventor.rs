//! An inventor's round through the library: check a rule file, draw it, play it, save the game,
//! measure its balance and solve it.
//!
//!     cargo run --release --example inventor -- games/traditional/jeu-militaire.hunt FOLDER

use std::error::Error;
use std::path::PathBuf;

use hunt::balance::{Balance, Version};
use hunt::game::{Record, Seat, Session, Strength};
use hunt::{Job, Setup};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().unwrap_or_else(|| "jeu-militaire".to_owned());
    let folder = arguments.next().map_or_else(std::env::temp_dir, PathBuf::from);
    let job = Job::new();

    let inspection = hunt::check::file(&file, &Setup::new());
    println!("{}{}", inspection.render(80, false), inspection.summary());
    let game = inspection.game().ok_or("the file has mistakes")?;

    let picture = game.start().picture();
    println!("{}", picture.to_text());
    std::fs::write(folder.join("board.svg"), picture.to_svg())?;

    let record = Record::new(game.start(), [Seat::Computer; 2], Strength::Level(2));
    let mut session = Session::new(record).seed(1).max_moves(200);
    while session.computer_is_due() {
        let choice = session.computer().search(session.play(), &job).ok_or("the game is over")?;
        session.enter_for_computer(&choice.mv())?;
    }
    println!("{}", session.play().result_in_english().unwrap_or_else(|| "Unfinished.".to_owned()));
    std::fs::write(folder.join("first.game"), session.record().to_string())?;

    let versions = [Version::new(game.title(), &game.start())];
    println!("{}", Balance::new().games(40).level(2).run(&versions, &job)?.headline());

    println!("{}", game.solve(&job)?.headline());
    println!("Wrote board.svg and first.game to {}", folder.display());
    Ok(())
}
