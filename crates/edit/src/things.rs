//! Finds the things that an edit has drawn over, so that none is lost silently.

use std::collections::BTreeMap;

use cub3d_format::text::first_word;

use super::definitions::Layer;
use super::dialect::{Dialect, Token};
use super::document::Document;
use super::palette::brushes;
use crate::Tokens;

/// The clauses that make a tile a thing, and not a kind of wall or floor. The first match gives the
/// thing its name.
const THING_CLAUSES: [&str; 15] = [
    "enemy", "item", "barrel", "start", "exit", "portal", "switch", "lock", "secret", "door",
    "pane", "sprite", "light", "message", "trigger",
];

/// Lists what has been drawn over since the document's tally was last taken, such as "guard (2),
/// start". A thing that has only moved or turned is not lost.
pub fn take_lost_things(document: &mut Document) -> Option<String> {
    let mut things: BTreeMap<String, i64> = BTreeMap::new();
    for (token, gain) in document.take_tally() {
        if let Some(name) = name_of_thing(token, document) {
            *things.entry(name).or_default() += gain;
        }
    }
    let lost = things.into_iter().filter_map(|(name, gain)| match -gain {
        ..=0 => None,
        1 => Some(name),
        count => Some(format!("{name} ({count})")),
    });
    lost.reduce(|names, name| format!("{names}, {name}"))
}

fn name_of_thing(token: Token, document: &Document) -> Option<String> {
    let dialect = document.dialect();
    let token = dialect.unique(token).unwrap_or(token);
    if let Some(clauses) = document.definitions().get(Layer::Tiles, token[0]) {
        let word = THING_CLAUSES.into_iter().find(|word| clauses.has(word))?;
        let (kind, _) = first_word(clauses.get(word)?);
        return Some(match word {
            "enemy" | "item" => kind.into(),
            _ => word.into(),
        });
    }
    let is_thing = match dialect {
        Dialect::Cub | Dialect::Ber => !"01 ".contains(token[0]),
        Dialect::Hex => token[0] == 'x',
    };
    is_thing.then(|| {
        let mut brushes = brushes(document, Layer::Tiles).into_iter();
        let brush = brushes.find(|brush| brush.token == Some(token));
        brush.map_or_else(
            || String::from_iter(token).trim().into(),
            |brush| brush.name,
        )
    })
}
