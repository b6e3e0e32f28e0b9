//! Words that authors bring from other rule languages, or simply guess, and ours for them.

/// Their word, ours if it can simply take its place, and how to write the rule.
const ZILLIONS: &[(&str, &str, &str)] = &[
    ("board-setup", "start", "give each piece a `(start POINTS…)` and a `(reserve N)`"),
    ("win-condition", "win", "write `(win Player CONDITION)`"),
    ("loss-condition", "", "write `(win Player CONDITION)` for the other player"),
    ("draw-condition", "draw", "write `(draw CONDITION)`"),
    ("count-condition", "", "compare counts, as in `(win A (> (count A) (count B)))`"),
    ("turn-order", "players", "the first in `(players A B)` starts, and `turn` shapes a turn"),
    ("drops", "place", "write `(moves (place))` and give the piece a `(reserve N)`"),
    ("off", "reserve", "write `(reserve N)` inside the piece"),
    ("name", "piece", "the name follows the opening word, as in `(piece goat …)`"),
    ("description", "note", "write `(note \"…\")`"),
    ("history", "note", "write `(origin \"…\")` or `(note \"…\")`"),
    ("strategy", "note", "write `(note \"…\")`"),
    ("help", "note", "write `(note \"…\")` in the game"),
    ("image", "symbol", "a piece is drawn as its `(symbol \"T\")`, and a board from its lines"),
    ("positions", "point", "write `(point name X Y)`, or draw a `(picture …)`"),
    ("links", "line", "write `(line a1 a2 a3)`"),
    ("kill-positions", "without", "write `(without POINTS…)`"),
    ("unlink", "without", "take edges away with `(without …)`"),
    ("symmetry", "", "write `(players (A (forward north)) (B (forward south)))`"),
    ("move-priorities", "prefer", "write `(prefer A B)`, which allows B only when there is no A"),
    ("move-type", "", "list the moves, and rank them with `(prefer A B)`"),
    ("add-partial", "chain", "write `(chain (jump …))`"),
    ("change-type", "become", "write `(become piece)`"),
    ("create", "put", "write `(put piece POINTS…)`"),
    ("verify", "when", "write `(when CONDITION)`"),
    ("stalemated", "blocked", "write `(blocked Player)`"),
    ("repetition", "repeated", "write `(repeated 3)`"),
    ("pieces-remaining", "left", "compare `(left piece)`, as in `(= (left goat) 0)`"),
    ("absolute-config", "fills", "write `(fills piece POINTS…)` or `(at piece POINTS…)`"),
    ("relative-config", "", "write `(in-a-row N POINTS…)`"),
    ("in-zone?", "at", "write `(at to zone)`"),
    ("empty?", "empty", "`empty` is a set of points, as in `(to empty)`"),
    ("enemy?", "enemy", "`enemy` is a set of points, as in `(over enemy)`"),
    ("friend?", "friend", "`friend` is a set of points, as in `(over friend)`"),
    ("maximal-captures", "", MOST),
    ("include", "extends", "write `(extends \"file.hunt\")` inside `game`"),
];

const MOST: &str = "to force the greatest capture, write `(most (captured enemy))` in the game";
const CHOOSE: &str = "write the move twice, each with its own effects and its own `(called name)`";
const REGION: &str = "write `(region POINTS THROUGH…)`";

