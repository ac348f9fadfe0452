//! The classic look, slowly and plainly: each ray is tried against every face of every cell, in
//! `f64`. It shares no code with the renderers, and reads the level, not its packed form.

use std::ops::Range;

use glam::{DVec2, UVec2, dvec2};
use image::{Rgba, RgbaImage};

use crate::Game;
use crate::format::image::Image;
use crate::format::maze::{Maze, Span, Surface, Tile};
use crate::grid::{SIDES, positions};

struct Face<'a> {
    /// Its ends, as someone who looks at it sees them.
    left: DVec2,
    right: DVec2,
    image: &'a Image,
    /// The part of the image's width that is on it.
    shown: Range<f64>,
}

fn faces(game: &Game) -> Vec<Face<'_>> {
    let maze = &game.shooter().maze;
    let mut faces = Vec::new();
    for cell in
        positions(maze.cells.size()).filter(|&cell| !matches!(maze.tile(cell), Tile::Wall(_)))
    {
        let center = cell.as_dvec2() + 0.5;
        for (side, looking) in SIDES.into_iter().enumerate() {
            let ahead = looking.as_dvec2();
            let right = looking.perp().as_dvec2();
            if let Tile::Wall(images) = maze.tile(cell + looking) {
                let image = if let Tile::Door { jamb, .. } = maze.tile(cell) {
                    &jamb.frames[0]
                } else {
                    &images[side].frames[0]
                };
                faces.push(Face {
                    left: center + (ahead - right) / 2.0,
                    right: center + (ahead + right) / 2.0,
                    image,
                    shown: 0.0..1.0,
                });
            }
            if let Tile::Door { span, panel, .. } = maze.tile(cell)
                && (*span == Span::EastWest) == (looking.x == 0)
            {
                // A panel slides east or south.
                let slide = right.abs();
                let open = game.shooter().doors.openness(cell);
                let leading = center + slide * (open - 0.5);
                let trailing = center + slide * 0.5;
                let image = &panel.frames[0];
                if right == slide {
                    faces.push(Face {
                        left: leading,
                        right: trailing,
                        image,
                        shown: 0.0..1.0 - open,
                    });
                } else {
                    faces.push(Face {
                        left: trailing,
                        right: leading,
                        image,
                        shown: open..1.0,
                    });
                }
            }
        }
    }
    faces
}

fn texel(image: &Image, at: DVec2) -> [u8; 4] {
    let size = UVec2::from(image.dimensions());
    let texel = (at * size.as_dvec2()).as_uvec2().min(size - 1);
    image.get_pixel(texel.x, texel.y).0
}

/// Where a ray meets a face.
struct FaceHit<'a> {
    depth: f64,
    /// From 0 to 1 over the image's width.
    across: f64,
    image: &'a Image,
}

impl<'a> Face<'a> {
    fn hit(&self, eye: DVec2, ray: DVec2) -> Option<FaceHit<'a>> {
        let edge = self.right - self.left;
        let to_left = self.left - eye;
        let facing = ray.perp_dot(edge);
        let depth = to_left.perp_dot(edge) / facing;
        let along = to_left.perp_dot(ray) / facing;
        let is_met = facing > 0.0 && depth >= 0.0 && (-1e-9..=1.0 + 1e-9).contains(&along);
        is_met.then_some(FaceHit {
            depth,
            across: self.shown.start + along * (self.shown.end - self.shown.start),
            image: self.image,
        })
    }
}

struct SeenSprite<'a> {
    depth: f64,
    aside: f64,
    image: &'a Image,
}

/// Farthest first.
fn sprites(maze: &Maze, eye: DVec2, forward: DVec2) -> Vec<SeenSprite<'_>> {
    let mut sprites = Vec::new();
    for cell in positions(maze.cells.size()) {
        let offset = cell.as_dvec2() + 0.5 - eye;
        let depth = offset.dot(forward);
        if let Tile::Sprite(clip) = maze.tile(cell)
            && depth >= 0.1
        {
            sprites.push(SeenSprite {
                depth,
                aside: offset.dot(forward.perp()),
                image: &clip.frames[0],
            });
        }
    }
    sprites.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    sprites
}

/// The floor or the ceiling, for a ray that falls by `drop` in each unit of depth.
fn plane_color(maze: &Maze, eye: DVec2, ray: DVec2, drop: f64) -> [u8; 4] {
    let surface = if drop > 0.0 {
        &maze.floor
    } else {
        &maze.ceiling
    };
    match surface {
        &Surface::Color([red, green, blue]) => [red, green, blue, 255],
        Surface::Sky(image) => {
            let turn = (ray.x.atan2(-ray.y).to_degrees() / 360.0).rem_euclid(1.0);
            texel(image, dvec2(turn, 1.0 + drop / ray.length()))
        }
        Surface::Image(image) => {
            let place = eye + ray * 0.5 / drop.abs();
            texel(image, place.rem_euclid(DVec2::ONE))
        }
    }
}

fn blend(over: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    let over = over.map(f64::from);
    let under = under.map(f64::from);
    std::array::from_fn(|channel| {
        let change = (over[channel] - under[channel]) * over[3] / 255.0;
        (under[channel] + change).round() as u8
    })
}

pub fn draw(game: &Game, size: UVec2, focal: f64) -> RgbaImage {
    let maze = &game.shooter().maze;
    let eye = game.shooter().pose.position;
    let angle = game.angle().to_radians();
    let forward = dvec2(angle.sin(), -angle.cos());
    let tilt = game.shooter().pitch.to_radians().tan();
    let faces = faces(game);
    let sprites = sprites(maze, eye, forward);

    let mut picture = RgbaImage::new(size.x, size.y);
    for x in 0..size.x {
        let aside = (f64::from(x) + 0.5 - f64::from(size.x) / 2.0) / focal;
        let ray = forward + forward.perp() * aside;
        let hits = faces.iter().filter_map(|face| face.hit(eye, ray));
        let wall = hits
            .min_by(|a, b| a.depth.total_cmp(&b.depth))
            .expect("the map is closed");
        for y in 0..size.y {
            let drop = (f64::from(y) + 0.5 - f64::from(size.y) / 2.0) / focal - tilt;
            let below_eye = drop * wall.depth;
            let mut color = if (-0.5..0.5).contains(&below_eye) {
                texel(wall.image, dvec2(wall.across, 0.5 + below_eye))
            } else {
                plane_color(maze, eye, ray, drop)
            };
            for sprite in sprites.iter().filter(|sprite| sprite.depth <= wall.depth) {
                let at = dvec2(aside * sprite.depth - sprite.aside, drop * sprite.depth) + 0.5;
                if at.min_element() >= 0.0 && at.max_element() < 1.0 {
                    color = blend(texel(sprite.image, at), color);
                }
            }
            let [red, green, blue, _] = color;
            picture.put_pixel(x, y, Rgba([red, green, blue, 255]));
        }
    }
    picture
}
