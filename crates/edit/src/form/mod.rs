//! What the inspector shows of a tile, a zone or the map itself, and how each field changes it.

mod parts;
mod specs;
#[cfg(test)]
mod tests;

use cub3d_format::specs::{MAP_KEYS, TILE_KINDS, TILE_SPECS, ZONE_SPECS};
use glam::IVec2;

pub use self::parts::write_color;
pub use self::specs::SHAPES;
pub use cub3d_format::specs::{ClauseSpec, FLOORS, ImageFolders, NumberRange, Part, ValueKind};

use self::specs::{FLOOR, KIND, LINE, REQUIRED};
use super::clauses::Clauses;
use super::definitions::Layer;
use super::document::Document;
use super::heights;

/// A line can have only one clause from each pair.
#[rustfmt::skip]
const EXCLUSIVE_PAIRS: &[[&str; 2]] = &[
    ["lift", "moves"], ["lift", "ramp"], ["lift", "deck"], ["moves", "ramp"], ["moves", "deck"],
    ["ramp", "deck"], ["lock", "name"], ["lock", "shuts"], ["solid", "trigger"],
    ["shape", "switch"], ["zone", "wall"], ["zone", "ornament"],
];
/// How far a new lift rises, and the headroom that it leaves at the top, in cells.
const DEFAULT_RISE: f64 = 1.0;
const DECK_THICKNESS: f64 = 0.25;

/// One part of one clause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub spec: &'static ClauseSpec,
    /// Which clause it is, of one that may be repeated.
    nth: usize,
    index: usize,
}

impl Field {
    pub fn part(self) -> &'static Part {
        &self.spec.parts[self.index]
    }

    pub fn name(self) -> String {
        match self.spec.parts {
            [_] => self.spec.word.into(),
            _ if self.part().label == self.spec.word => self.spec.word.into(),
            _ => format!("{} {}", self.spec.word, self.part().label),
        }
    }
}

pub struct FormRow {
    pub spec: &'static ClauseSpec,
    pub nth: usize,
    pub label: &'static str,
    /// The checkbox, if this row has one: whether the clause is present.
    pub tick: Option<bool>,
    pub field: Option<Field>,
}

/// A row for each part of the clause.
fn field_rows(spec: &'static ClauseSpec, nth: usize) -> Vec<FormRow> {
    let row = |(index, part): (usize, &'static Part)| FormRow {
        spec,
        nth,
        label: part.label,
        tick: None,
        field: Some(Field { spec, nth, index }),
    };
    spec.parts.iter().enumerate().map(row).collect()
}

fn tick_row(spec: &'static ClauseSpec, nth: usize, is_there: bool) -> FormRow {
    FormRow {
        spec,
        nth,
        label: spec.word,
        tick: Some(is_there),
        field: None,
    }
}

/// The rows of a required clause. No checkbox shows the clause's word, so a single part is labelled
/// with it.
fn required_rows(spec: &'static ClauseSpec) -> Vec<FormRow> {
    let mut rows = field_rows(spec, 0);
    if let [only] = &mut rows[..] {
        only.label = spec.word;
    }
    rows
}

/// The rows of an optional clause that is present. The first part shares the checkbox's row if it
/// needs no label of its own.
fn ticked_rows(spec: &'static ClauseSpec, nth: usize) -> Vec<FormRow> {
    let mut tick = tick_row(spec, nth, true);
    let mut rows = field_rows(spec, nth);
    let needs_no_label = match spec.parts {
        [] => false,
        [_] => true,
        [first, ..] => matches!(
            first.value_kind,
            ValueKind::Color | ValueKind::Name | ValueKind::Image(_)
        ),
    };
    if needs_no_label {
        tick.field = rows.remove(0).field;
    }
    rows.insert(0, tick);
    rows
}

#[derive(Clone)]
pub struct Form {
    /// `None` for the map, whose keys are its clauses.
    layer: Option<Layer>,
    clauses: Clauses,
}

impl Form {
    pub fn of_line(layer: Layer, clauses: Clauses) -> Self {
        Self {
            layer: Some(layer),
            clauses,
        }
    }

    pub fn of_map(document: &Document) -> Self {
        let key = |spec: &ClauseSpec| Some((spec.word, document.value(spec.word)?));
        Self {
            layer: None,
            clauses: MAP_KEYS.iter().filter_map(key).collect(),
        }
    }

    pub fn clauses(&self) -> &Clauses {
        &self.clauses
    }

