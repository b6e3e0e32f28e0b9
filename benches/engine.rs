//! `cargo bench --features measure --bench engine`

/// Between them, these show what each pass gains.
const SAMPLES: [&str; 8] = [
    "bagh-chal",
    "bagh-chal+no-repeat",
    "fox-and-geese",
    "brandub",
    "hnefatafl",
    "fanorona",
    "draughts",
    "benches/nested-can.hunt",
];

fn main() {
    hunt::measure::engine::main(&SAMPLES);
}
