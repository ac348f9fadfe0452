//! Joining a switch or a trigger to what it sets off, by giving both the same name.

use cub3d_format::text::first_word;
use glam::IVec2;

use super::clauses::Clauses;
use super::definitions::{CellKind, Layer};
use super::dialect::{FLOOR, WALL};
use super::document::Document;
use super::heights::{self, Sharing};
use super::naming::{self, clauses_at};

const ACTORS: [&str; 3] = ["item", "enemy", "barrel"];
/// The clauses that hold a name which something answers to, and those that set one off.
const ANSWERS: [&str; 2] = ["name", "shuts"];
const SOURCES: [&str; 2] = ["switch", "trigger"];

/// What sets a name off: a cell's tile, or the patch of a zone that the cell is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub cell: IVec2,
    layer: Layer,
}

fn name_in(clauses: &Clauses, words: [&str; 2]) -> Option<String> {
    let value = words.iter().find_map(|word| clauses.get(word))?;
    Some(first_word(value).0.to_owned())
}

/// Whether a tile or a zone that is in the map has this name in one of these clauses.
fn is_in_use(document: &Document, name: &str, words: [&str; 2]) -> bool {
    [Layer::Tiles, Layer::Zones].into_iter().any(|layer| {
        let has_name = |clauses: &Clauses| {
            words
                .iter()
                .filter_map(|word| clauses.get(word))
                .any(|value| first_word(value).0 == name)
        };
        let mut named = document
            .definitions()
            .of(layer)
            .filter(|(_, clauses)| has_name(clauses));
        named.any(|(character, _)| document.count_uses(layer, character) > 0)
    })
}

impl Source {
    /// The error says what can be a source.
    pub fn at(document: &Document, layer: Layer, cell: IVec2) -> Result<Self, String> {
        let tile = clauses_at(document, cell);
        let has = |words: &[&str]| {
            tile.as_ref()
                .is_some_and(|tile| words.iter().any(|word| tile.has(word)))
        };
        let is_zone = !has(&ACTORS)
            && !has(&SOURCES)
            && (layer == Layer::Zones
                || document
                    .definitions()
                    .zone(document.zone_at(cell))
                    .has("trigger"));
        let is_wall_piece = has(&["shape"]) && !has(&["zone"]);
        match document.kind_at(cell) {
            CellKind::Wall if !has(&["exit", "mirror", "portal"]) => Ok(Layer::Tiles),
            CellKind::Floor if is_zone => Ok(Layer::Zones),
            CellKind::Floor if tile.is_some() && !has(&["solid"]) && !is_wall_piece => {
                Ok(Layer::Tiles)
            }
            _ => Err("First click an item, an enemy, some floor, or a wall for a switch".into()),
        }
        .map(|layer| Self { cell, layer })
    }

    fn clauses(self, document: &Document) -> Clauses {
        match self.layer {
            Layer::Tiles => clauses_at(document, self.cell).unwrap_or_default(),
            Layer::Zones => document.definitions().zone(document.zone_at(self.cell)),
        }
    }

    /// What the player does to set it off, to complete "When the player ...".
    pub fn deed(self, document: &Document) -> String {
        let clauses = self.clauses(document);
        let kind = |word| clauses.get(word).map(|value| first_word(value).0);
        match (
            kind("item"),
            kind("enemy").or(kind("barrel").and(Some("barrel"))),
        ) {
            (Some(item), _) => match item.strip_prefix("key-") {
                Some(color) => format!("takes the {color} key"),
                None => format!("takes the {item}"),
            },
            (_, Some(enemy)) => format!("destroys the {enemy}"),
            _ if document.kind_at(self.cell) == CellKind::Wall => "throws the switch".into(),
            _ if self.layer == Layer::Zones => "enters the zone".into(),
            _ => "steps here".into(),
        }
    }

