//! What accepted rules mean: the promises that `model` makes to the machine.

use super::{changed, check, extending, rules};
use crate::board::{Compass, Heading};
use crate::rules::{
    Condition, Effect, Gaps, MoveKind, MoveRule, NameKind, Pattern, PieceId, Points, RowLength,
    Rules, Side,
};

const GOAT: PieceId = PieceId(0);

/// The moves of a player's turn in the last phase, which must be a plain choice.
fn moves(rules: &Rules, side: Side) -> Vec<MoveRule> {
    fn flatten(pattern: &Pattern) -> Vec<MoveRule> {
        match pattern {
            Pattern::Move(rule) => vec![(**rule).clone()],
            Pattern::Or(parts) => parts.iter().flat_map(flatten).collect(),
            other => panic!("not a plain choice: {other:?}"),
        }
    }
    flatten(&rules.phases.last().unwrap().turns[side.index()])
}

/// The moves that the tigers' `(win Tigers (any (can …)))` asks about.
fn asked(clauses: &str) -> Vec<MoveRule> {
    match &check(&extending(clauses), &[]).rules.unwrap().endings[0].condition {
        Condition::Any(Points::Can(moves)) => moves.clone(),
        other => panic!("not a `can`: {other:?}"),
    }
}

fn jump(over: Points) -> MoveKind {
    MoveKind::Jump { over, row: RowLength::Between(1, 1), gaps: Gaps::NONE }
}

#[test]
fn own_names_shadow_built_in_words_only_as_values() {
    let rules = rules(
        "(game (board (grid 3 3) (zone north (row 3))) (players Friends Enemies)
           (piece enemy (owner Friends) (start a1) (moves (step (direction north) (to north))))
           (piece step (owner Enemies) (start c1) (moves (jump (over enemy)) (step step))))",
        &[],
    );
    let walk = &moves(&rules, Side::First)[0];
    assert_eq!(walk.directions, [[Heading::Exact(Compass::North)]]);
    assert_eq!(walk.to, Some(Points::Fixed(rules.board.row(3))));
    assert_eq!(moves(&rules, Side::Second)[0].kind, jump(Points::Piece(PieceId(0))));
}

#[test]
fn the_mover_sees_enemy_and_forward_even_with_the_other_players_piece() {
    let rules = changed(
        "(players (Goats (forward north)) (Tigers (forward south)))
         (piece goat (moves (jump (direction forward))))
         (turn Tigers (move goat))",
    );
    for (side, compass) in [(Side::First, Compass::North), (Side::Second, Compass::South)] {
        let rule = &moves(&rules, side)[0];
        assert_eq!((rule.piece, &rule.kind), (Some(GOAT), &jump(Points::Player(side.other()))));
        assert_eq!(rule.directions, [[Heading::Towards(compass)]]);
    }
}

#[test]
fn inside_can_a_piece_is_moved_by_its_owner_and_has_no_effects() {
    let rule = &asked("(win Tigers (any (can (jump goat (capture over)))))")[0];
    assert_eq!(rule.kind, jump(Points::Player(Side::Second)));
    assert_eq!(rule.effects, []);
}

#[test]
fn can_keeps_the_moves_that_may_come_first_with_their_conditions() {
    let moves =
        asked("(win Tigers (any (can (then (if (any goat) (step goat)) (fly goat) (pass)))))");
    let any_goat = Condition::Any(Points::Piece(GOAT));
    let guards: Vec<_> = moves.into_iter().map(|rule| rule.when).collect();
    assert_eq!(guards, [[any_goat.clone()], [Condition::Not(Box::new(any_goat))]]);
}

#[test]
fn an_effect_may_ask_about_the_pieces_own_moves() {
    let rules = changed("(piece goat (moves (step (capture (before (can (move goat)))))))");
    let effects = &moves(&rules, Side::First)[0].effects;
    assert!(matches!(&effects[..], [Effect::Capture(Points::Before(can))]
        if matches!(&**can, Points::Can(moves) if moves.len() == 1)));
}

#[test]
fn a_limit_that_mentions_the_route_becomes_a_condition() {
    let rules =
        changed("(piece goat (moves (fly (to (adjacent from)) (from (can (step (to from)))))))");
    let rule = &moves(&rules, Side::First)[0];
    assert_eq!(rule.when, [Condition::At(Points::To, Points::Adjacent(Box::new(Points::From)))]);
    assert!(rule.to.is_none() && matches!(rule.from, Some(Points::Can(_))));
}

#[test]
fn limits_through_move_apply_where_they_can() {
    let rules = changed(
        "(piece tiger (moves (step) (slide (length 2..4)) (jump (over goat odd)) (fly)))
         (turn Tigers (move (length 3..9) (over 2..5)))",
    );
    let kinds: Vec<_> = moves(&rules, Side::Second).into_iter().map(|rule| rule.kind).collect();
    let row = |n| MoveKind::Jump {
        over: Points::Piece(GOAT),
        row: RowLength::Between(n, n),
        gaps: Gaps::NONE,
    };
    assert_eq!(kinds, [MoveKind::Slide { shortest: 3, longest: 4 }, row(3), row(5), MoveKind::Fly]);
}

#[test]
fn a_missing_branch_in_a_chain_is_an_empty_choice() {
    let rules = changed("(turn Goats (chain (if (any tiger) (step goat)) (forced)))");
    let Pattern::Chain { body, forced: true } = &rules.phases[1].turns[0] else { panic!() };
    assert!(matches!(&**body, Pattern::If(_, _, no) if **no == Pattern::Or(Vec::new())));
}

#[test]
fn zones_are_constant_expressions_in_any_order() {
    let rules = changed(
        "(board (zone both (and near (beyond c3 west))) (zone near (adjacent (not b1..e5 a2..a5))))",
    );
    let names: Vec<_> = rules.zones[0].points.iter().map(|point| rules.board.name(point)).collect();
    assert_eq!(names.len(), 3);
    assert!(["b1", "a2", "b2"].iter().all(|name| names.contains(name)));
}

#[test]
fn default_symbols_avoid_those_that_are_taken() {
    let rules = changed(r#"(piece gnu (owner Goats)) (piece ox (symbol "T")) (piece xi (start))"#);
    let symbols: String = rules.pieces.iter().map(|piece| piece.symbol).collect();
    assert_eq!(symbols, "GINTA");
}

#[test]
fn names_are_listed_with_their_references_despite_mistakes() {
    let text = extending("(mark seen) (define look (any seen)) (draw (and look look nonsense))");
    let checked = check(&text, &[]);
    assert!(checked.rules.is_none());
    let find = |word| checked.names.iter().find(|name| name.name == word).unwrap();
    assert_eq!((find("seen").kind, find("seen").references.len()), (NameKind::Mark, 1));
    assert_eq!((find("look").kind, find("look").references.len()), (NameKind::Define, 2));
    assert_eq!(find("look").definition.range().start, text.find("look").unwrap());
}

#[test]
fn names_may_be_in_any_script() {
    let rules = changed("(rename (goat बाख्रा) (tiger 虎) (Goats Козы))");
    assert_eq!((&*rules.pieces[0].name, rules.pieces[1].symbol), ("बाख्रा", '虎'));
    assert_eq!(rules.players[0].name, "Козы");
}
