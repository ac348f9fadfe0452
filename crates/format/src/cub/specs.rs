//! The one table of every clause and key of a `.cub` file.
//!
//! The parser takes from it which words exist, when each is read, whether it has a value, and the
//! range of each number. Hints for a misspelt word come from it, and so do the editor's forms.

use crate::breed::{Attack, Tactic};
use std::ops::RangeInclusive;

use super::mission::{MAX_BRIEFING_LENGTH, MAX_ENDING_LENGTH, MAX_TITLE_LENGTH};
use crate::limits::{MAX_MESSAGE_LENGTH, MAX_ORNAMENTS, MAX_PHASES, MAX_ZONE_HEIGHT};
use crate::maze::{EnemyKind, Item, KeyColor, Lamp};
use crate::names::names_of;
use crate::theme::Theme;

/// The folders of built-in images that suit a field, the likeliest first.
pub type ImageFolders = &'static [&'static str];

const WALLS: ImageFolders = &["walls", "floors"];
pub const FLOORS: ImageFolders = &["floors", "walls"];
const THINGS: ImageFolders = &["things"];
const PANES: ImageFolders = &["panes"];
const ORNAMENTS: ImageFolders = &["ornaments", "panes", "walls"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberRange {
    pub least: f64,
    pub most: f64,
    /// The increment of a drag. A step of 1 allows only whole numbers.
    pub step: f64,
}

impl NumberRange {
    /// The value `steps` steps from `start`, snapped to a whole step and clamped to the range.
    pub fn stepped(self, start: f64, steps: f64) -> String {
        /// Rounding to this hides the floating-point error of a step such as 0.005.
        const PRECISION: f64 = 1e6;
        let number = ((start / self.step).round() + steps) * self.step;
        let number = (number.clamp(self.least, self.most) * PRECISION).round() / PRECISION;
        (number + 0.0).to_string()
    }

    /// The range in the type that the parser reads numbers as.
    pub(super) fn floats(self) -> RangeInclusive<f32> {
        self.least as f32..=self.most as f32
    }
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
    /// A circuit name, which links a switch or a trigger to what answers it.
    Name,
    /// The name of a zone.
    Zone,
    /// A shape, with its corner or its radius.
    Shape,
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
    /// The parser reads it after the other clauses of its `TILE` line, one of which may give the
    /// kind that it depends on.
    pub(super) is_modifier: bool,
    /// How many of the clause a line can have. Of any other clause, the last counts.
    pub most: usize,
}

pub const fn part(label: &'static str, value_kind: ValueKind, default_value: &'static str) -> Part {
    Part {
        label,
        value_kind,
        default_value,
    }
}

const fn number(label: &'static str, range: NumberRange, default_value: &'static str) -> Part {
    part(label, ValueKind::Number(range), default_value)
}

const fn image(folders: ImageFolders, default_value: &'static str) -> Part {
    part("image", ValueKind::Image(folders), default_value)
}

const fn color(default_value: &'static str) -> Part {
    part("colour", ValueKind::Color, default_value)
}

pub const fn spec(word: &'static str, about: &'static str, parts: &'static [Part]) -> ClauseSpec {
    ClauseSpec {
        word,
        about,
        parts,
        suits: &[],
        is_modifier: false,
        most: 1,
    }
}

impl ClauseSpec {
    const fn only_with(self, suits: &'static [&'static str]) -> Self {
        Self { suits, ..self }
    }

    const fn up_to(self, most: usize) -> Self {
        Self { most, ..self }
    }

    const fn modifying(self, kinds: &'static [&'static str]) -> Self {
        Self {
            is_modifier: true,
            ..self.only_with(kinds)
        }
    }
}

const fn range(least: f64, most: f64, step: f64) -> NumberRange {
    NumberRange { least, most, step }
}

/// In cells, as are the next four.
pub(super) const HEIGHT: NumberRange =
    range(-MAX_ZONE_HEIGHT as f64, MAX_ZONE_HEIGHT as f64, 0.125);
