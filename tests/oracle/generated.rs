//! Writes random rule files, to reach the combinations of forms that no shipped game has.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::more_forms::MORE_FORMS;

/// Each has the points a1, b1, c1, a2, b2 and c2, and between them every width of engine.
const BOARDS: [&str; 7] = [
    "(grid 3 3)",
    "(alquerque 5 5)",
    "(alquerque 5 3) (point p 6 0) (line e1 p e3 (label bent))",
    "(grid 4 4) (ring a1 b1 c1 d1 d2 d3 d4 c4 b4 a4 a3 a2 (label bent))",
    "(alquerque 7 5)",
    "(grid 10 8)",
    "(alquerque 13 11)",
];

/// A grammar: each `$name` is replaced by one of its forms. When the depth runs out, by the first.
const FORMS: &[(&str, &[&str])] = &[
    ("piece", &["ant", "bee", "ant", "bee", "$third"]),
    ("player", &["Ants", "Bees"]),
    ("phase", &["one", "two"]),
    ("small", &["1", "2", "3"]),
    ("place", &["(row 1)", "(row 2 3)", "(column a b)", "a1..c2", "(not b2)", "all"]),
    (
        "points",
        &[
            "$piece",
            "$piece",
            "$player",
            "empty",
            "$place",
            "$mark",
            "(or $points $points)",
            "(not $points)",
            "(and $points (not $piece))",
            "(and $place $piece)",
            "(adjacent $points)",
            "(beyond $piece $compass)",
            "(flanking $points $points)",
            "(flanked $points $points $points)",
            "(can (step $piece))",
            "(can (jump $piece (over $piece)))",
            "(can (slide $piece (when (at to $points))))",
        ],
    ),
    (
        "here",
        &[
            "to",
            "to",
            "$points",
            "(adjacent to)",
            "(flanking to enemy)",
            "(flanked to enemy friend)",
            "(or $here $points)",
        ],
    ),
    ("compass", &["north", "east", "southwest"]),
    (
        "number",
        &[
            "$small",
            "(count $points)",
            "(count $piece)",
            "(reserve $piece)",
            "(left $piece)",
            "(captured $piece)",
            "(captured $player)",
            "$counter",
            "(turns $player)",
            "(+ $number $number)",
            "(- $number $number)",
        ],
    ),
    ("compare", &["=", "!=", "<", "<=", ">", ">="]),
    (
        "condition",
        &[
            "(any $points)",
            "(none $points)",
            "($compare $number $small)",
            "($compare $number $number)",
            "(at $points $points)",
            "(within $piece $points)",
            "(fills $points $place)",
            "(in-line $piece)",
            "(to-move $player)",
            "(in-phase $phase)",
            "(and $condition $condition)",
            "(or $condition $condition)",
            "(not $condition)",
            "(shuttled $player 1)",
        ],
    ),
    (
        "limit",
        &[
            "",
            "",
            "",
            "",
            "",
            "(to $points)",
            "(to $place)",
            "(onto enemy)",
            "(onto $points)",
            "(when $condition)",
            "(when (any $here))",
        ],
    ),
    (
        "steer",
        &[
            "",
            "",
            "",
            "",
            "(direction forward sideways)",
            "(direction orthogonal)",
            "(direction $compass backward)",
            "(from $points)",
            "(to (adjacent from))",
        ],
    ),
    (
        "effect",
        &[
            "(capture $here)",
            "(capture (and enemy (adjacent to)))",
            "(put $piece $here)",
            "(become $piece)",
            "(set (reserve $piece) $number)",
            "(capture (and friend (before $points)))",
            "$store",
            "$store",
            "(if $condition $effect)",
            "(if $condition $effect $effect)",
        ],
    ),
    ("effects", &["", "", "", "$effect"]),
    ("row", &["", "", "2", "1..2", "odd", "any"]),
    (
        "travel",
        &[
            "(step $own)",
            "(step $own)",
            "(jump $own (capture over))",
            "(step $own $steer $limit $effects)",
            "(slide $own $steer $limit $effects)",
            "(slide $own (length 2..3) $effects)",
            "(slide $own $effects)",
            "(jump $own (over $points $row) $steer $limit $effects)",
            "(jump $own (over $piece $row) (capture over))",
            "(fly $own (to $place) (from $place) $limit $effects)",
            "(step $own $along)",
        ],
    ),
    (
        "move",
        &[
            "$travel",
            "$travel",
            "$travel",
            "(place $own)",
            "(place $own $limit $effects)",
            "(remove $piece)",
            "(pass)",
        ],
    ),
    (
        "pattern",
        &[
            "$move",
            "$move",
            "(or $pattern $pattern)",
            "(or $pattern $pattern)",
            "(prefer $pattern $pattern)",
            "(then $pattern $pattern)",
            "(then $move (optional $pattern) $later)",
            "(times 2 $pattern)",
            "(if $condition $pattern $pattern)",
            "(then (while $condition $move) $pattern)",
            "(chain $travel)",
            "(chain (or $travel $travel))",
            "(chain (jump $own (capture over)) (forced))",
            "(then $travel (step $own (from moved)))",
            "(or (step $own) (chain (jump $own (capture over))))",
            "(prefer (jump $own (capture over)) (step $own))",
            "(prefer (place $own) (step $own))",
            "(if (> (reserve $own) 0) (place $own) (or (step $own) (jump $own (capture over))))",
        ],
    ),
    ("later", &["", "$move", "(if $condition $move)"]),
    (
        "ending",
        &[
            "(win $player (>= (captured $piece) 4))",
            "(win $player (blocked $player))",
            "(draw (repeated 3))",
            "(win $player (and $condition $condition (> (turns $player) 5)))",
            "(draw (and (not (blocked $player)) (> (turns Ants) 12) $condition))",
        ],
    ),
    (
        "forbid",
        &[
            "",
            "",
            "",
            "(forbid $player (shuttled 1))",
            "(forbid $player (repeated 2))",
            "(forbid $player (and $condition $condition))",
            "(forbid $player (or (shuttled 2) (repeated 3)))",
        ],
    ),
    ("stalemate", &["pass", "pass", "pass", "lose", "win", "draw"]),
    ("until", &["(once)", "(until $condition)", "(until (= (reserve ant) 0))"]),
    ("first", &["", "", "(first $player)"]),
    ("loop", &["", "$until (next one)"]),
    ("fresh", &["", "(each-turn)"]),
];

