//! Every key and clause of the format, as the inspector offers it. Tests check these tables against
//! the parser.

use cub3d_format::limits::MAX_ZONE_HEIGHT;
use cub3d_format::mission_keys::{MAX_BRIEFING_LENGTH, MAX_ENDING_LENGTH, MAX_TITLE_LENGTH};

/// The folders of built-in images that suit a field, the likeliest first.
pub type ImageFolders = &'static [&'static str];

const WALLS: ImageFolders = &["walls", "floors"];
pub const FLOORS: ImageFolders = &["floors", "walls"];
const THINGS: ImageFolders = &["things"];
const PANES: ImageFolders = &["panes"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberRange {
    pub least: f64,
    pub most: f64,
    /// The increment of a drag. A step of 1 allows only whole numbers.
    pub step: f64,
}

/// What kind of value a part takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    Image(ImageFolders),
    /// An image or a colour, or one of these words.
    Surface(&'static [&'static str]),
    Color,
    Number(NumberRange),
    OneOf(&'static [&'static str]),
    /// A word that is present or absent. The word is the part's label.
    Flag,
    /// A circuit name, which links a switch to its targets.
    Name,
    /// Text for the player to read, with its maximum length in characters.
    Prose(usize),
    Time,
    Weapons,
    /// All the clauses of a line, as they are written.
    Line,
}

/// One of the values that follow a clause's word.
#[derive(Debug, PartialEq)]
pub struct Part {
    pub label: &'static str,
    pub value_kind: ValueKind,
    /// The value in a new clause; for a number, also the value implied by its absence. If empty,
    /// the part is optional.
    pub default_value: &'static str,
}

/// A clause, or a key of the map.
#[derive(Debug, PartialEq)]
pub struct ClauseSpec {
    pub word: &'static str,
    pub about: &'static str,
    pub parts: &'static [Part],
    /// The clause is offered only for a line that has one of these words, or for any line if this
    /// is empty.
    pub suits: &'static [&'static str],
}

const fn part(label: &'static str, value_kind: ValueKind, default_value: &'static str) -> Part {
    Part {
        label,
        value_kind,
        default_value,
    }
}

const fn number(
    label: &'static str,
    [least, most, step]: [f64; 3],
    default_value: &'static str,
) -> Part {
    part(
        label,
        ValueKind::Number(NumberRange { least, most, step }),
        default_value,
    )
}

const fn image(folders: ImageFolders, default_value: &'static str) -> Part {
    part("image", ValueKind::Image(folders), default_value)
}

const fn color(default_value: &'static str) -> Part {
    part("colour", ValueKind::Color, default_value)
}

const fn spec(word: &'static str, about: &'static str, parts: &'static [Part]) -> ClauseSpec {
    ClauseSpec {
        word,
        about,
        parts,
        suits: &[],
    }
}

impl ClauseSpec {
    const fn only_with(self, suits: &'static [&'static str]) -> Self {
        Self { suits, ..self }
    }
}

const HEIGHTS: [f64; 3] = [-MAX_ZONE_HEIGHT as f64, MAX_ZONE_HEIGHT as f64, 0.125];
const SPRITE_SIDES: [f64; 3] = [0.125, 8.0, 0.125];
const FRAMES: &[Part] = &[
    number("count", [1.0, 64.0, 1.0], "2"),
    number("a second", [0.25, 60.0, 0.25], "8"),
];
const TRAVEL: &[Part] = &[
    number("to height", HEIGHTS, "1"),
    number("speed", [0.125, 8.0, 0.125], "1"),
];
const NAME: Part = part("name", ValueKind::Name, "gate");
const WITH_IMAGES: &[&str] = &[
    "wall", "door", "sprite", "pane", "mirror", "portal", "secret", "exit", "lock", "skin",
];
const ENEMY_ONLY: &[&str] = &["enemy"];
#[rustfmt::skip]
const ITEMS: ValueKind = ValueKind::OneOf(&[
    "medkit", "armour", "treasure", "bullets", "shells", "bolts", "rockets", "pistol", "shotgun",
    "crossbow", "launcher", "key-gold", "key-silver", "key-red",
]);

/// The kind of a tile that has none of [`TILE_KINDS`].
pub(super) const FLOOR: &str = "floor";

#[rustfmt::skip]
pub(super) const KIND: ClauseSpec = spec("kind", "What kind of thing the tile is", &[
    part("kind", ValueKind::OneOf(&[
        FLOOR, "wall", "door", "sprite", "pane", "mirror", "portal", "enemy", "item", "barrel",
        "secret", "exit",
    ]), FLOOR),
]);

