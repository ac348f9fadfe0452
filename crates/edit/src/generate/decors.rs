//! What generated levels are made of. Images are named without their `builtin:`.

/// What a room has in it besides its lights and its furniture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Feature {
    Columns,
    Pool,
    Dais,
    Lava,
    Terrace,
}

pub(super) struct RoomStyle {
    pub wall: &'static str,
    pub floor: &'static str,
    /// `None` for the sky.
    pub ceiling: Option<&'static str>,
    /// In cells.
    pub height: f64,
    pub feature: Feature,
    /// `light` and `furniture` are each the clauses of a tile.
    pub light: &'static str,
    pub furniture: &'static str,
}

pub(super) struct Decor {
    /// The walls seen when looking north, south, west and east, for a map with no other wall
    /// textures.
    pub walls: [&'static str; 4],
    pub floor: &'static str,
    pub ceiling: &'static str,
    pub keys: &'static str,
    /// The first style is the start room's.
    pub rooms: [RoomStyle; 5],
}

const TORCH: &str = "sprite builtin:torch; glow; light 255,180,110 6 flicker";
const BRAZIER: &str = "sprite builtin:brazier; glow; light 255,150,70 6 flicker";
/// The two lamps hang from a ceiling at height 2.
const LAMP: &str = "sprite builtin:lamp; size 2; glow; light 255,236,200 6";
const COLD_LAMP: &str = "sprite builtin:lamp; size 2; glow; light 190,220,255 6";
const CRYSTAL: &str = "sprite builtin:crystal; glow; light 80,160,255 6";
const BONES: &str = "sprite builtin:bones";
const CRATES: &str = "sprite builtin:crates; solid";
const PLANT: &str = "sprite builtin:plant";
const STATUE: &str = "sprite builtin:statue; solid";
const TREE: &str = "sprite builtin:tree; solid; size 1.75";

const fn room(
    [wall, floor, ceiling]: [&'static str; 3],
    height: f64,
    feature: Feature,
    [light, furniture]: [&'static str; 2],
) -> RoomStyle {
    RoomStyle {
        wall,
        floor,
        ceiling: if ceiling.is_empty() {
            None
        } else {
            Some(ceiling)
        },
        height,
        feature,
        light,
        furniture,
    }
}

#[rustfmt::skip]
pub(super) const DECORS: [Decor; 3] = [
    // A castle.
    Decor {
        walls: ["stone", "stone-banner", "stone-moss", "brick"],
        floor: "flagstone",
        ceiling: "beams",
        keys: "SKY builtin:dusk\nAMBIENT 136,126,146\nFOG 52,40,60 0.02\n",
        rooms: [
            room(["stone", "flagstone", "beams"], 2.0, Feature::Columns, [TORCH, STATUE]),
            room(["stone-moss", "cobble", "cave"], 1.5, Feature::Pool, [CRYSTAL, BONES]),
            room(["marble", "tiles", "beams"], 3.0, Feature::Dais, [BRAZIER, STATUE]),
            room(["cave", "cobble", "cave"], 2.0, Feature::Lava, [BRAZIER, BONES]),
            room(["brick", "grass", ""], 2.0, Feature::Terrace, [TORCH, TREE]),
        ],
    },
    // A foundry.
    Decor {
        walls: ["metal", "metal-pipes", "metal-vent", "concrete"],
        floor: "tread",
        ceiling: "panels",
        keys: "SKY builtin:night\nAMBIENT 124,132,150\nFOG 20,28,44 0.03\n",
        rooms: [
            room(["metal", "tread", "panels"], 2.0, Feature::Terrace, [COLD_LAMP, CRATES]),
            room(["metal-pipes", "slate", "panels"], 2.0, Feature::Pool, [CRYSTAL, CRATES]),
            room(["metal-vent", "tiles", "panels"], 2.0, Feature::Dais, [COLD_LAMP, CRATES]),
            room(["rust", "tread", "panels"], 3.0, Feature::Lava, [BRAZIER, CRATES]),
            room(["concrete", "slate", ""], 2.0, Feature::Terrace, [BRAZIER, CRATES]),
        ],
    },
    // A manor.
    Decor {
        walls: ["wood", "bookcase", "plaster", "brick"],
        floor: "planks",
        ceiling: "beams",
        keys: "SKY builtin:day\nSUN 255,225,180 225 50\nAMBIENT 146,142,156\n",
        rooms: [
            room(["plaster", "tiles", "beams"], 2.0, Feature::Columns, [LAMP, PLANT]),
            room(["bookcase", "carpet", "beams"], 2.0, Feature::Terrace, [LAMP, STATUE]),
            room(["sandstone", "flagstone", ""], 2.0, Feature::Pool, [TORCH, PLANT]),
            room(["marble", "carpet", "beams"], 3.0, Feature::Dais, [BRAZIER, STATUE]),
            room(["hedge", "grass", ""], 1.5, Feature::Dais, [TORCH, TREE]),
        ],
    },
];
