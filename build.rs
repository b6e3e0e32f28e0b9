//! `include_dir` cannot see a new file in the folders that are built into the binary.

fn main() {
    println!("cargo::rerun-if-changed=games");
    println!("cargo::rerun-if-changed=docs/diagnostics");
}
