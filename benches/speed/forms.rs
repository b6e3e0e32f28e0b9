//! Each form of the vocabulary, in each place where it can stand, as a change to Bagh Chal.
//!
//! A test in src/syntax/ fails until a new form has a sample here.

/// What the samples may use.
const BASE: &str = r#"(extends "bagh-chal" free-repetition)
    (players (Goats (forward north)) (Tigers (forward south)))
    (board (line a3..e3 (label road)) (zone sides (row 1 5)))
    (define eat (jump (over goat) (capture over)))"#;

const POINTS: &[&str] = &[
    "all",
    "(or c3 nowhere)",
    "empty",
    "friend",
    "enemy",
    "from",
    "to",
    "over",
    "moved",
    "visited",
    "(and goat (row 3))",
    "(not goat (column c))",
    "(adjacent goat)",
    "(adjacent to)",
    "(adjacent goat (direction north))",
    "(beyond goat north)",
    "(flanking empty goat)",
    "(flanked tiger goat empty)",
    "(flanked tiger goat empty any)",
    "(ahead goat)",
    "(behind goat)",
    "(in-a-row 3 goat)",
    "(in-a-row 2..3 goat)",
    "(in-sight tiger)",
    "(in-sight to)",
    "(in-sight tiger (through goat) (direction orthogonal))",
    "(in-sight goat (backed-by empty))",
    "(region tiger empty)",
    "(keep goat (adjacent kept))",
    "(can (step goat))",
    "(can (jump tiger (over goat)))",
    "(before (adjacent tiger))",
];

const NUMBERS: &[&str] = &[
    "(count goat)",
    "(reserve goat)",
    "(left goat)",
    "(captured goat)",
    "(turns Tigers)",
    "(+ (captured goat) (count (and tiger sides)))",
    "(- (count goat) (captured goat))",
    "(* (count goat) (captured goat))",
];

/// Each seldom holds, so that games keep their length.
const CONDITIONS: &[&str] = &[
    "(and no (any goat))",
    "(and yes (= (count goat) 19))",
    "(!= (count tiger) 4)",
    "(< (left goat) 15)",
    "(<= (count empty) 1)",
    "(> (count (and goat sides)) 9)",
    "(>= (count goat) 19)",
    "(and (at tiger c3) (at tiger c2))",
    "(or (fills tiger b2 c3) (fills tiger d4 c3))",
    "(not (at tiger (not (row 2))))",
    "(any (and tiger c3 (adjacent tiger)))",
    "(none (and empty (adjacent tiger)))",
    "(at (adjacent to) (and tiger c3))",
    "(within tiger (row 1))",
    "(fills goat (adjacent tiger))",
    "(in-line tiger)",
    "(in-a-row 3 tiger)",
    "(in-a-row 5 goat)",
    "(none (can (step tiger)))",
    "(and (to-move Goats) (fills tiger b2 c3))",
    "(and (in-phase movement) (at tiger c3))",
    "(blocked Goats)",
    "(repeated 2)",
    "(shuttled Tigers 2)",
];

/// The tigers' moves.
const MOVES: &[&str] = &[
    "(slide) eat",
    "(slide (length 1..2)) eat",
    "(leap 1 2) eat",
    "(fly) eat",
    "(step) eat (pass)",
    "(or (step) eat)",
    "(prefer eat (step))",
    "(then (step) (step (from moved))) eat",
    "(times 2 (step)) eat",
    "(then (step) (optional (step (from moved)))) eat",
    "(step) (chain eat)",
    "(step) (chain eat (forced))",
    "(step (onto goat))",
    "(step (onto tiger)) eat",
    "(step) (jump (over goat 1..2) (capture over))",
    "(step) (jump (over goat odd) (capture over))",
    "(step) (jump (over goat any) (capture over))",
    "(step) (jump (over goat) (run-up any) (capture over))",
    "(step) (jump (over goat) (run-on any) (capture over))",
    "(step) (jump (run-on any) (stop-at (in-sight goat (backed-by empty))) (capture over))",
    "(step) (chain (jump (run-up any) (run-on any) (capture-later over)) (forced))",
    "(step (direction north east south west northeast southeast southwest northwest)) eat",
    "(step (direction orthogonal)) (slide (direction diagonal)) eat",
    "(step (direction forward sideways)) (step (direction backward) (from sides)) eat",
    "(step) (slide (along road) (length 2..4)) eat",
    "(step) (chain (jump (capture over) (straight)))",
    "(step) (chain (jump (capture over) (turning)))",
    "(step (called plain)) (step (called push) (when (any (ahead goat))) (capture (ahead goat)))",
    "(step) (jump (capture-later over))",
    "(step) (chain (jump (over (and goat (not taken))) (capture-later over)))",
    "(step) (jump (capture over) (put goat from))",
    "(step) (jump (then (capture over) (set (reserve goat) (+ (reserve goat) 1))))",
    "(step) (jump (become tiger over))",
];

