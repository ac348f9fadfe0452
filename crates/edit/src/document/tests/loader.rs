//! The editor's grid must match the loader's, before and after an edit.

use std::path::{Path, PathBuf};

use cub3d_format::board::Marker;
use cub3d_format::grid::{Grid, positions};
use cub3d_format::testing::KEYS;
use cub3d_format::testing::worlds::{Population, any_random_world};
use cub3d_format::{Features, Layout, Level, Loader, Rules, is_ber_name, is_map_name};
use glam::{IVec2, ivec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::document::Document;
use crate::generate::Design;
use crate::{CellKind, Dialect, Layer, NO_ZONE, Token, brushes};

const EDITS: usize = 4;

fn cells(document: &Document, size: IVec2) -> Grid<(Token, char)> {
    Grid::from_fn(size, |cell| (document.at(cell), document.zone_at(cell)))
}

/// Compares the grids as far as possible: the loader has replaced unknown cells with guesses.
fn assert_is_grid_of(level: &Level, document: &Document, name: &Path) {
    let [width, height] = level.size();
    assert_eq!(document.size(), ivec2(width, height), "{name:?}");
    let has_bad_tile = level.warnings().to_string().contains("| TILE");
    for cell in positions(document.size()) {
        let [written, _] = document.at(cell);
        match &level.layout {
            Layout::Maze(maze) => {
                let is_wall = maze.tile(cell).is_wall();
                let is_known = "01DNSEW".contains(written)
                    || document.definitions().get(Layer::Tiles, written).is_some();
                let shows_wall = document.kind_at(cell) == CellKind::Wall;
                assert!(
                    !is_known || shows_wall == is_wall || has_bad_tile,
                    "{name:?} {cell}"
                );
                let zone = maze.zones.at(cell);
                let heights = document
                    .definitions()
                    .zone(document.zone_at(cell))
                    .heights();
                assert_eq!(
                    heights,
                    (zone.floor_height, zone.ceiling_height),
                    "{name:?} {cell}"
                );
                assert!(
                    cell != maze.start.cell() || "NSEWnsew".contains(written),
                    "{name:?}"
                );
            }
            Layout::Board(board) => {
                let is_start = matches!(document.at(cell), ['P', ' '] | ['x', 'P']);
                assert_eq!(
                    board.at(cell).marker == Marker::Start,
                    is_start,
                    "{name:?} {cell}"
                );
            }
        }
    }
}

struct Trial {
    loader: Loader,
    random: Pcg32,
    count: usize,
}

impl Trial {
    fn new() -> Self {
        Self {
            loader: Loader::new(Rules::Lenient, Features::ALL),
            random: Pcg32::seed_from_u64(23),
            count: 0,
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn of_files_under(&mut self, folder: &Path) {
        let entries = folder.read_dir().unwrap();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        for path in paths {
            if path.is_dir() {
                self.of_files_under(&path);
            } else if is_map_name(&path) {
                // Load the map without its images, which do not affect the grid.
                let name = Path::new("/nowhere").join(path.file_name().unwrap());
                self.of_map(&std::fs::read(&path).unwrap(), &name);
            }
        }
    }

    fn of_map(&mut self, bytes: &[u8], name: &Path) {
        let open = |bytes: &[u8]| Document::open(bytes, is_ber_name(name));
        let Ok(mut document) = open(bytes) else {
            assert!(self.loader.parse(bytes, name).is_err(), "{name:?}");
            return;
        };
        self.count += 1;
        for _ in 0..EDITS {
            let reopened = open(&document.bytes()).unwrap();
            if let Ok(level) = self.loader.parse(&document.bytes(), name) {
                assert_is_grid_of(&level, &reopened, name);
            }
            let size = document.size();
            if size.min_element() == 0 {
                break;
            }
            let mut expected = cells(&document, size);
            assert!(cells(&reopened, size) == expected, "{name:?}");
            let [x, y] = [size.x, size.y].map(|side| self.below(side as usize) as i32);
            self.edit(&mut document, ivec2(x, y), &mut expected[ivec2(x, y)]);
            assert_eq!(document.size().y, size.y, "{name:?}");
            assert!(cells(&document, size) == expected, "{name:?} {x},{y}");
        }
        (0..EDITS).for_each(|_| document.undo());
        assert!(document.bytes() == bytes, "{name:?}");
    }

    fn edit(&mut self, document: &mut Document, cell: IVec2, expected: &mut (Token, char)) {
        let is_of_zones = document.dialect() == Dialect::Cub && self.below(3) == 0;
        let layer = if is_of_zones {
            Layer::Zones
        } else {
            Layer::Tiles
        };
        let brushes = brushes(document, layer);
        // Half of the tiles are plain ones, such as nothing, a door or a start.
        let limit = if self.below(2) == 0 {
            brushes.len().min(5)
        } else {
            brushes.len()
        };
        let brush = &brushes[self.below(limit)];
        let result = document.attempt(|document| {
            let token = brush.declared(document)?;
            if is_of_zones {
                document.set_zones_in_row(cell.y, [(cell.x, token[0])])?;
                expected.1 = token[0];
            } else {
                document.set(cell, token);
                expected.0 = token;
            }
            Ok(())
        });
        // Only a map that has used up its characters may refuse.
        assert!(result.is_ok() || brush.token.is_none());
        document.commit();
    }
}

#[test]
fn on_every_map_of_ours() {
    let mut trial = Trial::new();
    trial.of_files_under(&cub3d_format::testing::in_repository("maps"));
    assert!(trial.count > 80);
}

#[test]
fn on_generated_maps() {
    let mut trial = Trial::new();
    let designs = [
        (Design::Level(Features::ALL), "a.cub"),
        (Design::Classic { has_enemies: true }, "a.ber"),
        (Design::Pacman, "a.ber"),
        (Design::Celeste, "a.ber"),
    ];
    for seed in 0..12 {
        let world = any_random_world(seed, Population::Hostile);
        trial.of_map(world.as_bytes(), Path::new("a.cub"));
        for (design, name) in designs {
            let map = design.make(ivec2(30, 20), seed, "a");
            trial.of_map(map.text.as_bytes(), Path::new(name));
        }
    }
}

#[test]
fn on_maps_whose_lines_are_easily_mistaken() {
    let legend = "TITLE Test\nTILE T barrel\nTILE I barrel\nTILE L barrel\nTILE e barrel\n\
                  TILE s barrel\nTILE t barrel\n\n";
    let maps = [
        "1\nN\n1",
        "1 1 1\n1 N 1\n 1 1 1",
        "\t11\n1\t0N\n \t1",
        "11\n\n# cellar\n\nN1\nFOG 1,2,3 0.1\n11",
        "kkk\nkNk\nkkk",
        "11\nN1\n\nZONES\n.\t.\n\nZONES\n..",
    ];
    let mut trial = Trial::new();
    for map in maps.repeat(40) {
        let text = format!("{KEYS}{legend}{map}");
        trial.of_map(text.as_bytes(), Path::new("a.cub"));
    }
    let document = Document::open(format!("{legend}1N1").as_bytes(), false).unwrap();
    assert_eq!(
        cells(&document, document.size()).cells()[1],
        (['N', ' '], NO_ZONE)
    );
}

#[test]
#[ignore = "needs CUB3D_CORPUS"]
fn on_every_map_of_the_corpus() {
    let mut trial = Trial::new();
    trial.of_files_under(Path::new(&std::env::var_os("CUB3D_CORPUS").unwrap()));
    assert!(trial.count > 500);
}
