//! What can be drawn in a map.

use crate::Tokens;
use std::collections::HashSet;

use super::clauses::Clauses;
use super::definitions::{Definitions, Layer};
use super::dialect::{Dialect, Token, WALL};
use super::document::{Document, NO_ZONE};
use super::naming;
use super::presets::{BER, HEX, StockBrushes, presets};

/// A brush's identity, which is stable while the map changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BrushId {
    /// An index among the brushes that every map of the dialect has.
    Plain(usize),
    Preset(usize),
    /// The character of one of the map's own `TILE` or `ZONE` lines.
    Own(char),
}

#[derive(Clone, Debug)]
pub struct Brush {
    pub layer: Layer,
    pub id: BrushId,
    /// `None` for a preset that the map does not have yet.
    pub token: Option<Token>,
    pub name: String,
    /// The map has only one such thing, so drawing moves it.
    pub is_unique: bool,
    /// `None` for a plain brush.
    pub clauses: Option<Clauses>,
}

impl Brush {
    fn plain(layer: Layer, index: usize, token: &str, name: &str) -> Self {
        let character = |index| token.chars().nth(index).unwrap_or(' ');
        Self {
            layer,
            id: BrushId::Plain(index),
            token: Some(std::array::from_fn(character)),
            name: name.into(),
            is_unique: false,
            clauses: None,
        }
    }

    pub fn character(&self) -> Option<char> {
        self.token.map(|[character, _]| character)
    }

    /// Whether a rectangle drawn with this brush is a room. Nobody wants a room made of portals or
    /// switches.
    pub(super) fn makes_rooms(&self) -> bool {
        let is_wall = self.token == Some(WALL) || self.has("wall") || self.has("mirror");
        is_wall && !self.has("switch")
    }

    pub fn has(&self, word: &str) -> bool {
        (self.clauses.as_ref()).is_some_and(|clauses| clauses.has(word))
    }

    /// The brush's token. Declares its tile or zone first, if the map lacks it.
    pub fn declared(&self, document: &mut Document) -> Result<Token, String> {
        if let Some(token) = self.token {
            return Ok(token);
        }
        let clauses = self.clauses.clone().unwrap_or_default();
        let name = naming::find_or_declare(document, self.layer, &clauses)?;
        Ok([name, ' '])
    }
}

pub(super) const PLAIN_TILES: [(&str, &str); 6] = [
    ("1", "wall"),
    ("0", "floor"),
    ("D", "door"),
    ("N", "start"),
    (" ", "nothing"),
    ("2", "sprite"),
];

pub fn brushes(document: &Document, layer: Layer) -> Vec<Brush> {
    let plain =
        |(index, (token, name)): (usize, (&str, &str))| Brush::plain(layer, index, token, name);
    let stock = |stock: StockBrushes| {
        let named = stock.iter().map(|&(token, name, ..)| (token, name));
        named.enumerate().map(plain).collect()
    };
    let mut brushes: Vec<Brush> = match (document.dialect(), layer) {
        (Dialect::Ber, _) => stock(BER),
        (Dialect::Hex, _) => stock(HEX),
        (Dialect::Cub, Layer::Zones) => vec![plain((0, (&NO_ZONE.to_string(), "default")))],
        (Dialect::Cub, Layer::Tiles) => {
            let has_sprite = document.value("S").is_some();
            let offered = PLAIN_TILES.into_iter().enumerate();
            let offered = offered.filter(|(_, (token, _))| *token != "2" || has_sprite);
            offered.map(plain).collect()
        }
    };
    mark_unique(&mut brushes, document.dialect());
    if document.dialect() == Dialect::Cub {
        brushes.extend(declarable(document.definitions(), layer));
    }
    brushes
}

/// Marks the first brush for each unique thing. A second brush adds another copy instead, as a maze
/// may have several pacmen.
fn mark_unique(brushes: &mut [Brush], dialect: Dialect) {
    let mut seen = HashSet::new();
    for brush in brushes {
        let unique = brush.token.and_then(|token| dialect.unique(token));
        brush.is_unique = unique.is_some_and(|token| seen.insert(token));
    }
}

/// The presets, and then the map's other lines. A preset keeps its position and name once it is
/// declared, so that the palette does not reorder during use.
fn declarable(definitions: &Definitions, layer: Layer) -> Vec<Brush> {
    let mut own: Vec<(char, &Clauses)> = definitions.of(layer).collect();
    let mut brushes = Vec::new();
    for (index, &(_, name, clauses)) in presets(layer).iter().enumerate() {
        let clauses = Clauses::parse(clauses);
        let declared = own.iter().position(|(_, known)| **known == clauses);
        brushes.push(Brush {
            layer,
            id: BrushId::Preset(index),
            token: declared.map(|line| [own.remove(line).0, ' ']),
            name: name.into(),
            is_unique: false,
            clauses: Some(clauses),
        });
    }
    brushes.extend(own.into_iter().map(|(character, clauses)| Brush {
        layer,
        id: BrushId::Own(character),
        token: Some([character, ' ']),
        name: clauses.to_string().replace("builtin:", ""),
        is_unique: false,
        clauses: Some(clauses.clone()),
    }));
    brushes
}