pub(super) const PILLAR_RADIUS: NumberRange = range(0.0625, 0.5, 0.0625);
pub(super) const SPRITE_SIDE: NumberRange = range(0.125, 8.0, 0.125);
pub(super) const LIGHT_RADIUS: NumberRange = range(1.0, Lamp::MAX_RADIUS as f64, 0.5);
/// The maximum is how far enemies see.
pub(super) const ENEMY_RANGE: NumberRange = range(1.0, 20.0, 0.5);
/// In cells per second. At a higher speed, one step would exceed a small body's width.
pub(super) const ENEMY_SPEED: NumberRange = range(0.0, 7.0, 0.25);
pub(super) const ENEMY_HEALTH: NumberRange = range(1.0, 10_000.0, 1.0);
pub(super) const ENEMY_DAMAGE: NumberRange = range(1.0, 200.0, 1.0);
pub(super) const FIREBALLS: NumberRange = range(1.0, 9.0, 1.0);
pub(super) const PHASE_PERCENT: NumberRange = range(1.0, 99.0, 1.0);
pub(super) const FRAME_COUNT: NumberRange = range(1.0, 64.0, 1.0);
pub(super) const FRAME_RATE: NumberRange = range(0.25, 60.0, 0.25);
/// In cells per second.
pub(super) const FLOOR_SPEED: NumberRange = range(0.125, 8.0, 0.125);
/// In health per second.
pub(super) const FLOOR_HARM: NumberRange = range(1.0, 1000.0, 1.0);
/// In degrees, as is the next.
pub(super) const SUN_BEARING: NumberRange = range(0.0, 360.0, 2.5);
/// A lower sun would cast shadows too long to trace.
pub(super) const SUN_ELEVATION: NumberRange = range(10.0, 90.0, 0.5);
pub(super) const FOG_DENSITY: NumberRange = range(0.0, 1.0, 0.005);
const WINDOW_SIDE: NumberRange = range(1.0, 16_384.0, 1.0);

pub const HEADINGS: [(&str, u8); 4] = [("N", 0), ("E", 1), ("S", 2), ("W", 3)];
pub(super) const ATTACKS: [(&str, Attack); 5] = [
    ("shoot", Attack::Shoot),
    ("bite", Attack::Bite),
    ("hurl", Attack::Hurl(1)),
    ("volley", Attack::Volley),
    ("burst", Attack::Burst),
];
pub(super) const TACTICS: [(&str, Tactic); 4] = [
    ("fan", Tactic::Fan),
    ("volley", Tactic::Volley),
    ("charge", Tactic::Charge),
    ("ring", Tactic::Ring),
];
/// Whether the map hides what has not been seen.
pub(super) const AUTOMAPS: [(&str, bool); 2] = [("seen", true), ("whole", false)];

const FRAMES: &[Part] = &[
    number("count", FRAME_COUNT, "2"),
    number("a second", FRAME_RATE, "8"),
];
const TRAVEL: &[Part] = &[
    number("to height", HEIGHT, "1"),
    number("speed", FLOOR_SPEED, "1"),
];
const NAME: Part = part("name", ValueKind::Name, "gate");
const ORNAMENT: ClauseSpec = spec(
    "ornament",
    "An image that is laid once between two heights",
    &[
        image(ORNAMENTS, "builtin:pennant"),
        number("foot at", HEIGHT, "0"),
        number("head at", HEIGHT, "1"),
    ],
)
.up_to(MAX_ORNAMENTS);
const MESSAGE: &[Part] = &[part(
    "text",
    ValueKind::Prose(MAX_MESSAGE_LENGTH),
    "Beware.",
)];
const WITH_IMAGES: &[&str] = &[
    "wall", "door", "sprite", "pane", "mirror", "portal", "secret", "exit", "lock", "skin",
    "ornament",
];
const ENTERED: &[&str] = &["floor", "sprite", "enemy", "item", "barrel"];
const ENEMY_ONLY: &[&str] = &["enemy"];
const ITEMS: ValueKind = ValueKind::OneOf(&names_of(&Item::NAMED));

/// The clauses that give a tile its kind. A tile has at most one.
#[rustfmt::skip]
pub const TILE_KINDS: &[ClauseSpec] = &[
    spec("wall", "The image on every side", &[image(WALLS, "builtin:brick")]),
    spec("door", "The door's image", &[image(WALLS, "")]),
    spec("sprite", "The image, which always faces you", &[image(THINGS, "builtin:plant")]),
    spec("pane", "The image, whose alpha says what shows through", &[image(PANES, "builtin:glass")]),
    spec("mirror", "An image over the reflection", &[image(PANES, "")]),
    spec("portal", "An image over the view", &[image(PANES, "")]),
    spec("enemy", "Without a heading, an enemy watches every way", &[
        part("enemy", ValueKind::OneOf(&names_of(&EnemyKind::NAMED)), "guard"),
        part("heading", ValueKind::OneOf(&names_of(&HEADINGS)), ""),
    ]),
    spec("item", "What is picked up", &[part("item", ITEMS, "medkit")]),
    spec("barrel", "It explodes", &[]),
    spec("start", "A further start for a match. Without a heading, it faces the longest view", &[
        part("heading", ValueKind::OneOf(&names_of(&HEADINGS)), ""),
    ]),
    spec("secret", "The image of the wall that can be pushed open", &[image(WALLS, "")]),
    spec("exit", "The image of the wall that ends the level", &[image(WALLS, "")]),
];

