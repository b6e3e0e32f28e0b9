//! `cargo bench --features measure --bench engine`

/// Between them, these use every optimisation.
const SAMPLES: [&str; 4] = ["bagh-chal", "fox-and-geese", "monk-and-water", "brandub"];

fn main() {
    hunt::measure::engine::main(&SAMPLES);
}
