//! Running the trials side by side, soon enough and yet fairly.
//!
//! A game that runs takes all the processor that it gets, so a crowd of them slows each one's
//! start. Invalid maps therefore go first and in a large crowd, since most end at once. The others
//! follow in a smaller one. A program that was still running on an invalid map may only have been
//! slow, so it gets a second look, with a core to itself.

use std::num::NonZero;
use std::path::Path;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::observation::Observation;
use super::process::{self, Ending};
use super::program::Program;
use super::scratch_folder::ScratchFolder;
use super::trial::{Expected, Trial};
use super::valgrind::ValgrindLog;
use super::verdict::Verdict;
use crate::Error;
use crate::format::printable_path;

const WAIT: Duration = Duration::from_secs(1);
const WAIT_UNDER_VALGRIND: Duration = Duration::from_secs(6);
/// With these, a program that plays every case is done with in under 30 seconds on two cores.
const INVALID_MAPS_A_CORE: usize = 8;
const OTHER_MAPS_A_CORE: usize = 3;
/// Each may be a window.
const MOST_AT_ONCE: usize = 24;
/// As a multiple of the wait.
const SECOND_LOOK_WAIT: u32 = 2;
/// After so many rounds of second looks in a row that change nothing, the first looks are trusted.
const FRUITLESS_ROUNDS: usize = 2;

pub(crate) struct Schedule<'a> {
    program: &'a Program,
    wait: Duration,
    /// How many run at once, if that does not depend on the maps.
    jobs: Option<usize>,
    cores: usize,
    /// The folder for valgrind's files, if it is used.
    logs: Option<&'a Path>,
}

impl<'a> Schedule<'a> {
    pub fn new(
        program: &'a Program,
        scratch: &'a ScratchFolder,
        wait: Option<Duration>,
        jobs: Option<usize>,
    ) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let cores = cores.min(MOST_AT_ONCE);
        let mut schedule = Self {
            program,
            wait: wait.unwrap_or(WAIT),
            jobs,
            cores,
            logs: None,
        };
        if program.is_under_valgrind {
            schedule.wait = wait.unwrap_or(WAIT_UNDER_VALGRIND);
            schedule.jobs = jobs.or(Some(cores));
            schedule.logs = Some(scratch.path());
        }
        schedule
    }

    /// In the order of the trials.
    pub fn run(&self, trials: Vec<Trial>) -> Result<Vec<Verdict>, Error> {
        let observations = self.observe_all(&trials);
        process::kill_strays();
        let pairs = trials.into_iter().zip(observations?);
        Ok(pairs
            .map(|(trial, (_, seen))| Verdict { trial, seen })
            .collect())
    }

    /// Each with its trial's number, in that order.
    fn observe_all(&self, trials: &[Trial]) -> Result<Vec<(usize, Observation)>, Error> {
        let progress = ProgressBar::new(trials.len() as u64).with_finish(ProgressFinish::AndClear);
        let observe = |numbers: &[usize], jobs: usize, wait: Duration| {
            side_by_side(numbers, jobs, |number| {
                let seen = self.observe(&trials[number], number, wait);
                progress.inc(1);
                seen
            })
        };
        let is_invalid = |&number: &usize| trials[number].expected == Expected::Invalid;
        let (invalid, others): (Vec<usize>, Vec<usize>) = (0..trials.len()).partition(is_invalid);

        let mut seen = observe(&invalid, self.crowd(INVALID_MAPS_A_CORE), self.wait)?;
        let is_late = |(_, seen): &&(usize, Observation)| seen.ending == Ending::StillRunning;
        let late: Vec<usize> = seen.iter().filter(is_late).map(|late| late.0).collect();
        seen.extend(observe(&others, self.crowd(OTHER_MAPS_A_CORE), self.wait)?);
        seen.sort_by_key(|&(number, _)| number);

        let mut fruitless_rounds = 0;
        for round in late.chunks(self.crowd(1)) {
            progress.inc_length(round.len() as u64);
            fruitless_rounds += 1;
            for (number, again) in observe(round, round.len(), SECOND_LOOK_WAIT * self.wait)? {
                if again.ending != Ending::StillRunning {
                    fruitless_rounds = 0;
                }
                seen[number] = (number, again);
            }
            if fruitless_rounds == FRUITLESS_ROUNDS {
                break;
            }
        }
        Ok(seen)
    }

    fn crowd(&self, maps_a_core: usize) -> usize {
        let by_cores = MOST_AT_ONCE.min(maps_a_core * self.cores);
        self.jobs.unwrap_or(by_cores)
    }

    fn observe(&self, trial: &Trial, number: usize, wait: Duration) -> Result<Observation, Error> {
        let run = || {
            let log = self.logs.map(|folder| ValgrindLog::create(folder, number));
            let log = log.transpose()?;
            Observation::make(self.program, &trial.arguments, wait, log.as_ref())
        };
        run().map_err(|error| {
            let program = printable_path(&self.program.path);
            Error::System(format!("cannot run {program}: {error}"))
        })
    }
}

/// The results come with their numbers, in that order.
fn side_by_side<T: Send>(
    numbers: &[usize],
    jobs: usize,
    work: impl Fn(usize) -> Result<T, Error> + Sync,
) -> Result<Vec<(usize, T)>, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(jobs).build();
    let pool = pool.map_err(|error| Error::System(format!("cannot start threads: {error}")))?;
    // A bridge hands out one at a time, so no thread is left alone with a long share.
    let queue = numbers.iter().par_bridge();
    let results = queue.map(|&number| Ok((number, work(number)?)));
    let mut results: Vec<_> = pool.install(|| results.collect::<Result<_, Error>>())?;
    results.sort_by_key(|&(number, _)| number);
    Ok(results)
}
