fn main() -> std::process::ExitCode {
    cub3d::run_command_line()
}
