//! Ray traces for the game rules. The renderer casts its own rays.
//!
//! A ray is traced in straight segments, each of which ends at a portal, at glass that breaks, or
//! at whatever stops the ray. Distances are horizontal, whatever the slope.

use std::iter;

use cub3d_format::body::Headroom;
use cub3d_format::maze::{PanelAxis, Role, Tile};
use cub3d_format::place::Place;
use cub3d_format::portal::Portal;
use glam::{DVec2, DVec3, IVec2};

use super::playfield::Playfield;
use super::portals;

/// Without this limit, a ray between two facing portals would never end.
pub(super) const MAX_SEGMENTS: usize = 32;
/// In cells: too short to matter, and too long to be lost in rounding.
const EPSILON: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    pub from: DVec2,
    /// Of unit length.
    pub ahead: DVec2,
    pub height: f64,
    /// The height gained for each cell of horizontal distance.
    pub slope: f64,
}

impl Ray {
    /// The ray from one point to another, and its horizontal length.
    pub fn between(from: DVec3, to: DVec3) -> (Self, f64) {
        let offset = to.truncate() - from.truncate();
        let length = offset.length();
        let line = Self {
            from: from.truncate(),
            ahead: offset.normalize_or(DVec2::X),
            height: from.z,
            slope: (to.z - from.z) / length.max(EPSILON),
        };
        (line, length)
    }

    pub fn at(self, distance: f64) -> DVec2 {
        self.from + self.ahead * distance
    }

    pub fn height_at(self, distance: f64) -> f64 {
        self.height + self.slope * distance
    }

    /// The rest of the ray, from `distance` along it.
    fn onward(self, distance: f64) -> Self {
        Self {
            from: self.at(distance),
            height: self.height_at(distance),
            ..self
        }
    }

    /// The ray that comes out of a portal which this ray meets at `distance`.
    pub fn through(self, portal: Portal, distance: f64) -> Self {
        Self {
            from: portals::emerge(portal, self.at(distance)),
            ahead: portal.turn(self.ahead),
            ..self.onward(distance)
        }
    }

    /// The cells that the ray enters within `reach`, starting with its own.
    pub fn cells(self, reach: f64) -> impl Iterator<Item = CellHit> {
        let Self { from, ahead, .. } = self;
        let sign = ahead.signum().as_ivec2();
        let enter = move |cell: IVec2, distance: f64, step: IVec2| {
            let to_edge = (cell + sign.max(IVec2::ZERO)).as_dvec2() - from;
            let exits = DVec2::select(ahead.cmpeq(DVec2::ZERO), DVec2::INFINITY, to_edge / ahead);
            CellHit {
                cell,
                distance,
                step,
                exits,
                is_piece: false,
                was_piece: false,
                cut: None,
            }
        };
        let next = move |&CellHit { cell, exits, .. }: &CellHit| {
            let step = if exits.x < exits.y {
                sign.with_y(0)
            } else {
                sign.with_x(0)
            };
            Some(enter(cell + step, exits.min_element(), step))
        };
        let start = enter(from.floor().as_ivec2(), 0.0, IVec2::ZERO);
        iter::successors(Some(start), next).take_while(move |hit| hit.distance <= reach)
    }

    /// Where the ray crosses the middle of a door's or a pane's cell.
    pub fn cross_panel(self, cell: IVec2, span: PanelAxis) -> Option<PanelCrossing> {
        let (start_along, start_through) = span.along_and_through(self.from - cell.as_dvec2());
        let (ahead_along, ahead_through) = span.along_and_through(self.ahead);
        let distance = (0.5 - start_through) / ahead_through;
        let along = start_along + ahead_along * distance;
        let crosses = distance > 0.0 && (0.0..=1.0).contains(&along);
        crosses.then_some(PanelCrossing { distance, along })
    }
}