#[rustfmt::skip]
pub const TILE_SPECS: &[ClauseSpec] = &[
    spec("light", "A light in the middle of the cell", &[
        color("255,200,150"),
        number("radius", LIGHT_RADIUS, "6"),
        part("flicker", ValueKind::Flag, ""),
    ]),
    spec("lock", "The door needs this key", &[
        part("lock", ValueKind::OneOf(&names_of(&KeyColor::NAMED)), "gold"),
    ]).only_with(&["door"]),
    spec("switch", "A switch on the wall works all that has this name", &[
        NAME,
        image(THINGS, ""),
    ]).modifying(&["wall"]),
    spec("name", "It waits for the switch or the trigger of this name", &[NAME])
        .modifying(&["door", "secret", "enemy", "item", "barrel", "light"]),
    spec("shuts", "The door stands open until this name is set off", &[NAME]).modifying(&["door"]),
    spec("trigger", "Taking, killing or entering it sets this name off", &[NAME]).modifying(ENTERED),
    spec("message", "Shown when it is used, taken or entered", MESSAGE)
        .modifying(&["floor", "sprite", "item", "wall", "door", "exit"]),
    spec("shape", "Cuts a piece out of the cell", &[part("shape", ValueKind::Shape, "pillar 0.25")])
        .modifying(&["wall", "floor"]),
    spec("zone", "The piece is open, and of this zone", &[part("zone", ValueKind::Zone, "a")])
        .modifying(&["shape"]),
    ORNAMENT.modifying(&["wall", "exit", "door", "secret"]),
    spec("upper", "It is on the deck", &[])
        .modifying(&["floor", "sprite", "enemy", "item", "barrel", "start", "switch"]),
    spec("size", "In cells", &[
        number("width", SPRITE_SIDE, "1"),
        number("height", SPRITE_SIDE, "1"),
    ]).modifying(&["sprite", "enemy"]),
    spec("skin", "The enemy's own image, or strip of frames", &[image(THINGS, "builtin:statue")])
        .modifying(ENEMY_ONLY),
    spec("health", "A pistol takes 14", &[number("health", ENEMY_HEALTH, "60")])
        .modifying(ENEMY_ONLY),
    spec("speed", "In cells a second. You walk at 3.5", &[number("speed", ENEMY_SPEED, "2")])
        .modifying(ENEMY_ONLY),
    spec("attack", "A bullet, a bite, a fan of fireballs, a volley of bullets, or a blast", &[
        part("attack", ValueKind::OneOf(&names_of(&ATTACKS)), "hurl"),
        number("fireballs", FIREBALLS, "1"),
    ]).modifying(ENEMY_ONLY),
    spec("damage", "Of each attack, on normal", &[number("damage", ENEMY_DAMAGE, "15")])
        .modifying(ENEMY_ONLY),
    spec("range", "From how many cells it attacks", &[number("range", ENEMY_RANGE, "10")])
        .modifying(ENEMY_ONLY),
    spec("drops", "What it leaves when it dies", &[part("drops", ITEMS, "medkit")])
        .modifying(ENEMY_ONLY),
    spec("flies", "It crosses pits and ledges", &[]).modifying(ENEMY_ONLY),
    spec("shield", "Only while it attacks do bullets hurt its front", &[]).modifying(ENEMY_ONLY),
    spec("boss", "The exit is sealed while it lives", &[]).modifying(ENEMY_ONLY),
    spec("hovers", "It flies at your level, and keeps its distance", &[]).modifying(ENEMY_ONLY),
    spec("bloodless", "A hit on it throws sparks", &[]).modifying(ENEMY_ONLY),
    spec("title", "The name on a boss's bar", &[
        part("title", ValueKind::Prose(MAX_TITLE_LENGTH), "The Keeper"),
    ]).modifying(ENEMY_ONLY),
    spec("phase", "It changes its tactic when it has this much health left", &[
        number("per cent", PHASE_PERCENT, "50"),
        part("tactic", ValueKind::OneOf(&names_of(&TACTICS)), "fan"),
        part("sets off", ValueKind::Name, ""),
        part("warded until", ValueKind::Name, ""),
    ]).modifying(ENEMY_ONLY).up_to(MAX_PHASES),
    spec("breaks", "A shot, a fist or a blast breaks it", &[]).modifying(&["pane"]),
    spec("solid", "The middle of the cell cannot be walked through; a pane stops shots", &[]),
    spec("glow", "The image is as bright in the dark", &[]).only_with(WITH_IMAGES),
    spec("frames", "The image is a strip of frames, side by side", FRAMES).only_with(WITH_IMAGES),
];