const GUESSES: &[(&str, &str, &str)] = &[
    ("lose", "", "write `(win Player CONDITION)` for the other player"),
    ("else", "", "write the second branch last: `(if CONDITION THIS THAT)`"),
    ("unless", "", "write `(when (not CONDITION))`"),
    ("repeat", "", "write `(times N MOVE)`, `(while CONDITION MOVE)` or `(chain MOVE)`"),
    ("hop", "jump", "write `(jump …)`"),
    ("knight", "", "write `(leap 1 2)`"),
    ("offset", "", "write `(leap 1 2)`"),
    ("longest", "", MOST),
    ("maximal", "", MOST),
    ("maximise", "most", MOST),
    ("maximize", "most", MOST),
    ("majority", "", MOST),
    ("fewest", "", "write `(most (- 0 N))` in the game"),
    (
        "require",
        "must-end",
        "write `(must-end CONDITION)` in the game, or `(when CONDITION)` in a move",
    ),
    ("either", "", CHOOSE),
    ("choose", "", CHOOSE),
    ("connected", "", REGION),
    ("reach", "region", REGION),
    ("reachable", "region", REGION),
    ("group", "", REGION),
    ("flood", "region", REGION),
    ("flip", "", "write `(become piece POINTS…)`"),
    ("convert", "become", "write `(become piece POINTS…)`"),
    ("mill", "", "write `(in-a-row 3 POINTS…)`"),
    ("in-row", "in-a-row", "write `(in-a-row N POINTS…)`"),
    ("flying", "", "write `(jump (run-up any) (run-on any))`"),
    ("promote", "become", "write `(become piece)`"),
    ("setup", "start", "give each piece a `(start POINTS…)`"),
    ("before", "precedes", "write `(precedes phase)`"),
    ("==", "=", "write `(= N N)`"),
    ("=>", ">=", "write `(>= N N)`"),
    ("=<", "<=", "write `(<= N N)`"),
    ("<>", "!=", "write `(!= N N)`"),
    ("true", "yes", "write `yes`"),
    ("false", "no", "write `no`"),
    ("up", "north", "write `north`"),
    ("down", "south", "write `south`"),
    ("left", "west", "write `west`"),
    ("right", "east", "write `east`"),
];

/// Words for what the language lacks, and what to do without it.
const ABSENT: &[(&[&str], &str)] = &[
    (
        &[
            "dice", "die", "roll", "random", "chance", "shuffle", "coin", "deal", "card", "cards",
            "deck",
        ],
        "games here have no chance: every move is a player's choice",
    ),
    (
        &["hidden", "hide", "secret", "invisible", "fog", "face-down"],
        "nothing is hidden here: both players always see the whole position",
    ),
    (
        &["simultaneous", "together"],
        "the players always take turns; `(times 2 MOVE)` gives one of them two moves",
    ),
    (&["team", "teams", "ally", "allies"], "a game has exactly two players, who oppose each other"),
    (
        &["odd", "even", "mod", "modulo", "%", "remainder", "parity"],
        "there is no test for odd or even numbers: keep a `(counter flip 0..1)`, and turn it over with \
         `(set flip (- 1 flip))`",
    ),
    (
        &["/", "div", "divide", "half"],
        "there is no division: multiply the other side of the comparison instead",
    ),
    (
        &["min", "max", "abs", "minimum", "maximum"],
        "compare the numbers instead, and join the comparisons with `and` or `or`",
    ),
    (
        &["score", "points"],
        "keep a score in a `(counter score 0..99)`, and change it with `(set score …)`",
    ),
    (&["clock", "timer", "time-limit"], "rules know no clock: count turns with `(turns Player)`"),
];

/// What to do instead, if `word` asks for something that the language lacks.
pub(super) fn lack(word: &str) -> Option<&'static str> {
    let names_it = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    ABSENT.iter().find(|(words, _)| names_it(words)).map(|&(_, advice)| advice)
}

/// Our word for a foreign one, and advice on using it.
pub(super) fn translate(word: &str) -> Option<(&'static str, String)> {
    let find = |table: &'static [(&str, &'static str, &str)]| {
        table.iter().find(|(theirs, ..)| theirs.eq_ignore_ascii_case(word))
    };
    match find(ZILLIONS) {
        Some(&(_, ours, how)) => Some((ours, format!("that is Zillions' word; here, {how}"))),
        None => find(GUESSES).map(|&(_, ours, how)| (ours, how.to_owned())),
    }
}
