//! A loaded map.

use std::path::Path;
use std::sync::Arc;

use glam::IVec2;

use super::board::{Board, TileGame};
use super::maze::{Maze, Role, Tile};
use super::{Loader, Report, Rules, Source, identity};
use crate::Error;
use crate::features::Features;

#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Maze(Arc<Maze>),
    Board(Arc<Board>),
}

/// A `.cub` or `.ber` map that passed its checks, with its images. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) layout: Layout,
    pub(crate) source: Source,
    /// As it was when it was loaded, for a save to hold.
    pub(crate) text: Arc<str>,
    pub(crate) rules: Rules,
    pub(crate) features: Features,
    pub(super) warnings: Report,
}

impl Level {
    /// Reads and checks a map file, and loads the images it names.
    ///
    /// # Errors
    /// [`Error::Map`], with everything that is wrong with the file.
    pub fn load(path: impl AsRef<Path>, rules: Rules) -> Result<Self, Error> {
        Loader::new(rules, Features::BUILT)
            .load(path.as_ref())
            .map_err(Error::Map)
    }

    /// Like [`Level::load`], for a map in memory. `path` names it in findings, and images are looked for beside it.
    ///
    /// # Errors
    /// [`Error::Map`], with everything that is wrong with the map.
    pub fn from_bytes(bytes: &[u8], path: impl AsRef<Path>, rules: Rules) -> Result<Self, Error> {
        Loader::new(rules, Features::BUILT)
            .parse(bytes, path.as_ref())
            .map_err(Error::Map)
    }

    /// What is wrong with the map, though not enough to refuse it.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    pub(crate) fn name(&self) -> String {
        self.source.name()
    }

    /// What a recording knows its map by.
    pub(crate) fn hash(&self) -> u64 {
        identity::hash(&self.text)
    }

    /// The same for two maps that differ only in their comments.
    pub(crate) fn hash_without_comments(&self) -> u64 {
        match self.layout {
            Layout::Maze(_) => identity::hash_without_comments(&self.text),
            Layout::Board(_) => self.hash(),
        }
    }

    /// Whether a recording that names this hash was made on this map, as far as can be told.
    pub(crate) fn has_hash(&self, hash: u64) -> bool {
        hash == self.hash() || hash == self.hash_without_comments()
    }

    /// The files that it was read from, each with what it is.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let map = match &self.source {
            Source::File(path) => Some(("the map", path.as_path())),
            Source::BuiltIn(_) => None,
        };
        map.into_iter().chain(
            self.warnings
                .images
                .iter()
                .map(|image| ("the map's image", image.as_path())),
        )
    }

    /// `None` for a `.cub` map.
    pub(crate) fn tile_game(&self) -> Option<TileGame> {
        if let Layout::Board(board) = &self.layout {
            Some(board.game)
        } else {
            None
        }
    }

    /// A stand-in for a map that cannot be played.
    pub(crate) fn bare_cell() -> Self {
        Self::from_bytes(b"1N1", "empty.cub", Rules::Lenient)
            .expect("lenient plays any map with a start")
    }

    /// A plain `.cub` map has no exit.
    pub(crate) fn has_goal(&self) -> bool {
        !matches!(&self.layout, Layout::Maze(maze) if maze.properties.iter().all(|properties| properties.role != Some(Role::Exit)))
    }

    /// Whether both are clones of one loaded level.
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (&self.layout, &other.layout) {
            (Layout::Maze(own), Layout::Maze(other)) => Arc::ptr_eq(own, other),
            (Layout::Board(own), Layout::Board(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }

    /// Why a player cannot start in this cell, if so. It completes "that is ...".
    pub(crate) fn obstacle(&self, cell: IVec2) -> Option<&'static str> {
        let (size, solid) = match &self.layout {
            Layout::Maze(maze) if matches!(maze.tile(cell), Tile::Door { .. }) => {
                return Some("in a door");
            }
            Layout::Maze(maze) => (maze.cells.size(), matches!(maze.tile(cell), Tile::Wall(_))),
            Layout::Board(board) => (board.squares.size(), board.is_solid(cell)),
        };
        if cell.min_element() < 0 || cell.cmpge(size).any() {
            Some("outside the map")
        } else {
            solid.then_some("in a wall")
        }
    }
}
