// Shared by the flat and terrain light passes. One workgroup lights a cell, and one invocation a
// texel. crates/render/src/lighting/ chooses the cells.

struct LightJob {
    cell: vec2i, // in the bordered grid
    first: u32,
    count: u32,
    view: u32,
    padding: u32,
}

struct LightSource {
    color: vec3f,  // linear
    radius: f32,
    offset: vec2f, // from the corner of the job's cell
    flicker: f32,  // 0 if steady, else -1 or 1 by flicker group
    height: f32,
}

@group(0) @binding(4) var<storage> jobs: array<LightJob>;
@group(0) @binding(5) var<storage> sources: array<LightSource>;

// The vector from the centre of a light at offset `to` to its edge, perpendicular to `to`.
fn light_side(to: vec2f) -> vec2f {
    return vec2f(-to.y, to.x) * (0.5 * LAMP_WIDTH / max(length(to), 1e-3));
}

// The step to the nearer neighbour in x and in y, from a point within a cell.
fn nearer_side(point: vec2f) -> vec2i {
    return select(vec2i(-1), vec2i(1), point > vec2f(0.5));
}

// Corner shading at a point in a cell. `is_raised` says which of the nearer neighbours form a
// corner: in x, in y, and diagonally.
fn corner_light_within(point: vec2f, is_raised: vec3<bool>) -> f32 {
    let gap = 0.5 - abs(point - 0.5);
    let distances = select(vec3f(1.0), vec3f(gap, length(gap)), is_raised);
    return corner_light(min(distances.x, min(distances.y, distances.z)));
}

// Encodes a light map texel. `lamp_light` is the lights' colour, with the flickering amount in
// alpha. It is added to `base` when baking, and otherwise to the `baked` texel.
fn encode_light(lamp_light: vec4f, base: vec3f, baked: vec4f) -> vec4f {
    let light = lamp_light.rgb + select(baked.rgb * baked.rgb * BRIGHTEST, base, BAKE);
    let flickering_share = lamp_light.a / max(light.r + light.g + light.b, 1e-4);
    let alpha = select(baked.a, flicker_alpha(flickering_share), BAKE);
    return vec4f(sqrt(light / BRIGHTEST), alpha);
}

// A light's colour, with the flickering amount in alpha.
fn flickering_color(source: LightSource) -> vec4f {
    return vec4f(source.color, dot(source.color, vec3f(source.flicker)));
}
