//! Any number of environments of one task, for `cub3d.envs`. Each method is one call into Rust.

use cub3d_engine::Error;
use cub3d_tasks::{Action, Autoreset, Buffers, Environment, History, Observer, Transition};
use numpy::{PyArray1, PyReadonlyArrayDyn};
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::choice;
use crate::arrays::{Arrays, Kind};
use crate::errors::OrRaise;
use crate::game::Game;
use crate::infos;
use crate::recording::Recording;
use crate::renderer::Renderer;
use crate::task::Task;
use crate::threads::{Signals, detached};

pyo3::import_exception!(gymnasium.error, ResetNeeded);

const MAX_ENVIRONMENTS: usize = 65_536;
/// A step of one environment is too little work to hand to a thread.
const ENVIRONMENTS_PER_JOB: usize = 8;
/// By the values of Gymnasium's `AutoresetMode`.
const AUTORESETS: [(&str, Autoreset); 3] = [
    ("NextStep", Autoreset::NextStep),
    ("SameStep", Autoreset::SameStep),
    ("Disabled", Autoreset::Disabled),
];

/// An array for each kind of observation, and the infos.
type Seen<'py> = (Vec<Bound<'py, PyAny>>, Bound<'py, PyDict>);

/// Environments of one task, which share a renderer. `cub3d.envs` makes them.
#[pyclass(module = "cub3d._native")]
pub struct Environments {
    task: Py<Task>,
    renderer: Py<Renderer>,
    /// The names of the observations, the count, and the name of the autoreset mode.
    settings: (Vec<String>, usize, String),
    kinds: Vec<Kind>,
    autoreset: Autoreset,
    /// Empty before the first reset.
    all: Vec<Environment>,
}

fn observe(
    observer: &mut Observer,
    all: &[Environment],
    buffers: Buffers<'_>,
) -> Result<(), Error> {
    observer.observe(&Vec::from_iter(all.iter().map(|it| &it.episode)), buffers)
}

impl Environments {
    fn count(&self) -> usize {
        self.settings.1
    }

    fn arrays<'py>(&self, py: Python<'py>, count: Option<usize>) -> PyResult<Arrays<'py>> {
        Arrays::new(py, &self.kinds, &self.renderer.get().options, count)
    }

    fn at(&self, index: usize) -> PyResult<&Environment> {
        self.require_started()?;
        let missing = || PyIndexError::new_err(format!("there is no environment {index}"));
        self.all.get(index).ok_or_else(missing)
    }

    fn require_started(&self) -> PyResult<()> {
        if self.all.is_empty() {
            return Err(ResetNeeded::new_err(
                "call `reset` first, for every environment",
            ));
        }
        Ok(())
    }

    /// Refuses the whole step unless every environment can take its action.
    fn actions(&self, choices: &[i64]) -> PyResult<Vec<Action>> {
        self.require_started()?;
        if self.autoreset == Autoreset::Disabled
            && self.all.iter().any(|it| it.episode.ending.is_some())
        {
            return Err(ResetNeeded::new_err(
                "an episode is over; call `reset` before the next step",
            ));
        }
        let task = &self.task.get().task;
        let each = task.actions().len();
        if choices.len() != each * self.count() {
            let message = format!(
                "a step takes {} numbers, not {}",
                each * self.count(),
                choices.len()
            );
            return Err(PyValueError::new_err(message));
        }
        choices
            .chunks(each)
            .map(|choices| task.action(choices).or_raise())
            .collect()
    }

    /// Steps every environment, and fills the buffers if there are any.
    fn advance(
        &mut self,
        py: Python<'_>,
        actions: &[Action],
        buffers: Option<Buffers<'_>>,
    ) -> PyResult<Vec<Transition>> {
        let (task, all) = (&self.task.get().task, &mut self.all);
        let mut transitions = vec![Transition::default(); all.len()];
        self.renderer.get().with(py, |observer| {
            let jobs = (all.chunks_mut(ENVIRONMENTS_PER_JOB))
                .zip(actions.chunks(ENVIRONMENTS_PER_JOB))
                .zip(transitions.chunks_mut(ENVIRONMENTS_PER_JOB));
            observer
                .batch
                .for_each(jobs, |((all, actions), transitions)| {
                    for ((environment, &action), transition) in
                        all.iter_mut().zip(actions).zip(transitions)
                    {
                        *transition = environment.step(task, action);
                    }
                });
            buffers.map_or(Ok(()), |buffers| observe(observer, all, buffers))
        })?;
        Ok(transitions)
    }

    /// Observes the episodes that are over, if any. Then starts the next ones, puts their infos
    /// into `transitions`, and fills the buffers.
    fn reset_ended<'py>(
        &mut self,
        py: Python<'py>,
        transitions: &mut [Transition],
        buffers: Buffers<'_>,
    ) -> PyResult<Option<Seen<'py>>> {
        let indices = (0..self.all.len()).filter(|&index| transitions[index].is_last());
        let ended = Vec::from_iter(indices.map(|index| &self.all[index].episode));
        let mut last = None;
        if !ended.is_empty() {
            let mut arrays = self.arrays(py, Some(ended.len()))?;
            let buffers = arrays.buffers();
            self.renderer
                .get()
                .with(py, |observer| observer.observe(&ended, buffers))?;
            let infos = transitions.iter().map(|it| it.is_last().then_some(it.info));
            last = Some((arrays.all, infos::of_many(py, infos)?));
        }
        let (task, all) = (&self.task.get().task, &mut self.all);
        self.renderer.get().with(py, |observer| {
            let ended = all
                .iter_mut()
                .zip(transitions)
                .filter(|(_, it)| it.is_last());
            observer
                .batch
                .for_each(Vec::from_iter(ended).into_iter(), |(it, transition)| {
                    it.reset(task, None);
                    transition.info = it.episode.info(task);
                });
            observe(observer, all, buffers)
        })?;
        Ok(last)
    }
}

