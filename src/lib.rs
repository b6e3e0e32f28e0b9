//! A rule language and interpreter for hunt games.

mod board;
mod diagnostic;
mod machine;
mod render;
mod rules;
mod syntax;