const CLAUSES: &[&str] = &[
    "(turn Tigers (move) (remove goat (from c3)))",
    "(turn Tigers (move (to (not c3))))",
    "(phase placement (turn Goats (times 2 (place goat))))",
    "(phase opening (precedes placement) (once) (first Tigers))",
    "(phase movement (until (at tiger c3)) (next placement))",
    "(counter tally 0..9 (start 1) (each-turn)) (turn Tigers (move (set tally 2)))",
    "(stalemate Tigers pass) (win Goats (= (reserve goat) 0))",
    "(stalemate Goats draw)",
    "(stalemate Goats win)",
    "(stalemate Goats lose)",
];

/// In each place, `_` stands for the form.
const PLACES_OF_POINTS: &[(&str, &str)] = &[
    ("from", "(piece tiger (moves (step (from _ sides)) eat))"),
    ("to", "(piece tiger (moves (step (to _ sides)) eat))"),
    ("onto", "(piece tiger (moves (step (onto (and goat c3 _))) eat))"),
    ("over", "(piece tiger (moves (step) (jump (over (and goat (or _ sides))) (capture over))))"),
    ("place", "(phase placement (turn Goats (prefer (place goat (to _ sides)) (place goat))))"),
    ("capture", "(piece tiger (moves (step (capture (and goat c3 _))) eat))"),
    ("put", "(piece tiger (moves (step (put goat (and c3 _))) eat))"),
    ("become", "(piece tiger (moves (step (become tiger (and goat c3 _))) eat))"),
    ("set", "(mark trail) (piece tiger (moves (step (set trail _)) eat))"),
    ("after-turn", "(mark trail) (after-turn Tigers (set trail _))"),
];

const PLACES_OF_NUMBERS: &[(&str, &str)] = &[
    ("set", "(counter tally 0..99) (piece tiger (moves (step (set tally _)) eat))"),
    ("most", "(most Tigers _)"),
];

const PLACES_OF_CONDITIONS: &[(&str, &str)] = &[
    ("when", "(piece tiger (moves (step (when (not _))) eat))"),
    ("effect", "(counter tally 0..1) (piece tiger (moves (step (if _ (set tally 1))) eat))"),
    ("if", "(turn Tigers (if _ (step tiger) (move)))"),
    (
        "while",
        "(turn Tigers (then (move) (while (and _ (any (and moved c3))) (step tiger (from moved)))))",
    ),
    ("until", "(phase placement (until (or (= (reserve goat) 0) _)))"),
    ("win", "(add (win Tigers _))"),
    ("draw", "(draw _)"),
    ("forbid", "(forbid Goats _)"),
    ("must-end", "(must-end Tigers (not _))"),
];

/// A form in a place. The checker refuses those that cannot stand there, as `from` outside a move.
pub struct Case {
    pub form: &'static str,
    pub place: &'static str,
    pub source: String,
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |forms: &[&'static str], wrapper: &str, places: &[(&'static str, &str)]| {
        for &form in forms {
            cases.extend(places.iter().map(|&(place, clauses)| {
                let clauses = clauses.replace('_', wrapper).replace('_', form);
                Case { form, place, source: format!("(game {BASE} {clauses})") }
            }));
        }
    };
    add(POINTS, "_", PLACES_OF_POINTS);
    add(POINTS, "(count _)", &PLACES_OF_NUMBERS[1..]);
    // A count needs the whole set, and this one is seldom reached.
    add(POINTS, "(= (+ (count _) (captured goat)) 28)", PLACES_OF_CONDITIONS);
    add(NUMBERS, "_", PLACES_OF_NUMBERS);
    add(NUMBERS, "(= _ 59)", PLACES_OF_CONDITIONS);
    add(CONDITIONS, "_", PLACES_OF_CONDITIONS);
    add(MOVES, "_", &[("moves", "(piece tiger (moves _))")]);
    add(CLAUSES, "_", &[("game", "_")]);
    cases
}
