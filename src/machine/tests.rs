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
