//! A whole level: themed rooms, a key in one of them, and the exit behind a lock in the last.
//!
//! Every doorway and the cross through every room are at height 0, and no step is higher than can
//! be walked, so heights never stand between the start and the exit.

mod shapes;

use std::collections::HashMap;

use cub3d_format::grid::{Grid, SIDES, positions};
use cub3d_format::limits::{MIB, TEXT_FILE_BYTES};
use cub3d_format::{Features, is_free};
use glam::{IVec2, ivec2};

use super::decors::{DECORS, Decor, Feature, RoomStyle};
use super::rng::SeededRng;
use super::rooms::{Room, RoomLayout, rows};

/// With more, the largest maps would exceed the limit on moving things.
const MAX_GUARDED_ROOMS: usize = 200;
/// An object that finds no free cell in this many tries is left out.
const TRIES: usize = 8;
const ENEMIES: [(u8, &str); 3] = [
    (b'g', "enemy guard"),
    (b'h', "enemy hound"),
    (b'c', "enemy cultist"),
];
const MEDKIT: (u8, &str) = (b'+', "item medkit");
const BULLETS: (u8, &str) = (b'=', "item bullets");
const SHELLS: (u8, &str) = (b'%', "item shells");
const BARREL: (u8, &str) = (b'o', "barrel");
const KEY: (u8, &str) = (b'k', "item key-gold; light 255,210,80 3");
const LOCK: (u8, &str) = (b'G', "lock gold");
const EXIT: (u8, &str) = (b'X', "exit; glow; light 255,210,130 4");
/// The characters of the tiles above, and of the secret wall.
const RESERVED: &str = "ghc+=%okGX?";

/// The `TILE` or `ZONE` lines that have been used so far.
struct Declarations {
    key: &'static str,
    names: HashMap<String, u8>,
    spare: Vec<u8>,
    lines: String,
}

impl Declarations {
    fn new(key: &'static str, is_spare: impl Fn(&char) -> bool) -> Self {
        let letters = ('a'..='z')
            .chain('A'..='Z')
            .chain('3'..='9')
            .chain("&*<>@^_|~()[]{}".chars());
        let letters = letters.filter(is_spare);
        Self {
            key,
            names: HashMap::new(),
            spare: letters.rev().map(|letter| letter as u8).collect(),
            lines: String::new(),
        }
    }

    fn declare(&mut self, name: u8, clauses: &str) {
        self.lines += &format!("{} {} {clauses}\n", self.key, char::from(name));
    }

    fn spare_name(&mut self) -> u8 {
        self.spare
            .pop()
            .expect("a decor has fewer lines than there are names")
    }

    fn named(&mut self, (name, clauses): (u8, &str)) -> u8 {
        if self.names.insert(clauses.into(), name).is_none() {
            self.declare(name, clauses);
        }
        name
    }

    fn name_of(&mut self, clauses: &str) -> u8 {
        self.names.get(clauses).copied().unwrap_or_else(|| {
            let name = self.spare_name();
            self.named((name, clauses))
        })
    }
}

struct LevelMaker {
    layout: RoomLayout,
    zone_cells: Grid<u8>,
    tiles: Declarations,
    zones: Declarations,
    decor: &'static Decor,
    rng: SeededRng,
    galleries: usize,
    key_cell: Option<IVec2>,
}

pub(super) fn level(size: IVec2, seed: u64, features: Features) -> String {
    let mut rng = SeededRng::new(seed);
    let mut maker = LevelMaker {
        decor: rng.choose(&DECORS),
        layout: RoomLayout::new(size, &mut rng),
        zone_cells: Grid::new(size, b'.'),
        tiles: Declarations::new("TILE", |name| is_free(name) && !RESERVED.contains(*name)),
        zones: Declarations::new("ZONE", |name| name.is_alphanumeric()),
        rng,
        galleries: 0,
        key_cell: None,
    };
    maker.layout.place_start();
    let styles = maker.choose_styles();
    maker.roof_corridors();
    for (sector, room) in maker.layout.rooms.clone().iter() {
        maker.build(room, styles[sector]);
    }
    if features.doors {
        maker.place_doors();
    }
    if features.campaign {
        maker.hide_secret(&styles);
        maker.lock_exit();
    }
    for (sector, room) in maker.layout.rooms.clone().iter() {
        maker.shape(room, styles[sector], features);
        maker.furnish(room, styles[sector]);
    }
    if features.campaign {
        maker.place_sign(styles[IVec2::ZERO]);
        maker.lay_ambush();
        maker.place_enemies();
    }
    maker.write()
}

