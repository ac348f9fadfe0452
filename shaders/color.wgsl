// Colour spaces, and the formulas of `lighting.wgsl` for whole colours.

fn decode_srgb(color: vec3f) -> vec3f {
    let curve = pow((color + 0.055) / 1.055, vec3f(2.4));
    return select(curve, color / 12.92, color <= vec3f(0.04045));
}

fn encode_srgb(color: vec3f) -> vec3f {
    let curve = 1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, color * 12.92, color <= vec3f(0.0031308));
}

// Converts an sRGB-encoded colour to the value to write to the target.
fn from_bytes(color: vec3f) -> vec3f {
    if SRGB_TARGET {
        return decode_srgb(color);
    }
    return color;
}

// Converts a linear colour to the value to write to the target.
fn from_light(color: vec3f) -> vec3f {
    if SRGB_TARGET {
        return color;
    }
    return encode_srgb(color);
}

fn fogged(color: vec3f, fog: vec4f, depth: f32) -> vec3f {
    return mix(fog.rgb, color, transmittance(fog.a, depth));
}

// Decodes a light map texel that is `offset` from the centre of the map's window. Alpha is the
// fraction that flickers, signed by flicker group. Outside the window the result is `ambient`.
fn decode_light(texel: vec4f, offset: vec2f, ambient: vec3f, flicker: f32) -> vec3f {
    let light = texel.rgb * texel.rgb * light_scale(texel.a, flicker);
    return mix(light, ambient, beyond_light(offset.x, offset.y));
}
