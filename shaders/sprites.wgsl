// Pass 3: billboards, farthest first, each hidden in the columns where a wall or a door is nearer.

// Right beside a light, a whole sprite at that brightness would be washed out.
const MOST_LIGHT: f32 = 1.6;

struct SpriteInstance {
    @location(0) bounds: vec4f, // the pixels to cover: left, top, right, bottom
    @location(1) frame: vec4f,  // its top left corner and its size, in pixels
    @location(2) image: vec4f,  // its corner and its size in the atlas
    @location(3) offset: vec2f, // where it takes its light from, in cells from the camera
    @location(4) depth: f32,
    @location(5) page: f32,
    @location(6) glows: f32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    // Its top left corner, and texels a pixel.
    @location(0) @interpolate(flat, either) frame: vec4f,
    @location(1) @interpolate(flat, either) image: vec4f,
    // What its colours are multiplied by, then its depth.
    @location(2) @interpolate(flat, either) light: vec4f,
    // What fog adds to them, then the atlas page.
    @location(3) @interpolate(flat, either) haze: vec4f,
    @location(4) @interpolate(flat, either) texel_size: vec2f,
}

// The pixels to cover, less the strips at either end whose walls are all nearer. Often that leaves
// none.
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
    var image = sprite.image;
    var light = vec3f(1.0);
    var haze = vec3f(0.0);
    if MODERN {
        let across = choose_copy(u32(image.z), 1.0 / sprite.frame.z);
        let down = choose_copy(u32(image.w), 1.0 / sprite.frame.w);
        image = vec4f(image.x + across.start, image.y + down.start, across.length, down.length);
        haze = fogged(vec3f(0.0), frame.fog, sprite.depth);
        let shone = min(light_from_camera(sprite.offset), vec3f(MOST_LIGHT));
        light = fogged(mix(shone, vec3f(1.0), sprite.glows), frame.fog, sprite.depth) - haze;
    }
    let corner = rectangle_corner(unhidden(sprite), vertex, frame.size);
    let placed = vec4f(sprite.frame.xy, image.zw / sprite.frame.zw);
    return Fragment(
        corner,
        placed,
        image,
        vec4f(light, sprite.depth),
        vec4f(haze, sprite.page),
        atlas_texel_size(),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let page = i32(in.haze.a);
    let texel = (in.pixel.xy - in.frame.xy) * in.frame.zw;
    let column = textureLoad(columns, vec2i(i32(in.pixel.x), i32(NEAR_ROW)), 0);
    let wall_depth = bitcast<f32>(column.x);
    let hidden = wall_depth < in.light.a;

    if MODERN {
        let tap = in.image.xy + vec2f(sharpen(texel.x, in.frame.z), sharpen(texel.y, in.frame.w));
        let color = textureSampleLevel(atlas, wrapping, tap * in.texel_size, page, 0.0);
        let lit = from_light(color.rgb / max(color.a, 1e-3) * in.light.rgb + in.haze.rgb);
        return vec4f(lit, 1.0) * select(color.a, 0.0, hidden);
    }
    let nearest = vec2i(clamp(texel, vec2f(0.0), in.image.zw - 1.0));
    let color = textureLoad(atlas, vec2i(in.image.xy) + nearest, page, 0);
    return select(vec4f(from_bytes(color.rgb), color.a), vec4f(0.0), hidden);
}
