//! The processor usage of a process and its descendants, from Linux's `/proc`. Without `/proc` they
//! seem to be asleep.

use std::fs;
use std::time::Duration;

/// The unit of processor time in `/proc`, whatever the kernel's own tick rate.
const TICK: Duration = Duration::from_millis(10);
/// A limit, since a program may fork without end.
const MAX_PROCESSES: usize = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub cpu_time: Duration,
    /// A thread has the processor, or waits for it or for the disk.
    pub is_runnable: bool,
}

impl Usage {
    pub fn of(root: u32) -> Self {
        let mut usage = Self::default();
        for process in process_tree(root) {
            // These fields are utime and stime, then cutime and cstime for the children that have
            // ended.
            let times = stat_fields(&format!("/proc/{process}"));
            let ticks = times
                .iter()
                .skip(11)
                .take(4)
                .flat_map(|it| it.parse::<u32>());
            usage.cpu_time += TICK * ticks.sum();
            usage.is_runnable |= threads(process).any(|thread| {
                let fields = stat_fields(&thread);
                matches!(fields.first().map(String::as_str), Some("R" | "D"))
            });
        }
        usage
    }
}

/// A process, and then its descendants.
pub(super) fn process_tree(root: u32) -> Vec<u32> {
    let mut process_tree = vec![root];
    for index in 0..MAX_PROCESSES {
        let Some(&process) = process_tree.get(index) else {
            break;
        };
        for thread in threads(process) {
            let children = fs::read_to_string(format!("{thread}/children")).unwrap_or_default();
            process_tree.extend(children.split_whitespace().flat_map(str::parse::<u32>));
        }
    }
    process_tree.truncate(MAX_PROCESSES);
    process_tree
}

/// The `/proc` folder of each of a process's threads.
fn threads(process: u32) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(format!("/proc/{process}/task"));
    let entries = entries.into_iter().flatten().flatten();
    entries.map(|entry| entry.path().to_string_lossy().into())
}

/// The fields of `stat` after the process's name, which may hold any character. The first is the
/// state.
fn stat_fields(folder: &str) -> Vec<String> {
    let stat = fs::read(format!("{folder}/stat")).unwrap_or_default();
    let stat = String::from_utf8_lossy(&stat);
    let (_, fields) = stat.rsplit_once(')').unwrap_or_default();
    fields.split_whitespace().map(String::from).collect()
}
