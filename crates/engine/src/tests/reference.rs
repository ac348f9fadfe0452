//! The classic look, slowly and plainly: one ray for each pixel, tried against all that it passes,
//! in `f64`. It shares no code with the renderers, and reads the level, not its packed form. From
//! the scene it takes only what moves.

use cub3d_format::grid::{SIDES, center, positions};
use cub3d_format::image::{Clip, Image};
use cub3d_format::maze::{Maze, PanelAxis, Surface, Tile};
use cub3d_format::zones::Zone;
use cub3d_game::Game;
use cub3d_render::scene::Scene;
use glam::{DVec2, IVec2, UVec2, dvec2};
use image::{Rgba, RgbaImage};

const MAX_PANES: usize = 16;
const MAX_BOUNCES: usize = 8;
const NEAREST_SPRITE: f64 = 0.1;

type Color = [u8; 4];

/// The eye as it seems to be, after some mirrors and portals.
#[derive(Clone, Copy)]
struct Vantage {
    eye: DVec2,
    forward: DVec2,
    right: DVec2,
}

/// What a column's ray passes, nearest first.
enum Passing<'a> {
    /// The floor and the ceiling of a cell, up to a depth.
    Cell {
        cell: IVec2,
        eye: DVec2,
        ray: DVec2,
    },
    /// Into an open cell.
    Edge {
        to: IVec2,
        wall: &'a Clip,
        across: f64,
    },
    /// The end, if there is an `image`. Above its cell's ceiling height there is only sky.
    Wall {
        image: Option<&'a Clip>,
        across: f64,
    },
    Door {
        image: &'a Clip,
        across: f64,
    },
    /// From the floor to the ceiling height.
    Translucent {
        image: &'a Clip,
        across: f64,
    },
    /// A switch's, one cell tall.
    Plate {
        image: &'a Image,
        across: f64,
    },
    Sprite {
        image: &'a Image,
        across: f64,
        base: f64,
        height: f64,
    },
}

struct Reference<'a> {
    maze: &'a Maze,
    scene: &'a Scene,
}

fn texel(image: &Image, at: DVec2) -> Color {
    let size = UVec2::from(image.dimensions());
    let texel = (at * size.as_dvec2()).as_uvec2().min(size - 1);
    image.get_pixel(texel.x, texel.y).0
}

/// `layers` are nearest first.
fn blend(layers: &[Color], opaque: Color) -> Color {
    let channel = |index: usize| {
        let lay = |under: f64, over: &Color| {
            under + (f64::from(over[index]) - under) * f64::from(over[3]) / 255.0
        };
        layers.iter().rfold(opaque[index].into(), lay).round() as u8
    };
    [channel(0), channel(1), channel(2), 255]
}

/// How far a point is from the left edge of a cell's face, for someone who looks this way.
fn from_left(point: DVec2, cell: IVec2, looking: IVec2) -> f64 {
    (point - center(cell)).dot(looking.perp().as_dvec2()) + 0.5
}

