//! The shaders' sources, and the constants that they share with Rust.
//!
//! WGSL has no imports, so each shader is prefixed with a prelude of those constants and with the
//! files that it shares with others.

use super::span_rows::{COLUMN_ROWS, SpanRows};
use crate::color::FLAT_COLOR;
use crate::packed_maze::{self, Plane};
use crate::terrain::{self, PackedCell, TileKind};
use crate::texture::Animation;
use crate::{light, rays, ripmap};

/// The number of columns cast by one workgroup, and drawn as one rectangle.
pub(super) const STRIP: u32 = 64;
/// Two triangles.
pub(super) const RECTANGLE_VERTICES: u32 = 6;

/// The `KIND` of `shaders/flat/planes.wgsl`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum PlaneKind {
    #[default]
    Color,
    Texture,
    Sky,
}

impl PlaneKind {
    pub fn of(plane: Plane) -> Self {
        match plane {
            Plane::Color(_) => Self::Color,
            Plane::Texture(_) => Self::Texture,
            Plane::Sky(_) => Self::Sky,
        }
    }

    pub fn in_wgsl(self) -> u32 {
        self as u32
    }
}

/// The `DRAW` of `shaders/terrain/shade.wgsl`.
#[derive(Clone, Copy, Default)]
pub(super) enum TerrainDraw {
    #[default]
    Spans,
    Translucents,
    Edges,
}

/// The constants that differ between pipelines. They are not `override`s, since Safari 26 draws
/// nothing with a stage that is given one that it does not use (WebKit bug 317110).
#[derive(Clone, Copy, Default)]
pub(super) struct Specialisation {
    /// Whether to filter and light. If not, the nearest texel is copied byte for byte.
    pub modern: bool,
    /// Whether a terrain has pieces, ramps, decks or ornaments. Without them it is drawn faster.
    pub shaped: bool,
    /// The target encodes sRGB by itself, so colours that are already encoded must be decoded.
    pub srgb_target: bool,
    /// Cells are one long array, folded into rows of 2^`fold_bits`, since real maps can be wider
    /// than the texture size limit.
    pub fold_bits: u32,
    /// Whether the light pass bakes the level's lamps from scratch. If not, it adds flashes to the
    /// baked map.
    pub bake: bool,
    /// Which plane of a flat maze is drawn, and its kind, so that a plain colour needs no texture
    /// read.
    pub is_floor: bool,
    pub kind: PlaneKind,
    pub draw: TerrainDraw,
    /// For a batch, the height of its pictures.
    pub batch_height: Option<u32>,
}

impl Specialisation {
    fn in_wgsl(self) -> String {
        let constants = [
            ("MODERN: bool", self.modern.to_string()),
            ("SHAPED: bool", self.shaped.to_string()),
            ("SRGB_TARGET: bool", self.srgb_target.to_string()),
            ("FOLD_BITS: u32", self.fold_bits.to_string()),
            ("BAKE: bool", self.bake.to_string()),
            ("IS_FLOOR: bool", self.is_floor.to_string()),
            ("KIND: u32", self.kind.in_wgsl().to_string()),
            (
                "TILE_CAPACITY: u32",
                tile_capacity(self.batch_height.is_some()).to_string(),
            ),
            ("DRAW: u32", (self.draw as u32).to_string()),
        ];
        let lines = constants.map(|(name, value)| format!("const {name} = {value};\n"));
        lines.concat()
    }
}

/// How many tiles of terrains there is room for, before the zones in the same buffer.
pub(super) fn tile_capacity(is_batch: bool) -> u32 {
    PackedCell::MAX_TILES * if is_batch { 256 } else { 1 }
}

/// One pass's WGSL.
#[derive(Clone, Copy)]
pub(super) struct Shader {
    pub label: &'static str,
    files: &'static str,
    /// Whether the shader reads `frame`.
    has_view: bool,
}

