//! What a person may type, on the screen and in the line mode.

use hunt::Match;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Moves,
    Hint,
    Analyse,
    Review,
    Undo,
    Redo,
    Go,
    Resign,
    Draw,
    Swap,
    Level,
    Board,
    Position,
    Setup,
    Replay,
    Rules,
    Save,
    New,
    Help,
    Quit,
}

/// Each command as it is typed, with any argument in capitals, and what it does.
const COMMANDS: [(Command, &str, &str); 20] = [
    (Command::Moves, "moves", "List the legal moves"),
    (Command::Hint, "hint", "Suggest a move, and say why"),
    (Command::Analyse, "analyse", "Give the value of every move"),
    (Command::Review, "review", "Find the mistakes of the game so far"),
    (Command::Undo, "undo", "Take back your last move"),
    (Command::Redo, "redo", "Play it again"),
    (Command::Go, "go", "Let the computer move now"),
    (Command::Resign, "resign", "Give the game up"),
    (Command::Draw, "draw", "Offer a draw; between two people, agree to one"),
    (Command::Swap, "swap", "Change sides with the computer"),
    (Command::Level, "level N", "Set the computer's level: 1 to 5, or perfect"),
    (Command::Board, "board", "Draw the board again"),
    (Command::Position, "position", "Give the position as text, for --position"),
    (
        Command::Setup,
        "setup [TEXT]",
        "Begin from a position: this text, or one set up on the screen",
    ),
    (Command::Replay, "replay", "Look back at the moves so far"),
    (Command::Rules, "rules", "Show the rules in force"),
    (Command::Save, "save [FILE]", "Save the game, now and after every move"),
    (Command::New, "new", "Start again"),
    (Command::Help, "help", "Show this help"),
    (Command::Quit, "quit", "Leave"),
];

impl Command {
    /// The command in `text` with its argument, unless `text` is the very word of a legal move.
    pub(super) fn read<'a>(text: &'a str, play: &Match) -> Option<(Self, &'a str)> {
        let text = text.trim();
        let (word, argument) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let word = match word.to_lowercase().as_str() {
            "?" => "help".to_owned(),
            "analyze" | "analysis" => "analyse".to_owned(),
            "q" | "exit" => "quit".to_owned(),
            word => word.to_owned(),
        };
        let (command, ..) = COMMANDS.iter().find(|(_, usage, _)| match usage.split_once(' ') {
            Some((name, _)) => name == word,
            None => *usage == word && argument.is_empty(),
        })?;
        let is_move = play.moves().iter().any(|one| one.as_str() == text);
        (!is_move).then_some((*command, argument.trim()))
    }
}

/// How to type moves and commands.
/// Each heading, with the lines under it.
pub(super) fn help() -> [(&'static str, String); 2] {
    let moves = "  c3           Place a piece on c3
  a1-a2        Move from a1 to a2; a1a2 and A1 A2 do as well
  a1xa3        Move and capture; a1xa3xc3 is a whole turn at once
  xc3          Remove the piece on c3
  done, pass   End a turn early, or skip one, where the rules allow it
";
    let commands = COMMANDS.iter().map(|(_, usage, what)| format!("  {usage:13}{what}\n"));
    [("Moves", moves.to_owned()), ("Commands", commands.collect())]
}
