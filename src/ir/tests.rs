//! Lowering, the route enumerator and the analysis, on the smallest rules that show them.

use super::*;
use crate::rules::{Choices, CounterId, PhaseId, PieceId, Rulebook, Rules};

const CAT: PieceId = PieceId(0);
const MOUSE: PieceId = PieceId(1);

fn lowered(clauses: &str) -> (Rules, Core) {
    let text = format!(
        "(game (board (grid 3 3)) (players Cats Mice)
           (piece cat (owner Cats) (start b3) (moves (step)))
           (piece mouse (owner Mice) (start a1..c1) (moves (step)))
           {clauses})"
    );
    let checked = Rulebook::from_text("test.hunt", &text, None).check(&Choices::default());
    let rules = checked.rules.unwrap_or_else(|| panic!("{}", checked.report.render(80, false)));
    let core = Core::lower(&rules);
    (rules, core)
}

fn formula(condition: &str) -> Formula {
    lowered(&format!("(draw {condition})")).1.endings.remove(0).1
}

fn first_action(core: &Core) -> &Action {
    let mut actions = Vec::new();
    core.roots().for_each(|root| {
        root.walk(&mut |part| {
            actions.extend(if let Part::Action(it) = part { Some(it) } else { None })
        });
    });
    actions[0]
}

#[test]
fn different_wordings_of_one_condition_lower_alike() {
    for (one, other) in [
        ("(at cat (row 1))", "(any (and (row 1) Cats))"),
        ("(within mouse (row 1))", "(none (and mouse (row 2 3)))"),
        ("(fills mouse (row 1))", "(none (and (row 1) (or cat empty)))"),
        ("(< (left mouse) 3)", "(not (> (+ (count mouse) (reserve mouse) 1) 3))"),
        ("(not (and (any cat) (any mouse)))", "(or (none cat) no (none mouse))"),
    ] {
        assert_eq!(formula(one), formula(other), "{one}");
    }
}

#[test]
fn a_sum_gathers_like_terms() {
    let sum = Linear { constant: -4, terms: vec![(2, Term::OnBoard(MOUSE))] };
    let written = "(= (+ (count mouse) (count cat mouse)) (+ 4 (count cat)))";
    assert_eq!(formula(written), Formula::Zero(sum));
}

#[test]
fn a_rule_that_an_option_turns_off_still_shapes_stored_state() {
    let (_, core) = lowered(
        r#"(option short no "")
           (draw (and short (>= (turns Mice) 9) (repeated 2) (> (captured cat) 0)))"#,
    );
    assert_eq!(core.endings[0].1, Formula::Fixed(false));
    let Features { turn_caps, history, tallied, .. } = core.features;
    assert_eq!((turn_caps, history, tallied[CAT.index()]), ([0, 10], true, true));
}

#[test]
fn the_visitor_reaches_inside_can() {
    let (_, core) = lowered("(draw (any (can (step cat (when (= (turns Cats) 7))))))");
    assert!(core.contains(|part| matches!(part, Part::Term(Term::Turns(_)))));
    assert!(!core.contains(|part| matches!(part, Part::Term(Term::Reserve(_)))));
}

#[test]
fn routes_follow_lengths_and_directions() {
    for (turn, routes) in [
        ("(step cat)", 24),
        ("(slide cat)", 36),
        ("(jump cat)", 12),
        ("(slide cat (direction north))", 9),
        ("(fly cat)", 72),
        ("(remove mouse)", 9),
    ] {
        let (_, core) = lowered(&format!("(turn Cats {turn})"));
        assert_eq!(core.routes(first_action(&core)).count(), routes, "{turn}");
    }
}

#[test]
fn a_jump_with_gaps_may_have_its_row_in_several_places() {
    let (_, core) = lowered("(turn Cats (jump cat))");
    let action = Action { run_up: (0, 255), run_on: (0, 1), ..first_action(&core).clone() };
    assert_eq!(action.rows(3).collect::<Vec<_>>(), [1..2, 2..3]);
    assert!(!action.may_pass(0));
}

#[test]
fn the_analysis_rules_out_only_what_cannot_happen() {
    let (rules, core) = lowered(
        "(turn Cats (jump cat (over mouse) (capture over)))
         (draw (> (captured cat) 0)) (draw (> (captured mouse) 0))
         (draw (fills cat (row 2))) (draw (<= (left mouse) 3))",
    );
    let mut analysis = Analysis::at_start(&core, &rules, 1_000_000);
    for _ in 0..6 {
        for turn in &core.phases[0].turns {
            Part::Turn(turn).walk(&mut |part| {
                if let Part::Action(action) = part {
                    analysis.apply(action, false);
                }
            });
        }
    }
    let truths: Vec<_> = core.endings.iter().map(|(_, it)| analysis.truth(it)).collect();
    assert_eq!(truths, [Some(false), None, Some(false), Some(true)]);
}

/// One cat and three mice, with a mouse on a1 and the rest hidden.
struct Glimpse(Core);

impl PartialPosition for Glimpse {
    fn core(&self) -> &Core {
        &self.0
    }

    fn turn(&self) -> (PhaseId, Side) {
        (PhaseId(0), Side::First)
    }

    fn on_board(&self, piece: PieceId) -> i32 {
        if piece == CAT { 1 } else { 3 }
    }

    fn reserve(&self, _: PieceId) -> i32 {
        0
    }

    fn captured(&self, _: PieceId) -> i32 {
        0
    }

    fn counter(&self, _: CounterId) -> i32 {
        0
    }

    fn turns(&self, _: Side) -> i32 {
        0
    }

    fn has(&self, point: crate::board::Point, contents: Contents) -> Known<bool> {
        match self.0.board.name(point) {
            "a1" => Ok(contents.contains(Content::Piece(MOUSE))),
            _ => Err(Doubt::Point(point)),
        }
    }
}

#[test]
fn a_partial_position_answers_or_names_the_point_that_it_needs() {
    let glimpse = Glimpse(lowered("").1);
    let needs = |name| Err(Doubt::Point(glimpse.0.board.find(name).unwrap()));
    for (condition, answer) in [
        ("(= (count empty) 5)", Ok(true)),
        ("(or (at cat c3) (at mouse a1))", Ok(true)),
        ("(and (at mouse a1) (at cat c3))", needs("c3")),
        ("(> (count (and mouse (row 1))) 0)", Ok(true)),
        ("(= (count (and mouse a1..b1)) 2)", needs("b1")),
    ] {
        assert_eq!(glimpse.holds(&formula(condition)), answer, "{condition}");
    }
}
