//! What can be drawn in a map, and what its keys can be set to.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use glam::{IVec2, UVec2, ivec2, uvec2};
use image::{RgbaImage, imageops};

use super::{Dialect, Token};
use crate::Rules;
use crate::format::image::{builtin, crop, is_image_name};
use crate::format::maze::{EnemyKind, Item, Maze, Role, Surface, Tile};
use crate::format::{Layout, LoadOptions, text};

/// The keys of a `.cub` map that the editor offers.
pub(crate) const KEYS: [&str; 8] = ["NO", "SO", "WE", "EA", "F", "C", "SKY", "FOG"];

const PICTURE_SIDE: u32 = 32;

/// Things that join a map's legend when they are first drawn, if their character is free.
const PRESETS: [(char, &str, &str); 17] = [
    ('b', "brick", "wall builtin:brick"),
    ('B', "banner", "wall builtin:stone-banner"),
    (
        't',
        "torch",
        "sprite builtin:torch; glow; light 255,180,110 5 flicker",
    ),
    (
        'l',
        "lamp",
        "sprite builtin:lamp; glow; light 255,236,200 6",
    ),
    ('I', "column", "sprite builtin:column; solid"),
    ('p', "plant", "sprite builtin:plant"),
    ('g', "guard", "enemy guard"),
    ('h', "hound", "enemy hound"),
    ('c', "cultist", "enemy cultist"),
    ('o', "barrel", "barrel"),
    ('+', "medkit", "item medkit"),
    ('=', "bullets", "item bullets"),
    ('%', "shells", "item shells"),
    ('k', "gold key", "item key-gold"),
    ('G', "gold lock", "lock gold"),
    ('?', "secret wall", "secret"),
    ('X', "exit", "exit; light 90,255,140 4"),
];

/// Token, name, strip and frame.
type Stock = &'static [(&'static str, &'static str, &'static str, u32)];

const BER: Stock = &[
    ("1", "wall", "classic/wall", 0),
    ("0", "floor", "classic/floor", 0),
    ("C", "collectible", "classic/gem", 0),
    ("P", "start", "classic/hero", 0),
    ("E", "exit", "classic/exit", 3),
    ("Z", "enemy", "classic/enemy", 0),
    ("G", "ghost", "pacman/ghost", 4),
];

const HEX: Stock = &[
    ("01", "rock", "celeste/rock", 0),
    ("00", "air", "", 0),
    ("xC", "strawberry", "celeste/berry", 0),
    ("xP", "start", "celeste/climber", 0),
    ("xE", "flag", "celeste/flag", 0),
    ("16", "ice", "celeste/ice", 0),
    ("2d", "background", "celeste/backrock", 4),
    ("30", "spikes up", "celeste/spikes", 0),
    ("31", "spikes right", "celeste/spikes", 1),
    ("32", "spikes left", "celeste/spikes", 2),
    ("33", "spikes down", "celeste/spikes", 3),
    ("xW", "secret wall", "celeste/secret", 0),
    ("xS", "spring", "celeste/spring", 1),
    ("xD", "dash refill", "celeste/refill", 0),
    ("xL", "platform going left", "celeste/platform", 0),
    ("xR", "platform going right", "celeste/platform", 3),
    ("34", "flower", "celeste/scenery", 0),
    ("35", "grass", "celeste/scenery", 1),
    ("37", "tree top", "celeste/scenery", 3),
    ("38", "tree trunk", "celeste/scenery", 4),
];

#[derive(Clone)]
pub(crate) struct Brush {
    pub token: Token,
    pub name: String,
    pub picture: RgbaImage,
    pub is_wall: bool,
    /// Drawing it moves the one that there is.
    pub is_unique: bool,
    /// Its `TILE` line, if the map does not have that yet.
    pub definition: Option<&'static str>,
}

fn frame(path: &str, index: u32) -> RgbaImage {
    let strip = builtin::file(&format!("{path}.png"));
    crop(
        &strip,
        uvec2(index * strip.height(), 0),
        UVec2::splat(strip.height()),
    )
}

