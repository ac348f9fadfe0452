// Colour spaces, and the formulas of `lighting.wgsl` for whole colours.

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

fn fogged(color: vec3f, fog: vec4f, depth: f32) -> vec3f {
    return mix(fog.rgb, color, clearness(fog.a, depth));
}

// The light that a texel of the light map holds, `offset` from the middle of its window. Alpha is
// the share that flickers, signed by its group. Past the window there is only `ambient`.
fn decode_light(texel: vec4f, offset: vec2f, ambient: vec3f, flicker: f32) -> vec3f {
    let light = texel.rgb * texel.rgb * light_scale(texel.a, flicker);
    return mix(light, ambient, beyond_light(offset.x, offset.y));
}

// Where a cell of the bordered grid is in the light map's window.
fn light_cell(cell: vec2i) -> vec2f {
    return vec2f((cell - GRID_BORDER) & vec2i(LIGHT_WINDOW - 1));
}