/// The shader in `shaders/NAME.wgsl`, prefixed with the common files and those listed.
macro_rules! shader {
    ($name:literal $(, uses $($file:literal)+)?) => {
        Shader {
            label: $name,
            has_view: true,
            files: concat!(
                include_str!(shader_path!("types")),
                include_str!(shader_path!("lighting")),
                include_str!(shader_path!("color")),
                include_str!(shader_path!("filter")),
                $($(include_str!(shader_path!($file)),)+)?
                include_str!(shader_path!($name)),
            ),
        }
    };
}

/// The shaders that differ between a flat maze and a terrain.
#[derive(Clone, Copy)]
pub(super) struct WorldShaders {
    pub light: Shader,
    pub cast: Shader,
    pub sprites: Shader,
    pub overlay: Shader,
}

pub(super) const FLAT: WorldShaders = WorldShaders {
    light: shader!("flat/light", uses "ray" "lamps" "flat/trace"),
    cast: shader!("flat/cast", uses "ray" "casting" "flat/trace" "flat/column"),
    sprites: shader!("sprites", uses "bindings" "flat/column" "flat/view"),
    overlay: shader!("overlay", uses "bindings" "flat/column" "flat/view"),
};
pub(super) const PLANES: Shader = shader!("flat/planes", uses "bindings" "flat/column" "flat/view");
pub(super) const WALLS: Shader = shader!("flat/walls", uses "bindings" "flat/column" "flat/view");

pub(super) const TERRAIN: WorldShaders = WorldShaders {
    light: shader!("terrain/light", uses "ray" "lamps" "terrain/world" "terrain/piece"
        "terrain/shadows"),
    cast: shader!("terrain/cast", uses "ray" "casting" "terrain/world" "terrain/piece"
        "terrain/walk" "terrain/rows" "terrain/spans" "terrain/stack" "terrain/ranks"
        "terrain/describe"),
    sprites: shader!("sprites", uses "bindings" "terrain/spans" "terrain/view"),
    overlay: shader!("overlay", uses "bindings" "terrain/spans" "terrain/view"),
};
pub(super) const SHADE: Shader =
    shader!("terrain/shade", uses "bindings" "terrain/spans" "terrain/view");

pub(super) const BACKDROP: Shader = shader!("backdrop", uses "bindings");
pub(super) const UPSCALE: Shader = Shader {
    has_view: false,
    ..shader!("upscale")
};
pub(super) const FILL: Shader = Shader {
    has_view: false,
    ..shader!("fill")
};

impl Shader {
    pub fn source(self, constants: Specialisation) -> String {
        let span_rows = SpanRows::new(constants.shaped, constants.batch_height);
        let mut source = prelude(span_rows) + &constants.in_wgsl();
        if self.has_view {
            source += match constants.batch_height {
                None => include_str!(shader_path!("views/one")),
                Some(_) => include_str!(shader_path!("views/many")),
            };
            source += include_str!(shader_path!("views/light_window"));
        }
        source + self.files
    }
}

const TERRAIN_CONSTANTS: &[(&str, u32)] = &[
    ("CELL_CLEARANCE", PackedCell::CLEARANCE),
    ("CELL_HAS_PANEL", PackedCell::HAS_PANEL),
    ("CELL_IS_WALL", PackedCell::IS_WALL),
    ("CELL_TILE_SHIFT", PackedCell::TILE_SHIFT),
    ("CELL_ZONE_SHIFT", PackedCell::ZONE_SHIFT),
    ("MAX_TILES", PackedCell::MAX_TILES),
    ("TILE_DOOR", TileKind::Door as u32),
    ("TILE_SECRET", TileKind::Secret as u32),
    ("TILE_PANE", TileKind::Pane as u32),
    ("TILE_SWITCH", TileKind::Switch as u32),
    ("TILE_MIRROR", TileKind::Mirror as u32),
    ("TILE_PORTAL", TileKind::Portal as u32),
    ("FLIP_X", terrain::FLIP_X),
    ("FLIP_Y", terrain::FLIP_Y),
    ("SWAP", terrain::SWAP),
    ("KEY_BITS", terrain::KEY_BITS),
    ("MAX_PANES", terrain::MAX_PANES),
    ("MAX_BOUNCES", terrain::MAX_BOUNCES),
    ("MAX_ZONE_CHANGES", terrain::MAX_ZONE_CHANGES),
    ("MAX_WALK_STEPS", terrain::MAX_STEPS),
    ("MAX_GAPS", terrain::MAX_GAPS as u32),
    ("SET_PAGES", light::PAGES),
    ("CEILING_PAGE", light::CEILING_PAGE),
    ("FLOOR_PAGE", light::FLOOR_PAGE),
    ("SUN_PAGE", light::SUN_PAGE),
    ("DRAW_SPANS", TerrainDraw::Spans as u32),
    ("DRAW_TRANSLUCENTS", TerrainDraw::Translucents as u32),
    ("DRAW_EDGES", TerrainDraw::Edges as u32),
];

