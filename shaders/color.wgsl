// Colour spaces, and what the modern look does to light.

// How much a flickering light swings.
const FLICKER: f32 = 0.22;
// Where a wall meets the floor, this much light is lost, and less and less over so many cells.
const CORNER_SHADE: f32 = 0.42;
const CORNER_REACH: f32 = 0.4;

fn decode_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn encode_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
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

// The light at `offset` from the corner of the camera's cell. `cell` is that cell's place in the light map's window.
// Alpha holds the share of the light that flickers, signed by its group. Past the window there is only `ambient`.
fn light_at(map: texture_2d<f32>, wrapping: sampler, cell: vec2f, offset: vec2f, ambient: vec3f, flicker: f32) -> vec3f {
    let texel = textureSampleLevel(map, wrapping, (cell + offset) / f32(LIGHT_WINDOW), 0.0);
    let light = texel.rgb * texel.rgb * (BRIGHTEST + BRIGHTEST * FLICKER * flicker * (texel.a * 2.0 - 256.0 / 255.0));
    let beyond = saturate((max(abs(offset.x), abs(offset.y)) - f32(LIGHT_WINDOW / 2 - 10)) / 8.0);
    return mix(light, ambient, beyond);
}

fn light_cell(cell: vec2i) -> vec2f {
    return vec2f((cell - 1) & vec2i(LIGHT_WINDOW - 1));
}
