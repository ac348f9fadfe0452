// What the passes share. Frame, GpuPlane, Slot and GpuDoor have twins of the same names in
// src/render/gpu/types.rs. A constant that no WGSL file defines is shared with Rust, and comes from
// the prelude in src/render/gpu/shaders.rs.

// The modern look: filtered and lit. Otherwise the classic one: the nearest texel, byte for byte.
override MODERN: bool = false;
// The target encodes sRGB by itself, so colours that are already encoded must be decoded for it.
override SRGB_TARGET: bool = false;

struct Frame {
    cell: vec2i,    // the camera's cell in the bordered grid; x runs east, y runs south
    eye: vec2f,     // within that cell
    forward: vec2f, // unit length
    size: vec2f,    // of the world's picture, in pixels
    screen: vec2f,  // of the target, which is larger under a render scale
    focal: f32,     // the height in pixels of a wall one cell ahead
    horizon: f32,   // its screen y; looking up and down moves it, so that walls stay upright
    far: f32,       // the depth at which a ray gives up
    grid_width: i32,
    door_count: u32,
    time: u32,      // in ticks, for animated textures
    fog: vec4f,     // its linear colour, then how many times a cell halves what is left
    ambient: vec3f, // linear
    flicker: f32,   // from -1 to 1
    floor: GpuPlane,
    ceiling: GpuPlane,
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
    glows: u32, // 1 if it is as bright in the dark
    padding: vec2u,
}

struct GpuDoor {
    cell: u32, // its offset in the bordered grid
    open: f32,
}

// What a ray met, with everything that is the same all the way down a screen column already worked
// out.
struct Column {
    depth: f32,    // along `forward`, not along the ray, which is what keeps walls straight
    atlas_x: f32,  // where to read the atlas, in texels
    atlas_y: f32,  // the top of the image
    height: f32,   // of the image, in texels
    page: u32,
    light: vec3f,  // linear
    coverage: f32, // the share of the column's width that it fills
}

// Light is stored as the square root of its share of this, which keeps steps invisible in the dark.
const BRIGHTEST: f32 = 4.0;

// A packed column's atlas x is in fixed point, with so many steps to a texel.
const SUBTEXELS: f32 = 256.0;

// Columns travel between passes in a texture, which a software driver reads four times as fast as a
// buffer.
fn pack_column(column: Column) -> vec4u {
    let across = u32(column.atlas_x * SUBTEXELS) | (column.page << 24u);
    let down = u32(column.atlas_y) | (u32(column.height) << 16u);
    let light = pack4x8unorm(vec4f(sqrt(column.light / BRIGHTEST), column.coverage));
    return vec4u(bitcast<u32>(column.depth), across, down, light);
}

fn unpack_column(texel: vec4u) -> Column {
    let bytes = (vec4u(texel.w) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    let light = vec4f(vec4i(bytes)) * (1.0 / 255.0);
    var column: Column;
    column.depth = bitcast<f32>(texel.x);
    column.atlas_x = f32(i32(texel.y & 0xffffffu)) / SUBTEXELS;
    column.atlas_y = f32(i32(texel.z & 0xffffu));
    column.height = f32(i32(texel.z >> 16u));
    column.page = texel.y >> 24u;
    column.light = light.rgb * light.rgb * BRIGHTEST;
    column.coverage = light.a;
    return column;
}

// The direction of the ray `aside` cells to the right, one cell ahead. Distances along it are
// depths.
fn ray_aside(forward: vec2f, aside: f32) -> vec2f {
    return forward + vec2f(-forward.y, forward.x) * aside;
}

// One corner of a rectangle of pixels (left, top, right, bottom), drawn as a strip of four
// vertices.
fn rectangle_corner(bounds: vec4f, vertex: u32, size: vec2f) -> vec4f {
    let pixel = select(bounds.xy, bounds.zw, vec2((vertex & 1u) != 0u, vertex >= 2u));
    return vec4f((pixel / size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

// The same for a list of rectangles, six vertices each, which a software driver draws far faster
// than instances.
fn listed_corner(bounds: vec4f, vertex: u32, size: vec2f) -> vec4f {
    let within = vertex % RECTANGLE_VERTICES;
    // The two triangles take corners 0, 1, 2 and 1, 2, 3.
    let corner = within - select(0u, 2u, within >= 3u);
    return rectangle_corner(bounds, corner, size);
}

// One corner of a triangle that covers the screen.
fn screen_corner(vertex: u32) -> vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(3.0), vec2(vertex == 1u, vertex == 2u)), 0.0, 1.0);
}