pub(super) const LINE: ClauseSpec = spec(
    "line",
    "All the clauses, as they are in the file",
    &[part("line", ValueKind::Line, "-")],
);

/// The clauses that give a tile its kind. A tile has at most one.
#[rustfmt::skip]
pub(super) const TILE_KINDS: &[ClauseSpec] = &[
    spec("wall", "The image on every side", &[image(WALLS, "builtin:brick")]),
    spec("door", "The door's image", &[image(WALLS, "")]),
    spec("sprite", "The image, which always faces you", &[image(THINGS, "builtin:plant")]),
    spec("pane", "The image, whose alpha says what shows through", &[image(PANES, "builtin:glass")]),
    spec("mirror", "An image over the reflection", &[image(PANES, "")]),
    spec("portal", "An image over the view", &[image(PANES, "")]),
    spec("enemy", "Without a heading, an enemy watches every way", &[
        part("enemy", ValueKind::OneOf(&[
            "guard", "hound", "cultist", "knight", "gargoyle", "warden", "lich",
        ]), "guard"),
        part("heading", ValueKind::OneOf(&["N", "E", "S", "W"]), ""),
    ]),
    spec("item", "What is picked up", &[part("item", ITEMS, "medkit")]),
    spec("barrel", "It explodes", &[]),
    spec("secret", "The image of the wall that can be pushed open", &[image(WALLS, "")]),
    spec("exit", "The image of the wall that ends the level", &[image(WALLS, "")]),
];

#[rustfmt::skip]
pub(super) const TILE_SPECS: &[ClauseSpec] = &[
    spec("light", "A light in the middle of the cell", &[
        color("255,200,150"),
        number("radius", [1.0, 16.0, 0.5], "6"),
        part("flicker", ValueKind::Flag, ""),
    ]),
    spec("lock", "The door needs this key", &[
        part("lock", ValueKind::OneOf(&["gold", "silver", "red"]), "gold"),
    ]).only_with(&["door"]),
    spec("switch", "A switch on the wall works all that has this name", &[
        NAME,
        image(THINGS, ""),
    ]).only_with(&["wall"]),
    spec("name", "Only the switch of this name works it", &[NAME])
        .only_with(&["door", "secret", "lock"]),
    spec("size", "In cells", &[
        number("width", SPRITE_SIDES, "1"),
        number("height", SPRITE_SIDES, "1"),
    ]).only_with(&["sprite", "enemy"]),
    spec("skin", "The enemy's own image, or strip of frames", &[image(THINGS, "builtin:statue")])
        .only_with(ENEMY_ONLY),
    spec("health", "A pistol takes 14", &[number("health", [1.0, 10000.0, 1.0], "60")])
        .only_with(ENEMY_ONLY),
    spec("speed", "In cells a second. You walk at 3.5", &[number("speed", [0.0, 7.0, 0.25], "2")])
        .only_with(ENEMY_ONLY),
    spec("attack", "A bullet, a bite, or a fan of fireballs", &[
        part("attack", ValueKind::OneOf(&["shoot", "bite", "hurl"]), "hurl"),
        number("fireballs", [1.0, 9.0, 1.0], "1"),
    ]).only_with(ENEMY_ONLY),
    spec("damage", "Of each attack, on normal", &[number("damage", [1.0, 200.0, 1.0], "15")])
        .only_with(ENEMY_ONLY),
    spec("range", "From how many cells it attacks", &[number("range", [1.0, 20.0, 0.5], "10")])
        .only_with(ENEMY_ONLY),
    spec("drops", "What it leaves when it dies", &[part("drops", ITEMS, "medkit")])
        .only_with(ENEMY_ONLY),
    spec("flies", "It crosses pits and ledges", &[]).only_with(ENEMY_ONLY),
    spec("shield", "Only while it attacks do bullets hurt its front", &[]).only_with(ENEMY_ONLY),
    spec("boss", "The exit is sealed while it lives", &[]).only_with(ENEMY_ONLY),
    spec("breaks", "A shot, a fist or a blast breaks it", &[]).only_with(&["pane"]),
    spec("solid", "The middle of the cell cannot be walked through; a pane stops shots", &[]),
    spec("glow", "The image is as bright in the dark", &[]).only_with(WITH_IMAGES),
    spec("frames", "The image is a strip of frames, side by side", FRAMES).only_with(WITH_IMAGES),
];

