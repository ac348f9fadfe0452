//! Ctrl+C, SIGTERM and a closed terminal.
//!
//! A window is asked to close, as by its button. Without one, or at a second signal, unfinished
//! files are removed and the program ends as the signal would have ended it.

use std::sync::{Mutex, PoisonError};

use cub3d_format::output;

type Close = Box<dyn FnOnce() + Send>;

static CLOSE: Mutex<Option<Close>> = Mutex::new(None);

/// Makes the next signal call `close`, from another thread.
pub(crate) fn close_with(close: impl FnOnce() + Send + 'static) {
    *CLOSE.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(close));
}

fn on_signal(exit: impl FnOnce()) {
    cub3d_tester::cleanup::run();
    let close = CLOSE.lock().unwrap_or_else(PoisonError::into_inner).take();
    match close {
        Some(close) => close(),
        None => output::abandon_all(exit),
    }
}

/// Installs the signal handlers. If that fails, signals still end the program at once.
#[cfg(unix)]
pub(crate) fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    let mut wanted = vec![SIGINT, SIGTERM];
    // Under `nohup`, SIGHUP must stay ignored.
    if !is_ignored(SIGHUP) {
        wanted.push(SIGHUP);
    }
    let Ok(mut signals) = Signals::new(wanted) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            on_signal(|| _ = emulate_default_handler(signal));
        }
    });
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
pub(crate) fn listen() {
    const STATUS_CONTROL_C_EXIT: i32 = 0xc000_013a_u32 as i32;
    _ = ctrlc::set_handler(|| on_signal(|| std::process::exit(STATUS_CONTROL_C_EXIT)));
}

/// Makes reading the terminal fail in a background job, where it would otherwise stop the program.
#[cfg_attr(not(feature = "multiplayer"), expect(dead_code))]
pub(crate) fn keep_running_in_background() {
    // SAFETY: ignoring a signal installs no handler.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGTTIN, libc::SIG_IGN)
    };
}
