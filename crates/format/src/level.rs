//! A loaded map.

use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, dvec2};

use super::board::{Board, TileGame};
use super::body::HEIGHT_EPSILON;
use super::file;
use super::finding::Rules;
use super::identity;
use super::image::GivenImages;
use super::maze::{Maze, Role, Tile, Weapon};
use super::mission::Mission;
use super::repair_version::RepairVersion;
use super::report::Report;
use super::source::Source;
use crate::Features;
use crate::grid::center;

#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Layout {
    Maze(Arc<Maze>),
    Board(Arc<Board>),
}

/// A `.cub` or `.ber` map that passed its checks, with its images. Cheap to clone.
///
/// The first picture of a level prepares its images for drawing. Its clones, and all renderers and
/// threads, then share them.
#[derive(Clone)]
pub struct Level {
    #[doc(hidden)]
    pub layout: Layout,
    #[doc(hidden)]
    pub source: Source,
    /// The map's text at load time, which a save embeds.
    #[doc(hidden)]
    pub text: Arc<str>,
    #[doc(hidden)]
    pub rules: Rules,
    #[doc(hidden)]
    pub features: Features,
    /// The latest version, unless the map was loaded for an older recording and needed a repair.
    #[doc(hidden)]
    pub repair_version: RepairVersion,
    /// The map's images, if they were supplied in memory.
    #[doc(hidden)]
    pub given_images: Option<GivenImages>,
    pub(super) hash: u64,
    pub(super) warnings: Arc<Report>,
    pub(super) cache: Arc<OnceLock<Box<Cache>>>,
}

/// What a higher crate has derived from a level, such as its packed art.
type Cache = dyn Any + Send + Sync + UnwindSafe + RefUnwindSafe;

impl fmt::Debug for Level {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Level")
            .field("name", &self.name())
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}

impl Level {
    /// What is wrong with the map, though not enough to refuse it.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// A value that all clones of this level share. Only `cub3d-engine` asks, always for one type.
    #[doc(hidden)]
    pub fn cache<T>(&self) -> &T
    where
        T: Any + Default + Send + Sync + UnwindSafe + RefUnwindSafe,
    {
        let cache: &dyn Any = &**self.cache.get_or_init(|| Box::new(T::default()));
        cache.downcast_ref().expect("a level has one type of cache")
    }

    /// A clone that shares nothing derived.
    #[doc(hidden)]
    pub fn without_cache(&self) -> Self {
        Self {
            cache: Arc::default(),
            ..self.clone()
        }
    }

    /// The features that it was loaded with.
    pub fn features(&self) -> Features {
        self.features
    }

    #[doc(hidden)]
    pub fn name(&self) -> String {
        self.source.name()
    }

    #[doc(hidden)]
    pub fn may_give(&self, weapon: Weapon) -> bool {
        matches!(&self.layout, Layout::Maze(maze) if maze.may_give(weapon))
    }

    #[doc(hidden)]
    pub fn mission(&self) -> &Mission {
        match &self.layout {
            Layout::Maze(maze) => &maze.mission,
            Layout::Board(_) => &Mission::NONE,
        }
    }

    /// The map's `TITLE`, or else its file name.
    #[doc(hidden)]
    pub fn title(&self) -> String {
        let own = self.mission().title.clone();
        own.unwrap_or_else(|| self.name())
    }

    /// The hash by which a recording identifies its map.
    #[doc(hidden)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// A hash that is equal for two maps that differ only in their comments.
    #[doc(hidden)]
    pub fn hash_without_comments(&self) -> u64 {
        match self.layout {
            Layout::Maze(_) => identity::hash_without_comments(&self.text),
            Layout::Board(_) => self.hash(),
        }
    }