struct Writer {
    random: Pcg64Mcg,
    more_forms: &'static [(&'static str, &'static [&'static str])],
    /// Names whose form is fixed for this game, or for this player's turn.
    fixed: Vec<(&'static str, &'static str)>,
}

impl Writer {
    fn expand(&mut self, template: &str, depth: usize) -> String {
        let mut parts = template.split('$');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let (name, rest) = part.split_at(part.find([' ', ')', '\n']).unwrap_or(part.len()));
            let fixed = self.fixed.iter().rev().find(|fixed| fixed.0 == name).map(|fixed| fixed.1);
            let form = fixed.unwrap_or_else(|| {
                let tables = FORMS.iter().chain(self.more_forms).filter(|forms| forms.0 == name);
                let forms: Vec<_> = tables.flat_map(|forms| forms.1).copied().collect();
                let simple = forms.iter().all(|form| !form.contains('('));
                forms[if depth == 0 && !simple {
                    0
                } else {
                    self.random.random_range(0..forms.len())
                }]
            });
            text += &self.expand(form, depth.saturating_sub(1));
            text += rest;
        }
        text
    }

    fn turns(&mut self) -> String {
        let mut turn = |(player, piece)| {
            self.fixed.push(("own", piece));
            self.expand(&format!("(turn {player} $pattern)"), 5)
        };
        [("Ants", "ant"), ("Bees", "bee")].map(&mut turn).join("\n    ")
    }
}

pub(super) fn game(seed: u64) -> String {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    write(
        BOARDS[random.random_range(0..BOARDS.len() + 4) % BOARDS.len()],
        random,
        !seed.is_multiple_of(3),
    )
}

/// A game without `MORE_FORMS`, most of which rule out the specialised paths.
pub(crate) fn game_on(board: &str, seed: u64) -> String {
    write(board, Pcg64Mcg::seed_from_u64(seed), false)
}

pub(crate) fn game_with_all_forms_on(board: &str, seed: u64) -> String {
    write(board, Pcg64Mcg::seed_from_u64(seed), true)
}

fn write(board: &str, mut random: Pcg64Mcg, all_forms: bool) -> String {
    let rich = random.random_bool(0.5);
    let mut fixed = vec![("along", if board.contains("bent") { "(along (not bent))" } else { "" })];
    let extras = if rich {
        let store = "(if $condition (set tally $number) (set spot $here))";
        fixed.extend([("third", "rock"), ("mark", "spot"), ("counter", "tally"), ("store", store)]);
        "(piece rock (start (pile 2 b2)) (reserve 1)) (mark spot (start a1) $fresh) (counter tally -2..5 $fresh)"
    } else {
        fixed.extend([
            ("third", "bee"),
            ("mark", "empty"),
            ("counter", "2"),
            ("store", "(capture $here)"),
        ]);
        ""
    };
    let small = !["7 5", "10 8", "13 11"].iter().any(|size| board.contains(size));
    let whole_turns = if all_forms && small && random.random_bool(0.3) {
        fixed.push(("pattern", "$short-turn"));
        "$look-ahead $finish"
    } else if all_forms {
        "$finish"
    } else {
        ""
    };
    let more_forms = if all_forms { MORE_FORMS } else { &[] };
    let mut writer = Writer { random, more_forms, fixed };
    let (one, two) = (writer.turns(), writer.turns());
    let template = format!(
        "(game (board {board})
  (players (Ants (forward north)) (Bees (forward southwest)))
  (piece ant (owner Ants) (start a1 b1 a2) (reserve 4))
  (piece bee (owner Bees) (start c1 c2) (reserve 2))
  {extras}
  (phase one {one} $until $first)
  (phase two {two} $loop $first)
  $forbid $forbid $ending $ending {whole_turns}
  (stalemate Ants $stalemate) (stalemate Bees $stalemate))"
    );
    writer.expand(&template, 4)
}