/// A `const` line for each constant that Rust and WGSL share.
fn prelude(span_rows: SpanRows) -> String {
    let unsigned = [
        ("STRIP", STRIP),
        ("RECTANGLE_VERTICES", RECTANGLE_VERTICES),
        ("FIRST_DOOR", packed_maze::FIRST_DOOR.into()),
        ("FIRST_WALL", packed_maze::FIRST_WALL.into()),
        ("NORTH", rays::NORTH as u32),
        ("EAST", rays::EAST as u32),
        ("SOUTH", rays::SOUTH as u32),
        ("WEST", rays::WEST as u32),
        ("DOOR_PANEL", rays::DOOR_PANEL as u32),
        ("DOOR_JAMB", rays::DOOR_JAMB as u32),
        ("DOOR_SECRET", packed_maze::DOOR_SECRET as u32),
        ("FRAMES_SHIFT", Animation::FRAMES_SHIFT),
        ("TICKS_SHIFT", Animation::TICKS_SHIFT),
        ("PLANE_COLOR", PlaneKind::Color.in_wgsl()),
        ("PLANE_TEXTURE", PlaneKind::Texture.in_wgsl()),
        ("PLANE_SKY", PlaneKind::Sky.in_wgsl()),
        ("RIPMAP_GAP", ripmap::GAP),
        ("MAX_STEPS", rays::MAX_STEPS),
        ("EDGE_SEARCHES", rays::EDGE_SEARCHES),
    ];
    let signed = [
        ("GRID_BORDER", rays::GRID_BORDER.x),
        ("LIGHT_WINDOW", light::WINDOW),
        ("LIGHT_TEXELS", light::TEXELS_PER_CELL as i32),
    ];
    let floats = [
        ("NEVER", rays::NEVER),
        ("NEAREST", rays::NEAREST),
        ("MIN_DROP", rays::MIN_DROP),
        ("MIN_EDGE", rays::MIN_EDGE),
        ("PLANES_PER_CELL", rays::PLANES_PER_CELL),
        ("SHARPNESS_BIAS", ripmap::SHARPNESS_BIAS),
        ("LIGHT_COVERED", light::LIGHT_COVERED),
        ("FAR_ABOVE", terrain::FAR_ABOVE),
        ("TOP_LAYER", light::TOP_LAYER),
        ("SET_LAYERS", light::SET_LAYERS),
        ("DIAGONAL_REPEATS", terrain::DIAGONAL_REPEATS),
        ("SUN_REACH", light::SUN_REACH),
    ];
    let rows = COLUMN_ROWS.into_iter().zip(0..);

    let mut text = String::new();
    let of_terrain = TERRAIN_CONSTANTS
        .iter()
        .copied()
        .chain(span_rows.constants());
    for (name, value) in unsigned.into_iter().chain(rows).chain(of_terrain) {
        text += &format!("const {name}: u32 = {value};\n");
    }
    for (name, value) in signed {
        text += &format!("const {name}: i32 = {value};\n");
    }
    for (name, value) in floats {
        text += &format!("const {name}: f32 = {value:?};\n");
    }
    let [red, green, blue, _] = FLAT_COLOR;
    text += &format!("const FLAT_COLOR = vec3f({red}, {green}, {blue});\n");
    text
}

#[cfg(test)]
mod tests;
