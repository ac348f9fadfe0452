//! Changing a surface that is pointed at in three dimensions: its image, its ornaments and its
//! height.

use cub3d_format::limits::{MAX_ORNAMENTS, MAX_ZONE_HEIGHT};
use cub3d_format::text::last_word;
use glam::IVec2;

use super::cells::{self, Block, Run};
use super::clauses::Clauses;
use super::definitions::{CellKind, Layer};
use super::dialect::WALL;
use super::document::Document;
use super::heights::{self, Sharing, ZoneSurface};
use super::naming::{self, clauses_at};

/// In cells. Ornaments are hung and moved by this much.
const ORNAMENT_STEP: f64 = 0.125;
/// The clauses that hold the image of a tile's faces, each with the clause that implies it.
const FACES: [[&str; 2]; 4] = [["secret"; 2], ["exit"; 2], ["door", "lock"], ["wall"; 2]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SurfaceKind {
    /// A face of a wall or a door.
    Wall,
    Plane(ZoneSurface),
    /// A step, a lintel or a deck's edge.
    Side(ZoneSurface),
}

/// How much a change takes in.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Cell,
    /// All the like cells that are joined to it.
    Patch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub kind: SurfaceKind,
    pub cell: IVec2,
    pub is_piece: bool,
    /// The cell from which it is seen.
    pub front: IVec2,
    /// The height of the point, and those of the foot and the top of its face.
    pub height: f64,
    pub span: (f64, f64),
}

/// An ornament's image, foot and head.
fn split_ornament(value: &str) -> Option<(&str, f64, f64)> {
    let (rest, head) = last_word(value);
    let (image, foot) = last_word(rest);
    Some((image, foot.parse().ok()?, head.parse().ok()?))
}

fn write_ornament(image: &str, foot: f64, head: f64) -> Result<String, String> {
    let (foot, head) = heights::validated((foot, head))?;
    Ok(format!("{image} {} {}", foot + 0.0, head + 0.0))
}

fn face_word(tile: &Clauses) -> &'static str {
    let found = FACES
        .iter()
        .find(|words| words.iter().any(|word| tile.has(word)));
    found.map_or("wall", |[word, _]| word)
}

fn usable(image: &str) -> Result<(), String> {
    if image.contains(';') {
        return Err("A `;` would end the clause; rename the file".into());
    }
    Ok(())
}

impl Surface {
    /// The tile or the zone that the surface belongs to.
    pub fn owner(self, document: &Document) -> (Layer, char) {
        match self.kind {
            SurfaceKind::Wall => (Layer::Tiles, document.at(self.cell)[0]),
            _ => (
                Layer::Zones,
                self.piece_zone(document)
                    .unwrap_or(document.zone_at(self.cell)),
            ),
        }
    }

    fn piece_zone(self, document: &Document) -> Option<char> {
        document.piece_at(self.cell).filter(|_| self.is_piece)?.1
    }

    fn clauses(self, document: &Document) -> Clauses {
        match self.owner(document) {
            (Layer::Tiles, _) => clauses_at(document, self.cell).unwrap_or_default(),
            (Layer::Zones, name) => document.definitions().zone(name),
        }
    }

    fn runs(self, document: &Document, extent: Extent) -> Vec<Run> {
        match (extent, self.kind) {
            (Extent::Cell, _) => Block::between(self.cell, self.cell).runs(),
            (Extent::Patch, SurfaceKind::Wall) => {
                let is_alike = |_, cell| document.at(cell) == document.at(self.cell);
                cells::flood_fill(document.size(), self.cell, is_alike)
            }
            (Extent::Patch, _) => heights::region_at(document, self.cell),
        }
    }

    /// A piece's zone changes as a whole.
    fn change(
        self,
        document: &mut Document,
        (extent, sharing): (Extent, Sharing),
        change: impl Fn(Clauses) -> Result<Clauses, String>,
    ) -> Result<(), String> {
        let runs = self.runs(document, extent);
        match self.owner(document) {
            (Layer::Tiles, _) if document.kind_at(self.cell) == CellKind::Nothing => Ok(()),
            (Layer::Tiles, _) => {
                naming::restyle(document, self.cell, &change(self.clauses(document))?, WALL)?;
                let token = document.at(self.cell);
                for (y, row) in cells::by_rows(&runs) {
                    document.set_in_row(y, row.map(|cell| (cell.x, token)));
                }
                Ok(())
            }
            (Layer::Zones, name) if self.piece_zone(document).is_some() => {
                document.define(Layer::Zones, name, &change(self.clauses(document))?);
                Ok(())
            }
            (Layer::Zones, _) => heights::change_zones(document, &runs, sharing, change),
        }
    }

