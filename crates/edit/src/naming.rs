//! Giving new tiles and zones their characters, and taking them away again.

use cub3d_format::is_free;
use cub3d_format::limits::ZONES;
use glam::{IVec2, ivec2};

use super::clauses::Clauses;
use super::definitions::{CellKind, Layer};
use super::dialect::{Token, WALL};
use super::document::{Document, NO_ZONE};
use super::presets::presets;
use crate::Tokens;

/// The characters available for new names, the most readable first.
fn candidates(layer: Layer) -> Vec<char> {
    let is_preset = |name: char| presets(layer).iter().any(|preset| preset.0 == name);
    match layer {
        Layer::Tiles => {
            // These would be taken for a start, a door or a digit.
            let is_confusing = |name: char| "nsewdO".contains(name);
            let mut names: Vec<char> = ('!'..='~').filter(is_free).collect();
            names.sort_by_key(|&name| (is_preset(name), is_confusing(name), !name.is_alphabetic()));
            names
        }
        Layer::Zones => {
            let mut ascii: Vec<char> = ('a'..='z').chain('1'..='9').chain('A'..='Z').collect();
            ascii.sort_by_key(|&name| is_preset(name));
            let others = ('\u{c0}'..).filter(|name| name.is_lowercase() || name.is_uppercase());
            ascii.into_iter().chain(others.take(ZONES)).collect()
        }
    }
}

/// Writes a new line, and returns its character.
pub fn declare(document: &mut Document, layer: Layer, clauses: &Clauses) -> Result<char, String> {
    let definitions = document.definitions();
    let is_own = |(.., preset): &&(char, &str, &str)| Clauses::parse(preset) == *clauses;
    let preferred = presets(layer).iter().find(is_own).map(|preset| preset.0);
    // A character that occurs in the grid without a declaration is a fault, and declaring it here
    // would hide that.
    let is_unused =
        |&name: &char| definitions.get(layer, name).is_none() && document.count(layer, name) == 0;
    let free = preferred
        .into_iter()
        .chain(candidates(layer))
        .find(is_unused);
    let noun = layer.noun();
    let name = free
        .filter(|_| definitions.of(layer).count() < ZONES)
        .ok_or(format!("The map has room for no more {noun}s; remove one"))?;
    document.define(layer, name, clauses);
    Ok(name)
}

pub(super) fn find_or_declare(
    document: &mut Document,
    layer: Layer,
    clauses: &Clauses,
) -> Result<char, String> {
    let found = document.definitions().named_like(layer, clauses).next();
    found.map_or_else(|| declare(document, layer, clauses), Ok)
}

/// Like [`find_or_declare`], but reuses a name only if no cell has it yet.
pub(super) fn find_unused_or_declare(
    document: &mut Document,
    layer: Layer,
    clauses: &Clauses,
) -> Result<char, String> {
    let is_unused = |&name: &char| document.count_uses(layer, name) == 0;
    let found = (document.definitions().named_like(layer, clauses)).find(is_unused);
    found.map_or_else(|| declare(document, layer, clauses), Ok)
}

/// A cell's clauses, which for a plain wall or floor are none. `None` for the start, and where
/// there is no cell.
pub(super) fn clauses_at(document: &Document, cell: IVec2) -> Option<Clauses> {
    match document.at(cell)[0] {
        '0' | '1' => Some(Clauses::default()),
        'D' => Some(Clauses::parse("door")),
        '2' => Some(Clauses::from_iter([("sprite", document.value("S")?)])),
        name => document.definitions().get(Layer::Tiles, name).cloned(),
    }
}

/// Gives one cell a tile with these clauses, or the token `plain` if there are none. A tile that
/// only this cell has is reused or removed, so that repeated changes do not use up the characters.
pub(super) fn restyle(
    document: &mut Document,
    cell: IVec2,
    clauses: &Clauses,
    plain: Token,
) -> Result<(), String> {
    let [old, _] = document.at(cell);
    let is_its_own = document.definitions().get(Layer::Tiles, old).is_some()
        && document.count(Layer::Tiles, old) == 1;
    let known = match clauses.to_string().as_str() {
        "" => Some(plain[0]),
        "door" => Some('D'),
        _ => document
            .definitions()
            .named_like(Layer::Tiles, clauses)
            .next(),
    };
    let name = match known {
        Some(name) => name,
        None if is_its_own => old,
        None => declare(document, Layer::Tiles, clauses)?,
    };
    document.set(cell, [name, ' ']);
    if is_its_own && known != Some(old) {
        let none = Clauses::default();
        document.define(Layer::Tiles, old, if name == old { clauses } else { &none });
    }
    Ok(())
}

/// Removes a tile, or a zone with its pieces. Its cells become plain wall, floor, or the default
/// zone.
pub fn remove(document: &mut Document, layer: Layer, name: char) -> Result<(), String> {
    if layer == Layer::Zones {
        for piece in Vec::from_iter(document.definitions().pieces_of(name)) {
            remove(document, Layer::Tiles, piece)?;
        }
    }
    let size = document.size();
    let plain = match document
        .definitions()
        .cell_kind(document.dialect(), [name, ' '])
    {
        CellKind::Wall => WALL,
        _ => document.dialect().floor(),
    };
    for y in 0..size.y {
        let has_it = |&x: &i32| match layer {
            Layer::Tiles => document.at(ivec2(x, y))[0] == name,
            Layer::Zones => document.zone_at(ivec2(x, y)) == name,
        };
        let columns = Vec::from_iter((0..size.x).filter(has_it)).into_iter();
        match layer {
            Layer::Tiles => document.set_in_row(y, columns.map(|x| (x, plain))),
            Layer::Zones => document.set_zones_in_row(y, columns.map(|x| (x, NO_ZONE)))?,
        }
    }
    document.define(layer, name, &Clauses::default());
    Ok(())
}