    /// Writes the map's form to the document. Only the keys that differ are written.
    pub fn write_keys(&self, document: &mut Document) {
        for spec in MAP_KEYS {
            let key = spec.word;
            let value = self.clauses.get(spec.word);
            if document.value(key) != value {
                document.set_value(key, value.unwrap_or_default());
            }
        }
    }

    /// A lock alone implies its door, and a switch, an ornament or a shape with no zone its wall.
    fn kind(&self) -> &'static str {
        let implied = [
            ("lock", "door"),
            ("switch", "wall"),
            ("zone", FLOOR),
            ("shape", "wall"),
            ("ornament", "wall"),
        ];
        let bodies = TILE_KINDS
            .iter()
            .map(|kind_spec| (kind_spec.word, kind_spec.word));
        let found = bodies
            .chain(implied)
            .find(|(word, _)| self.clauses.has(word));
        found.map_or(FLOOR, |(_, kind)| kind)
    }

    fn suits(&self, spec: &ClauseSpec) -> bool {
        let has = |word: &&str| {
            self.clauses.has(word) || (self.layer == Some(Layer::Tiles) && self.kind() == *word)
        };
        spec.suits.is_empty() || spec.suits.iter().any(has)
    }

    fn count(&self, spec: &ClauseSpec) -> usize {
        self.clauses.all(spec.word).count().min(spec.most)
    }

    pub fn rows(&self) -> Vec<FormRow> {
        let mut rows = Vec::new();
        let further = match self.layer {
            None => MAP_KEYS,
            Some(Layer::Zones) => ZONE_SPECS,
            Some(Layer::Tiles) => {
                rows.extend(field_rows(&KIND, 0));
                rows.extend(
                    self.kind_spec()
                        .into_iter()
                        .flat_map(|spec| field_rows(spec, 0)),
                );
                TILE_SPECS
            }
        };
        for spec in further {
            if REQUIRED.contains(&spec.word) {
                rows.extend(required_rows(spec));
                continue;
            }
            let count = self.count(spec);
            rows.extend((0..count).flat_map(|nth| ticked_rows(spec, nth)));
            if count < spec.most && self.suits(spec) {
                rows.push(tick_row(spec, count, false));
            }
        }
        if self.layer.is_some() {
            rows.extend(field_rows(&LINE, 0));
        }
        rows
    }

    /// The spec of the tile's kind. `None` for floor.
    fn kind_spec(&self) -> Option<&'static ClauseSpec> {
        TILE_KINDS
            .iter()
            .find(|kind_spec| kind_spec.word == self.kind())
    }

    fn parts(&self, spec: &ClauseSpec, nth: usize) -> Vec<String> {
        let value = match spec.most {
            1 => self.clauses.get(spec.word),
            _ => self.clauses.all(spec.word).nth(nth),
        };
        let mut parts = parts::split(spec, value.unwrap_or_default());
        // One number gives a sprite both its sides.
        if spec.word == "size" && parts[1].is_empty() {
            parts[1] = parts[0].clone();
        }
        for (value, part) in parts.iter_mut().zip(spec.parts) {
            if value.is_empty() && matches!(part.value_kind, ValueKind::Number(_)) {
                *value = part.default_value.into();
            }
        }
        parts
    }

    /// The field's value, or an empty string if it is not written.
    pub fn value(&self, field: Field) -> String {
        if *field.spec == KIND {
            self.kind().into()
        } else if *field.spec == LINE {
            self.clauses.to_string()
        } else {
            self.parts(field.spec, field.nth).swap_remove(field.index)
        }
    }

    /// Sets a field from typed text. The error is a message for the user.
    pub fn with_value(mut self, field: Field, typed: &str) -> Result<Self, String> {
        let Field { spec, nth, index } = field;
        let value = parts::accept(field.part(), typed)?;
        if *spec == KIND {
            return Ok(self.with_kind(&value));
        } else if *spec == LINE {
            self.clauses = Clauses::parse(&value);
            return self.unless_empty();
        } else if self.layer.is_some() && value.contains(';') {
            return Err("A `;` would end the clause, so a name or a text cannot have one".into());
        }
        let mut parts = self.parts(spec, nth);
        parts[index] = value;
        let joined = parts::join(spec, &parts);
        if TILE_KINDS.contains(spec) {
            self.clauses.set_first(spec.word, &joined);
        } else if spec.word == "height" {
            let (old_floor, old_ceiling) = self.clauses.heights();
            let typed = |part: &str, old: f64| part.parse().unwrap_or(old);
            let floor = typed(&parts[0], old_floor);
            let mut ceiling = typed(&parts[1], old_ceiling);
            if floor >= ceiling && floor != old_floor {
                ceiling = floor + (old_ceiling - old_floor);
            }
            let (floor, ceiling) = heights::validated((floor, ceiling))?;
            self.clauses.set_heights(floor, ceiling);
        } else if spec.most > 1 {
            self.clauses.set_nth(spec.word, nth, Some(&joined));
        } else {
            self.clauses.set(spec.word, &joined);
        }
        Ok(self)
    }

    /// Changes the tile's kind, and keeps the clauses that still apply.
    fn with_kind(mut self, kind: &str) -> Self {
        if kind == self.kind() {
            return self;
        }
        for word in TILE_KINDS
            .iter()
            .map(|kind_spec| kind_spec.word)
            .chain(["lock", "switch", "shape", "ornament"])
        {
            self.clauses.remove(word);
        }
        if let Some(kind_spec) = TILE_KINDS.iter().find(|kind_spec| kind_spec.word == kind) {
            self.clauses
                .set_first(kind, &parts::default_value(kind_spec));
        }
        for spec in TILE_SPECS {
            if !self.suits(spec) {
                self.clauses.remove(spec.word);
            }
        }
        if self.clauses.is_empty() {
            self.clauses
                .set("light", &parts::default_value(&TILE_SPECS[0]));
        }
        self
    }

    /// Removes the clauses that suited the form `before`, and no longer do.
    fn drop_orphans(&mut self, before: &Self) {
        let specs = match self.layer {
            Some(Layer::Tiles) => TILE_SPECS,
            Some(Layer::Zones) => ZONE_SPECS,
            None => return,
        };
        for spec in specs {
            if before.suits(spec) && !self.suits(spec) {
                self.clauses.remove(spec.word);
            }
        }
    }

    /// Whether the tile would no longer be a wall without this clause.
    fn is_last_wall_clause(&self, word: &str, nth: usize) -> bool {
        let mut rest = self.clone();
        rest.clauses.set_nth(word, nth, None);
        self.kind() == "wall" && rest.kind() != "wall"
    }

    /// Adds the clause if it is absent, or else removes it.
    pub fn toggled(mut self, spec: &ClauseSpec, nth: usize) -> Result<Self, String> {
        let (word, before) = (spec.word, self.clone());
        // Once the clause that implies it is gone, the door or wall needs its own clause.
        if self.layer == Some(Layer::Tiles)
            && (matches!(word, "lock" | "name" | "shuts") && self.clauses.has("lock")
                || nth < self.count(spec) && self.is_last_wall_clause(word, nth))
            && let Some(kind_spec) = self.kind_spec()
            && !self.clauses.has(kind_spec.word)
        {
            self.clauses
                .set_first(kind_spec.word, &parts::default_value(kind_spec));
        }
        if nth < self.count(spec) {
            match spec.most {
                1 => self.clauses.remove(word),
                _ => self.clauses.set_nth(word, nth, None),
            }
            self.drop_orphans(&before);
            if self.layer == Some(Layer::Zones) {
                let (floor, ceiling) = self.clauses.heights();
                self.clauses.set_heights(floor, ceiling);
            }
            return self.unless_empty();
        }
        for rival in EXCLUSIVE_PAIRS
            .iter()
            .filter(|pair| pair.contains(&word))
            .flatten()
            .filter(|&&rival| rival != word)
        {
            self.clauses.remove(rival);
        }
        if matches!(word, "lift" | "moves" | "ramp" | "deck") {
            let (floor, ceiling) = self.clauses.heights();
            let top = floor + DEFAULT_RISE;
            let (floor, ceiling) = heights::validated((floor, ceiling.max(top + DEFAULT_RISE)))?;
            self.clauses.set_heights(floor, ceiling);
            match word {
                "ramp" => self.clauses.set_ramp(IVec2::NEG_Y, top),
                "deck" => self.clauses.set_deck(top - DECK_THICKNESS, top, None),
                _ => self.clauses.set(word, &top.to_string()),
            }
        } else {
            self.clauses
                .set_nth(word, nth, Some(&parts::default_value(spec)));
        }
        self.drop_orphans(&before);
        Ok(self)
    }

    fn unless_empty(self) -> Result<Self, String> {
        match self.layer {
            Some(layer) if self.clauses.is_empty() => {
                Err(format!("A {} needs at least one clause", layer.noun()))
            }
            _ => Ok(self),
        }
    }
}
