//! What the engine promises beyond the right moves, which are the oracle's business.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{Machine, with_engine};
use crate::rules::{Choices, Rulebook, library};

#[test]
fn play_allocates_nothing_once_its_buffers_have_grown() {
    for name in library::names() {
        let rules = Rulebook::open(name).check(&Choices::default()).rules.unwrap();
        let machine = Machine::compile(rules).unwrap();
        with_engine!(machine, |engine| {
            let (start, mut trail) = engine.pack(&machine.start());
            let (mark, mut moves) = (trail.depth(), Vec::new());
            let mut play = || {
                let mut random = Pcg64Mcg::seed_from_u64(1);
                for _ in 0..10 {
                    engine.playout(&mut start.clone(), &mut trail, &mut random, 200);
                    trail.rewind(mark);
                }
                engine.perft(&start, 3, &mut trail, &mut moves);
            };
            play();
            assert_eq!(allocation_counter::measure(play).count_total, 0, "in {name}");
        });
    }
}

#[test]
fn counting_replies_in_bulk_heeds_whatever_looks_at_the_placed_piece() {
    for (clause, position) in [
        ("(stalemate Tiger pass) (drop (win Leopards))", "leopard=b2,c3,d1+3 tiger=a1"),
        ("(phase placement (until (at leopard d2))) (phase movement (turn Tiger (fly tiger)))", ""),
        ("(win Leopards (at leopard d2))", ""),
    ] {
        let text = format!("(game (extends \"len-choa\") {clause})");
        let rules = Rulebook::from_text("test.hunt", text, None).check(&Choices::default()).rules;
        let machine = Machine::compile(rules.unwrap()).unwrap();
        let position = match position {
            "" => machine.start(),
            pieces => machine.read_position(&format!("Leopards placement {pieces}")).unwrap(),
        };
        let replies =
            machine.legal(&position).into_iter().map(|one| machine.legal(&one.after).len());
        assert_eq!(machine.perft(&position, 2), replies.sum::<usize>() as u64, "{clause}");
    }
}
