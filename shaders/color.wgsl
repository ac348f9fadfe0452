// Colour spaces, and what the modern look does to light.

// How much a flickering light swings.
const FLICKER: f32 = 0.22;
// Where a wall meets the floor, this much light is lost, and less and less over so many cells.
const CORNER_SHADE: f32 = 0.42;
const CORNER_REACH: f32 = 0.4;
// In cells: where the light map starts to give way to the ambient light, and over how many it does.
const LIGHT_FADE_START: f32 = f32(LIGHT_WINDOW / 2 - 10);
const LIGHT_FADE_LENGTH: f32 = 8.0;

fn decode_srgb(color: vec3f) -> vec3f {
    let curve = pow((color + 0.055) / 1.055, vec3f(2.4));
    return select(curve, color / 12.92, color <= vec3f(0.04045));
}

fn encode_srgb(color: vec3f) -> vec3f {
    let curve = 1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, color * 12.92, color <= vec3f(0.0031308));
}

// What to write for a colour that is already encoded.
fn from_bytes(color: vec3f) -> vec3f {
    if SRGB_TARGET {
        return decode_srgb(color);
    }
    return color;
}

// What to write for a colour in linear light.
fn from_light(color: vec3f) -> vec3f {
    if SRGB_TARGET {
        return color;
    }
    return encode_srgb(color);
}

// The share of light that is left at some distance from a corner.
fn corner_light(distance: f32) -> f32 {
    let nearness = saturate(1.0 - distance / CORNER_REACH);
    return 1.0 - CORNER_SHADE * nearness * nearness;
}

fn fogged(color: vec3f, fog: vec4f, depth: f32) -> vec3f {
    return mix(fog.rgb, color, exp2(-fog.a * depth));
}

// The light at `offset` from the corner of the camera's cell. `cell` is that cell's place in the
// light map's window. Alpha holds the share of the light that flickers, signed by its group. Past
// the window there is only `ambient`.
fn light_at(
    map: texture_2d<f32>,
    wrapping: sampler,
    cell: vec2f,
    offset: vec2f,
    ambient: vec3f,
    flicker: f32,
) -> vec3f {
    let texel = textureSampleLevel(map, wrapping, (cell + offset) / f32(LIGHT_WINDOW), 0.0);
    let flickering = texel.a * 2.0 - 256.0 / 255.0;
    let light = texel.rgb * texel.rgb * (BRIGHTEST + BRIGHTEST * FLICKER * flicker * flickering);
    let distance = max(abs(offset.x), abs(offset.y));
    let beyond = saturate((distance - LIGHT_FADE_START) / LIGHT_FADE_LENGTH);
    return mix(light, ambient, beyond);
}

// Where a cell of the bordered grid is in the light map's window.
fn light_cell(cell: vec2i) -> vec2f {
    return vec2f((cell - GRID_BORDER) & vec2i(LIGHT_WINDOW - 1));
}
