//! Writes random rule files, to reach the combinations of forms that no shipped game has.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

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
            "$spread",
            "$spread",
            "(can (step $piece))",
            "(can (jump $piece (over $piece)))",
            "(can (slide $piece (when (at to $points))))",
        ],
    ),
    (
        "spread",
        &[
            "(in-a-row 2 $piece)",
            "(in-a-row 3 $points)",
            "(in-a-row 2..3 $points)",
            "(flanked $points $points $points $row)",
            "(in-sight $piece)",
            "(in-sight $points (through $points) (direction $compass orthogonal))",
            "(adjacent $points (direction $compass))",
            "(region $piece $points)",
            "(region $place $points)",
            "(keep $points (adjacent kept))",
            "(keep $points (not (flanked (not kept) kept $points)))",
            "(keep $points (keep (adjacent kept) (or $points (in-a-row 2 kept))))",
        ],
    ),
    ("run", &["(ahead enemy)", "(behind enemy)", "(ahead $points)", "(behind $points)"]),
    ("gap", &["any", "0", "1", "0..1"]),
    (
        "here",
        &[
            "to",
            "to",
            "$points",
            "(adjacent to)",
            "(flanking to enemy)",
            "(flanked to enemy friend)",
            "(flanked to enemy friend $row)",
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
            "(* $small $number)",
            "(* (count $piece) (- (reserve $piece) $counter))",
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
            "(to (not visited))",
        ],
    ),
    (
        "effect",
        &[
            "(capture $here)",
            "(capture (and enemy (adjacent to)))",
            "(put $piece $here)",
            "(become $piece)",
            "(become $piece $here)",
            "(capture-later $here)",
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
            "(slide $own $course (capture $run))",
            "(step $own (when (any $run)) $course $effects)",
            "(or (step $own (called this) $effects) (step $own (called that) (capture $run)))",
            "(jump $own (over $points $row) (run-up $gap) (run-on $gap) $limit $effects)",
            "(jump $own (run-up any) (run-on any) (capture-later over))",
            "(leap $own 1 2 $steer $limit $effects)",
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
    ("course", &["", "(straight)", "(turning)"]),
    // Turns with few enough ways to finish for the oracle to try them all.
    (
        "short-turn",
        &[
            "(step $own)",
            "(or (step $own) (chain (jump $own (capture over))))",
            "(or (step $own) (chain (jump $own (over friend enemy))))",
            "(or (place $own) (chain (jump $own (run-up any) (run-on any) (capture-later over)) (forced)))",
            "(prefer (chain (step $own (when (any $run)) (capture $run) (to (not visited)) $course)) (step $own))",
            "(then (step $own $effects) (optional (step $own (from moved) $course)))",
            "(then (place $own) (step $own $limit))",
        ],
    ),
    ("whose", &["", "$player"]),
    (
        "judge",
        &[
            "(most $whose (captured enemy))",
            "(most $whose (- (count friend) (count enemy)) $number)",
            "(must-end $whose (not (at moved $points)))",
            "(must-end $whose (or $condition $condition))",
            "(must-end $whose (not (at moved $place))) (most $whose (count visited))",
        ],
    ),
    (
        "finish",
        &[
            "",
            "",
            "",
            "(after-turn $whose (become $piece (and moved $place)))",
            "(after-turn $whose (capture (flanked moved enemy friend any)))",
            "(after-turn $whose (if $condition (put $piece (and $place visited))))",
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
                let forms = FORMS.iter().find(|forms| forms.0 == name).expect(name).1;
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
    write(BOARDS[random.random_range(0..BOARDS.len() + 4) % BOARDS.len()], random)
}

pub(crate) fn game_on(board: &str, seed: u64) -> String {
    write(board, Pcg64Mcg::seed_from_u64(seed))
}

fn write(board: &str, mut random: Pcg64Mcg) -> String {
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
    let judge = if small && random.random_bool(0.2) { "$judge" } else { "" };
    fixed.extend((!judge.is_empty()).then_some(("pattern", "$short-turn")));
    let mut writer = Writer { random, fixed };
    let (one, two) = (writer.turns(), writer.turns());
    let template = format!(
        "(game (board {board})
  (players (Ants (forward north)) (Bees (forward southwest)))
  (piece ant (owner Ants) (start a1 b1 a2) (reserve 4))
  (piece bee (owner Bees) (start c1 c2) (reserve 2))
  {extras}
  (phase one {one} $until $first)
  (phase two {two} $loop $first)
  {judge} $finish $forbid $forbid $ending $ending
  (stalemate Ants $stalemate) (stalemate Bees $stalemate))"
    );
    writer.expand(&template, 4)
}