impl<'a> Reference<'a> {
    fn zone(&self, cell: IVec2) -> &'a Zone {
        self.maze.zones.at(cell)
    }

    fn floor(&self, cell: IVec2) -> f64 {
        let id = self.maze.zones.id_at(cell);
        let moved = self.scene.floors.iter().find(|moved| moved.zone == id);
        moved.map_or(self.zone(cell).floor_height, |moved| moved.height.into())
    }

    fn openness(&self, cell: IVec2) -> f64 {
        let ajar = self.scene.doors.iter().find(|door| door.cell == cell);
        ajar.map_or(0.0, |door| door.open.into())
    }

    fn frame(&self, clip: &'a Clip) -> &'a Image {
        let ticks_per_frame = (60.0 / clip.fps).round().max(1.0) as usize;
        &clip.frames[self.scene.time as usize / ticks_per_frame % clip.frames.len()]
    }

    fn plain_wall(&self, looking: IVec2) -> &'a Clip {
        let Tile::Wall(clips) = &self.maze.tiles[0] else {
            panic!("the first tile is the plain wall")
        };
        &clips[SIDES.iter().position(|&side| side == looking).unwrap()]
    }

    /// Those that the ray `aside` of the view's middle crosses, at any depth.
    fn sprites(&self, view: Vantage, aside: f64, bounces: usize) -> Vec<(f64, Passing<'a>)> {
        let mut standing = Vec::new();
        for cell in positions(self.maze.cells.size()) {
            if let Tile::Sprite { clip, size } = self.maze.tile(cell) {
                standing.push((center(cell), self.floor(cell), *size, self.frame(clip)));
            }
        }
        for player in self
            .scene
            .billboards
            .iter()
            .filter(|each| each.is_viewer && bounces > 0)
        {
            let texture =
                &self.scene.assets.maze.textures[player.texture_from(view.eye).0 as usize];
            standing.push((
                player.position,
                player.base.into(),
                player.size,
                &texture.image,
            ));
        }
        let mut crossed = Vec::new();
        for (position, base, size, image) in standing {
            let depth = (position - view.eye).dot(view.forward);
            let point = view.eye + (view.forward + view.right * aside) * depth;
            let beside = (point - position).dot(view.forward.perp());
            let across = beside / f64::from(size.x) + 0.5;
            if depth >= NEAREST_SPRITE && (0.0..1.0).contains(&across) {
                let height = size.y.into();
                crossed.push((
                    depth,
                    Passing::Sprite {
                        image,
                        across,
                        base,
                        height,
                    },
                ));
            }
        }
        crossed
    }

    /// The door or the pane of a cell, if the ray meets it. A panel slides east or south.
    fn panel(&self, cell: IVec2, eye: DVec2, ray: DVec2) -> Option<(f64, IVec2, f64)> {
        let (Tile::Door { span, .. } | Tile::Pane { span, .. }) = self.maze.tile(cell) else {
            return None;
        };
        let (slide, through) = match span {
            PanelAxis::EastWest => (DVec2::X, DVec2::Y),
            PanelAxis::NorthSouth => (DVec2::Y, DVec2::X),
        };
        let depth = (center(cell) - eye).dot(through) / ray.dot(through);
        let looking = (through * ray.dot(through).signum()).as_ivec2();
        let point = eye + ray * depth;
        let open = self.openness(cell);
        let along = (point - center(cell)).dot(slide) + 0.5;
        let across = from_left(point - slide * open, cell, looking);
        (depth > 0.0 && open < 1.0 && (open..=1.0).contains(&along))
            .then_some((depth, looking, across))
    }

    fn path(&self, mut view: Vantage, aside: f64) -> Vec<(f64, Passing<'a>)> {
        let mut path = Vec::new();
        let mut cell = view.eye.floor().as_ivec2();
        let mut sprites = self.sprites(view, aside, 0);
        let (mut start, mut panes, mut bounces) = (0.0, 0, 0);
        loop {
            let (eye, ray) = (view.eye, view.forward + view.right * aside);
            let to_edges = (center(cell) + ray.signum() / 2.0 - eye) / ray;
            let axis = if to_edges.x < to_edges.y {
                IVec2::X
            } else {
                IVec2::Y
            };
            let looking = axis * ray.signum().as_ivec2();
            let end = to_edges.min_element();

            let is_here = |(depth, _): &mut (f64, Passing)| start < *depth && *depth <= end;
            let mut within: Vec<_> = sprites.extract_if(.., is_here).collect();
            if let Some((depth, looking, across)) = self.panel(cell, eye, ray) {
                panes += usize::from(matches!(self.maze.tile(cell), Tile::Pane { .. }));
                let passing = match self.maze.tile(cell) {
                    Tile::Door { panel: image, .. } => Passing::Door { image, across },
                    Tile::Pane { clip: image, .. } if panes <= MAX_PANES => {
                        Passing::Translucent { image, across }
                    }
                    _ => Passing::Wall {
                        image: Some(self.plain_wall(looking)),
                        across,
                    },
                };
                within.push((depth, passing));
            }
            within.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (depth, passing) in within {
                path.extend([(depth, Passing::Cell { cell, eye, ray }), (depth, passing)]);
            }
            path.push((end, Passing::Cell { cell, eye, ray }));
            start = end;

            let next = cell + looking;
            let across = from_left(eye + ray * end, next, looking);
            let side = SIDES.iter().position(|&side| side == looking).unwrap();
            let jamb = match self.maze.tile(cell) {
                Tile::Door { jamb, .. } => Some(jamb),
                _ => None,
            };
            let translucent = match self.maze.tile(next) {
                Tile::Mirror(translucent) if bounces < MAX_BOUNCES => {
                    let face = center(cell) + looking.as_dvec2() / 2.0;
                    let reflect = |vector: DVec2| vector.reflect(looking.as_dvec2());
                    view = Vantage {
                        eye: face + reflect(eye - face),
                        forward: reflect(view.forward),
                        right: reflect(view.right),
                    };
                    translucent
                }
                Tile::Portal { portal, clip } if bounces < MAX_BOUNCES => {
                    view = Vantage {
                        eye: portal.carry(eye),
                        forward: portal.turn(view.forward),
                        right: portal.turn(view.right),
                    };
                    cell = portal.exit.front();
                    clip
                }
                tile if tile.is_wall() => {
                    if let Tile::Switch { plate, .. } = tile {
                        let frame = (self.openness(next) as usize).min(plate.frames.len() - 1);
                        path.push((
                            end,
                            Passing::Plate {
                                image: &plate.frames[frame],
                                across,
                            },
                        ));
                    }
                    let image = match tile {
                        Tile::Wall(wall) | Tile::Switch { wall, .. } => jamb.unwrap_or(&wall[side]),
                        _ => self.plain_wall(looking),
                    };
                    path.push((
                        end,
                        Passing::Wall {
                            image: Some(image),
                            across,
                        },
                    ));
                    return path;
                }
                _ => {
                    let wall = self.plain_wall(looking);
                    path.push((
                        end,
                        Passing::Edge {
                            to: next,
                            wall,
                            across,
                        },
                    ));
                    cell = next;
                    continue;
                }
            };
            path.push((
                end,
                Passing::Wall {
                    image: None,
                    across,
                },
            ));
            path.extend(
                translucent
                    .iter()
                    .map(|image| (end, Passing::Translucent { image, across })),
            );
            bounces += 1;
            sprites = self.sprites(view, aside, bounces);
        }
    }

    /// A floor or a ceiling at some place, or the sky for a ray that falls by `drop`.
    fn surface(&self, surface: &'a Surface, place: DVec2, ray: DVec2, drop: f64) -> Color {
        match surface {
            &Surface::Color([red, green, blue]) => [red, green, blue, 255],
            Surface::Image(clip) => texel(self.frame(clip), place.rem_euclid(DVec2::ONE)),
            Surface::Sky(image) => {
                let turn = (ray.x.atan2(-ray.y).to_degrees() / 360.0).rem_euclid(1.0);
                texel(image, dvec2(turn, 1.0 + drop / ray.length()))
            }
        }
    }

    /// The opaque colour at the end of a ray that falls by `drop` in each unit of depth. What it
    /// passes through on the way goes into `layers`.
    fn follow(&self, path: &[(f64, Passing<'a>)], drop: f64, layers: &mut Vec<Color>) -> Color {
        let eye_height = f64::from(self.scene.camera.height);
        let (mut here, mut direction) = (IVec2::ZERO, DVec2::ZERO);
        for (depth, passing) in path {
            let z = eye_height - drop * depth;
            let upright = |clip: &'a Clip, across: f64, risen: f64| {
                texel(self.frame(clip), dvec2(across, (risen - z).rem_euclid(1.0)))
            };
            let is_above = z > self.zone(here).ceiling_height;
            let sky = || self.surface(&self.zone(here).ceiling, DVec2::ZERO, direction, drop);
            match *passing {
                Passing::Cell { cell, eye, ray } => {
                    let zone = self.zone(cell);
                    let place = |height: f64| eye + ray * (eye_height - height) / drop;
                    if z <= self.floor(cell) {
                        return self.surface(&zone.floor, place(self.floor(cell)), ray, drop);
                    } else if z > zone.roof() {
                        return self.surface(&zone.ceiling, place(zone.roof()), ray, drop);
                    }
                    (here, direction) = (cell, ray);
                }
                Passing::Edge { to, wall, across } => {
                    let beyond = self.zone(to);
                    let side = beyond.side.as_ref().unwrap_or(wall);
                    if z <= self.floor(to) {
                        return upright(side, across, self.floor(to) - beyond.floor_height);
                    } else if z > beyond.roof() {
                        return if is_above {
                            sky()
                        } else {
                            upright(side, across, 0.0)
                        };
                    }
                }
                Passing::Wall { .. } if is_above => return sky(),
                Passing::Wall { image: None, .. } => {}
                Passing::Wall {
                    image: Some(image),
                    across,
                } => return upright(image, across, 0.0),
                Passing::Sprite {
                    image,
                    across,
                    base,
                    height,
                } => {
                    let down = 1.0 - (z - base) / height;
                    if (0.0..1.0).contains(&down) {
                        layers.push(texel(image, dvec2(across, down)));
                    }
                }
                _ if is_above => {}
                Passing::Door { image, across } => return upright(image, across, 0.0),
                Passing::Translucent { image, across } => layers.push(upright(image, across, 0.0)),
                Passing::Plate { image, across } => {
                    let down = self.floor(here) + 1.0 - z;
                    if down >= 0.0 {
                        layers.push(texel(image, dvec2(across, down)));
                    }
                }
            }
        }
        panic!("a path ends in a wall")
    }
}

/// `scene` is the game's. A wall one cell ahead is as tall as the picture.
pub fn draw(game: &Game, scene: &Scene) -> RgbaImage {
    let reference = Reference {
        maze: &game.shooter().maze,
        scene,
    };
    let angle = game.angle().to_radians();
    let forward = dvec2(angle.sin(), -angle.cos());
    let view = Vantage {
        eye: game.shooter().player().pose.position,
        forward,
        right: forward.perp(),
    };
    let tilt = game.shooter().player().pitch.to_radians().tan();
    let size = scene.size.as_dvec2();

    let mut picture = RgbaImage::new(scene.size.x, scene.size.y);
    for x in 0..scene.size.x {
        let path = reference.path(view, (f64::from(x) + 0.5 - size.x / 2.0) / size.y);
        for y in 0..scene.size.y {
            let drop = (f64::from(y) + 0.5 - size.y / 2.0) / size.y - tilt;
            let mut layers = Vec::new();
            let opaque = reference.follow(&path, drop, &mut layers);
            picture.put_pixel(x, y, Rgba(blend(&layers, opaque)));
        }
    }
    picture
}
