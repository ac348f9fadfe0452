use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Without a runtime folder, Mesa's device-selection layer prints an error of its own above our
    // output.
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet that could read the environment.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
    cub3d::run_command_line()
}
