// Colour spaces, and the light of the modern look.

// Per cell of depth. A wall 16 cells away is about half as bright, to the eye.
const DIMMING: f32 = 0.09;
// Nothing fades out altogether, so the far end of a large map stays readable.
const DIMMEST: f32 = 0.16;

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

fn light_at(depth: f32) -> f32 {
    return mix(DIMMEST, 1.0, exp2(-2.0 * DIMMING * max(depth - 1.5, 0.0)));
}
