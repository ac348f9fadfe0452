// What every drawing pass is given, but for the light map, which is in each `view.wgsl`.
//
// Fragment shaders never read `frame`. What they need of it comes with the vertices: a software
// driver pays for each read of a uniform about a fifth of what a whole plain frame costs, and a GPU
// minds neither way.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var columns: texture_2d<u32>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var sheets: texture_2d_array<f32>;
@group(0) @binding(5) var wrapping: sampler;

// What a fragment needs of the frame to draw an upright image.
struct Sight {
    lens: vec4f, // see `camera_lens`
    fog: vec4f,
    texel_size: vec2f, // of the atlas
    eye_height: f32,
}

// What lies between the eye and one pixel of a sprite.
struct Cover {
    is_opaque: bool,
    veils: vec4f, // premultiplied
}

// A strip's least and greatest depth.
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
