// Pass 3: billboards, farthest first, each hidden wherever something opaque is nearer.

struct SpriteInstance {
    @location(0) bounds: vec4f, // the pixels to cover: left, top, right, bottom
    @location(1) frame: vec4f,  // top left and size in pixels; negative width if mirrored
    @location(2) image: vec4f,  // the image's corner and size in the atlas
    @location(3) offset: vec2f, // light sample point, in cells from the camera
    @location(4) leg: vec2u,    // bounce count and key of the portal view that shows the sprite
    @location(5) depth: f32,
    @location(6) layer: f32,    // the sprite's height, in light map layers
    @location(7) page: f32,
    @location(8) glows: f32,
    @location(9) view: u32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    // The sprite's top left corner, then texels per pixel.
    @location(0) @interpolate(flat, either) frame: vec4f,
    @location(1) @interpolate(flat, either) image: vec4f,
    // The colour multiplier, then the sprite's depth.
    @location(2) @interpolate(flat, either) light: vec4f,
    // The colour that fog adds, then the atlas page.
    @location(3) @interpolate(flat, either) haze: vec4f,
    @location(4) @interpolate(flat, either) leg: vec2u,
    // The next four fields make up a `ViewParams`.
    @location(5) @interpolate(flat, either) lens: vec4f,
    @location(6) @interpolate(flat, either) fog: vec4f,
    @location(7) @interpolate(flat, either) texel_size: vec2f,
    @location(8) @interpolate(flat, either) eye_height: f32,
    @location(9) @interpolate(flat, either) tile: vec4f,
}

// The sprite's bounds, trimmed of the strips at either end whose walls are all nearer. The result
// is often empty.
fn unhidden(sprite: SpriteInstance) -> vec4f {
    var span = sprite.bounds.zx;
    for (var strip = u32(sprite.bounds.x) / STRIP; strip * STRIP < u32(sprite.bounds.z); strip++) {
        if strip_depths(strip).y >= sprite.depth {
            span = vec2f(min(span.x, f32(strip * STRIP)), f32((strip + 1u) * STRIP));
        }
    }
    let left = max(span.x, sprite.bounds.x);
    return vec4f(left, sprite.bounds.y, clamp(span.y, left, sprite.bounds.z), sprite.bounds.w);
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, sprite: SpriteInstance) -> Fragment {
    select_view(sprite.view);
    var image = sprite.image;
    var light = vec3f(1.0);
    var haze = vec3f(0.0);
    if MODERN {
        let across = choose_level(u32(image.z), 1.0 / abs(sprite.frame.z));
        let down = choose_level(u32(image.w), 1.0 / sprite.frame.w);
        image = vec4f(image.x + across.start, image.y + down.start, across.length, down.length);
        haze = fogged(vec3f(0.0), frame.fog, sprite.depth);
        let lamp_light = min(light_from_camera(sprite.offset, sprite.layer), vec3f(MAX_ON_SPRITES));
        light = fogged(mix(lamp_light, vec3f(1.0), sprite.glows), frame.fog, sprite.depth) - haze;
    }
    let corner = rectangle_corner(unhidden(sprite), vertex, frame.size);
    let placed = vec4f(sprite.frame.xy, image.zw / sprite.frame.zw);
    return Fragment(
        corner,
        placed,
        image,
        vec4f(light, sprite.depth),
        vec4f(haze, sprite.page),
        sprite.leg,
        camera_lens(),
        frame.fog,
        atlas_texel_size(),
        frame.eye_height,
        frame.tile,
    );
}

// The sprite's colour at this pixel, premultiplied.
fn texel_of(in: Fragment) -> vec4f {
    let page = i32(in.haze.a);
    let texel = (in.pixel.xy - in.frame.xy) * in.frame.zw;
    if MODERN {
        let sharpened = vec2f(sharpen(texel.x, abs(in.frame.z)), sharpen(texel.y, in.frame.w));
        let tap = (in.image.xy + sharpened) * in.texel_size;
        return textureSampleLevel(atlas, wrapping, tap, page, 0.0);
    }
    let nearest = vec2i(clamp(texel, vec2f(0.0), in.image.zw - 1.0));
    return textureLoad(atlas, vec2i(in.image.xy) + nearest, page, 0);
}

@fragment
fn fragment(given: Fragment) -> @location(0) vec4f {
    var in = given;
    in.pixel = enter_tile(in.pixel, in.tile);
    // Most of a sprite's rectangle is transparent, and needs no occlusion test.
    let color = texel_of(in);
    if color.a == 0.0 {
        return vec4f(0.0);
    }
    let params = ViewParams(in.lens, in.fog, in.texel_size, in.eye_height);
    let occlusion = occlusion_at(params, in.pixel.xy, in.light.a, in.leg);
    // Translucent spans in front are already drawn, so the sprite's colour has to be blended behind
    // them.
    let passed = 1.0 - occlusion.translucents.a;

    if MODERN {
        let lit = color.rgb / max(color.a, 1e-3) * in.light.rgb + in.haze.rgb;
        let seen = from_light(occlusion.translucents.rgb + lit * passed);
        return vec4f(seen, 1.0) * select(color.a, 0.0, occlusion.is_opaque);
    }
    let seen = from_bytes(occlusion.translucents.rgb * color.a + color.rgb * passed);
    return select(vec4f(seen, color.a), vec4f(0.0), occlusion.is_opaque);
}
