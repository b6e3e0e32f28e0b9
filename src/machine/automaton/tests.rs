//! Each pass by itself, on the smallest rules that show it.

use super::*;
use crate::rules::{Choices, Rulebook};

fn built(clauses: &str) -> (Automaton, Rules, Core, RayTable) {
    let text = format!(
        "(game (board (alquerque 5 5)) (players Cats Mice)
           (piece cat (owner Cats) (start c3) (moves (step)))
           (piece mouse (owner Mice) (start a1..e1) (moves (step)))
           {clauses})"
    );
    let checked = Rulebook::from_text("test.hunt", &text, None).check(&Choices::default());
    let rules = checked.rules.unwrap_or_else(|| panic!("{}", checked.report.render(80, false)));
    let rays = RayTable::new(&rules.board, 1);
    let core = Core::lower(&rules);
    (build::build(&rules, &core, &rays).unwrap(), rules, core, rays)
}

fn steps(automaton: &Automaton) -> usize {
    automaton.graph.node_weights().filter(|node| matches!(node.stage.place, Place::Step(_))).count()
}

fn opening(automaton: &Automaton) -> NodeIndex {
    automaton.node(Stage::start(PhaseId(0), Side::First)).unwrap()
}

fn shadows(clauses: &str) -> Result<Vec<u64>, &'static str> {
    let (mut automaton, _, core, rays) = built(clauses);
    overlap::find_overlaps(&mut automaton, &core, &rays).map_err(|errors| errors[0].code.name)?;
    Ok(automaton
        .choices(opening(&automaton))
        .iter()
        .map(|(choice, _)| choice.shadowed_by)
        .collect())
}

#[test]
fn a_chain_of_any_length_is_one_place() {
    let (automaton, ..) = built("(turn Cats (chain (jump cat (capture over))))");
    assert_eq!(steps(&automaton), 1);
}

#[test]
fn folding_keeps_an_ending_only_where_it_can_fire() {
    let (mut automaton, _, core, _) = built("(win Mice (blocked Cats)) (win Cats (none mouse))");
    fold::fold_conditions(&mut automaton, &core);
    let indices =
        |endings: &[(usize, Formula)]| endings.iter().map(|ending| ending.0).collect::<Vec<_>>();
    let [cats, mice] = Side::BOTH
        .map(|side| &automaton.graph[automaton.node(Stage::start(PhaseId(0), side)).unwrap()]);
    assert_eq!((indices(&cats.terminal.free), indices(&cats.terminal.blocked)), (vec![1], vec![0]));
    assert_eq!((indices(&mice.terminal.free), indices(&mice.terminal.blocked)), (vec![1], vec![1]));
}

#[test]
fn folding_settles_a_guard_on_an_option() {
    let (mut automaton, _, core, _) =
        built(r#"(option wings no "") (turn Cats (if wings (fly cat) (step cat)))"#);
    fold::fold_conditions(&mut automaton, &core);
    let choices = automaton.choices(opening(&automaton));
    assert!(matches!(&choices[..], [(Choice { guards, .. }, _)] if guards.is_empty()));
}

#[test]
fn pruning_ends_a_turn_whose_last_part_has_no_route() {
    let (mut automaton, ..) = built("(turn Cats (then (step cat) (step cat (from a1) (to e5))))");
    assert_eq!(steps(&automaton), 1);
    prune::drop_dead_edges(&mut automaton);
    assert_eq!(steps(&automaton), 0);
    let (_, target) = automaton.choices(opening(&automaton))[0];
    assert_eq!(automaton.graph[target].stage.place, Place::End { passed: false });
}

#[test]
fn merging_joins_places_with_the_same_future_and_keeps_their_names() {
    let (mut automaton, ..) =
        built("(turn Cats (then (step cat) (remove mouse)) (then (jump cat) (remove mouse)))");
    assert_eq!(steps(&automaton), 2);
    merge::merge_equal_places(&mut automaton);
    assert_eq!(steps(&automaton), 1);
    let step = |step| {
        automaton.node(Stage { phase: PhaseId(0), side: Side::First, place: Place::Step(step) })
    };
    assert!(step(1).is_some() && step(1) == step(2));
}

#[test]
fn merging_keeps_apart_places_that_differ_only_later() {
    let (mut automaton, ..) = built("(turn Cats (times 4 (step cat)))");
    merge::merge_equal_places(&mut automaton);
    assert_eq!(steps(&automaton), 3);
}

#[test]
fn alternatives_that_never_meet_shadow_nothing() {
    let turn =
        "(turn Cats (step cat (to (row 1))) (step cat (to (row 2)) (capture to)) (jump cat))";
    assert_eq!(shadows(turn), Ok(vec![0, 0, 0]));
}

#[test]
fn a_step_shadows_the_shortest_slide() {
    assert_eq!(shadows("(turn Cats (step cat) (slide cat))"), Ok(vec![0, 1]));
}

#[test]
fn one_move_with_two_results_is_refused_only_when_it_is_certain() {
    assert_eq!(shadows("(turn Cats (step cat) (step cat (capture to)))"), Err("ambiguous_move"));
    assert_eq!(
        shadows("(turn Cats (step cat (when (any mouse))) (step cat (capture to)))"),
        Ok(vec![0, 1])
    );
}
