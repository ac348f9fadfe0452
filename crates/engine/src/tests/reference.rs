//! The classic look, slowly and plainly: one ray for each pixel, tried against all that it passes,
//! in `f64`. It shares no code with the renderers, and reads the level, not its packed form. From
//! the scene it takes only what moves.

use cub3d_format::grid::{SIDES, center, positions};
use cub3d_format::image::{Clip, Image};
use cub3d_format::maze::{Maze, PanelAxis, Role, Surface, Tile};
use cub3d_format::place::Place;
use cub3d_format::shape::Shape;
use cub3d_format::zones::{Ornament, Zone};
use cub3d_game::Game;
use cub3d_render::scene::Scene;
use glam::{DVec2, IVec2, UVec2, Vec2, dvec2};
use image::{Rgba, RgbaImage};

const MAX_PANES: usize = 16;
const MAX_BOUNCES: usize = 8;
const NEAREST_SPRITE: f64 = 0.1;
/// A depth that takes a ray from a border into one of its parts.
const JUST_PAST: f64 = 1e-9;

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
    /// The floor, the deck and the ceiling of a part of a cell, up to a depth.
    Part { part: Place, eye: DVec2, ray: DVec2 },
    /// Into an open part.
    Edge {
        to: Place,
        wall: &'a Clip,
        across: f64,
    },
    /// The end, if there is an `image`. Above its cell's ceiling height there is only sky.
    Wall {
        image: Option<&'a Clip>,
        ornaments: &'a [Ornament],
        across: f64,
    },
    Door {
        image: &'a Clip,
        across: f64,
        is_secret: bool,
    },
    /// From the floor to the ceiling height.
    Translucent { image: &'a Clip, across: f64 },
    /// A switch's, one cell tall.
    Plate {
        image: &'a Image,
        across: f64,
        middle: DVec2,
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

/// A shape's circle, as its centre and its radius, or else the corner of its diagonal's half.
fn outline(shape: Shape, cell: IVec2) -> (DVec2, Option<f64>) {
    let corner = |step: IVec2| center(cell) + step.as_dvec2() / 2.0;
    match shape {
        Shape::Diagonal(at) => (corner(at.step()), None),
        Shape::Round(at) => (corner(at.step()), Some(1.0)),
        Shape::Hollow(at) => (corner(-at.step()), Some(1.0)),
        Shape::Pillar(radius) => (center(cell), Some(radius)),
    }
}

/// The depths at which a ray crosses the whole line or circle of a shape, in order.
fn crossings(shape: Shape, cell: IVec2, eye: DVec2, ray: DVec2) -> Vec<f64> {
    let (origin, radius) = outline(shape, cell);
    let Some(radius) = radius else {
        let normal = origin - center(cell);
        return vec![(center(cell) - eye).dot(normal) / ray.dot(normal)];
    };
    let (a, b) = (ray.length_squared(), ray.dot(eye - origin));
    let root = (b * b - a * (eye.distance_squared(origin) - radius * radius)).sqrt();
    vec![(-b - root) / a, (-b + root) / a]
}

/// The image's column at a point of a shape's outline.
fn across_cut(shape: Shape, cell: IVec2, point: DVec2, ray: DVec2) -> f64 {
    let widths = match outline(shape, cell) {
        (corner, None) => {
            let normal = corner - center(cell);
            let is_seen_from_south = ray.dot(normal) * normal.y < 0.0;
            point.x * if is_seen_from_south { 1.5 } else { -1.5 }
        }
        (centre, Some(radius)) => {
            let offset = point - centre;
            let repeats = (std::f64::consts::TAU * radius).round().max(1.0);
            let bearing = offset.x.atan2(-offset.y).to_degrees();
            repeats * bearing / 360.0 * ray.dot(offset).signum()
        }
    };
    widths.rem_euclid(1.0)
}

impl<'a> Reference<'a> {
    fn part_at(&self, cell: IVec2, point: DVec2) -> Place {
        let holds = |shape: Shape| match outline(shape, cell) {
            (corner, None) => (point - center(cell)).dot(corner - center(cell)) > 0.0,
            (centre, Some(radius)) => {
                (point.distance(centre) < radius) != matches!(shape, Shape::Hollow(_))
            }
        };
        Place {
            is_piece: self
                .maze
                .piece(cell)
                .is_some_and(|piece| holds(piece.shape)),
            ..cell.into()
        }
    }

    fn zone(&self, part: Place) -> &'a Zone {
        self.maze.zone(part)
    }

    /// How far a lift has moved.
    fn risen(&self, part: Place) -> f64 {
        let id = self.maze.zone_id(part);
        let moved = self.scene.floors.iter().find(|moved| moved.zone == id);
        moved.map_or(0.0, |moved| {
            f64::from(moved.height) - self.zone(part).floor_height
        })
    }

    fn floor(&self, part: Place, point: DVec2) -> f64 {
        let zone = self.zone(part);
        let climbed = zone.ramp.map_or(0.0, |ramp| {
            (point - ramp.start.as_dvec2()).dot(ramp.heading.as_dvec2()) * ramp.rise / ramp.length
        });
        zone.floor_height + self.risen(part) + climbed
    }

    fn ornaments(&self, cell: IVec2) -> &'a [Ornament] {
        let tile = self.maze.cells.get(cell);
        tile.and_then(|tile| self.maze.ornaments.get(&tile))
            .map_or(&[], Vec::as_slice)
    }

    /// What a ray meets as it enters a part. `face` is the index of the wall's image.
    fn entering(&self, to: Place, face: usize, jamb: Option<&'a Clip>, across: f64) -> Passing<'a> {
        let plain = self.plain_wall(SIDES[face]);
        let image = match self.maze.tile(to.cell) {
            _ if !self.maze.is_wall(to) => {
                return Passing::Edge {
                    to,
                    wall: plain,
                    across,
                };
            }
            Tile::Wall(wall) | Tile::Piece(wall) | Tile::Switch { wall, .. } => {
                jamb.unwrap_or(&wall[face])
            }
            _ => plain,
        };
        Passing::Wall {
            image: Some(image),
            ornaments: if jamb.is_some() {
                &[]
            } else {
                self.ornaments(to.cell)
            },
            across,
        }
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
                let home = self.maze.home(cell);
                let deck = self.zone(home).deck.as_ref().filter(|_| home.is_upper);
                let base = deck.map_or(self.floor(home, center(cell)), |deck| deck.top);
                let whole = (Vec2::ZERO, Vec2::ONE);
                standing.push((center(cell), base, *size, self.frame(clip), whole));
            }
        }
        // The weapon comes after the body, and lies in front of it.
        for player in self
            .scene
            .billboards
            .iter()
            .rev()
            .filter(|each| each.is_viewer && bounces > 0)
        {
            let texture =
                &self.scene.assets.maze.textures[player.texture_from(view.eye).0 as usize];
            standing.push((
                player.position,
                player.base.into(),
                player.size,
                &texture.image,
                texture.part(),
            ));
        }
        let mut crossed = Vec::new();
        for (position, base, size, image, (corner, share)) in standing {
            let depth = (position - view.eye).dot(view.forward);
            let point = view.eye + (view.forward + view.right * aside) * depth;
            let beside = (point - position).dot(view.forward.perp());
            let across =
                (beside / f64::from(size.x) + 0.5 - f64::from(corner.x)) / f64::from(share.x);
            if depth >= NEAREST_SPRITE && (0.0..1.0).contains(&across) {
                let height = (size.y * share.y).into();
                let base = base + f64::from(size.y * (1.0 - corner.y - share.y));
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
                    Tile::Door { panel: image, .. } => Passing::Door {
                        image,
                        across,
                        is_secret: self.maze.properties(cell).role == Some(Role::Secret),
                    },
                    Tile::Pane { clip: image, .. } if panes <= MAX_PANES => {
                        Passing::Translucent { image, across }
                    }
                    _ => Passing::Wall {
                        image: Some(self.plain_wall(looking)),
                        ornaments: &[],
                        across,
                    },
                };
                within.push((depth, passing));
            }
            if let Some(piece) = self.maze.piece(cell) {
                for depth in crossings(piece.shape, cell, eye, ray) {
                    if start < depth && depth < end {
                        let to = self.part_at(cell, eye + ray * (depth + JUST_PAST));
                        let across = across_cut(piece.shape, cell, eye + ray * depth, ray);
                        within.push((depth, self.entering(to, 0, None, across)));
                    }
                }
            }
            within.sort_by(|a, b| a.0.total_cmp(&b.0));
            let up_to = |depth: f64| {
                let part = self.part_at(cell, eye + ray * (depth - JUST_PAST));
                (depth, Passing::Part { part, eye, ray })
            };
            for (depth, passing) in within {
                path.extend([up_to(depth), (depth, passing)]);
            }
            path.push(up_to(end));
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
                tile => {
                    if let Tile::Switch { plate, .. } = tile {
                        let frame = (self.openness(next) as usize).min(plate.frames.len() - 1);
                        let image = &plate.frames[frame];
                        let middle = center(cell) + looking.as_dvec2() / 2.0;
                        path.push((
                            end,
                            Passing::Plate {
                                image,
                                across,
                                middle,
                            },
                        ));
                    }
                    let to = self.part_at(next, eye + ray * (end + JUST_PAST));
                    path.push((end, self.entering(to, side, jamb, across)));
                    if self.maze.is_wall(to) {
                        return path;
                    }
                    cell = next;
                    continue;
                }
            };
            path.push((
                end,
                Passing::Wall {
                    image: None,
                    ornaments: &[],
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
                let rows = f64::from(image.height());
                let land = (rows * f64::from(self.maze.atmosphere.land_share)).round();
                texel(
                    image,
                    dvec2(turn, (1.0 + drop / ray.length()) * (1.0 - land / rows)),
                )
            }
        }
    }

    /// The opaque colour at the end of a ray that falls by `drop` in each unit of depth. What it
    /// passes through on the way goes into `layers`.
    fn follow(&self, path: &[(f64, Passing<'a>)], drop: f64, layers: &mut Vec<Color>) -> Color {
        let eye_height = f64::from(self.scene.camera.height);
        let (mut here, mut direction, mut point) = (Place::default(), DVec2::ZERO, DVec2::ZERO);
        let mut z = eye_height;
        for (depth, passing) in path {
            let z_before = std::mem::replace(&mut z, eye_height - drop * depth);
            let upright = |clip: &'a Clip, across: f64, risen: f64| {
                texel(self.frame(clip), dvec2(across, (risen - z).rem_euclid(1.0)))
            };
            let mut adorn = |ornaments: &'a [Ornament], across: f64, risen: f64| {
                for Ornament { clip, foot, head } in ornaments.iter().rev() {
                    let down = (head + risen - z) / (head - foot);
                    if (0.0..1.0).contains(&down) {
                        layers.push(texel(self.frame(clip), dvec2(across, down)));
                    }
                }
            };
            let is_above = z > self.zone(here).ceiling_height;
            let sky = || self.surface(&self.zone(here).ceiling, DVec2::ZERO, direction, drop);
            match *passing {
                Passing::Part { part, eye, ray } => {
                    let zone = self.zone(part);
                    let place = |height: f64| eye + ray * (eye_height - height) / drop;
                    point = eye + ray * *depth;
                    if let Some(deck) = &zone.deck {
                        if z_before >= deck.top && z < deck.top {
                            return self.surface(&deck.surface, place(deck.top), ray, drop);
                        } else if z_before <= deck.bottom && z > deck.bottom {
                            return self.surface(&deck.surface, place(deck.bottom), ray, drop);
                        }
                    }
                    if z <= self.floor(part, point) {
                        let under_eye = self.floor(part, eye);
                        let slope = self.floor(part, eye + ray) - under_eye;
                        let met = eye + ray * (eye_height - under_eye) / (drop + slope);
                        return self.surface(&zone.floor, met, ray, drop);
                    } else if z > zone.roof() {
                        return self.surface(&zone.ceiling, place(zone.roof()), ray, drop);
                    }
                    (here, direction) = (part, ray);
                }
                Passing::Edge { to, wall, across } => {
                    let beyond = self.zone(to);
                    let is_step = z <= self.floor(to, point);
                    let is_deck =
                        (beyond.deck.as_ref()).is_some_and(|it| it.bottom < z && z < it.top);
                    if z > beyond.roof() && is_above {
                        return sky();
                    } else if is_step || is_deck || z > beyond.roof() {
                        let risen = if is_step { self.risen(to) } else { 0.0 };
                        adorn(&beyond.ornaments, across, risen);
                        return upright(beyond.side.as_ref().unwrap_or(wall), across, risen);
                    }
                }
                Passing::Wall { .. } if is_above => return sky(),
                Passing::Wall { image: None, .. } => {}
                Passing::Wall {
                    image: Some(image),
                    ornaments,
                    across,
                } => {
                    adorn(ornaments, across, 0.0);
                    return upright(image, across, 0.0);
                }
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
                Passing::Door {
                    image,
                    across,
                    is_secret,
                } => {
                    let floor = self.zone(here).floor_height + self.risen(here);
                    return upright(image, across, if is_secret { 0.0 } else { floor });
                }
                Passing::Translucent { image, across } => layers.push(upright(image, across, 0.0)),
                Passing::Plate {
                    image,
                    across,
                    middle,
                } => {
                    let down = self.floor(here, middle) + 1.0 - z;
                    if (0.0..1.0).contains(&down) {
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
