//! `cargo bench --features measure --bench engine`

/// Between them, these use every pass.
const SAMPLES: [&str; 6] =
    ["bagh-chal", "fox-and-geese", "brandub", "hnefatafl", "fanorona", "draughts"];

fn main() {
    hunt::measure::engine::main(&SAMPLES);
}
