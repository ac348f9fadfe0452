// What the passes share. Each struct has a twin of the same name in src/render/gpu/types.rs.

// The modern look: filtered and shaded. Otherwise the classic one: the nearest texel, byte for byte.
override MODERN: bool = false;
// The target encodes sRGB by itself, so colours that are already encoded must be decoded for it.
override SRGB_TARGET: bool = false;

struct Frame {
    cell: vec2i,    // the camera's cell in the bordered grid; x runs east, y runs south
    eye: vec2f,     // within that cell
    forward: vec2f, // unit length
    size: vec2f,    // of the world's picture, in pixels
    screen: vec2f,  // of the target, which is larger under a render scale
    padding: vec2f,
    focal: f32,     // the height in pixels of a wall one cell ahead
    far: f32,       // the depth at which a ray gives up
    grid_width: i32,
    door_count: u32,
    floor: Plane,
    ceiling: Plane,
}

// A floor or a ceiling: its image, or its colour if the image has no size.
struct Plane {
    color: vec4f,
    image: Slot,
}

// Where an image is in the atlas. In the modern look its smaller copies lie to its right and below it.
struct Slot {
    corner: vec2u,
    size: vec2u,
    page: u32,
    padding0: u32,
    padding1: vec2u,
}

struct Door {
    cell: u32, // its offset in the bordered grid
    open: f32,
}

// What a ray met, with everything that is the same all the way down a screen column already worked out.
struct Column {
    depth: f32,   // along `forward`, not along the ray, which is what keeps walls straight
    atlas_x: f32, // where to read the atlas, in texels
    atlas_y: u32, // the top of the image
    height: u32,  // of the image, in texels
    page: u32,
    face: u32,    // the way one looks to see it: 0 north, 1 east, 2 south, 3 west
}

// Columns are cast in strips of this many. Row 1 of their texture has each strip's nearest and farthest depth.
const STRIP: u32 = 64u;

// Columns travel between passes in row 0 of a texture, which a software driver reads four times as fast as a buffer.
fn pack_column(column: Column) -> vec4u {
    let rows = column.atlas_y | (column.height << 16u);
    return vec4u(bitcast<u32>(column.depth), bitcast<u32>(column.atlas_x), rows, column.page | (column.face << 16u));
}

fn unpack_column(texel: vec4u) -> Column {
    let low = texel.zw & vec2u(0xffffu);
    let high = texel.zw >> vec2u(16u);
    return Column(bitcast<f32>(texel.x), bitcast<f32>(texel.y), low.x, high.x, low.y, high.y);
}

// The direction of the ray through a screen x. Its part along `forward` is 1, so distances along it are depths.
fn ray_through(frame_x: f32, size: vec2f, forward: vec2f, focal: f32) -> vec2f {
    return forward + vec2f(-forward.y, forward.x) * ((frame_x - 0.5 * size.x) / focal);
}

// One corner of a rectangle of pixels (left, top, right, bottom), drawn as a strip of four vertices.
fn rectangle_corner(bounds: vec4f, vertex: u32, size: vec2f) -> vec4f {
    let pixel = select(bounds.xy, bounds.zw, vec2((vertex & 1u) != 0u, vertex >= 2u));
    return vec4f((pixel / size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

// One corner of a triangle that covers the screen.
fn screen_corner(vertex: u32) -> vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(3.0), vec2(vertex == 1u, vertex == 2u)), 0.0, 1.0);
}
