//! A rule language and interpreter for hunt games: the board games in which a few strong pieces
//! face many weak ones that try to trap them.
//!
//! A [`Game`] is a compiled rule file, a [`Match`] is one play of it, and a [`Computer`] chooses
//! moves. Turn off the default `cli` feature to build without the terminal, editor and
//! command-line crates.
//!
//! ```
//! let mut play = hunt::Game::open("bagh-chal")?.start();
//! assert_eq!(play.moves().len(), 21);
//!
//! play.play("b1")?;
//! play.play("a1xc1")?;
//! assert_eq!(play.turn(), "Goats");
//! assert_eq!(play.outcome(), None);
//! # Ok::<(), hunt::Error>(())
//! ```

// Much of the crate serves only the commands. The default build is the one that finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Data flows one way: a module uses only those above it.
mod host;

mod text;

mod diagnostic;

mod syntax;

mod board;

mod rules;

mod ir;

mod machine;

mod analysis;

mod render;

pub mod game;

pub mod draw;

pub mod perft;

pub mod bench;

pub mod solve;

pub mod computer;

pub mod balance;

pub mod study;

pub mod check;

pub mod catalogue;

pub mod editor;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "measure")]
#[doc(hidden)]
pub mod measure;

/// The `hunt` binary's entry point, which is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use computer::Computer;
pub use game::{Error, Game, Match, Move, Outcome, Setup};
pub use host::files::{Disk, Files, NoFiles};
pub use host::{Cancelled, Job, Progress};
