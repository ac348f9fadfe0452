//! Giving each shaped tile its piece.

use glam::IVec2;

use super::keys::{KeyLine, MapKey};
use super::outline::Outline;
use super::rows::FloorPlan;
use crate::finding::{Code, Note};
use crate::report::Findings;
use crate::shape::Piece;
use crate::text::quoted;
use crate::zones::ZoneId;

/// The pieces of the characters that are in the map.
pub(super) struct Pieces {
    by_character: [Option<Piece>; 128],
    /// A piece has been dropped.
    pub has_faults: bool,
}

impl Pieces {
    pub fn read(outline: &Outline<'_>, plan: &FloorPlan, findings: &mut Findings) -> Self {
        let mut pieces = Self {
            by_character: [None; 128],
            has_faults: false,
        };
        let has_lost_zones =
            outline.zone_legend.has_faults || outline.keys.is_misspelt(MapKey::Zone);
        for definition in &outline.legend.definitions {
            let Some(shape) = definition.shape else {
                continue;
            };
            let zone = definition.piece_zone.map(|name| zone_named(name, outline));
            match zone.transpose() {
                Ok(zone) if plan.has(definition.character) => {
                    pieces.by_character[definition.character as usize] =
                        Some(Piece { shape, zone });
                }
                Ok(_) => {}
                Err(note) => {
                    pieces.has_faults = true;
                    if !has_lost_zones {
                        findings.add(Code::Shape, || note);
                    }
                }
            }
        }
        pieces
    }

    pub fn of(&self, character: u8) -> Option<Piece> {
        self.by_character[usize::from(character)]
    }

    pub fn all(&self) -> impl Iterator<Item = Piece> {
        self.by_character.iter().flatten().copied()
    }

    /// The zone of the piece that covers one side of a cell, if one does.
    pub fn zone_beside(&self, plan: &FloorPlan, cell: IVec2, side: IVec2) -> Option<ZoneId> {
        let piece = self.of(plan.characters.get(cell)?)?;
        piece.zone.filter(|_| piece.shape.covers(side))
    }
}

fn zone_named(name: KeyLine<'_>, outline: &Outline<'_>) -> Result<ZoneId, Note> {
    let legend = &outline.zone_legend;
    let Some(id) = name.value.parse().ok().and_then(|it| legend.id_of(it)) else {
        let message = format!("{} is not a zone", quoted(name.value));
        return Err(name.note(message, "name the letter or digit of a `ZONE` line"));
    };
    if legend.definitions[usize::from(id.0) - 1].ramp.is_some() {
        let hint = "give the piece a level zone; the rest of its cell may be a ramp";
        return Err(name.note("a piece cannot be a ramp", hint));
    }
    Ok(id)
}
