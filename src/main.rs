fn main() -> color_eyre::Result<std::process::ExitCode> {
    oddsmith::run_program()
}
