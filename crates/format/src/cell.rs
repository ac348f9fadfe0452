//! The map, a cell at a time.

use glam::IVec2;

use crate::grid::center;
use crate::maze::{Maze, Role, Tile};
use crate::shape::Shape;
use crate::{KeyColor, Layout, Level};

/// What fills a [`MapCell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapCellKind {
    /// A walkable cell. A pane that has been broken counts as floor.
    Floor,
    /// Floor whose middle is taken by a `solid` sprite.
    Obstacle,
    /// A wall, anything outside the map, or a solid cell of a tile game.
    Wall,
    /// A door that the use key opens.
    Door,
    /// A door that needs this key.
    Lock(KeyColor),
    /// A door that only a switch or a trigger works.
    Gate,
    /// A wall that can be pushed open.
    Secret,
    /// A see-through panel, which stops bodies.
    Pane,
    /// A wall that reflects.
    Mirror,
    /// A wall that leads to the open cell with these coordinates.
    Portal([i32; 2]),
    /// A wall with a switch.
    Switch,
    /// A wall that ends the level.
    Exit,
    /// Floor with a piece of wall on it. See [`MapCell::shape`].
    Piece,
}

impl MapCellKind {
    /// The kind's name in lower case, such as `floor` or `lock`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Obstacle => "obstacle",
            Self::Wall => "wall",
            Self::Door => "door",
            Self::Lock(_) => "lock",
            Self::Gate => "gate",
            Self::Secret => "secret",
            Self::Pane => "pane",
            Self::Mirror => "mirror",
            Self::Portal(_) => "portal",
            Self::Switch => "switch",
            Self::Exit => "exit",
            Self::Piece => "piece",
        }
    }
}

/// One cell of a map. The heights are those at its middle. For a wall they are meaningless.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapCell {
    #[doc(hidden)]
    pub at: IVec2,
    #[doc(hidden)]
    pub kind: MapCellKind,
    #[doc(hidden)]
    pub floor: f64,
    #[doc(hidden)]
    pub floor_range: (f64, f64),
    ceiling: f64,
    deck: Option<[f64; 2]>,
    shape: Option<Shape>,
    harm: u32,
    #[doc(hidden)]
    pub openness: f64,
}

impl MapCell {
    fn plain(at: IVec2, kind: MapCellKind) -> Self {
        Self {
            at,
            kind,
            floor: 0.0,
            floor_range: (0.0, 0.0),
            ceiling: 1.0,
            deck: None,
            shape: None,
            harm: 0,
            openness: 0.0,
        }
    }

    fn of(maze: &Maze, at: IVec2) -> Self {
        let zone = maze.zone(maze.home(at));
        let floor = zone.first_headroom(false, center(at)).floor;
        Self {
            floor,
            floor_range: zone.mover.map_or((floor, floor), |_| zone.floor_range()),
            deck: zone.deck.as_ref().map(|deck| [deck.bottom, deck.top]),
            shape: maze.piece(at).map(|piece| piece.shape),
            ceiling: zone.roof(),
            harm: zone.harm,
            ..Self::plain(at, kind_at(maze, at))
        }
    }

    /// The cell's column and row. The cell extends one unit east and south from there.
    pub fn coordinates(&self) -> [i32; 2] {
        self.at.to_array()
    }

    /// What fills the cell.
    pub fn kind(&self) -> MapCellKind {
        self.kind
    }

    /// The floor height, in cells.
    pub fn floor(&self) -> f64 {
        self.floor
    }

    /// The lowest and the highest that the floor can be. They differ for a lift or a shuttle. In a
    /// game, the range holds for as long as no switch is thrown.
    pub fn floor_range(&self) -> [f64; 2] {
        self.floor_range.into()
    }

    /// The ceiling height. It is infinite under the sky.
    pub fn ceiling(&self) -> f64 {
        self.ceiling
    }

    /// The heights of the bottom and the top of the cell's deck, if it has one.
    pub fn deck(&self) -> Option<[f64; 2]> {
        self.deck
    }

    /// The shape that cuts the cell, as a map writes it: `round NE`, for example.
    pub fn shape(&self) -> Option<String> {
        self.shape.map(|shape| shape.to_string())
    }

    /// The health lost for each second on the cell's floor.
    pub fn harm(&self) -> u32 {
        self.harm
    }

    /// How far a door of any kind has slid, from 0 to 1. It is 1 for a switch that is on.
    pub fn openness(&self) -> f64 {
        self.openness
    }
}

fn kind_at(maze: &Maze, at: IVec2) -> MapCellKind {
    let properties = maze.properties(at);
    match (maze.tile(at), properties.role) {
        (_, Some(Role::Exit)) => MapCellKind::Exit,
        (_, Some(Role::Secret)) => MapCellKind::Secret,
        (_, Some(Role::Lock(key))) => MapCellKind::Lock(key),
        (Tile::Door { .. }, _) if properties.is_wired() => MapCellKind::Gate,
        (Tile::Door { .. }, _) => MapCellKind::Door,
        (Tile::Wall(_), _) => MapCellKind::Wall,
        (Tile::Piece(_), _) => MapCellKind::Piece,
        (Tile::Pane { .. }, _) => MapCellKind::Pane,
        (Tile::Mirror(_), _) => MapCellKind::Mirror,
        (Tile::Portal { portal, .. }, _) => MapCellKind::Portal(portal.exit.front().to_array()),
        (Tile::Switch { .. }, _) => MapCellKind::Switch,
        (Tile::Floor | Tile::Sprite { .. }, _) if properties.solid => MapCellKind::Obstacle,
        (Tile::Floor | Tile::Sprite { .. }, _) => MapCellKind::Floor,
    }
}

impl Level {
    /// The map's size, in columns and rows.
    pub fn size(&self) -> [i32; 2] {
        match &self.layout {
            Layout::Maze(maze) => maze.cells.size().to_array(),
            Layout::Board(board) => board.squares.size().to_array(),
        }
    }

    /// A cell as it is at the start, by its column and row.
    ///
    /// ```
    /// # use cub3d_format as cub3d;
    /// use cub3d::{Level, MapCellKind};
    ///
    /// let level = Level::built_in("01")?;
    /// let [columns, rows] = level.size();
    /// for y in 0..rows {
    ///     let is_floor = |x| level.cell([x, y]).kind() == MapCellKind::Floor;
    ///     let row: String = (0..columns).map(|x| if is_floor(x) { ' ' } else { '#' }).collect();
    ///     println!("{row}");
    /// }
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    pub fn cell(&self, coordinates: [i32; 2]) -> MapCell {
        let at = IVec2::from(coordinates);
        match &self.layout {
            Layout::Maze(maze) => MapCell::of(maze, at),
            Layout::Board(board) if board.squares.contains(at) && !board.is_solid(at) => {
                MapCell::plain(at, MapCellKind::Floor)
            }
            Layout::Board(_) => MapCell::plain(at, MapCellKind::Wall),
        }
    }
}
