//! `cargo bench --features measure --bench matches`

fn main() {
    hunt::measure::matches::main();
}