fn brush(token: &str, name: &str, picture: Option<RgbaImage>) -> Brush {
    let picture = picture.map_or(RgbaImage::new(1, 1), |picture| {
        imageops::thumbnail(&picture, PICTURE_SIDE, PICTURE_SIDE)
    });
    let token = std::array::from_fn(|index| token.chars().nth(index).unwrap_or(' '));
    Brush {
        token,
        name: name.into(),
        picture,
        is_wall: name == "wall",
        is_unique: name == "start" || name == "flag",
        definition: None,
    }
}

/// `header` is a map without its rows, and `path` is where the map is.
pub(crate) fn brushes(
    dialect: Dialect,
    header: &str,
    path: &Path,
    load_options: LoadOptions,
) -> Vec<Brush> {
    match dialect {
        Dialect::Ber => {
            let mut brushes = stock_brushes(BER);
            brushes.push(brush(
                "P",
                "one more pacman",
                Some(frame("pacman/muncher", 1)),
            ));
            brushes
        }
        Dialect::Hex => stock_brushes(HEX),
        Dialect::Cub => cub_brushes(header, path, load_options),
    }
}

fn stock_brushes(stock: Stock) -> Vec<Brush> {
    let picture = |strip: &str, index: u32| (!strip.is_empty()).then(|| frame(strip, index));
    stock
        .iter()
        .map(|&(token, name, strip, index)| brush(token, name, picture(strip, index)))
        .collect()
}

/// A brush of a `.cub` map, before it has a picture.
struct Swatch<'a> {
    character: char,
    name: &'a str,
    /// Its `TILE` line, if the map does not have that yet.
    definition: Option<&'static str>,
}

/// Each character of the legend, with its clauses.
fn legend(header: &str) -> Vec<(char, &str)> {
    let values = header
        .lines()
        .filter_map(|line| match text::first_word(line.trim()) {
            ("TILE", value) => Some(text::first_word(value)),
            _ => None,
        });
    values
        .filter_map(|(character, clauses)| Some((character.parse().ok()?, clauses)))
        .collect()
}

fn swatches(header: &str) -> Vec<Swatch<'_>> {
    let known = |(character, name)| Swatch {
        character,
        name,
        definition: None,
    };
    let plain = [
        ('1', "wall"),
        ('0', "floor"),
        ('D', "door"),
        ('N', "start"),
        (' ', "nothing"),
    ];
    let mut swatches = Vec::from(plain.map(known));
    if header
        .lines()
        .any(|line| text::first_word(line.trim()).0 == "S")
    {
        swatches.push(known(('2', "sprite")));
    }
    let legend = legend(header);
    // A preset keeps its place and its name once it is declared, so that the palette does not
    // shuffle under the hand.
    for (character, name, definition) in PRESETS {
        swatches.push(
            match legend.iter().find(|(declared, _)| *declared == character) {
                Some(&(_, clauses)) if clauses == definition => known((character, name)),
                Some(&declared) => known(declared),
                None => Swatch {
                    character,
                    name,
                    definition: Some(definition),
                },
            },
        );
    }
    let is_preset = |character: char| PRESETS.iter().any(|(preset, ..)| *preset == character);
    swatches.extend(
        legend
            .into_iter()
            .filter(|&(character, _)| !is_preset(character))
            .map(known),
    );
    swatches
}