impl LevelMaker {
    /// Picks a style for each room that differs from those of the rooms to its left and above.
    fn choose_styles(&mut self) -> Grid<&'static RoomStyle> {
        let all = &self.decor.rooms;
        let mut indices = Grid::new(self.layout.rooms.size(), 0);
        for sector in positions(indices.size()).skip(1) {
            let near = [IVec2::X, IVec2::Y].map(|back| indices.get(sector - back));
            let others: Vec<usize> = (0..all.len())
                .filter(|&index| !near.contains(&Some(index)))
                .collect();
            indices[sector] = *self.rng.choose(&others);
        }
        Grid::from_fn(indices.size(), |sector| &all[indices[sector]])
    }

    /// Gives the corridors a ceiling. A map with a sky has no ceiling where no zone sets one.
    fn roof_corridors(&mut self) {
        let zone = self
            .zones
            .name_of(&format!("ceiling builtin:{}", self.decor.ceiling));
        for (cell, _) in self.layout.cells.iter().filter(|&(_, tile)| tile != b'1') {
            self.zone_cells[cell] = zone;
        }
    }

    /// A doorway's zone. Its lintel has the room's wall texture.
    fn doorway_zone(&mut self, style: &RoomStyle) -> u8 {
        let ceiling = self.decor.ceiling;
        self.zones.name_of(&format!(
            "ceiling builtin:{ceiling}; side builtin:{}",
            style.wall
        ))
    }

    fn wall_tile(&mut self, style: &RoomStyle) -> u8 {
        match style.wall == self.decor.walls[0] {
            true => b'1',
            false => self.tiles.name_of(&format!("wall builtin:{}", style.wall)),
        }
    }

    fn zone_clauses(&self, style: &RoomStyle, height: f64, floor: &str) -> String {
        let ceiling = style
            .ceiling
            .map_or("sky".into(), |image| format!("builtin:{image}"));
        format!(
            "height {height} {}; floor builtin:{floor}; ceiling {ceiling}; side builtin:{}",
            style.height, style.wall
        )
    }

    fn build(&mut self, room: Room, style: &RoomStyle) {
        let wall = self.wall_tile(style);
        for cell in room.block.grown(1).rim() {
            match self.layout.cells[cell] {
                b'0' => self.zone_cells[cell] = self.doorway_zone(style),
                _ => self.layout.cells[cell] = wall,
            }
        }
        let mut known: Vec<((f64, &str), u8)> = Vec::new();
        for cell in room.block.cells() {
            let ground = ground(room, style, cell);
            let found = known.iter().find(|(other, _)| *other == ground);
            self.zone_cells[cell] = found.map(|&(_, zone)| zone).unwrap_or_else(|| {
                let clauses = self.zone_clauses(style, ground.0, ground.1);
                let zone = self.zones.name_of(&clauses);
                known.push((ground, zone));
                zone
            });
        }
    }

    fn place_doors(&mut self) {
        for &doorway in &self.layout.doorways {
            if !self.rng.one_in(4) {
                self.layout.cells[doorway] = b'D';
            }
        }
    }

    /// Walls off one corner of a room, leaving a gate beside it. `inward` points from the corner to
    /// the room's middle.
    fn closet(&mut self, corner: IVec2, inward: IVec2, gate: u8, style: &RoomStyle) {
        let wall = self.wall_tile(style);
        let zone = self.doorway_zone(style);
        for (offset, tile) in [
            (IVec2::ZERO, b'0'),
            (IVec2::X, gate),
            (IVec2::Y, wall),
            (IVec2::ONE, wall),
        ] {
            self.layout.cells[corner + offset * inward] = tile;
            self.zone_cells[corner + offset * inward] = zone;
        }
    }

    fn hide_secret(&mut self, styles: &Grid<&'static RoomStyle>) {
        let rooms = self.layout.rooms.iter();
        let spacious: Vec<(IVec2, Room)> = rooms.filter(|(_, room)| room.is_spacious()).collect();
        if spacious.is_empty() {
            return;
        }
        let &(sector, room) = self.rng.choose(&spacious);
        let style = styles[sector];
        let secret = self
            .tiles
            .named((b'?', &format!("secret builtin:{}", style.wall)));
        self.closet(room.block.min, IVec2::ONE, secret, style);
        self.layout.cells[room.block.min] = self.tiles.named(SHELLS);
        // A hint at the secret, for an observant player.
        self.layout.cells[room.block.min + ivec2(2, 0)] =
            self.tiles.name_of("sprite builtin:bones");
    }

    fn lock_exit(&mut self) {
        let last = self.layout.last();
        let exit = self.tiles.named(EXIT);
        let key_cell = match self.layout.doorways.last() {
            Some(&doorway) => {
                self.layout.cells[doorway] = self.tiles.named(LOCK);
                self.layout.cells[last.doorway((last.middle - doorway).signum())] = exit;
                self.key_room().middle
            }
            None if last.is_spacious() => {
                let lock = self.tiles.named(LOCK);
                self.closet(last.block.max, IVec2::NEG_ONE, lock, &self.decor.rooms[0]);
                self.layout.cells[last.block.max + IVec2::X] = exit;
                last.middle.with_x(last.block.min.x)
            }
            None => {
                self.layout.cells[last.doorway(IVec2::NEG_Y)] = exit;
                return;
            }
        };
        // With only two rooms, the key is in the start room.
        let is_start = key_cell == self.layout.first().middle;
        let key_cell = key_cell - IVec2::X * i32::from(is_start);
        // The key's line is written with its ambush.
        self.layout.cells[key_cell] = KEY.0;
        self.key_cell = Some(key_cell);
    }

    /// Picks a room off the direct route from the start to the exit, if there is one.
    fn key_room(&mut self) -> Room {
        let last = self.layout.rooms.size() - 1;
        let sector = match last.min_element() {
            0 => (last - 1).max(IVec2::ZERO),
            _ => *self.rng.choose(&[last.with_x(0), last.with_y(0)]),
        };
        self.layout.rooms[sector]
    }

    fn put(&mut self, cell: IVec2, clauses: &str) {
        if self.layout.cells[cell] == b'0' && self.is_in_the_open(cell) {
            self.layout.cells[cell] = self.tiles.name_of(clauses);
        }
    }

    /// Nothing may stand in a closet or in front of its gate.
    fn is_in_the_open(&self, cell: IVec2) -> bool {
        let is_gate = |side| matches!(self.layout.cells[cell + side], b'?' | b'G' | b'D');
        !SIDES.into_iter().any(is_gate)
    }

    fn furnish(&mut self, room: Room, style: &RoomStyle) {
        let (min, max) = (room.block.min, room.block.max);
        for (corner, inwards) in [
            (min.with_x(max.x), IVec2::NEG_X),
            (min.with_y(max.y), IVec2::X),
        ] {
            let is_cut_off = room.is_spacious() && self.layout.cells[corner] != b'0';
            self.put(corner + inwards * i32::from(is_cut_off), style.light);
        }
        if !room.is_spacious() {
            return;
        }
        for corner in [min, max] {
            self.put(corner, style.furniture);
        }
        let inner = room.block.grown(-1);
        for corner in [
            inner.min,
            inner.max,
            inner.min.with_x(inner.max.x),
            inner.min.with_y(inner.max.y),
        ] {
            match style.feature {
                Feature::Columns => self.put(
                    corner,
                    &format!("wall builtin:{}; shape pillar 0.25", style.wall),
                ),
                Feature::Lava => self.put(corner, "light 255,110,40 4"),
                Feature::Pool | Feature::Dais | Feature::Terrace => {}
            }
        }
    }

    /// Places more and stronger enemies the farther a room is from the start.
    fn place_enemies(&mut self) {
        let rooms = self.layout.rooms.clone();
        let stride = rooms.cells().len().div_ceil(MAX_GUARDED_ROOMS);
        for (sector, room) in rooms.iter().skip(1).step_by(stride) {
            let depth = sector.element_sum();
            let known = &ENEMIES[..ENEMIES.len().min(depth as usize)];
            let count = 1 + self.rng.below(depth.min(3));
            for _ in 0..count {
                let enemy = *self.rng.choose(known);
                self.scatter(room, enemy);
            }
            self.scatter(
                room,
                if depth > 2 && count > 2 {
                    SHELLS
                } else {
                    BULLETS
                },
            );
            if count > 1 || self.rng.one_in(2) {
                self.scatter(room, MEDKIT);
            }
            if room.is_spacious() && self.rng.one_in(3) {
                self.scatter(room, BARREL);
            }
        }
    }

    /// Places a thing at a random cell, away from the cross that leads through the room, and not in
    /// lava.
    fn scatter(&mut self, room: Room, thing: (u8, &str)) {
        let is_lava = |zone: u8| {
            let mut zones = self.zones.names.iter();
            zones.any(|(clauses, &name)| name == zone && clauses.contains("hurts"))
        };
        for _ in 0..TRIES {
            let cell = room.block.min + room.block.size().map(|side| self.rng.below(side));
            if self.layout.cells[cell] == b'0'
                && cell.cmpne(room.middle).all()
                && self.is_in_the_open(cell)
                && !is_lava(self.zone_cells[cell])
            {
                self.layout.cells[cell] = self.tiles.named(thing);
                return;
            }
        }
    }

    fn write(self) -> String {
        let Decor {
            walls: [wall, ..],
            floor,
            ceiling,
            keys,
            ..
        } = self.decor;
        let mut text = String::new();
        for (key, image) in [
            ("NO", wall),
            ("SO", wall),
            ("WE", wall),
            ("EA", wall),
            ("F", floor),
            ("C", ceiling),
        ] {
            text += &format!("{key} builtin:{image}\n");
        }
        text += &format!("{keys}\n{}\n{}\n", self.tiles.lines, self.zones.lines);
        text.extend(rows(&self.layout.cells));
        text += "\nZONES\n";
        // In the largest maps the file has no room for all the zone rows, so the remaining rows are
        // flat.
        let room = (TEXT_FILE_BYTES - MIB) as usize - text.len();
        let fitting = room / (self.zone_cells.size().x as usize + 1);
        text.extend(rows(&self.zone_cells).take(fitting));
        text
    }
}

/// The height of a cell's floor, and its image with any clauses that go with that.
fn ground(room: Room, style: &RoomStyle, cell: IVec2) -> (f64, &'static str) {
    let offset = cell - room.middle;
    let is_inner = room.block.grown(-1).contains(cell);
    match style.feature {
        _ if !room.is_spacious() => (0.0, style.floor),
        Feature::Pool if is_inner && offset != IVec2::ZERO => (-0.25, "water"),
        Feature::Lava if is_inner && offset.cmpne(IVec2::ZERO).all() => {
            (-0.25, "lava; glow; hurts 20")
        }
        Feature::Dais if offset == IVec2::ZERO => (0.5, style.floor),
        Feature::Dais if offset.abs().max_element() == 1 => (0.25, style.floor),
        Feature::Terrace if offset.x > 0 && offset.y < 0 => (
            0.25 * f64::from(offset.x.min(-offset.y).min(3)),
            style.floor,
        ),
        _ => (0.0, style.floor),
    }
}
