//! `cargo bench --features measure --bench engine`

fn main() {
    hunt::measure::engine::main();
}
