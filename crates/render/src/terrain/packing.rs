//! A world as rays see it: one word a cell, and a table each of tiles and zones.

use cub3d_format::grid::{Grid, SIDES};
use cub3d_format::image::Clip;
use cub3d_format::limits::MAX_ORNAMENTS;
use cub3d_format::maze::{Maze, PanelAxis, Role, Tile, TileProperties};
use cub3d_format::zones::{EYE_HEIGHT, Ornament, Zone, ZoneId};
use glam::{IVec2, Vec2};

use super::orientation::Orientation;
use super::piece::PackedPiece;
use super::zone::{PackedZone, pack_zones};
use crate::clearance::measure_clearance;
use crate::rays::{Crossing, DOOR_JAMB, DOOR_PANEL, GRID_BORDER};
use crate::texture::{Animation, TextureKind, Textures};

/// With more mirror and portal cells than this, looking at each costs more than it saves.
const MAX_LISTED_BOUNCES: usize = 128;

/// A cell's bits, from the lowest: clearance, the panel and wall flags, tile, zone. A cell with a
/// piece has the panel flag too.
#[derive(Clone, Copy, Debug, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct PackedCell(pub(super) u32);

impl PackedCell {
    pub const CLEARANCE: u32 = 63;
    pub const HAS_PANEL: u32 = 64;
    pub const IS_WALL: u32 = 128;
    pub const TILE_SHIFT: u32 = 8;
    pub const ZONE_SHIFT: u32 = 16;
    pub const MAX_TILES: u32 = 1 << (Self::ZONE_SHIFT - Self::TILE_SHIFT);

    fn new(packed: &PackedTile, tile: u8, zone: ZoneId) -> Self {
        let zone = u32::from(zone.0) << Self::ZONE_SHIFT;
        let rest = match packed.kind {
            TileKind::Open if packed.piece.is_some() => zone | Self::HAS_PANEL,
            TileKind::Open => zone | Self::CLEARANCE,
            TileKind::Door | TileKind::Secret | TileKind::Pane => zone | Self::HAS_PANEL,
            TileKind::Wall | TileKind::Switch | TileKind::Mirror | TileKind::Portal => {
                Self::IS_WALL
            }
        };
        Self(rest | u32::from(tile) << Self::TILE_SHIFT)
    }

    /// The word for one part of this cell, which has a piece: a wall, or the cell in another zone.
    #[inline]
    pub fn part(self, piece: &PackedPiece, is_piece: bool) -> Self {
        match piece.zone {
            _ if !is_piece => self,
            Some(zone) => {
                Self(self.0 & ((1 << Self::ZONE_SHIFT) - 1) | u32::from(zone) << Self::ZONE_SHIFT)
            }
            None => Self(self.0 | Self::IS_WALL),
        }
    }

    #[inline(always)]
    pub fn word(self) -> u32 {
        self.0
    }

    /// All cells within this many steps are open floor of the same zone, so a ray may leap that
    /// far.
    #[inline(always)]
    pub fn clearance(self) -> u32 {
        self.0 & Self::CLEARANCE
    }

    #[inline(always)]
    pub fn has_panel(self) -> bool {
        self.0 & Self::HAS_PANEL != 0
    }

    #[inline(always)]
    pub fn is_wall(self) -> bool {
        self.0 & Self::IS_WALL != 0
    }

    #[inline(always)]
    pub fn tile(self) -> usize {
        usize::from((self.0 >> Self::TILE_SHIFT) as u8)
    }

    #[inline(always)]
    pub fn zone(self) -> usize {
        (self.0 >> Self::ZONE_SHIFT) as usize
    }

