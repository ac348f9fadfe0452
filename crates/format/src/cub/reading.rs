//! The use of each line of a `.cub` file, for the editor.

use super::keys::MapKey;
use super::outline;
use super::rows::is_spaced;
use super::sections::{Section, Sections};
use crate::Rules;
use crate::reading::{Dialect, LineUse, Reading, mark_rows};
use crate::repair_version::RepairVersion;
use crate::report::Findings;

/// `None` if there are too many rows or zones.
pub fn reading(text: &str) -> Option<Reading> {
    let outline = outline::read(
        text,
        RepairVersion::LATEST,
        &mut Findings::new(Rules::Lenient),
    )?;
    let mut uses = Vec::new();
    let mut is_gap = Vec::new();
    let mut above = Section::Main;
    for (line, section) in Sections::of(text).lines() {
        // The empty line after the grid of `ZONES` is what ends it.
        is_gap.push(line.text.is_empty() && above == Section::Main);
        above = section;
        uses.push(match section {
            Section::Main | Section::KeyInZones => LineUse::Other,
            Section::Heading | Section::Zones => LineUse::ZoneHeading,
        });
    }
    for entry in outline.keys.all().filter(|it| it.key != MapKey::Zones) {
        uses[entry.line.number - 1] = LineUse::Key(entry.key.name());
    }
    for tile in &outline.legend.definitions {
        uses[tile.line - 1] = LineUse::Tile(tile.character);
    }
    for zone in &outline.zone_legend.definitions {
        uses[zone.line - 1] = LineUse::Zone(zone.name);
    }
    for row in &outline.zone_rows {
        uses[row.number - 1] = LineUse::ZoneRow;
    }
    let rows = outline.rows.iter().map(|row| row.number - 1);
    mark_rows(&mut uses, rows, |index| is_gap[index]);
    Some(Reading {
        dialect: Dialect::Cub,
        uses,
        is_spaced: is_spaced(&outline.rows),
    })
}

pub(crate) fn canonical_key_name(word: &str) -> Option<&'static str> {
    MapKey::named(word).map(MapKey::name)
}
