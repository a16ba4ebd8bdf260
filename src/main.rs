//! The `hexmarch` program.

fn main() -> std::process::ExitCode {
    hexmarch::cli::main()
}
