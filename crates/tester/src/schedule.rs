//! Running the trials in parallel, quickly but fairly.
//!
//! A running game takes all the processor time that it can get, so many at once slow each other's
//! start. A program therefore counts as *still running* only once it has had the whole wait by its
//! [process clock](super::process::ProcessClock).
//!
//! Most invalid maps end at once, so they first get a short run, many at a time. Each that is still
//! running is retried with twice the wait: many at a time again if it was asleep, and otherwise
//! with a core to itself.

use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use cub3d_format::Error;
use indicatif::{ProgressBar, ProgressFinish};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::launcher::Launcher;
use super::observation::Observation;
use super::process::{self, Ending, OutputKind};
use super::trial::{Expected, Trial};
use super::verdict::Verdict;

pub(super) const WAIT: Duration = Duration::from_secs(1);
const WAIT_UNDER_VALGRIND: Duration = Duration::from_secs(6);
/// The time allowed for valgrind's leak search, after a game is told to end.
const LEAK_SEARCH_TIME: Duration = Duration::from_secs(5);
const IDLE_RUNS_PER_CORE: usize = 8;
const GAMES_PER_CORE: usize = 3;
/// The limit on parallel runs, since each may open a window.
const MAX_AT_ONCE: usize = 24;
/// A retry's wait, as a multiple of the usual one.
const RETRY_WAIT: u32 = 2;

/// How long a program is given to end.
#[derive(Clone, Copy)]
enum TimeLimit {
    /// Wall-clock time. Outlasting this proves nothing, since the machine may be busy.
    WallClock(Duration),
    ProcessTime(Duration),
}

#[derive(Clone, Copy)]
enum Round {
    FirstRunOfInvalid,
    RetrySleeping,
    RetryBusy,
    ValidAndDisputed,
}

impl Round {
    /// The rounds, in the order in which they run.
    const ALL: [Self; 4] = [
        Self::FirstRunOfInvalid,
        Self::RetrySleeping,
        Self::RetryBusy,
        Self::ValidAndDisputed,
    ];

    /// Whether this round runs `trial`. `seen` is the trial's latest run, if it has had one.
    fn takes(self, trial: &Trial, seen: Option<&Observation>) -> bool {
        let running = seen.filter(|seen| seen.ending == Ending::StillRunning);
        match self {
            Self::FirstRunOfInvalid => trial.expected == Expected::Invalid,
            Self::RetrySleeping => running.is_some_and(|seen| seen.was_asleep),
            Self::RetryBusy => running.is_some_and(|seen| !seen.was_asleep),
            Self::ValidAndDisputed => trial.expected != Expected::Invalid,
        }
    }

    /// How many runs share a core, and how long each is given.
    fn terms(self, wait: Duration) -> (usize, TimeLimit) {
        let retry = TimeLimit::ProcessTime(RETRY_WAIT * wait);
        match self {
            Self::FirstRunOfInvalid => (IDLE_RUNS_PER_CORE, TimeLimit::WallClock(wait)),
            Self::RetrySleeping => (IDLE_RUNS_PER_CORE, retry),
            Self::RetryBusy => (1, retry),
            Self::ValidAndDisputed => (GAMES_PER_CORE, TimeLimit::ProcessTime(wait)),
        }
    }
}

pub struct Schedule<'a> {
    pub(super) launcher: Launcher<'a>,
    wait: Duration,
    /// A fixed number of parallel runs. `None` lets each round choose.
    jobs: Option<usize>,
    cores: usize,
    progress: ProgressBar,
}

impl<'a> Schedule<'a> {
    pub fn new(launcher: Launcher<'a>, wait: Option<Duration>, jobs: Option<usize>) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let cores = cores.min(MAX_AT_ONCE);
        let (usual_wait, usual_jobs) = if launcher.uses_valgrind {
            (WAIT_UNDER_VALGRIND, Some(cores))
        } else {
            (WAIT, None)
        };
        Self {
            launcher,
            wait: wait.unwrap_or(usual_wait),
            jobs: jobs.or(usual_jobs),
            cores,
            progress: ProgressBar::new(0).with_finish(ProgressFinish::AndClear),
        }
    }

    /// Returns the verdicts in the order of the trials.
    pub(super) fn run(&self, trials: &[Trial]) -> Result<Vec<Verdict>, Error> {
        let observations = self.observe_all(trials);
        process::kill_orphans();
        let pairs = trials
            .iter()
            .cloned()
            .zip(observations?.into_iter().flatten());
        Ok(pairs.map(|(trial, seen)| Verdict { trial, seen }).collect())
    }

    /// Returns each trial's last observation.
    fn observe_all(&self, trials: &[Trial]) -> Result<Vec<Option<Observation>>, Error> {
        let mut seen: Vec<Option<Observation>> = vec![None; trials.len()];
        for round in Round::ALL {
            let (runs_a_core, time_limit) = round.terms(self.wait);
            let due = (0..trials.len()).filter(|&it| round.takes(&trials[it], seen[it].as_ref()));
            let due: Vec<usize> = due.collect();
            let jobs = self
                .jobs
                .unwrap_or(MAX_AT_ONCE.min(runs_a_core * self.cores));
            self.progress.inc_length(due.len() as u64);
            let observe = |number: usize| self.observe(&trials[number], time_limit);
            for (number, observation) in run_in_parallel(&due, jobs, observe)? {
                seen[number] = Some(observation);
            }
        }
        Ok(seen)
    }

    fn observe(&self, trial: &Trial, time_limit: TimeLimit) -> Result<Observation, Error> {
        let mut run = (self.launcher).start(&trial.arguments, OutputKind::Pipe, |it| it)?;
        let started = Instant::now();
        let mut wait = None;
        let ending = run.wait(|clock, start| {
            let own_time = clock.since(start);
            match time_limit {
                TimeLimit::WallClock(time) => started.elapsed() >= time,
                TimeLimit::ProcessTime(time) => {
                    wait = (own_time >= time).then_some(time);
                    wait.is_some() || start.is_starved_of(time)
                }
            }
        });
        let is_running = ending == Ending::StillRunning;
        let was_asleep = is_running && run.clock.asleep_for() >= started.elapsed() / 2;
        let is_asked_to_end = is_running && self.launcher.uses_valgrind;
        if is_asked_to_end {
            run.group.ask_to_end();
            run.wait(|clock, start| {
                clock.since(start) >= LEAK_SEARCH_TIME || start.is_starved_of(LEAK_SEARCH_TIME)
            });
        }
        let mut seen = run.finish();
        if is_asked_to_end {
            seen.ending = ending;
        }
        self.progress.inc(1);
        Ok(Observation {
            wait,
            was_asleep,
            ..seen
        })
    }
}

/// Runs `work` on each number, on `jobs` threads. Returns each result with its number.
fn run_in_parallel<T: Send>(
    numbers: &[usize],
    jobs: usize,
    work: impl Fn(usize) -> Result<T, Error> + Sync,
) -> Result<Vec<(usize, T)>, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(jobs).build();
    let pool = pool.map_err(|error| Error::System(format!("cannot start threads: {error}")))?;
    // `par_bridge` hands out one item at a time, so no thread is left with a long backlog.
    let queue = numbers.iter().par_bridge();
    let results = queue.map(|&number| Ok((number, work(number)?)));
    pool.install(|| results.collect())
}
