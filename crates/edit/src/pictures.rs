//! The small pictures that stand for a brush, in the palette and in the editor's grid.

use std::path::Path;

use cub3d_format::image::{Clip, builtin, crop};
use cub3d_format::maze::{Item, Maze, Role, Surface, Tile};
use cub3d_format::{Layout, Loader, text};
use glam::{IVec2, UVec2, ivec2, uvec2};
use image::{Rgba, RgbaImage, imageops};

use super::clauses::Clauses;
use super::definitions::Layer;
use super::dialect::Dialect;
use super::document::Document;
use super::palette::{BrushId, PLAIN_TILES};
use super::presets::{BER, HEX, StockBrushes, presets};

/// In pixels.
const PICTURE_SIDE: u32 = 32;

const TRIGGER: Rgba<u8> = Rgba([90, 255, 170, 255]);
/// As a share of the picture's side.
const TRIGGER_FRAME: f64 = 0.06;
const SILVER: Rgba<u8> = Rgba([150, 184, 204, 255]);
const GLINT: Rgba<u8> = Rgba([228, 242, 250, 255]);
/// The spacing of a mirror's diagonal glints, in pixels along the top edge.
const GLINT_PITCH: u32 = 22;
const GLINT_WIDTH: u32 = 4;
/// A portal's rings, from the middle out.
const RINGS: [Rgba<u8>; 2] = [Rgba([40, 16, 72, 255]), Rgba([176, 96, 255, 255])];
/// In pixels.
const RING_WIDTH: f32 = 3.5;
/// In degrees. The golden angle keeps the hues of characters that are near each other apart.
const HUE_STEP: i32 = 137;

/// Pictures for the brushes of the tile layer. `header` is the map without its rows, `path` is the
/// map's path, and `loader` must be lenient.
pub fn brush_pictures(
    dialect: Dialect,
    header: &str,
    path: &Path,
    loader: &mut Loader,
) -> Vec<(BrushId, RgbaImage)> {
    let of_stock = |stock: StockBrushes| {
        let drawn = stock
            .iter()
            .enumerate()
            .filter(|(_, brush)| !brush.2.is_empty());
        drawn
            .map(|(place, &(.., strip, index))| (BrushId::Plain(place), frame(strip, index)))
            .collect()
    };
    let pictures: Vec<(BrushId, RgbaImage)> = match dialect {
        Dialect::Ber => of_stock(BER),
        Dialect::Hex => of_stock(HEX),
        Dialect::Cub => of_tiles(header, path, loader),
    };
    let shrink = |(id, picture)| {
        (
            id,
            imageops::thumbnail(&picture, PICTURE_SIDE, PICTURE_SIDE),
        )
    };
    pictures.into_iter().map(shrink).collect()
}

/// The presets are drawn separately from the map's own tiles, which may use the same characters.
fn of_tiles(header: &str, path: &Path, loader: &mut Loader) -> Vec<(BrushId, RgbaImage)> {
    let without = |keys: &[&str]| -> String {
        let is_kept = |line: &&str| !keys.contains(&text::first_word(line.trim_start()).0);
        header
            .lines()
            .filter(is_kept)
            .flat_map(|line| [line, "\n"])
            .collect()
    };
    let plain = PLAIN_TILES.iter().enumerate();
    let mut samples: Vec<(BrushId, char)> = plain
        .filter(|(_, (token, _))| !matches!(*token, " " | "N"))
        .filter_map(|(index, (token, _))| Some((BrushId::Plain(index), token.parse().ok()?)))
        .collect();
    let mut with_presets = without(&["ZONE", "TILE"]);
    for (index, (name, _, clauses)) in presets(Layer::Tiles).iter().enumerate() {
        with_presets += &format!("TILE {name} {clauses}\n");
        samples.push((BrushId::Preset(index), *name));
    }
    let mut pictures = of_samples(with_presets, &samples, path, loader);

    let definitions = Document::open(header.as_bytes(), false)
        .map(|it| it.definitions().clone())
        .unwrap_or_default();
    let own = definitions.of(Layer::Tiles);
    let samples: Vec<(BrushId, char)> = own.map(|(name, _)| (BrushId::Own(name), name)).collect();
    pictures.extend(of_samples(without(&["ZONE"]), &samples, path, loader));
    for (id, picture) in &mut pictures {
        match *id {
            BrushId::Preset(index) => {
                add_marks(picture, &Clauses::parse(presets(Layer::Tiles)[index].2))
            }
            BrushId::Own(name) => definitions
                .get(Layer::Tiles, name)
                .into_iter()
                .for_each(|it| add_marks(picture, it)),
            BrushId::Plain(_) => {}
        }
    }
    pictures
}

/// Cuts a picture to its tile's shape, and frames that of a trigger.
fn add_marks(picture: &mut RgbaImage, clauses: &Clauses) {
    let (shape, is_trigger) = (clauses.shape(), clauses.has("trigger"));
    if shape.is_none() && !is_trigger {
        return;
    }
    let whole = imageops::thumbnail(picture, PICTURE_SIDE, PICTURE_SIDE);
    *picture = RgbaImage::from_fn(PICTURE_SIDE, PICTURE_SIDE, |x, y| {
        let point = (uvec2(x, y).as_dvec2() + 0.5) / f64::from(PICTURE_SIDE);
        match shape {
            _ if is_trigger && (point - 0.5).abs().max_element() > 0.5 - TRIGGER_FRAME => TRIGGER,
            Some(shape) if !shape.holds(point) => Rgba([0; 4]),
            Some(_) if clauses.has("zone") => SILVER,
            _ => whole[(x, y)],
        }
    });
}

