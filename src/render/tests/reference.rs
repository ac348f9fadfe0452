//! The classic look, slowly and plainly: each ray is tried against every face of every cell, in `f64`.
//! It shares no code with the renderers, and reads the level, not the assets.

use glam::{DVec2, UVec2, dvec2};
use image::{Rgba, RgbaImage};

use crate::Game;
use crate::format::image::Image;
use crate::format::maze::{Span, Surface, Tile};
use crate::grid::{SIDES, positions};

struct Face<'a> {
    /// Its ends, as someone who looks at it sees them.
    left: DVec2,
    right: DVec2,
    image: &'a Image,
    /// The part of the image's width that is on it.
    shown: (f64, f64),
}

fn faces(game: &Game) -> Vec<Face<'_>> {
    let maze = &game.shooter().maze;
    let mut faces = Vec::new();
    for cell in
        positions(maze.cells.size()).filter(|&cell| !matches!(maze.tile(cell), Tile::Wall(_)))
    {
        let center = cell.as_dvec2() + 0.5;
        for (side, looking) in SIDES.into_iter().enumerate() {
            let (ahead, right) = (looking.as_dvec2(), looking.perp().as_dvec2());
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
                    shown: (0.0, 1.0),
                });
            }
            if let Tile::Door { span, panel, .. } = maze.tile(cell)
                && (*span == Span::EastWest) == (looking.x == 0)
            {
                // A panel slides east or south.
                let (open, slide) = (game.shooter().doors.openness(cell), right.abs());
                let (leading, trailing) = (center + slide * (open - 0.5), center + slide * 0.5);
                faces.push(match right == slide {
                    true => Face {
                        left: leading,
                        right: trailing,
                        image: &panel.frames[0],
                        shown: (0.0, 1.0 - open),
                    },
                    false => Face {
                        left: trailing,
                        right: leading,
                        image: &panel.frames[0],
                        shown: (open, 1.0),
                    },
                });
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

pub fn draw(game: &Game, size: UVec2, focal: f64) -> RgbaImage {
    let (maze, eye, faces) = (
        &game.shooter().maze,
        game.shooter().pose.position,
        faces(game),
    );
    let forward = dvec2(
        game.angle().to_radians().sin(),
        -game.angle().to_radians().cos(),
    );
    let mut sprites: Vec<(f64, f64, &Image)> = positions(maze.cells.size())
        .filter_map(|cell| {
            if let Tile::Sprite(image) = maze.tile(cell) {
                Some((cell.as_dvec2() + 0.5 - eye, &image.frames[0]))
            } else {
                None
            }
        })
        .map(|(offset, image)| (offset.dot(forward), offset.dot(forward.perp()), image))
        .filter(|&(depth, ..)| depth >= 0.1)
        .collect();
    sprites.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut picture = RgbaImage::new(size.x, size.y);
    for x in 0..size.x {
        let aside = (f64::from(x) + 0.5 - f64::from(size.x) / 2.0) / focal;
        let ray = forward + forward.perp() * aside;
        let hits = faces.iter().filter_map(|face| {
            let (edge, to_left) = (face.right - face.left, face.left - eye);
            let (depth, across) = (
                to_left.perp_dot(edge) / ray.perp_dot(edge),
                to_left.perp_dot(ray) / ray.perp_dot(edge),
            );
            (ray.perp_dot(edge) > 0.0 && depth >= 0.0 && (-1e-9..=1.0 + 1e-9).contains(&across))
                .then_some((depth, across, face))
        });
        let (depth, across, face) = hits
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("the map is closed");
        for y in 0..size.y {
            let drop = (f64::from(y) + 0.5 - f64::from(size.y) / 2.0) / focal
                - game.shooter().pitch.to_radians().tan();
            let [mut red, mut green, mut blue, _] = match if drop > 0.0 {
                &maze.floor
            } else {
                &maze.ceiling
            } {
                _ if (-0.5..0.5).contains(&(drop * depth)) => texel(
                    face.image,
                    dvec2(
                        face.shown.0 + across * (face.shown.1 - face.shown.0),
                        0.5 + drop * depth,
                    ),
                ),
                &Surface::Color([red, green, blue]) => [red, green, blue, 255],
                Surface::Sky(image) => texel(
                    image,
                    dvec2(
                        (ray.x.atan2(-ray.y).to_degrees() / 360.0).rem_euclid(1.0),
                        1.0 + drop / ray.length(),
                    ),
                ),
                Surface::Image(image) => {
                    texel(image, (eye + ray * 0.5 / drop.abs()).rem_euclid(DVec2::ONE))
                }
            };
            for &(distance, center, image) in sprites.iter().filter(|sprite| sprite.0 <= depth) {
                let at = dvec2(aside * distance - center, drop * distance) + 0.5;
                if at.min_element() >= 0.0 && at.max_element() < 1.0 {
                    let over = texel(image, at).map(f64::from);
                    let mix = |under: u8, channel: usize| {
                        (f64::from(under) + (over[channel] - f64::from(under)) * over[3] / 255.0)
                            .round() as u8
                    };
                    [red, green, blue] = [mix(red, 0), mix(green, 1), mix(blue, 2)];
                }
            }
            picture.put_pixel(x, y, Rgba([red, green, blue, 255]));
        }
    }
    picture
}
