//! Processes that have left their group, as a daemon does. Linux makes them our children once
//! their parents are gone.

use std::fs;
use std::sync::OnceLock;

use libc::pid_t;

/// The children that we had from the start. A shell that `exec`s us leaves us its jobs, which we
/// must not kill.
static INHERITED: OnceLock<Vec<pid_t>> = OnceLock::new();

pub(super) fn adopt() {
    INHERITED.get_or_init(|| {
        // SAFETY: the call touches no memory.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
        children_in_other_sessions()
    });
}

pub(super) fn kill_all() {
    let Some(inherited) = INHERITED.get() else {
        return;
    };
    // Repeat, since each killed process's children become ours.
    loop {
        let mut has_killed = false;
        for child in children_in_other_sessions() {
            if !inherited.contains(&child) {
                has_killed |= kill(child);
            }
        }
        if !has_killed {
            return;
        }
    }
}

/// Kills and reaps a child. Returns whether that worked.
fn kill(child: pid_t) -> bool {
    // SAFETY: neither call touches memory, and a child keeps its id until we have waited for it.
    unsafe {
        libc::kill(child, libc::SIGKILL) == 0
            && libc::waitpid(child, std::ptr::null_mut(), 0) == child
    }
}

/// Finds the orphans: no process that we start can get back into our session.
fn children_in_other_sessions() -> Vec<pid_t> {
    let own_id = std::process::id().cast_signed();
    // SAFETY: the call touches no memory.
    let session_of = |id: pid_t| unsafe { libc::getsid(id) };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(|&id| parent_of(id) == Some(own_id) && session_of(id) != session_of(own_id))
        .collect()
}

fn parent_of(id: pid_t) -> Option<pid_t> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let parent = status.lines().find_map(|line| line.strip_prefix("PPid:"))?;
    parent.trim().parse().ok()
}