#[rustfmt::skip]
pub(super) const ZONE_SPECS: &[ClauseSpec] = &[
    spec("height", "In cells. A body is 0.75 tall, walks up 0.25 and jumps onto 0.75", &[
        number("floor at", HEIGHTS, "0"),
        number("ceiling at", HEIGHTS, "1"),
    ]),
    spec("floor", "In the place of F", &[part("floor", ValueKind::Surface(&[]), "builtin:planks")]),
    spec("ceiling", "In the place of C or the sky", &[
        part("ceiling", ValueKind::Surface(&["sky"]), "builtin:beams"),
    ]),
    spec("side", "The faces of its steps and lintels", &[image(WALLS, "builtin:brick")]),
    spec("lift", "The floor goes there when you step on it, or call it", TRAVEL),
    spec("moves", "The floor goes there and back by itself", TRAVEL),
    spec("name", "Only the switch of this name works it", &[NAME]).only_with(&["lift", "moves"]),
    spec("hurts", "The health lost in a second", &[number("hurts", [1.0, 1000.0, 1.0], "20")]),
    spec("glow", "The floor is as bright in the dark", &[]),
    spec("frames", "The floor's image is a strip of frames, side by side", FRAMES),
    spec("ambient", "The light where no lamp shines", &[color("110,105,120")]),
];

/// The keys and clauses that cannot be removed.
pub(super) const REQUIRED: [&str; 7] = ["NO", "SO", "WE", "EA", "F", "C", "height"];

#[rustfmt::skip]
pub(super) const MAP_KEYS: &[ClauseSpec] = &[
    spec("NO", "The wall that you see looking north", &[image(WALLS, "builtin:stone")]),
    spec("SO", "The wall that you see looking south", &[image(WALLS, "builtin:stone")]),
    spec("WE", "The wall that you see looking west", &[image(WALLS, "builtin:stone")]),
    spec("EA", "The wall that you see looking east", &[image(WALLS, "builtin:stone")]),
    spec("F", "The floor", &[part("F", ValueKind::Surface(&[]), "86,76,64")]),
    spec("C", "The ceiling", &[part("C", ValueKind::Surface(&[]), "38,40,52")]),
    spec("SKY", "A panorama in the place of the ceiling", &[image(&["skies"], "builtin:day")]),
    spec("SUN", "Sunlight and shadows, under the sky", &[
        color("255,230,190"),
        number("bearing", [0.0, 360.0, 2.5], "225"),
        number("elevation", [10.0, 90.0, 0.5], "35"),
    ]),
    spec("AMBIENT", "The light where no lamp shines", &[color("140,136,150")]),
    spec("FOG", "The density is the share of the view that each cell hides", &[
        color("60,60,76"),
        number("density", [0.0, 1.0, 0.005], "0.05"),
    ]),
    spec("TITLE", "The level's name", &[part("TITLE", ValueKind::Prose(MAX_TITLE_LENGTH), "Untitled")]),
    spec("BRIEFING", "What the player is told before the level", &[
        part("BRIEFING", ValueKind::Prose(MAX_BRIEFING_LENGTH), "Find the exit."),
    ]),
    spec("PAR", "A good time, in minutes and seconds", &[part("PAR", ValueKind::Time, "2:00")]),
    spec("ENDING", "What the player is told after the last level of an episode", &[
        part("ENDING", ValueKind::Prose(MAX_ENDING_LENGTH), "The end."),
    ]),
    spec("WEAPONS", "Those of a fresh start. With this key, what the player has carries over", &[
        part("WEAPONS", ValueKind::Weapons, "pistol"),
    ]),
    spec("MUSIC", "The theme", &[
        part("MUSIC", ValueKind::OneOf(&["keep", "works", "title"]), "keep"),
    ]),
    spec("AUTOMAP", "What the map from above shows", &[
        part("AUTOMAP", ValueKind::OneOf(&["seen", "whole"]), "seen"),
    ]),
    spec("DO", "The image of the door D", &[image(WALLS, "builtin:door")]),
    spec("S", "The image of the sprite 2, as in the subject of 2020", &[
        image(THINGS, "builtin:barrel"),
    ]),
    spec("R", "The window's size in the subject of 2020. It is ignored", &[
        number("width", [1.0, 16384.0, 1.0], "1280"),
        number("height", [1.0, 16384.0, 1.0], "720"),
    ]),
];
