//! `cargo bench --features measure --bench engine`

/// Between them, these show what each pass gains.
const SAMPLES: [&str; 9] = [
    "bagh-chal",
    "bagh-chal+no-repeat",
    "fox-and-geese",
    "brandub",
    "hnefatafl",
    "fanorona",
    "draughts",
    "benches/everyday/shy-goats.hunt",
    "benches/nested-can.hunt",
];

fn main() {
    hunt::measure::engine::main(&SAMPLES);
}