/// A cell on a ray, or one part of a cell, and the distance at which the ray meets it.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellHit {
    pub cell: IVec2,
    pub distance: f64,
    /// The step by which the ray entered the cell. Zero where it starts, and at an outline.
    pub step: IVec2,
    /// The distances at which the ray leaves the cell's column and its row.
    exits: DVec2,
    /// Whether this part is a piece, and whether the one before it was.
    is_piece: bool,
    was_piece: bool,
    /// The distance at which the ray crosses into the cell's other part.
    cut: Option<f64>,
}

impl CellHit {
    /// The distance at which the ray leaves the part.
    pub fn exit_distance(self) -> f64 {
        self.cut.unwrap_or(self.exits.min_element())
    }

    pub fn part(self) -> Place {
        Place {
            is_piece: self.is_piece,
            ..self.cell.into()
        }
    }

    /// The part that the ray comes from.
    pub fn part_before(self) -> Place {
        Place {
            is_piece: self.was_piece,
            ..(self.cell - self.step).into()
        }
    }
}

pub(super) struct PanelCrossing {
    pub distance: f64,
    /// The place along the panel, from 0 to 1.
    along: f64,
}

/// Selects what blocks a trace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TraceMask {
    /// Blocked only by walls, so it finds all that a ray of any slope might reach.
    WallsOnly,
    /// Passes through all panes.
    Sight,
    /// Blocked by solid panes, except those that a first shot would break.
    Volley,
    /// Blocked by solid panes.
    Shot,
    /// Blocked by every pane.
    Touch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Barrier {
    /// A wall, a step, a lintel or a deck's edge, with the heights of its foot and its top.
    Face(f64, f64),
    /// A floor, a ceiling, a deck's top or underside, a door, or a pane that does not break.
    Other,
    Sky,
    /// A pane that breaks.
    Glass {
        lets_through: bool,
    },
    Portal(Portal),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub line: Ray,
    /// The total length of the earlier segments.
    pub start: f64,
    pub length: f64,
    /// What ends the segment. `None` if it runs out of reach.
    pub end: Option<(Barrier, CellHit)>,
    /// The first door, open or not, whose doorway the segment reaches. A door that it starts in
    /// does not count.
    pub door: Option<CellHit>,
}