#[rustfmt::skip]
pub const ZONE_SPECS: &[ClauseSpec] = &[
    spec("height", "In cells. A body is 0.75 tall, walks up 0.25 and jumps onto 0.75", &[
        number("floor at", HEIGHT, "0"),
        number("ceiling at", HEIGHT, "1"),
    ]),
    spec("floor", "In the place of F", &[part("floor", ValueKind::Surface(&[]), "builtin:planks")]),
    spec("ceiling", "In the place of C or the sky", &[
        part("ceiling", ValueKind::Surface(&["sky"]), "builtin:beams"),
    ]),
    spec("side", "The faces of its steps and lintels", &[image(WALLS, "builtin:brick")]),
    spec("lift", "The floor goes there when you step on it, or call it", TRAVEL),
    spec("moves", "The floor goes there and back by itself", TRAVEL),
    spec("name", "Only the switch or the trigger of this name works it", &[NAME])
        .only_with(&["lift", "moves"]),
    spec("hurts", "The health lost in a second", &[number("hurts", FLOOR_HARM, "20")]),
    spec("ramp", "The floor slopes to this height, across all the zone's cells", &[
        part("towards", ValueKind::OneOf(&names_of(&HEADINGS)), "N"),
        number("to height", HEIGHT, "0.5"),
    ]),
    spec("deck", "A slab to walk over and under", &[
        number("bottom at", HEIGHT, "0.75"),
        number("top at", HEIGHT, "1"),
        part("image", ValueKind::Surface(&[]), ""),
    ]),
    ORNAMENT,
    spec("trigger", "Entering it sets this name off", &[NAME]),
    spec("message", "Shown when it is entered", MESSAGE),
    spec("glow", "The floor is as bright in the dark", &[]),
    spec("frames", "The floor's image is a strip of frames, side by side", FRAMES),
    spec("ambient", "The light where no lamp shines", &[color("110,105,120")]),
];

#[rustfmt::skip]
pub const MAP_KEYS: &[ClauseSpec] = &[
    spec("NO", "The wall that you see looking north", &[image(WALLS, "builtin:stone")]),
    spec("SO", "The wall that you see looking south", &[image(WALLS, "builtin:stone")]),
    spec("WE", "The wall that you see looking west", &[image(WALLS, "builtin:stone")]),
    spec("EA", "The wall that you see looking east", &[image(WALLS, "builtin:stone")]),
    spec("F", "The floor", &[part("F", ValueKind::Surface(&[]), "86,76,64")]),
    spec("C", "The ceiling", &[part("C", ValueKind::Surface(&[]), "38,40,52")]),
    spec("SKY", "A panorama in the place of the ceiling", &[image(&["skies"], "builtin:day")]),
    spec("SUN", "Sunlight and shadows, under the sky", &[
        color("255,230,190"),
        number("bearing", SUN_BEARING, "225"),
        number("elevation", SUN_ELEVATION, "35"),
    ]),
    spec("AMBIENT", "The light where no lamp shines", &[color("140,136,150")]),
    spec("FOG", "The density is the share of the view that each cell hides", &[
        color("60,60,76"),
        number("density", FOG_DENSITY, "0.05"),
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
        part("MUSIC", ValueKind::OneOf(&names_of(&Theme::NAMED)), "keep"),
    ]),
    spec("AUTOMAP", "What the map from above shows", &[
        part("AUTOMAP", ValueKind::OneOf(&names_of(&AUTOMAPS)), "seen"),
    ]),
    spec("DO", "The image of the door D", &[image(WALLS, "builtin:door")]),
    spec("S", "The image of the sprite 2, as in the subject of 2020", &[
        image(THINGS, "builtin:barrel"),
    ]),
    spec("R", "The window's size in the subject of 2020. It is ignored", &[
        number("width", WINDOW_SIDE, "1280"),
        number("height", WINDOW_SIDE, "720"),
    ]),
];