/// The smallest square of a billboard's frame that holds all of it, so that it shows large.
fn trimmed(frame: &RgbaImage) -> RgbaImage {
    let shown = frame
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[3] >= 128);
    let places = shown.map(|(x, y, _)| uvec2(x, y));
    let (min, max) = places.fold((UVec2::MAX, UVec2::ZERO), |(min, max), at| {
        (min.min(at), max.max(at))
    });
    if min.x > max.x {
        return frame.clone();
    }
    let size = max - min + 1;
    let side = size.max_element();
    let mut square = RgbaImage::new(side, side);
    let corner = (side - size) / 2;
    imageops::replace(
        &mut square,
        &crop(frame, min, size),
        corner.x.into(),
        corner.y.into(),
    );
    square
}

/// Draws samples by loading a map with one row for each. The sample stands on both sides of a floor
/// cell, as a portal must.
fn of_samples(
    mut text: String,
    samples: &[(BrushId, char)],
    path: &Path,
    loader: &mut Loader,
) -> Vec<(BrushId, RgbaImage)> {
    for (_, character) in samples {
        text += &format!("1{character}0{character}1\n11111\n");
    }
    text += "1N001\n11111\n";
    let level = loader.parse(text.as_bytes(), &path.with_extension("cub"));
    let Ok(Layout::Maze(maze)) = level.map(|level| level.layout) else {
        return Vec::new();
    };
    let paint = |(&(id, character), row)| {
        let cell = ivec2(1, 2 * row);
        let ornaments = maze
            .cells
            .get(cell)
            .and_then(|tile| maze.ornaments.get(&tile));
        let topmost = ornaments.and_then(|all| all.last()).map(|it| &it.clip);
        (id, overlaid(of_cell(&maze, cell, character), topmost))
    };
    samples.iter().zip(0..).map(paint).collect()
}

fn frame(path: &str, index: u32) -> RgbaImage {
    let strip = builtin::file(&format!("{path}.png"));
    crop(
        &strip,
        uvec2(index * strip.height(), 0),
        UVec2::splat(strip.height()),
    )
}

/// The picture of a cell that is written as `character`.
fn of_cell(maze: &Maze, cell: IVec2, character: char) -> RgbaImage {
    match maze.tile(cell) {
        Tile::Door { panel, .. } if maze.properties(cell).circuit.is_some() => {
            let plate = Clip::still(frame("things/switch", 0).into());
            overlaid(first_frame(panel), Some(&plate))
        }
        Tile::Wall([clip, ..])
        | Tile::Piece([clip, ..])
        | Tile::Door { panel: clip, .. }
        | Tile::Pane { clip, .. } => first_frame(clip),
        Tile::Sprite { clip, .. } => trimmed(&first_frame(clip)),
        Tile::Mirror(clip) => overlaid(mirror(), clip.as_ref()),
        Tile::Portal { clip, .. } => overlaid(portal(character), clip.as_ref()),
        Tile::Switch {
            wall: [wall, ..],
            plate,
        } => overlaid(first_frame(wall), Some(plate)),
        Tile::Floor => floor(maze, cell),
    }
}

fn first_frame(clip: &Clip) -> RgbaImage {
    imageops::thumbnail(&*clip.frames[0], PICTURE_SIDE, PICTURE_SIDE)
}

fn overlaid(mut picture: RgbaImage, clip: Option<&Clip>) -> RgbaImage {
    if let Some(clip) = clip {
        imageops::overlay(&mut picture, &first_frame(clip), 0, 0);
    }
    picture
}

fn mirror() -> RgbaImage {
    RgbaImage::from_fn(PICTURE_SIDE, PICTURE_SIDE, |x, y| {
        let is_glint = (x + y) % GLINT_PITCH < GLINT_WIDTH;
        if is_glint { GLINT } else { SILVER }
    })
}

/// Each pair has a hue of its own.
fn portal(character: char) -> RgbaImage {
    let rings = RgbaImage::from_fn(PICTURE_SIDE, PICTURE_SIDE, |x, y| {
        let from_middle = uvec2(x, y).as_vec2() + 0.5 - PICTURE_SIDE as f32 / 2.0;
        let ring = (from_middle.length() / RING_WIDTH) as usize;
        RINGS[ring % RINGS.len()]
    });
    imageops::huerotate(&rings, character as i32 * HUE_STEP % 360)
}

fn floor(maze: &Maze, cell: IVec2) -> RgbaImage {
    /// Floor textures are darkened, so that they are never mistaken for walls.
    const FLOOR_DIMMING: i32 = -55;
    const PLAIN_FLOOR: [u8; 4] = [52, 56, 66, 255];

    let properties = maze.properties(cell);
    match (properties.role, &maze.zones.usual().floor) {
        (Some(Role::Enemy(kind, _)), _) => match &maze.breeds[&maze.cells[cell]].skin {
            Some(skin) => trimmed(&first_frame(skin)),
            None => trimmed(&frame(&format!("enemies/{}", kind.name()), 0)),
        },
        (Some(Role::Item(item)), _) => {
            let (name, _) = Item::NAMED[item.index()];
            trimmed(&frame(&format!("pickups/{name}"), 0))
        }
        (Some(Role::Barrel), _) => trimmed(&frame("pickups/barrel", 0)),
        (Some(Role::Start(_)), _) => trimmed(&frame("enemies/player", 0)),
        _ if properties.lamp.is_some() => frame("effects/fireball", 0),
        (_, Surface::Image(clip)) => imageops::brighten(&*clip.frames[0], FLOOR_DIMMING),
        _ => RgbaImage::from_pixel(1, 1, Rgba(PLAIN_FLOOR)),
    }
}