    /// Whether a ray can pass from `before` into this cell with no wall, panel or change of zone.
    #[inline(always)]
    pub fn continues(self, before: Self) -> bool {
        self.0 & (Self::IS_WALL | Self::HAS_PANEL) == 0 && self.zone() == before.zone()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TileKind {
    #[default]
    Open,
    Door,
    Secret,
    Pane,
    Wall,
    Switch,
    Mirror,
    Portal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PackedOrnament {
    pub image: Animation,
    pub foot: f32,
    pub head: f32,
}

/// The topmost first. Those that are not used have no image.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ornaments(pub [PackedOrnament; MAX_ORNAMENTS]);

impl Ornaments {
    pub fn new(ornaments: &[Ornament], textures: &mut Textures) -> Self {
        let mut packed = Self::default();
        for (slot, ornament) in packed.0.iter_mut().zip(ornaments.iter().rev()) {
            *slot = PackedOrnament {
                image: textures.add(&ornament.clip, TextureKind::Translucent),
                foot: ornament.foot as f32,
                head: ornament.head as f32,
            };
        }
        packed
    }

    #[inline]
    pub fn used(&self) -> &[PackedOrnament] {
        &self.0[..self.0.iter().take_while(|it| it.image.is_set()).count()]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PackedTile {
    pub kind: TileKind,
    /// A wall's faces, by the direction one looks in to see them; or a door's panel and jamb.
    pub faces: [Animation; 4],
    /// The image of a pane, mirror or portal; or a switch's plate while it is off.
    pub translucent: Animation,
    pub plate_when_on: Animation,
    /// Whether the tile's panel runs north to south.
    pub is_crossed_in_x: bool,
    /// For a portal: the map cell in front of its exit, and the rotation applied on the way
    /// through.
    pub exit: IVec2,
    pub turn: Orientation,
    pub piece: Option<PackedPiece>,
    pub ornaments: Ornaments,
    /// Whether the tile's lamp or switch is on a deck.
    pub is_upper: bool,
    /// The height of the tile's lamp above the floor.
    lamp_height: f32,
}

impl PackedTile {
    /// Which grid lines a ray crosses to hit the tile's panel.
    pub fn crossing(&self) -> Crossing {
        if self.is_crossed_in_x {
            Crossing::X
        } else {
            Crossing::Y
        }
    }
}

#[derive(Clone)]
pub struct PackedTerrain {
    /// The cells, with a border of wall all round, so that a ray needs no bounds check.
    #[doc(hidden)]
    pub cells: Grid<PackedCell>,
    /// The tile table. The first entry is the map's plain wall.
    #[doc(hidden)]
    pub tiles: Vec<PackedTile>,
    /// The map's zones, and then the two storeys of each that has a deck.
    #[doc(hidden)]
    pub zones: Vec<PackedZone>,
    /// Whether the terrain has a mirror or a portal.
    #[doc(hidden)]
    pub bounces: bool,
    /// The map cells of those, or `None` if there are too many to list.
    pub(super) bouncing_cells: Option<Vec<IVec2>>,
    /// Whether the terrain has a piece, a ramp, a deck or an ornament.
    pub(crate) is_shaped: bool,
    /// The height of the lowest point that any floor ever has.
    pub(crate) lowest_point: f32,
    /// For each zone whose floor moves, the inclusive bounding box of its cells.
    pub(crate) mover_bounds: Vec<Option<(IVec2, IVec2)>>,
}

impl PackedTerrain {
    #[doc(hidden)]
    pub fn new(maze: &Maze, textures: &mut Textures) -> Self {
        let pack = |((tile, properties), index): ((&Tile, &TileProperties), usize)| {
            let ornaments = maze
                .ornaments
                .get(&(index as u8))
                .map_or(&[][..], Vec::as_slice);
            PackedTile {
                piece: properties.piece.map(PackedPiece::new),
                ornaments: Ornaments::new(ornaments, textures),
                is_upper: properties.is_upper,
                ..pack_tile(tile, properties.role, textures)
            }
        };
        let tiles = Vec::from_iter(maze.tiles.iter().zip(&maze.properties).zip(0..).map(pack));
        let mut cells = Grid::from_fn(maze.cells.size() + 2 * GRID_BORDER, |at| {
            let cell = at - GRID_BORDER;
            let tile = maze.cells.get(cell).unwrap_or(Maze::OUTSIDE);
            PackedCell::new(&tiles[usize::from(tile)], tile, maze.zones.id_at(cell))
        });
        measure_clearance(&mut cells, relax);
        let has_ornaments = maze.zones.all.iter().any(|zone| !zone.ornaments.is_empty());
        let bounces = |tile: &PackedTile| matches!(tile.kind, TileKind::Mirror | TileKind::Portal);
        let has_bounces = tiles.iter().any(bounces);
        let is_bouncing = |&(_, tile): &(IVec2, u8)| bounces(&tiles[usize::from(tile)]);
        let searched = maze.cells.iter().take_while(|_| has_bounces);
        let bouncing = searched.filter(is_bouncing).map(|(cell, _)| cell);
        let bouncing = Vec::from_iter(bouncing.take(MAX_LISTED_BOUNCES + 1));
        Self {
            bouncing_cells: (bouncing.len() <= MAX_LISTED_BOUNCES).then_some(bouncing),
            cells,
            zones: pack_zones(maze, textures),
            is_shaped: maze.has_shapes || has_ornaments || !maze.ornaments.is_empty(),
            bounces: has_bounces,
            tiles,
            lowest_point: maze
                .zones
                .all
                .iter()
                .map(lowest_point)
                .fold(f32::MAX, f32::min),
            mover_bounds: mover_bounds(maze),
        }
    }

    /// `None` beyond the map's border.
    #[doc(hidden)]
    pub fn cell(&self, cell: IVec2) -> Option<PackedCell> {
        self.cells.get(cell + GRID_BORDER)
    }

    #[inline]
    pub(crate) fn piece(&self, cell: PackedCell) -> Option<&PackedPiece> {
        cell.has_panel()
            .then(|| self.tiles[cell.tile()].piece.as_ref())?
    }

    /// The part of a cell that holds a point within it, and whether that is its piece.
    #[inline]
    pub(crate) fn part_at(&self, cell: PackedCell, point: Vec2) -> (PackedCell, bool) {
        let piece = self.piece(cell).filter(|piece| piece.holds(point));
        piece.map_or((cell, false), |piece| (cell.part(piece, true), true))
    }

    /// The part of a cell that a ray enters by this step, and whether that is its piece.
    #[inline]
    pub(crate) fn part_entered(&self, cell: PackedCell, step: IVec2) -> (PackedCell, bool) {
        let piece = self.piece(cell).filter(|piece| piece.covers(-step));
        piece.map_or((cell, false), |piece| (cell.part(piece, true), true))
    }

    /// The height of the lamp in `cell`. A lamp in a wall is measured from the lowest adjacent
    /// floor, or deck if its tile is for the upper storey.
    pub(crate) fn lamp_height(&self, cell: IVec2) -> f32 {
        const MIDDLE: Vec2 = Vec2::splat(0.5);
        let tile = &self.tiles[self.cell(cell).map_or(0, PackedCell::tile)];
        let floor = |cell: IVec2| {
            let whole = self.cell(cell).filter(|cell| !cell.is_wall())?;
            let zone = &self.zones[self.part_at(whole, MIDDLE).0.zone()];
            if tile.is_upper {
                Some(zone.deck?.top)
            } else {
                Some(zone.floor_height + zone.rise_at(cell, MIDDLE))
            }
        };
        let beside = || {
            SIDES
                .into_iter()
                .filter_map(|side| floor(cell + side))
                .reduce(f32::min)
        };
        floor(cell).or_else(beside).unwrap_or(0.0) + tile.lamp_height
    }
}

fn pack_tile(tile: &Tile, role: Option<Role>, textures: &mut Textures) -> PackedTile {
    let mut packed = PackedTile {
        lamp_height: EYE_HEIGHT as f32,
        ..PackedTile::default()
    };
    let mut add_faces = |clips: &[Clip; 4]| {
        clips
            .each_ref()
            .map(|clip| textures.add(clip, TextureKind::Surface))
    };
    let mut translucent = None;
    match tile {
        Tile::Floor => {}
        Tile::Sprite { size, .. } => packed.lamp_height *= size.y,
        Tile::Wall(clips) => {
            packed.kind = TileKind::Wall;
            packed.faces = add_faces(clips);
        }
        Tile::Piece(clips) => packed.faces = add_faces(clips),
        Tile::Switch { wall, plate } => {
            packed.kind = TileKind::Switch;
            packed.faces = add_faces(wall);
            let plate = textures.add(plate, TextureKind::Translucent);
            packed.translucent = plate.still(0);
            packed.plate_when_on = plate.still(1);
        }
        Tile::Door { span, panel, jamb } => {
            let is_secret = role == Some(Role::Secret);
            packed.kind = if is_secret {
                TileKind::Secret
            } else {
                TileKind::Door
            };
            packed.faces[DOOR_PANEL] = textures.add(panel, TextureKind::Surface);
            packed.faces[DOOR_JAMB] = textures.add(jamb, TextureKind::Surface);
            packed.is_crossed_in_x = *span == PanelAxis::NorthSouth;
        }
        Tile::Pane { span, clip } => {
            packed.kind = TileKind::Pane;
            packed.is_crossed_in_x = *span == PanelAxis::NorthSouth;
            translucent = Some(clip);
        }
        Tile::Mirror(clip) => {
            packed.kind = TileKind::Mirror;
            translucent = clip.as_ref();
        }
        Tile::Portal { portal, clip } => {
            packed.kind = TileKind::Portal;
            packed.exit = portal.exit.front();
            packed.turn = Orientation::of_rotation(portal.rotation());
            translucent = clip.as_ref();
        }
    }
    if let Some(clip) = translucent {
        packed.translucent = textures.add(clip, TextureKind::Translucent);
    }
    packed
}

fn lowest_point(zone: &Zone) -> f32 {
    let (lowest_floor, _) = zone.floor_range();
    (lowest_floor + zone.ramp.map_or(0.0, |ramp| ramp.rise.min(0.0))) as f32
}

fn mover_bounds(maze: &Maze) -> Vec<Option<(IVec2, IVec2)>> {
    let mut reach = vec![None; maze.zones.all.len()];
    let cells = maze.zones.cells.iter().flat_map(Grid::iter);
    for part in cells.flat_map(|(cell, _)| maze.parts(cell)) {
        let (cell, id) = (part.cell, maze.zone_id(part));
        if maze.zones.get(id).mover.is_some() {
            let (min, max) = reach[usize::from(id.0)].get_or_insert((cell, cell));
            *min = cell.min(*min);
            *max = cell.max(*max);
        }
    }
    reach
}

/// Lowers a cell's clearance to at most one more than that of any of these neighbours.
#[inline]
fn relax(cells: &mut Grid<PackedCell>, at: IVec2, neighbours: [IVec2; 4]) {
    let cell = cells[at];
    let mut clearance = cell.clearance();
    for neighbour in neighbours.map(|offset| cells[at + offset]) {
        let through = if neighbour.continues(cell) {
            neighbour.clearance() + 1
        } else {
            0
        };
        clearance = clearance.min(through);
    }
    cells[at] = PackedCell(cell.0 & !PackedCell::CLEARANCE | clearance);
}
