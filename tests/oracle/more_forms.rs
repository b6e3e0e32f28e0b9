//! Further alternatives for the grammar of `generated`: runs, regions, leaps and whole turns.

pub(super) const MORE_FORMS: &[(&str, &[&str])] = &[
    ("points", &["$spread", "$spread"]),
    (
        "spread",
        &[
            "(in-a-row 2 $piece)",
            "(in-a-row 3 $points)",
            "(in-a-row 2..3 $points)",
            "(flanked $points $points $points $row)",
            "(in-sight $piece)",
            "(in-sight $points (through $points) (direction $compass orthogonal))",
            "(in-sight $points (backed-by $points))",
            "(adjacent $points (direction $compass))",
            "(region $piece $points)",
            "(region $place $points)",
            "(keep $points (adjacent kept))",
            "(keep $points (not (flanked (not kept) kept $points)))",
            "(keep $points (keep (adjacent kept) (or $points (in-a-row 2 kept))))",
        ],
    ),
    ("here", &["(flanked to enemy friend $row)"]),
    ("number", &["(* $small $number)", "(* (count $piece) (- (reserve $piece) $counter))"]),
    ("steer", &["(to (not visited))"]),
    ("effect", &["(become $piece $here)", "(capture-later $here)"]),
    ("run", &["(ahead enemy)", "(behind enemy)", "(ahead $points)", "(behind $points)"]),
    ("gap", &["any", "0", "1", "0..1"]),
    ("course", &["", "(straight)", "(turning)"]),
    (
        "travel",
        &[
            "(slide $own $course (capture $run))",
            "(step $own (when (any $run)) $course $effects)",
            "(or (step $own (called this) $effects) (step $own (called that) (capture $run)))",
            "(jump $own (over $points $row) (run-up $gap) (run-on $gap) $limit $effects)",
            "(jump $own (run-up any) (run-on any) (capture-later over))",
            "(jump $own (run-up $gap) (run-on any) (stop-at $points) (capture over))",
            "(leap $own 1 2 $steer $limit $effects)",
        ],
    ),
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
        "look-ahead",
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
];