    fn set_name(self, document: &mut Document, name: Option<&str>) -> Result<(), String> {
        let is_wall = document.kind_at(self.cell) == CellKind::Wall;
        let word = if is_wall { "switch" } else { "trigger" };
        let named = |mut clauses: Clauses| {
            clauses.set_nth(word, 0, name);
            Ok(clauses)
        };
        if self.layer == Layer::Zones {
            let patch = heights::region_at(document, self.cell);
            return heights::change_zones(document, &patch, Sharing::IfAlike, named);
        }
        let clauses = named(self.clauses(document))?;
        naming::restyle(
            document,
            self.cell,
            &clauses,
            if is_wall { WALL } else { FLOOR },
        )
    }

    fn fresh_name(self, document: &Document) -> String {
        let deed = self.deed(document);
        let noun = deed
            .split_once(" the ")
            .map_or("step", |(_, noun)| noun)
            .replace(' ', "-");
        let is_free = |name: &String| {
            !is_in_use(document, name, SOURCES) && !is_in_use(document, name, ANSWERS)
        };
        let mut names = (1..).map(|number| format!("{noun}-{number}"));
        names.find(is_free).unwrap_or_default()
    }

    /// Joins this to a target, or parts the two if they are joined. In between, a door that it
    /// opens becomes one that it shuts. Returns what has been done, in words.
    pub fn join(self, document: &mut Document, target: IVec2) -> Result<String, String> {
        let (layer, mut clauses) = target_at(document, target)?;
        let own = name_in(&self.clauses(document), SOURCES);
        let is_door = layer == Layer::Tiles && clauses.has("door");
        // A door can be opened by one name and shut by another.
        let adopted = clauses.get("name").map(String::from);
        let name = own
            .clone()
            .or(adopted)
            .unwrap_or_else(|| self.fresh_name(document));
        let is_joined = |word| own.is_some() && clauses.get(word) == Some(&name);
        let (removed, added) = match (is_joined("name"), is_joined("shuts")) {
            (true, _) => (
                "name",
                (is_door && !clauses.has("shuts")).then_some("shuts"),
            ),
            (_, true) => ("shuts", None),
            _ if is_door && own.is_some() && clauses.has("name") && !clauses.has("shuts") => {
                ("", Some("shuts"))
            }
            _ => ("", Some("name")),
        };
        let rival = added
            .and_then(|word| clauses.get(word))
            .filter(|&old| old != name);
        if rival.is_some_and(|old| is_in_use(document, old, SOURCES)) {
            return Err("That answers to something else already; part those two first".into());
        }
        let result = match added {
            None => "nothing happens there",
            Some("shuts") => "the door shuts",
            _ if layer == Layer::Zones => "the floor moves",
            _ if is_door => "the door opens. Click it again to have it shut instead",
            _ if clauses.has("secret") => "the wall opens",
            _ if ACTORS.iter().any(|word| clauses.has(word)) => "it arrives",
            _ => "the light comes on",
        };
        let news = format!("When the player {}, {result}", self.deed(document));
        clauses.remove(removed);
        if let Some(word) = added {
            clauses.set(word, &name);
        }
        match layer {
            Layer::Tiles => naming::restyle(document, target, &clauses, FLOOR)?,
            Layer::Zones => document.define(layer, document.zone_at(target), &clauses),
        }
        if !is_in_use(document, &name, ANSWERS) {
            self.set_name(document, None)?;
        } else if own.is_none() {
            self.set_name(document, Some(&name))?;
        }
        Ok(news)
    }
}

/// The tile or the zone that can answer a name at a cell.
fn target_at(document: &Document, cell: IVec2) -> Result<(Layer, Clauses), String> {
    let tile = clauses_at(document, cell).unwrap_or_default();
    let zone = document.definitions().zone(document.zone_at(cell));
    if tile.has("lock") {
        Err("A locked door answers only to its key".into())
    } else if ACTORS
        .iter()
        .chain(&["door", "secret", "light"])
        .any(|word| tile.has(word))
    {
        Ok((Layer::Tiles, tile))
    } else if zone.moves() && document.kind_at(cell).is_open() {
        Ok((Layer::Zones, zone))
    } else {
        Err("Click a door, an enemy, an item, a light or a floor that moves".into())
    }
}
