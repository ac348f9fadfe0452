// Bindings shared by every drawing pass. The light map is declared in each `view.wgsl`.
//
// Fragment shaders never read `frame`; the vertex stage passes on what they need. On a software
// driver each uniform read costs about a fifth of a whole plain frame, and on a GPU it makes no
// difference.

@group(0) @binding(0) var<uniform> frame: Frame;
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
    return bitcast<vec2f>(textureLoad(columns, vec2u(strip, STRIP_ROW), 0).xy);
}

fn atlas_texel_size() -> vec2f {
    return 1.0 / vec2f(textureDimensions(atlas));
}

// The picture's centre x, the horizon, focal, and 1 / focal.
fn camera_lens() -> vec4f {
    return vec4f(0.5 * frame.size.x, frame.horizon, frame.focal, 1.0 / frame.focal);
}