    /// Every hash by which a recording or a best time may identify this map.
    #[doc(hidden)]
    pub fn stored_hashes(&self) -> Vec<u64> {
        let mut hashes = vec![self.hash(), self.hash_without_comments()];
        if !self.text.is_ascii() {
            let latin1 = identity::as_latin1(&self.text);
            hashes.push(identity::hash(&latin1));
            hashes.push(identity::hash_without_comments(&latin1));
        }
        hashes
    }

    /// Whether a recording that names this hash was made on this map, as far as can be told.
    #[doc(hidden)]
    pub fn has_hash(&self, hash: u64) -> bool {
        self.stored_hashes().contains(&hash)
    }

    /// The files that the level was read from, each with a description for messages.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let map = match &self.source {
            Source::File(path) => Some(("the map", path.as_path())),
            Source::BuiltIn(_) => None,
        };
        let images = self.warnings.images.iter();
        let images = images.map(|image| ("the map's image", image.as_path()));
        let on_disk = |(role, path)| (role, file::archive_of(path).unwrap_or(path));
        map.into_iter().chain(images).map(on_disk)
    }

    /// `None` for a `.cub` map.
    #[doc(hidden)]
    pub fn tile_game(&self) -> Option<TileGame> {
        match &self.layout {
            Layout::Maze(_) => None,
            Layout::Board(board) => Some(board.game),
        }
    }

    /// Whether the jump button does anything in this level.
    #[doc(hidden)]
    pub fn has_jumping(&self) -> bool {
        match &self.layout {
            Layout::Maze(maze) => maze.zones.has_grid(),
            Layout::Board(board) => board.game == TileGame::Celeste,
        }
    }

    /// Whether the level can be won. A plain `.cub` map has no exit.
    #[doc(hidden)]
    pub fn has_goal(&self) -> bool {
        match &self.layout {
            Layout::Maze(maze) => maze.has_role(|role| role == Role::Exit),
            Layout::Board(_) => true,
        }
    }

    /// A player may stand beside a pane, but cannot start in its cell. This moves such a position
    /// into the next cell on its side, and leaves any other as it is.
    #[doc(hidden)]
    pub fn clear_of_panes(&self, position: DVec2) -> DVec2 {
        /// Distance from the pane, in cells: enough to put the whole body in the next cell.
        const CLEARANCE: f64 = 0.75;
        let Layout::Maze(maze) = &self.layout else {
            return position;
        };
        let cell = position.floor().as_ivec2();
        let &Tile::Pane { span, .. } = maze.tile(cell) else {
            return position;
        };
        let (along, through) = span.along_and_through(position - center(cell));
        let moved = dvec2(along, CLEARANCE.copysign(through));
        center(cell) + DVec2::from(span.along_and_through(moved))
    }

    /// Why a player cannot start at this point, on the highest surface at or below `height`, or
    /// `None` if they can. The text completes "that is ...".
    #[doc(hidden)]
    pub fn obstacle(&self, point: DVec2, height: Option<f64>) -> Option<&'static str> {
        let cell = point.floor().as_ivec2();
        let size = match &self.layout {
            Layout::Maze(maze) => maze.cells.size(),
            Layout::Board(board) => board.squares.size(),
        };
        if cell.min_element() < 0 || cell.cmpge(size).any() {
            return Some("outside the map");
        }
        match &self.layout {
            Layout::Maze(maze) => {
                let place = maze.storey_at(maze.part_at(point), height.unwrap_or(f64::MIN));
                let room = maze.zone(place).first_headroom(place.is_upper, point);
                match maze.tile(cell) {
                    Tile::Door { .. } => Some("in a door"),
                    Tile::Pane { .. } => Some("in a pane"),
                    _ if maze.is_wall(place) => Some("in a wall"),
                    _ if height.is_some_and(|height| height + HEIGHT_EPSILON < room.floor) => {
                        Some("below the floor")
                    }
                    _ if !room.fits_body() => Some("under too low a ceiling"),
                    _ => None,
                }
            }
            Layout::Board(board) => board.is_solid(cell).then_some("in a wall"),
        }
    }
}
