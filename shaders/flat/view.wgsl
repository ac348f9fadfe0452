// World queries for the drawing passes, in a flat maze. `terrain/view.wgsl` has the same functions
// for a world with heights.

@group(0) @binding(4) var light_map: texture_2d_array<f32>;

// The rows of a wall at this depth, with `margin` more pixels above and below.
fn wall_rows(depth: f32, margin: f32) -> vec2f {
    let reach = max(0.5 * frame.focal / depth + margin, 0.0);
    return clamp(round(frame.horizon + vec2f(-reach, reach)), vec2f(0.0), frame.size.yy);
}

fn light_from_camera(offset: vec2f, layer: f32) -> vec3f {
    return light_at(camera_light_cell(), frame.eye + offset, frame.ambient, frame.flicker);
}

fn occlusion_at(params: ViewParams, pixel: vec2f, depth: f32, leg: vec2u) -> Occlusion {
    let column = load_column(pixel.x, NEAR_ROW);
    return Occlusion(bitcast<f32>(column.x) < depth, vec4f(0.0));
}
