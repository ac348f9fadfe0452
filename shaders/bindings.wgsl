// What every drawing pass is given.
//
// Fragment shaders never read `frame`. What they need of it comes with the vertices: a software
// driver pays for each read of a uniform about a fifth of what a whole plain frame costs, and a GPU
// minds neither way.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var columns: texture_2d<u32>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var sheets: texture_2d_array<f32>;
@group(0) @binding(4) var light_map: texture_2d<f32>;
@group(0) @binding(5) var wrapping: sampler;

// A strip's least and greatest depth.
fn strip_depths(strip: u32) -> vec2f {
    return bitcast<vec2f>(textureLoad(columns, vec2u(strip, STRIP_ROW), 0).xy);
}

// The rows of a wall at this depth, with `margin` more pixels above and below.
fn wall_rows(depth: f32, margin: f32) -> vec2f {
    let reach = max(0.5 * frame.focal / depth + margin, 0.0);
    return clamp(round(frame.horizon + vec2f(-reach, reach)), vec2f(0.0), frame.size.yy);
}

fn atlas_texel_size() -> vec2f {
    return 1.0 / vec2f(textureDimensions(atlas));
}

fn light_from_camera(offset: vec2f) -> vec3f {
    let cell = light_cell(frame.cell);
    return light_at(light_map, wrapping, cell, frame.eye + offset, frame.ambient, frame.flicker);
}
