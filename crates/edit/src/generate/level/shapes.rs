//! A generated level's curves, galleries, ornaments and ambush. None of them touches the cross that
//! leads through a room.

use cub3d_format::Features;
use cub3d_format::grid::SIDES;
use cub3d_format::shape::{Corner, Shape};
use glam::IVec2;

use super::{KEY, LevelMaker};
use crate::cells::Block;
use crate::generate::decors::{Feature, RoomStyle};
use crate::generate::rooms::Room;

/// Each gallery's ramp needs a zone of its own.
const MAX_GALLERIES: usize = 6;
/// In cells.
const GALLERY_HEIGHT: f64 = 1.25;
const GALLERY_ROOM_HEIGHT: f64 = 3.0;

impl LevelMaker {
    pub(super) fn shape(&mut self, room: Room, style: &RoomStyle, features: Features) {
        if !room.is_spacious() {
            return;
        }
        self.hang_ornaments(room, style);
        let has_gallery = self.build_gallery(room, style, features);
        match style.feature {
            Feature::Pool => self.cut_corners(room, style, Shape::Hollow),
            Feature::Lava if !has_gallery => self.cut_corners(room, style, Shape::Diagonal),
            Feature::Dais => self.round_dais(room),
            Feature::Lava | Feature::Columns | Feature::Terrace => {}
        }
    }

    /// A wall of the room's style, with more clauses.
    fn put_wall(&mut self, cell: IVec2, style: &RoomStyle, clauses: &str) {
        if self.layout.cells[cell] == self.wall_tile(style) {
            self.layout.cells[cell] = self
                .tiles
                .name_of(&format!("wall builtin:{}; {clauses}", style.wall));
        }
    }

    /// One on each side of the middle of the north wall.
    fn hang_ornaments(&mut self, room: Room, style: &RoomStyle) {
        let head = style.height - 0.25;
        let image = if style.ceiling.is_some() {
            "pennant"
        } else {
            "lancet"
        };
        let ornament = format!("ornament builtin:{image} {} {head}", (head - 1.5).max(0.25));
        for aside in [IVec2::X, IVec2::NEG_X] {
            self.put_wall(room.doorway(IVec2::NEG_Y) + aside, style, &ornament);
        }
    }

    fn cut_corners(&mut self, room: Room, style: &RoomStyle, shape: fn(Corner) -> Shape) {
        for (_, corner) in Corner::NAMED {
            let cell = IVec2::select(
                corner.step().cmpgt(IVec2::ZERO),
                room.block.max,
                room.block.min,
            );
            self.put(
                cell,
                &format!("wall builtin:{}; shape {}", style.wall, shape(corner)),
            );
        }
    }

    fn round_dais(&mut self, room: Room) {
        for (_, corner) in Corner::NAMED {
            let cell = room.middle + corner.step();
            let step = char::from(self.zone_cells[cell]);
            let outer = self.zone_cells[room.middle - 2 * IVec2::X];
            let is_step = self.zone_cells[cell] == self.zone_cells[cell.with_x(room.middle.x)];
            if is_step && self.layout.cells[cell] == b'0' && self.is_in_the_open(cell) {
                self.put(
                    cell,
                    &format!("shape {}; zone {step}", Shape::Round(corner.opposite())),
                );
                self.zone_cells[cell] = outer;
            }
        }
    }

    /// A ramp along the south wall, up to a deck along the east wall. Returns whether it fits.
    fn build_gallery(&mut self, room: Room, style: &RoomStyle, features: Features) -> bool {
        let Block { min, max } = room.block;
        let ramp = Block::between(max.with_x(room.middle.x + 1), max - IVec2::X);
        let fits = style.height >= GALLERY_ROOM_HEIGHT && max.x - room.middle.x >= 3;
        if !fits || self.galleries == MAX_GALLERIES {
            return false;
        }
        self.galleries += 1;
        let plain = self.zone_clauses(style, 0.0, style.floor);
        let name = self.zones.spare_name();
        self.zones
            .declare(name, &format!("{plain}; ramp E {GALLERY_HEIGHT}"));
        ramp.cells().for_each(|cell| self.zone_cells[cell] = name);
        let deck = format!(
            "{plain}; deck {} {GALLERY_HEIGHT} builtin:planks",
            GALLERY_HEIGHT - 0.25
        );
        let name = self.zones.name_of(&deck);
        Block::between(max.with_y(min.y + 1), max)
            .cells()
            .for_each(|cell| self.zone_cells[cell] = name);
        if features.campaign {
            self.put(max.with_y(min.y + 1), "item treasure; upper");
        }
        true
    }

    /// On the start room's east wall.
    pub(super) fn place_sign(&mut self, style: &RoomStyle) {
        if self.key_cell.is_some() {
            let cell = self.layout.first().doorway(IVec2::X) + IVec2::Y;
            let sign = "ornament builtin:plaque 0.25 0.75; message The way out is locked. Find the gold key.";
            self.put_wall(cell, style, sign);
        }
    }

    /// Hounds arrive beside the key when it is taken.
    pub(super) fn lay_ambush(&mut self) {
        let Some(key) = self.key_cell else {
            return;
        };
        let has_enemies = self.layout.rooms.cells().len() > 1;
        let is_free =
            |&cell: &IVec2| self.layout.cells.get(cell) == Some(b'0') && self.is_in_the_open(cell);
        let lairs: Vec<IVec2> = SIDES
            .iter()
            .map(|&side| key + 2 * side)
            .filter(is_free)
            .take(if has_enemies { 2 } else { 0 })
            .collect();
        for &cell in &lairs {
            self.put(cell, "enemy hound; name ambush");
        }
        let trigger = if lairs.is_empty() {
            ""
        } else {
            "; trigger ambush"
        };
        self.tiles.named((KEY.0, &format!("{}{trigger}", KEY.1)));
    }
}
