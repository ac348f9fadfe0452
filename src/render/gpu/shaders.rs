//! The shaders' sources, and the constants that they share with Rust.
//!
//! WGSL has no imports, so a shader is compiled behind a prelude of those constants and the files
//! that it shares with others.

use super::ripmap;
use crate::render::color::FLAT_COLOR;
use crate::render::packed_maze::{self, PackedMaze, Plane};
use crate::render::texture::Animation;
use crate::render::{lighting, rays};

/// So many columns are cast by one workgroup, and drawn as one rectangle.
pub(super) const STRIP: u32 = 64;
/// Two triangles.
pub(super) const RECTANGLE_VERTICES: u32 = 6;

/// The rows of the texture in which columns travel between passes, by their names in WGSL.
pub(super) const COLUMN_ROWS: [&str; 4] = [
    // The face in each column.
    "NEAR_ROW",
    // In the modern look, the face behind it where it ends within the column.
    "FAR_ROW",
    // For each strip, the bits of its least and its greatest depth.
    "STRIP_ROW",
    // The bits of the sky's atlas x, and of 1 / the ray's length.
    "SKY_ROW",
];

/// The `KIND` of `shaders/planes.wgsl`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlaneKind {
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

/// One pass's WGSL.
#[derive(Clone, Copy)]
pub(super) struct Shader {
    pub label: &'static str,
    files: &'static str,
}

/// The shader in `shaders/NAME.wgsl`, behind the files that all share and those listed.
macro_rules! shader {
    ($name:literal $(, uses $file:literal)*) => {
        Shader {
            label: $name,
            files: concat!(
                include_str!("../../../shaders/types.wgsl"),
                include_str!("../../../shaders/color.wgsl"),
                include_str!("../../../shaders/filter.wgsl"),
                $(include_str!(concat!("../../../shaders/", $file, ".wgsl")),)*
                include_str!(concat!("../../../shaders/", $name, ".wgsl")),
            ),
        }
    };
}

pub(super) const LIGHT: Shader = shader!("light", uses "trace");
pub(super) const CAST: Shader = shader!("cast", uses "trace");
pub(super) const PLANES: Shader = shader!("planes", uses "bindings");
pub(super) const WALLS: Shader = shader!("walls", uses "bindings");
pub(super) const SPRITES: Shader = shader!("sprites", uses "bindings");
pub(super) const OVERLAY: Shader = shader!("overlay", uses "bindings");
pub(super) const UPSCALE: Shader = shader!("upscale");
pub(super) const FLAT: Shader = shader!("flat");

impl Shader {
    pub fn source(self) -> String {
        prelude() + self.files
    }
}

/// A `const` line for each constant that Rust and WGSL share.
fn prelude() -> String {
    let unsigned = [
        ("STRIP", STRIP),
        ("RECTANGLE_VERTICES", RECTANGLE_VERTICES),
        ("FIRST_DOOR", packed_maze::FIRST_DOOR.into()),
        ("FIRST_WALL", packed_maze::FIRST_WALL.into()),
        ("NORTH", packed_maze::NORTH as u32),
        ("EAST", packed_maze::EAST as u32),
        ("SOUTH", packed_maze::SOUTH as u32),
        ("WEST", packed_maze::WEST as u32),
        ("DOOR_PANEL", packed_maze::DOOR_PANEL as u32),
        ("DOOR_JAMB", packed_maze::DOOR_JAMB as u32),
        ("DOOR_SECRET", packed_maze::DOOR_SECRET as u32),
        ("FRAMES_SHIFT", Animation::FRAMES_SHIFT),
        ("TICKS_SHIFT", Animation::TICKS_SHIFT),
        ("PLANE_COLOR", PlaneKind::Color.in_wgsl()),
        ("PLANE_TEXTURE", PlaneKind::Texture.in_wgsl()),
        ("PLANE_SKY", PlaneKind::Sky.in_wgsl()),
        ("RIPMAP_GAP", ripmap::GAP),
        ("MOST_STEPS", rays::MOST_STEPS),
    ];
    let signed = [
        ("GRID_BORDER", PackedMaze::BORDER.x),
        ("LIGHT_WINDOW", lighting::WINDOW),
        ("LIGHT_TEXELS", lighting::TEXELS_A_CELL as i32),
    ];
    let floats = [
        ("NEVER", rays::NEVER),
        ("NEAREST", rays::NEAREST),
        ("LEAST_DROP", rays::LEAST_DROP),
    ];
    let rows = COLUMN_ROWS.into_iter().zip(0..);

    let mut text = String::new();
    for (name, value) in unsigned.into_iter().chain(rows) {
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
mod tests {
    use wgpu::naga;

    use super::*;

    #[test]
    fn every_shader_is_valid() {
        for shader in [LIGHT, CAST, PLANES, WALLS, SPRITES, UPSCALE, OVERLAY, FLAT] {
            let source = shader.source();
            let module = naga::front::wgsl::parse_str(&source)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
            let mut validator = naga::valid::Validator::new(Default::default(), Default::default());
            if let Err(error) = validator.validate(&module) {
                panic!("{}", error.emit_to_string(&source));
            }
        }
    }
}
