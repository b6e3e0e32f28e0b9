//! Boards as text, SVG and DOT, the automaton, and the rules in English.
//!
//! ```
//! use hunt::draw::{Paper, Wording};
//!
//! let game = hunt::Game::open("bagh-chal")?;
//! let mut play = game.start();
//! play.play("c3")?;
//! assert!(play.picture().to_text().contains("The Tigers are to move."));
//!
//! let board = game.blank_picture().to_svg_page(Paper::A4);
//! let handout = game.rule_sheet(Wording::Plain).to_html(Paper::A4);
//! assert!(board.starts_with("<svg") && handout.contains("The aim"));
//! # Ok::<(), hunt::Error>(())
//! ```
//!
//! Whatever a rule file says stays text in every format.

mod automaton;
mod diagram;
mod dot;
pub(crate) mod drawing;
mod figures;
mod legend;
mod notes;
pub(crate) mod page;
mod picture;
pub(crate) mod svg;
mod text_board;
mod worksheet;

use automaton::{machine_dot, machine_text};
pub(crate) use diagram::Diagram;
pub use diagram::{Glyph, Role};
use dot::board_dot;
pub use drawing::{Cell, Drawing, Label, PieceStyle, Spot, Stroke, Tint};
pub(crate) use legend::legend;
pub use page::Paper;
pub use picture::Picture;
pub use text_board::TextBoard;
pub use worksheet::Worksheet;

use crate::Game;
use crate::english::Sheet;
pub use crate::english::Wording;
pub use crate::icons::Icon;

/// A game's rules in English, made from its checked clauses.
#[derive(Clone, Debug)]
pub struct RuleSheet {
    game: Game,
    sheet: Sheet,
}

impl RuleSheet {
    /// Wrapped at 80 columns, with the game's options and variants.
    pub fn to_text(&self) -> String {
        self.sheet.text()
    }

    /// The same without its title: each heading, with the lines under it.
    pub fn sections(&self) -> Vec<(&'static str, String)> {
        self.sheet.text_sections()
    }

    /// A page to print, with the board and diagrams of the moves. It needs no other file.
    pub fn to_html(&self, paper: Paper) -> String {
        page::rules_html(self.game.rules(), &self.sheet, paper)
    }

    /// The same page in CommonMark, with its diagrams as text.
    pub fn to_markdown(&self) -> String {
        page::rules_markdown(self.game.rules(), &self.sheet, false)
    }

    /// CommonMark to show beside the board. Its diagrams of moves are images, as `data:` URLs.
    pub fn to_illustrated_markdown(&self) -> String {
        page::rules_markdown(self.game.rules(), &self.sheet, true)
    }
}

impl Game {
    /// The rules in English.
    pub fn rule_sheet(&self, wording: Wording) -> RuleSheet {
        RuleSheet { game: self.clone(), sheet: Sheet::new(self.rules(), wording) }
    }

    /// Where everything on the board is drawn, for a client that paints it itself.
    pub fn drawing(&self) -> Drawing {
        Drawing::new(self.rules(), &self.rules().zones)
    }

    /// The automaton that the phases and turns compile to: each state with its ways out.
    pub fn automaton_text(&self) -> String {
        machine_text(self.machine())
    }

    /// The automaton as a graph for Graphviz.
    pub fn automaton_dot(&self) -> String {
        machine_dot(self.machine())
    }
}
