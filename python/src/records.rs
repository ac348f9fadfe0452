//! The engine's values as the named tuples of `cub3d/records.py`.

use cub3d_engine::{
    Ammunition, Event, KeyColor, Label, MapCell, MapCellKind, Player, RayHit, Report, Thing,
    ThingKind, Weapon,
};
use pyo3::IntoPyObjectExt;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyTuple};

pub type Record<'py> = Bound<'py, PyAny>;

/// Calls one of the classes.
pub fn make<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Record<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("cub3d.records").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

pub fn findings<'py>(py: Python<'py>, report: &Report) -> PyResult<Vec<Record<'py>>> {
    let record = |it: &cub3d_engine::Finding| {
        let fields = (
            it.code(),
            it.severity().name(),
            it.line(),
            it.column(),
            it.message(),
            it.hint(),
        );
        make(py, "Finding", fields)
    };
    report.findings().iter().map(record).collect()
}

pub fn report<'py>(py: Python<'py>, report: &Report) -> PyResult<Record<'py>> {
    let fields = (
        report.is_valid(),
        findings(py, report)?,
        report.omitted(),
        report.to_string(),
    );
    make(py, "Report", fields)
}

pub fn event(py: Python<'_>, tick: u64, event: Event) -> PyResult<Record<'_>> {
    let [x, y] = event.position();
    let player = event.subject().map(|id| id.index());
    make(
        py,
        "Event",
        (tick, event.name(), event.detail(), x, y, player),
    )
}

pub fn thing(py: Python<'_>, thing: Thing) -> PyResult<Record<'_>> {
    let [x, y, z] = thing.position();
    let role = match thing.kind() {
        ThingKind::Enemy(_) => "enemy",
        ThingKind::Item(_) => "item",
        other => other.name(),
    };
    let label = Label::Thing(thing.id()).code();
    let fields = (
        thing.id(),
        role,
        thing.kind().name(),
        x,
        y,
        z,
        thing.health(),
        thing.is_awake(),
        label,
    );
    make(py, "Thing", fields)
}

pub fn player<'py>(py: Python<'py>, player: &Player) -> PyResult<Record<'py>> {
    let [x, y, z] = player.position();
    let weapons = Weapon::NAMED
        .iter()
        .filter(|(_, it)| player.has_weapon(*it));
    let keys = KeyColor::NAMED.iter().filter(|(_, it)| player.has_key(*it));
    let ammunition = Ammunition::NAMED.map(|(name, kind)| (name, player.loadout.rounds(kind)));
    // A Rust tuple converts only up to twelve fields.
    let fields = [
        x.into_bound_py_any(py)?,
        y.into_bound_py_any(py)?,
        z.into_bound_py_any(py)?,
        player.eye().angle().into_bound_py_any(py)?,
        player.eye().pitch().into_bound_py_any(py)?,
        player.is_alive().into_bound_py_any(py)?,
        player.health().into_bound_py_any(py)?,
        player.armour().into_bound_py_any(py)?,
        player.weapon().name().into_bound_py_any(py)?,
        PyTuple::new(py, Vec::from_iter(weapons.map(|(name, _)| name)))?.into_any(),
        ammunition.into_py_dict(py)?.into_any(),
        PyTuple::new(py, Vec::from_iter(keys.map(|(name, _)| name)))?.into_any(),
        player.frags().into_bound_py_any(py)?,
        player.kills().into_bound_py_any(py)?,
        player.deaths().into_bound_py_any(py)?,
    ];
    make(py, "Player", PyTuple::new(py, fields)?)
}

pub fn cell(py: Python<'_>, cell: MapCell) -> PyResult<Record<'_>> {
    let [x, y] = cell.coordinates();
    let (key, leads_to) = match cell.kind() {
        MapCellKind::Lock(key) => (Some(key.name()), None),
        MapCellKind::Portal([x, y]) => (None, Some((x, y))),
        _ => (None, None),
    };
    let deck = cell.deck().map(<(f64, f64)>::from);
    let fields = (
        x,
        y,
        cell.kind().name(),
        cell.floor(),
        cell.ceiling(),
        deck,
        cell.shape(),
        cell.harm(),
        cell.openness(),
        key,
        leads_to,
    );
    make(py, "Cell", fields)
}

pub fn hit(py: Python<'_>, hit: RayHit) -> PyResult<Record<'_>> {
    let point = <(f64, f64, f64)>::from(hit.point());
    let cell = <(i32, i32)>::from(hit.cell());
    make(
        py,
        "RayHit",
        (
            hit.distance(),
            point,
            cell,
            make(py, "Label", (hit.label().code(),))?,
        ),
    )
}