#[pymethods]
impl Environments {
    #[new]
    fn new(
        task: Py<Task>,
        renderer: Py<Renderer>,
        observations: Vec<String>,
        count: usize,
        autoreset: String,
    ) -> PyResult<Self> {
        if !(1..=MAX_ENVIRONMENTS).contains(&count) {
            return Err(PyValueError::new_err(format!(
                "`num_envs` is from 1 to {MAX_ENVIRONMENTS}"
            )));
        }
        let kinds = observations
            .iter()
            .map(|name| choice("observation", &Kind::NAMED, name));
        let kinds: Vec<Kind> = kinds.collect::<PyResult<_>>()?;
        if kinds.is_empty() || (1..kinds.len()).any(|nth| kinds[..nth].contains(&kinds[nth])) {
            return Err(PyValueError::new_err(
                "`observation` names each kind once, and not both rgb and grey",
            ));
        }
        Ok(Self {
            task,
            renderer,
            kinds,
            autoreset: choice("autoreset_mode", &AUTORESETS, &autoreset)?,
            settings: (observations, count, autoreset),
            all: Vec::new(),
        })
    }

    /// Starts the next episode wherever `mask` is true: of a new stream of seeds, if one is given.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        streams: Vec<Option<u64>>,
        mask: Vec<bool>,
    ) -> PyResult<Seen<'py>> {
        if streams.len() != self.count() || mask.len() != self.count() {
            return Err(PyRuntimeError::new_err(
                "a reset needs a stream and a flag for each environment",
            ));
        }
        if mask.contains(&false) || streams.contains(&None) {
            self.require_started()?;
        }
        let mut arrays = self.arrays(py, Some(self.count()))?;
        let buffers = arrays.buffers();
        let (task, all) = (&self.task.get().task, &mut self.all);
        self.renderer.get().with(py, |observer| {
            if all.is_empty() {
                let mut new = vec![None; streams.len()];
                let jobs = new.iter_mut().zip(streams);
                observer.batch.for_each(jobs, |(new, stream)| {
                    *new = stream.map(|it| Environment::new(task, it))
                });
                all.extend(new.into_iter().flatten());
            } else {
                let jobs = all.iter_mut().zip(streams).zip(&mask);
                let jobs =
                    Vec::from_iter(jobs.filter_map(|(job, is_wanted)| is_wanted.then_some(job)));
                observer
                    .batch
                    .for_each(jobs.into_iter(), |(it, stream)| it.reset(task, stream));
            }
            observe(observer, all, buffers)
        })?;
        let each = self.all.iter().zip(mask);
        let infos = each.map(|(it, is_reset)| is_reset.then(|| it.episode.info(task)));
        Ok((arrays.all, infos::of_many(py, infos)?))
    }

    /// Returns what is seen, the rewards, terminations and truncations, and in the same-step mode
    /// what was last seen of the episodes that ended.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        choices: PyReadonlyArrayDyn<'py, i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = self.actions(choices.as_slice()?)?;
        let mut arrays = self.arrays(py, Some(self.count()))?;
        let mut last = None;
        let mut transitions;
        if self.autoreset == Autoreset::SameStep {
            transitions = self.advance(py, &actions, None)?;
            last = self.reset_ended(py, &mut transitions, arrays.buffers())?;
        } else {
            transitions = self.advance(py, &actions, Some(arrays.buffers()))?;
        }
        let infos = infos::of_many(py, transitions.iter().map(|it| Some(it.info)))?;
        let seen = (arrays.all, infos);
        let rewards = PyArray1::from_iter(py, transitions.iter().map(|it| it.reward));
        let terminations = PyArray1::from_iter(py, transitions.iter().map(|it| it.is_terminated));
        let truncations = PyArray1::from_iter(py, transitions.iter().map(|it| it.is_truncated));
        (seen, rewards, terminations, truncations, last).into_pyobject(py)
    }

    /// A step of the only environment, in plain numbers and with no axis for the environments.
    fn step_one<'py>(
        &mut self,
        py: Python<'py>,
        choices: Vec<i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = self.actions(&choices)?;
        let mut arrays = self.arrays(py, None)?;
        let step = self.advance(py, &actions, Some(arrays.buffers()))?[0];
        let info = infos::of_one(py, &step.info)?;
        (
            arrays.all,
            step.reward,
            step.is_terminated,
            step.is_truncated,
            info,
        )
            .into_pyobject(py)
    }

    /// A copy of one environment's game.
    fn game(&self, index: usize) -> PyResult<Game> {
        Ok(Game(self.at(index)?.episode.game.clone()))
    }

    /// An episode so far, or the one before it: its last state, and its recording.
    fn episode(&self, py: Python<'_>, index: usize, previous: bool) -> PyResult<(Game, Recording)> {
        let (task, environment) = (&self.task.get().task, self.at(index)?);
        let episode = if previous {
            let mut signals = Signals::default();
            let episode = detached(py, || environment.previous(task, || signals.check()))?;
            episode.ok_or_else(|| PyValueError::new_err("there was no episode before this one"))?
        } else {
            environment.episode.clone()
        };
        let recording = Recording(episode.recording(task));
        Ok((Game(episode.game), recording))
    }

    /// Lets go of the renderer's threads and device. The episodes can still be saved.
    fn close(&self, py: Python<'_>) {
        self.renderer.get().release(py);
    }

    fn __deepcopy__(&self, py: Python<'_>, memo: Bound<'_, PyAny>) -> PyResult<Self> {
        let renderer = py
            .import("copy")?
            .call_method1("deepcopy", (&self.renderer, memo))?;
        Ok(Self {
            task: self.task.clone_ref(py),
            renderer: renderer.extract()?,
            settings: self.settings.clone(),
            kinds: self.kinds.clone(),
            autoreset: self.autoreset,
            all: self.all.clone(),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (observations, count, autoreset) = &self.settings;
        let arguments = (&self.task, &self.renderer, observations, count, autoreset);
        let histories = Vec::from_iter(self.all.iter().map(|it| it.history().to_bytes()));
        (py.get_type::<Self>(), arguments, histories).into_pyobject(py)
    }

    fn __setstate__(&mut self, py: Python<'_>, histories: Vec<PyBackedBytes>) -> PyResult<()> {
        if !histories.is_empty() && histories.len() != self.count() {
            return Err(PyValueError::new_err(
                "the pickle is of another number of environments",
            ));
        }
        let task = &self.task.get().task;
        let mut signals = Signals::default();
        let resume = |bytes: &PyBackedBytes| {
            signals.check()?;
            History::from_bytes(bytes, task)
                .or_raise()?
                .resume(task, || signals.check())
        };
        self.all = detached(py, || histories.iter().map(resume).collect::<PyResult<_>>())?;
        Ok(())
    }
}
