// Types shared by all passes. Frame, GpuPlane, Slot and GpuDoor mirror the structs of the same
// names in crates/render/src/gpu/types.rs. A constant that no WGSL file defines is shared with
// Rust, and comes from the prelude in crates/render/src/gpu/shaders/.

struct Frame {
    cell: vec2i,    // the camera's cell in the bordered grid; x runs east, y runs south
    eye: vec2f,     // the camera's position within that cell
    forward: vec2f, // unit length
    size: vec2f,    // size of the world's picture, in pixels
    screen: vec2f,  // size of the target, which is larger under a render scale
    focal: f32,     // the height in pixels of a wall one cell ahead
    horizon: f32,   // screen y; looking up and down moves it, so that walls stay vertical
    far: f32,       // maximum ray depth
    grid_width: i32,
    door_count: u32,
    time: u32,      // in ticks, for animated textures
    fog: vec4f,     // linear colour, then halvings of visibility per cell
    ambient: vec3f, // linear
    flicker: f32,   // from -1 to 1
    light_centre: vec2i, // the cell in the middle of the light map's window
    eye_height: f32,
    eye_layer: f32, // the eye's height, in light map layers
    sun: vec4f,     // unit vector towards the sun, with z up
    sunlight: vec3f, // linear; black if there is no sun
    focal_across: f32, // the width in pixels of a wall one cell ahead
    floor: GpuPlane, // of `floor` and `ceiling`, a terrain uses only the sky's horizon
    ceiling: GpuPlane,
    // The top left corners of the view's tile in the target, and of its block in `columns`.
    tile: vec4f,
    target_size: vec2f,
    light_corner: vec2f, // in cells: where the view's window is on its pages of the light map
    backdrop: vec3f,     // sRGB-encoded
    // Where the view's entries start in the tables that a batch shares.
    first_page: u32,
    first_cell: u32,
    first_tile: u32,
    first_zone: u32,
    first_slot: u32,
    first_door: u32,
    first_unranked: u32,
    padding: vec2u,
}

// A floor, a ceiling or a sky.
struct GpuPlane {
    color: vec4f,
    image: Slot,
}

// Where an image is in the atlas. In the modern look its smaller copies lie to its right and below
// it.
struct Slot {
    corner: vec2u,
    size: vec2u,
    page: u32,
    glows: u32, // 1 if the image is fullbright
    padding: vec2u,
}

struct GpuDoor {
    cell: u32, // offset into the bordered grid
    open: f32,
}

// A packed column's atlas x is in fixed point, with this many steps per texel.
const SUBTEXELS: f32 = 256.0;

// The direction of the ray that is `aside` cells to the right at one cell ahead. Distances in
// multiples of it are depths.
fn ray_aside(forward: vec2f, aside: f32) -> vec2f {
    return forward + vec2f(-forward.y, forward.x) * aside;
}

// One corner of a triangle that covers the screen.
fn screen_corner(vertex: u32) -> vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(3.0), vec2(vertex == 1u, vertex == 2u)), 0.0, 1.0);
}