    /// The image or the colour that is under any ornaments.
    pub fn image(self, document: &Document) -> Option<String> {
        let clauses = self.clauses(document);
        let of_deck = clauses
            .get("deck")
            .and_then(|deck| deck.splitn(3, ' ').nth(2));
        let (own, key) = match self.kind {
            SurfaceKind::Wall if face_word(&clauses) == "door" => (clauses.get("door"), "DO"),
            SurfaceKind::Wall => (clauses.get(face_word(&clauses)), "NO"),
            SurfaceKind::Side(_) => (clauses.get("side"), "NO"),
            SurfaceKind::Plane(ZoneSurface::Ceiling) => (clauses.get("ceiling"), "C"),
            SurfaceKind::Plane(ZoneSurface::Floor) => (clauses.get("floor"), "F"),
            SurfaceKind::Plane(ZoneSurface::Deck) => (of_deck.or(clauses.get("floor")), "F"),
        };
        own.filter(|it| !it.is_empty())
            .or(document.value(key))
            .map(String::from)
    }

    pub fn paint(self, document: &mut Document, extent: Extent, image: &str) -> Result<(), String> {
        usable(image)?;
        self.change(document, (extent, Sharing::IfAlike), |mut clauses| {
            match (self.kind, clauses.deck()) {
                (SurfaceKind::Wall, _) => clauses.set_first(face_word(&clauses), image),
                (SurfaceKind::Side(_), _) => clauses.set("side", image),
                (SurfaceKind::Plane(ZoneSurface::Deck), Some((bottom, top))) => {
                    clauses.set_deck(bottom, top, Some(image))
                }
                (SurfaceKind::Plane(ZoneSurface::Ceiling), _) => clauses.set("ceiling", image),
                (SurfaceKind::Plane(_), _) => clauses.set("floor", image),
            }
            Ok(clauses)
        })
    }

    /// The foot and the head of an ornament of this height that is hung here. It is centred on the
    /// point, as far as it stays on the face.
    pub fn ornament_heights(self, tall: f64) -> (f64, f64) {
        let (lowest, highest) = self.span;
        let stepped = |height: f64| (height / ORNAMENT_STEP).round() * ORNAMENT_STEP;
        let tall = stepped(tall.min(highest - lowest)).max(ORNAMENT_STEP);
        let foot = stepped((self.height - tall / 2.0).min(highest - tall).max(lowest));
        (foot, (foot + tall).min(MAX_ZONE_HEIGHT.into()))
    }

    /// The topmost ornament at the point: its index, image, foot and head.
    fn ornament(self, clauses: &Clauses) -> Option<(usize, String, f64, f64)> {
        let all = clauses.all("ornament").map(split_ornament).enumerate();
        let covers = |(nth, ornament): (usize, Option<(&str, f64, f64)>)| {
            let (image, foot, head) = ornament?;
            (foot..=head)
                .contains(&self.height)
                .then(|| (nth, image.to_owned(), foot, head))
        };
        all.filter_map(covers).last()
    }

    /// Hangs an ornament of this height, or takes it down if it hangs here already.
    pub fn hang(self, document: &mut Document, image: &str, tall: f64) -> Result<(), String> {
        usable(image)?;
        if matches!(self.kind, SurfaceKind::Plane(_)) {
            return Err("An ornament hangs on a wall, a step or a lintel".into());
        }
        self.change(document, (Extent::Cell, Sharing::IfAlike), |mut clauses| {
            let count = clauses.all("ornament").count();
            match self.ornament(&clauses) {
                Some((nth, old, ..)) if old == image => clauses.set_nth("ornament", nth, None),
                _ if count >= MAX_ORNAMENTS => {
                    return Err(format!("A face has room for {MAX_ORNAMENTS} ornaments"));
                }
                _ => {
                    let (foot, head) = self.ornament_heights(tall);
                    clauses.set_nth("ornament", count, Some(&write_ornament(image, foot, head)?));
                }
            }
            Ok(clauses)
        })
    }

    /// Raises the ornament at the point, or else the surface. A wall is as tall as the ceiling in
    /// front of it, so that is raised. Returns the surface at its new height.
    pub fn raise(
        self,
        document: &mut Document,
        extent: Extent,
        steps: i32,
    ) -> Result<Self, String> {
        let is_face = !matches!(self.kind, SurfaceKind::Plane(_));
        let by = f64::from(steps) * ORNAMENT_STEP;
        match (
            self.ornament(&self.clauses(document)).filter(|_| is_face),
            self.kind,
        ) {
            (Some((nth, image, foot, head)), _) => {
                self.change(document, (extent, Sharing::IfAlike), |mut clauses| {
                    clauses.set_nth(
                        "ornament",
                        nth,
                        Some(&write_ornament(&image, foot + by, head + by)?),
                    );
                    Ok(clauses)
                })?;
                Ok(Self {
                    height: self.height + by,
                    ..self
                })
            }
            (None, SurfaceKind::Wall) => {
                let kind = SurfaceKind::Plane(ZoneSurface::Ceiling);
                Self {
                    kind,
                    cell: self.front,
                    is_piece: false,
                    ..self
                }
                .raise(document, extent, steps)
            }
            (None, SurfaceKind::Plane(surface) | SurfaceKind::Side(surface)) => {
                let raise = |clauses| heights::raised(clauses, surface, steps);
                self.change(document, (extent, Sharing::Never), raise)?;
                Ok(self)
            }
        }
    }
}
