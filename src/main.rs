//! The `hunt` command.

fn main() -> std::process::ExitCode {
    hunt::__main()
}