/// A map that has the same keys, and one of everything in a row.
fn sample_maze(
    header: &str,
    swatches: &[Swatch<'_>],
    path: &Path,
    load_options: LoadOptions,
) -> Option<Arc<Maze>> {
    let mut text = header.to_owned();
    for swatch in swatches {
        if let Some(definition) = swatch.definition {
            text += &format!("TILE {} {definition}\n", swatch.character);
        }
    }
    text.extend(swatches.iter().map(|swatch| swatch.character));
    let mut loader = LoadOptions {
        rules: Rules::Lenient,
        ..load_options
    }
    .loader();
    match loader
        .parse(text.as_bytes(), &path.with_extension("cub"))
        .ok()?
        .layout
    {
        Layout::Maze(maze) => Some(maze),
        Layout::Board(_) => None,
    }
}

fn cub_brushes(header: &str, path: &Path, load_options: LoadOptions) -> Vec<Brush> {
    let swatches = swatches(header);
    let maze = sample_maze(header, &swatches, path, load_options);
    let paint = |(swatch, x): (Swatch<'_>, i32)| {
        let cell = ivec2(x, 0);
        let (picture, is_wall) = match (swatch.character, &maze) {
            (' ' | 'N', _) => (None, false),
            (character, None) => (None, character == '1'),
            (_, Some(maze)) => (
                Some(picture(maze, cell)),
                matches!(maze.tile(cell), Tile::Wall(_)),
            ),
        };
        Brush {
            is_wall,
            definition: swatch.definition,
            ..brush(&swatch.character.to_string(), swatch.name, picture)
        }
    };
    swatches.into_iter().zip(0..).map(paint).collect()
}

fn picture(maze: &Maze, cell: IVec2) -> RgbaImage {
    /// The part of a pickup's frame that it stands in.
    const PICKUP_CORNER: UVec2 = uvec2(28, 56);
    const PICKUP_SIZE: UVec2 = UVec2::splat(40);
    /// Floor is darker than it is, so that it is never taken for wall.
    const FLOOR_DIMMING: i32 = -55;
    const PLAIN_FLOOR: [u8; 4] = [52, 56, 66, 255];

    if let Tile::Wall([clip, ..]) | Tile::Sprite(clip) | Tile::Door { panel: clip, .. } =
        maze.tile(cell)
    {
        return (*clip.frames[0]).clone();
    }
    let properties = maze.properties(cell);
    match (properties.role, &maze.floor) {
        (Some(Role::Enemy(kind, _)), _) => {
            let (name, _) = EnemyKind::NAMED[kind as usize];
            frame(&format!("enemies/{name}"), 0)
        }
        (Some(Role::Item(item)), _) => {
            let (name, _) = Item::NAMED[item.index()];
            crop(
                &frame(&format!("pickups/{name}"), 0),
                PICKUP_CORNER,
                PICKUP_SIZE,
            )
        }
        (Some(Role::Barrel), _) => frame("pickups/barrel", 0),
        _ if properties.lamp.is_some() => frame("effects/fireball", 0),
        (_, Surface::Image(image)) => imageops::brighten(&**image, FLOOR_DIMMING),
        _ => RgbaImage::from_pixel(1, 1, image::Rgba(PLAIN_FLOOR)),
    }
}

/// The images in the map's folder and its `textures`, as the map would name them.
pub(crate) fn images_beside(map: &Path) -> Vec<String> {
    let mut images = Vec::new();
    for prefix in ["", "textures/"] {
        let folder = Path::new(".").join(map.with_file_name(prefix));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        images.extend(
            names
                .filter(|name| is_image_name(name))
                .map(|name| format!("./{prefix}{name}")),
        );
    }
    images.sort();
    images
}

/// Values to step through for one of [`KEYS`]: ours, and then the user's `images`.
pub(crate) fn values_for(key: &str, images: &[String]) -> Vec<String> {
    const COLORS: [&str; 8] = [
        "38,40,52",
        "86,76,64",
        "120,170,220",
        "70,110,60",
        "150,140,120",
        "110,50,40",
        "20,20,24",
        "200,200,196",
    ];
    const FOGS: [&str; 4] = ["", "20,20,28 0.08", "150,160,170 0.06", "92,56,84 0.03"];
    let (plain, folder): (&[&str], &str) = match key {
        "FOG" => return FOGS.map(String::from).into(),
        "SKY" => (&[""], "skies"),
        "F" | "C" => (&COLORS, "floors"),
        _ => (&[], "walls"),
    };
    let mut values: Vec<String> = plain.iter().map(|&value| value.into()).collect();
    values.extend(builtin::names_in(folder).map(|name| format!("builtin:{name}")));
    values.extend_from_slice(images);
    values
}
