// What the passes share. Frame, GpuPlane, Slot and GpuDoor have twins of the same names in src/render/gpu/types.rs.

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
    fog: vec4f,     // its colour in linear light, then how many times it halves what is left in each cell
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

// Where an image is in the atlas. In the modern look its smaller copies lie to its right and below it.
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

// What a ray met, with everything that is the same all the way down a screen column already worked out.
struct Column {
    depth: f32,    // along `forward`, not along the ray, which is what keeps walls straight
    atlas_x: f32,  // where to read the atlas, in texels
    atlas_y: f32,  // the top of the image
    height: f32,   // of the image, in texels
    page: u32,
    light: vec3f,  // linear
    coverage: f32, // the share of the column's width that it fills
}

// Columns travel between passes in a texture, which a software driver reads four times as fast as a buffer. Its rows:
const NEAR_ROW: u32 = 0u;  // the face in each column
const FAR_ROW: u32 = 1u;   // in the modern look, the face behind it where it ends within the column
const STRIP_ROW: u32 = 2u; // for each strip, the bits of its least and its greatest depth
const SKY_ROW: u32 = 3u;   // the bits of the sky's atlas x, and of 1 / the ray's length
const STRIP: u32 = 64u;    // columns

// The light map: so many cells round the camera, wrapping, at so many texels a cell. See src/render/lighting.rs.
const LIGHT_WINDOW: i32 = 128;
const LIGHT_TEXELS: i32 = 8;
// Light is stored as the square root of its share of this, which keeps steps invisible in the dark.
const BRIGHTEST: f32 = 4.0;

fn pack_column(column: Column) -> vec4u {
    let across = u32(column.atlas_x * 256.0) | (column.page << 24u);
    let down = u32(column.atlas_y) | (u32(column.height) << 16u);
    return vec4u(bitcast<u32>(column.depth), across, down, pack4x8unorm(vec4f(sqrt(column.light / BRIGHTEST), column.coverage)));
}

fn unpack_column(texel: vec4u) -> Column {
    let parts = vec3f(vec3i(vec3u(texel.y & 0xffffffu, texel.z & 0xffffu, texel.z >> 16u)));
    let light = vec4f(vec4i((vec4u(texel.w) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u))) * (1.0 / 255.0);
    return Column(bitcast<f32>(texel.x), parts.x / 256.0, parts.y, parts.z, texel.y >> 24u, light.rgb * light.rgb * BRIGHTEST, light.a);
}

// The direction of the ray `aside` cells to the right, one cell ahead. Distances along it are depths.
fn ray_aside(forward: vec2f, aside: f32) -> vec2f {
    return forward + vec2f(-forward.y, forward.x) * aside;
}

// One corner of a rectangle of pixels (left, top, right, bottom), drawn as a strip of four vertices.
fn rectangle_corner(bounds: vec4f, vertex: u32, size: vec2f) -> vec4f {
    let pixel = select(bounds.xy, bounds.zw, vec2((vertex & 1u) != 0u, vertex >= 2u));
    return vec4f((pixel / size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

// The same for a list of rectangles, six vertices each, which a software driver draws far faster than instances.
fn listed_corner(bounds: vec4f, vertex: u32, size: vec2f) -> vec4f {
    return rectangle_corner(bounds, vertex % 6u - select(0u, 2u, vertex % 6u >= 3u), size);
}

// One corner of a triangle that covers the screen.
fn screen_corner(vertex: u32) -> vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(3.0), vec2(vertex == 1u, vertex == 2u)), 0.0, 1.0);
}
