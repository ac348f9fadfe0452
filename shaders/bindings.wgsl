// Bindings shared by every drawing pass. The light map is declared in each `view.wgsl`.
//
// Fragment shaders never read `frame`; the vertex stage passes on what they need. On a software
// driver each uniform read costs about a fifth of a whole plain frame, and on a GPU it makes no
// difference.

@group(0) @binding(1) var columns: texture_2d<u32>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var sheets: texture_2d_array<f32>;
@group(0) @binding(5) var wrapping: sampler;

// The frame values that a fragment needs to draw a wall span.
struct ViewParams {
    lens: vec4f, // see `camera_lens`
    fog: vec4f,
    texel_size: vec2f, // size of one atlas texel
    eye_height: f32,
}

// What lies between the eye and one pixel of a sprite.
struct Occlusion {
    is_opaque: bool,
    translucents: vec4f, // premultiplied
}

// The minimum and maximum depth in a strip of columns.
fn strip_depths(strip: u32) -> vec2f {
    return bitcast<vec2f>(load_column(f32(strip), STRIP_ROW).xy);
}

fn atlas_texel_size() -> vec2f {
    return 1.0 / vec2f(textureDimensions(atlas));
}

// The picture's centre x, the horizon, focal, and 1 / focal.
fn camera_lens() -> vec4f {
    return vec4f(0.5 * frame.size.x, frame.horizon, frame.focal, 1.0 / frame.focal);
}

// One corner of a rectangle of pixels (left, top, right, bottom), drawn as a strip of four
// vertices.
fn rectangle_corner(bounds: vec4f, vertex: u32, size: vec2f) -> vec4f {
    let pixel = select(bounds.xy, bounds.zw, vec2((vertex & 1u) != 0u, vertex >= 2u));
    return vec4f((in_target(pixel, size) * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

// As `rectangle_corner`, for a list of rectangles with six vertices each. A software driver draws
// those far faster than instances.
fn listed_corner(bounds: vec4f, vertex: u32, size: vec2f) -> vec4f {
    let within = vertex % RECTANGLE_VERTICES;
    // The two triangles take corners 0, 1, 2 and 1, 2, 3.
    let corner = within - select(0u, 2u, within >= 3u);
    return rectangle_corner(bounds, corner, size);
}

fn load_column(x: f32, row: u32) -> vec4u {
    return textureLoad(columns, in_columns(vec2i(i32(x), i32(row))), 0);
}