impl Playfield<'_> {
    /// The parts of cells that a ray enters within `reach`, starting with its own.
    pub fn parts_along(self, line: Ray, reach: f64) -> impl Iterator<Item = CellHit> {
        let mut cells = line.cells(reach);
        let mut last: Option<CellHit> = None;
        iter::from_fn(
            #[inline(always)]
            move || {
                if !self.maze.has_shapes {
                    return cells.next();
                }
                last = self.part_after(last, &mut cells, line, reach);
                last
            },
        )
    }

    #[inline(never)]
    fn part_after(
        self,
        last: Option<CellHit>,
        cells: &mut impl Iterator<Item = CellHit>,
        line: Ray,
        reach: f64,
    ) -> Option<CellHit> {
        let mut hit = match last.and_then(|last| Some((last, last.cut?))) {
            Some((_, distance)) if distance > reach => return None,
            Some((last, distance)) => CellHit {
                distance,
                step: IVec2::ZERO,
                is_piece: !last.is_piece,
                ..last
            },
            None => {
                let hit = cells.next()?;
                let part = match hit.step {
                    IVec2::ZERO => self.maze.part_at(line.from),
                    step => self.maze.part_beside(hit.cell, -step),
                };
                CellHit {
                    is_piece: part.is_piece,
                    ..hit
                }
            }
        };
        hit.was_piece = last.unwrap_or(hit).is_piece;
        hit.cut = self.next_cut(line, hit);
        Some(hit)
    }

    fn next_cut(self, line: Ray, hit: CellHit) -> Option<f64> {
        let shape = self.maze.piece(hit.cell)?.shape;
        let sign = line.ahead.signum().as_ivec2();
        let exit_side = if hit.exits.x < hit.exits.y {
            sign.with_y(0)
        } else {
            sign.with_x(0)
        };
        let ray = [line.from - hit.cell.as_dvec2(), line.ahead];
        shape.next_crossing(
            hit.is_piece,
            ray,
            hit.distance..hit.exits.min_element(),
            exit_side,
        )
    }

    /// The unit vector out of the face that a ray meets at `hit`.
    pub fn normal(self, line: Ray, hit: CellHit) -> DVec2 {
        match self
            .maze
            .piece(hit.cell)
            .filter(|_| hit.step == IVec2::ZERO)
        {
            Some(piece) => {
                let out_of_piece = piece
                    .shape
                    .normal(line.at(hit.distance) - hit.cell.as_dvec2());
                if hit.is_piece {
                    out_of_piece
                } else {
                    -out_of_piece
                }
            }
            None => (-hit.step).as_dvec2(),
        }
    }

    /// The headroom of the storey that a ray is in, where it meets `hit`.
    pub fn room_on(self, line: Ray, hit: CellHit) -> Headroom {
        let place = self
            .maze
            .storey_at(hit.part(), line.height_at(hit.distance));
        self.room(place, line.at(hit.distance))
    }

    /// Traces a ray. There is always at least one segment.
    pub fn segments(self, line: Ray, reach: f64, mask: TraceMask) -> impl Iterator<Item = Segment> {
        let cast = move |line: Ray, start: f64| {
            let mut segment = Segment {
                line,
                start,
                length: reach - start,
                end: None,
                door: None,
            };
            self.find_end(&mut segment, mask);
            segment
        };
        let next = move |last: &Segment| {
            let (line, length) = (last.line, last.length);
            match last.end?.0 {
                Barrier::Portal(portal) => {
                    Some(cast(line.through(portal, length), last.start + length))
                }
                Barrier::Glass { lets_through: true } => Some(cast(
                    line.onward(length + EPSILON),
                    last.start + length + EPSILON,
                )),
                _ => None,
            }
        };
        iter::successors(Some(cast(line, 0.0)), next).take(MAX_SEGMENTS)
    }

    /// Whether nothing stands between two points. With `via`, `to` is an apparent position through
    /// that portal.
    pub fn is_clear(self, from: DVec3, to: DVec3, via: Option<Portal>, mask: TraceMask) -> bool {
        let (line, length) = Ray::between(from, to);
        let mut awaited = via;
        for segment in self.segments(line, length, mask) {
            match segment.end {
                None => return awaited.is_none(),
                Some((Barrier::Portal(portal), _)) if awaited == Some(portal) => awaited = None,
                Some((Barrier::Portal(_), _)) => return false,
                Some(_) => {}
            }
        }
        false
    }

    fn find_end(self, segment: &mut Segment, mask: TraceMask) {
        let Segment { line, length, .. } = *segment;
        let is_level = line.slope == 0.0 && !self.maze.zones.has_grid();
        for hit in self.parts_along(line, length) {
            if is_level && matches!(self.maze.tile(hit.cell), Tile::Floor) {
                continue;
            }
            let end = match self.border(line, hit, mask) {
                Some(barrier) => Some((barrier, hit.distance)),
                None if mask == TraceMask::WallsOnly => None,
                None => self.inside(segment, hit, mask),
            };
            if let Some((barrier, distance)) = end {
                segment.length = distance;
                segment.end = Some((barrier, CellHit { distance, ..hit }));
                return;
            }
        }
    }

    /// What a segment hits within a cell, and at what distance.
    fn inside(
        self,
        segment: &mut Segment,
        hit: CellHit,
        mask: TraceMask,
    ) -> Option<(Barrier, f64)> {
        let reach = segment.length;
        let to_plane = self.to_floor_or_ceiling(segment.line, hit);
        let meets_plane = to_plane < reach.min(hit.exit_distance());
        self.panel(segment, hit, mask)
            .filter(|&(_, distance)| distance <= reach.min(to_plane))
            .or(meets_plane.then_some((Barrier::Other, to_plane)))
    }

    /// What a ray hits as it enters a part.
    fn border(self, line: Ray, hit: CellHit, mask: TraceMask) -> Option<Barrier> {
        let maze = self.maze;
        let is_wall = maze.is_wall(hit.part());
        if !is_wall && (mask == TraceMask::WallsOnly || !maze.zones.has_grid()) {
            return None;
        }
        let (point, height) = (line.at(hit.distance), line.height_at(hit.distance));
        let before = maze.storey_at(hit.part_before(), height);
        let foot = self.room(before, point).floor;
        let top = maze.zone(before).ceiling_height;
        let is_above_walls = height > top && mask != TraceMask::WallsOnly;
        let room = self.room_on(line, hit);
        let deck = maze.zone(hit.part()).deck.as_ref();
        match *maze.tile(hit.cell) {
            _ if is_wall && is_above_walls => Some(Barrier::Sky),
            Tile::Portal { portal, .. } => Some(Barrier::Portal(portal)),
            _ if is_wall => Some(Barrier::Face(foot, top)),
            _ if height < room.floor => Some(Barrier::Face(foot, room.floor)),
            _ if height <= room.roof => None,
            _ => Some(match deck.filter(|deck| height < deck.top) {
                Some(deck) => Barrier::Face(deck.bottom, deck.top),
                None if is_above_walls => Barrier::Sky,
                None => Barrier::Face(room.roof, top),
            }),
        }
    }

    /// The distance to the floor or the roof of the ray's storey, treated as infinite planes.
    fn to_floor_or_ceiling(self, line: Ray, hit: CellHit) -> f64 {
        let ramp = self.maze.zone(hit.part()).ramp;
        let floor_slope = ramp.map_or(0.0, |ramp| ramp.gradient().dot(line.ahead));
        let room = self.room_on(line, hit);
        let mut distance = f64::INFINITY;
        if line.slope < floor_slope {
            let floor_at_start = room.floor - floor_slope * hit.distance;
            distance = (floor_at_start - line.height) / (line.slope - floor_slope);
        }
        if line.slope > 0.0 {
            distance = distance.min((room.roof - line.height) / line.slope);
        }
        distance.max(hit.distance)
    }

    /// The door or the pane that a segment hits in a cell, and at what distance. Also sets
    /// `segment.door`.
    fn panel(self, segment: &mut Segment, hit: CellHit, mask: TraceMask) -> Option<(Barrier, f64)> {
        let line = segment.line;
        let cell = hit.cell;
        // Under the sky, a ray may pass over the door or pane.
        let is_low_enough = |distance: f64| {
            let zone = self.maze.zones.at(cell);
            !zone.is_under_sky() || line.height_at(distance) <= zone.ceiling_height
        };
        let cross = |span: PanelAxis| {
            let crossing = line.cross_panel(cell, span);
            crossing.filter(|crossing| is_low_enough(crossing.distance))
        };
        match *self.maze.tile(cell) {
            Tile::Door { .. } if self.maze.properties(cell).role == Some(Role::Secret) => {
                let blocks = self.obstacle(cell).is_some() && is_low_enough(hit.distance);
                blocks.then_some((Barrier::Other, hit.distance))
            }
            Tile::Door { span, .. } => {
                let PanelCrossing { distance, along } = cross(span)?;
                let room = self.room_on(line, CellHit { distance, ..hit });
                let is_in_doorway = (room.floor..=room.roof).contains(&line.height_at(distance));
                if segment.door.is_none() && hit.step != IVec2::ZERO && is_in_doorway {
                    segment.door = Some(CellHit { distance, ..hit });
                }
                (along >= self.doors.openness(cell)).then_some((Barrier::Other, distance))
            }
            Tile::Pane { .. } => {
                let crossing = cross(self.pane(cell)?)?;
                Some((self.pane_barrier(cell, mask)?, crossing.distance))
            }
            _ => None,
        }
    }

    fn pane_barrier(self, cell: IVec2, mask: TraceMask) -> Option<Barrier> {
        let pane = self.maze.properties(cell);
        let lets_through = match mask {
            TraceMask::WallsOnly | TraceMask::Sight => return None,
            TraceMask::Volley => !pane.solid || pane.breaks,
            TraceMask::Shot => !pane.solid,
            TraceMask::Touch => false,
        };
        if pane.breaks {
            Some(Barrier::Glass { lets_through })
        } else {
            (!lets_through).then_some(Barrier::Other)
        }
    }
}
