// What both ways of lighting a cell share. One workgroup lights a cell, and one invocation a texel.
// src/render/lighting.rs chooses the cells.

struct LightJob {
    cell: vec2i, // in the bordered grid
    first: u32,
    count: u32,
}

struct LightSource {
    color: vec3f,  // linear
    radius: f32,
    offset: vec2f, // from the corner of the job's cell
    flicker: f32,  // 0, or -1 or 1 for its group
    height: f32,
}

@group(0) @binding(4) var<storage> jobs: array<LightJob>;
@group(0) @binding(5) var<storage> sources: array<LightSource>;

// From the middle of a light that is `to` away to its side.
fn light_side(to: vec2f) -> vec2f {
    return vec2f(-to.y, to.x) * (0.5 * LAMP_WIDTH / max(length(to), 1e-3));
}

// The step to the nearer neighbour in x and in y, from a point within a cell.
fn nearer_side(point: vec2f) -> vec2i {
    return select(vec2i(-1), vec2i(1), point > vec2f(0.5));
}

// `is_raised` is of the neighbours on that side: in x, in y, and across the corner.
fn corner_light_within(point: vec2f, is_raised: vec3<bool>) -> f32 {
    let gap = 0.5 - abs(point - 0.5);
    let distances = select(vec3f(1.0), vec3f(gap, length(gap)), is_raised);
    return corner_light(min(distances.x, min(distances.y, distances.z)));
}

// A texel of the light map. `shone` is the lights' colour, and then how much of it flickers. They
// are added to `base` in baking, and otherwise to what was `baked`.
fn encode_light(shone: vec4f, base: vec3f, baked: vec4f) -> vec4f {
    let light = shone.rgb + select(baked.rgb * baked.rgb * BRIGHTEST, base, BAKE);
    let flickering_share = shone.a / max(light.r + light.g + light.b, 1e-4);
    let alpha = select(baked.a, flicker_alpha(flickering_share), BAKE);
    return vec4f(sqrt(light / BRIGHTEST), alpha);
}

// A light's colour, and then how much of it flickers.
fn flickering_color(source: LightSource) -> vec4f {
    return vec4f(source.color, dot(source.color, vec3f(source.flicker)));
}
