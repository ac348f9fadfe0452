// Pass 4: flat textured quads, for the weapon, the minimap and text.

// The texel is worked out from the pixel, not interpolated, so that it is the same on every GPU.
struct QuadInstance {
    @location(0) bounds: vec4f, // the pixels to cover: left, top, right, bottom
    @location(1) steps: vec4f,  // in texels, for a pixel to the right and for a pixel down
    @location(2) image: vec4f,  // the patch's corner and its size in the atlas
    @location(3) tint: vec4f,   // premultiplied
    @location(4) first: vec2f,  // the texel of the top left pixel
    @location(5) page: f32,
    @location(6) lit: f32,      // 1 if the quad is lit by the light at the camera
    @location(7) view: u32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) steps: vec4f,
    @location(1) @interpolate(flat, either) image: vec4f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) first_pixel_and_texel: vec4f,
    @location(4) @interpolate(flat, either) page: f32,
    @location(5) @interpolate(flat, either) tile: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, quad: QuadInstance) -> Fragment {
    select_view(quad.view);
    let first = vec4f(quad.bounds.xy + 0.5, quad.first);
    var tint = quad.tint;
    if MODERN && quad.lit > 0.0 {
        let light = light_from_camera(vec2f(0.0), frame.eye_layer);
        tint *= vec4f(weapon_tint(light.r), weapon_tint(light.g), weapon_tint(light.b), 1.0);
    }
    let corner = rectangle_corner(quad.bounds, vertex, frame.screen);
    return Fragment(corner, quad.steps, quad.image, tint, first, quad.page, frame.tile);
}

// A cubic that is close to `decode_srgb`, and far cheaper.
fn decode_srgb_roughly(color: vec3f) -> vec3f {
    return color * (color * (color * 0.3053 + 0.6822) + 0.0125);
}

@fragment
fn fragment(given: Fragment) -> @location(0) vec4f {
    var in = given;
    in.pixel = enter_tile(in.pixel, in.tile);
    let moved = in.pixel.xy - in.first_pixel_and_texel.xy;
    let texel = floor(in.first_pixel_and_texel.zw + in.steps.zw * moved.y + in.steps.xy * moved.x);
    let inside = all(texel >= vec2f(0.0)) && all(texel < in.image.zw);
    let in_atlas = vec2i(in.image.xy + select(vec2f(0.0), texel, inside));
    let color = textureLoad(sheets, in_atlas, u32(in.page), 0) * in.tint;
    if SRGB_TARGET {
        // The overlay is designed for blending in sRGB bytes. Compute the alpha that looks the same
        // when blended in linear light.
        let straight = color.rgb / max(color.a, 1e-3);
        let brightness = 0.5 * (straight.g + max(straight.r, max(straight.g, straight.b)));
        let alpha = mix(color.a * (2.0 - color.a), color.a * color.a, saturate(brightness));
        return vec4f(decode_srgb_roughly(straight), 1.0) * select(0.0, alpha, inside);
    }
    return select(vec4f(0.0), color, inside);
}
