// Pass 3: billboards, farthest first, each hidden in the columns where a wall or a door is nearer.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var columns: texture_2d<u32>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var bilinear: sampler;

struct SpriteInstance {
    @location(0) bounds: vec4f, // the pixels to cover: left, top, right, bottom
    @location(1) frame: vec4f,  // its top left corner and its size, in pixels
    @location(2) image: vec4f,  // its corner and its size in the atlas
    @location(3) depth: f32,
    @location(4) page: f32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) frame: vec4f,
    @location(1) @interpolate(flat, either) image: vec4f,
    @location(2) @interpolate(flat, either) depth_and_page: vec2f,
}

// The pixels to cover, less the strips at either end whose walls are all nearer. Often that leaves none.
fn unhidden(sprite: SpriteInstance) -> vec4f {
    var span = sprite.bounds.zx;
    for (var strip = u32(sprite.bounds.x) / STRIP; strip * STRIP < u32(sprite.bounds.z); strip++) {
        if bitcast<f32>(textureLoad(columns, vec2u(strip, 1u), 0).y) >= sprite.depth {
            span = vec2f(min(span.x, f32(strip * STRIP)), f32((strip + 1u) * STRIP));
        }
    }
    let left = max(span.x, sprite.bounds.x);
    return vec4f(left, sprite.bounds.y, clamp(span.y, left, sprite.bounds.z), sprite.bounds.w);
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, sprite: SpriteInstance) -> Fragment {
    var image = sprite.image;
    if MODERN {
        let across = choose_copy(u32(image.z), 1.0 / sprite.frame.z);
        let down = choose_copy(u32(image.w), 1.0 / sprite.frame.w);
        image = vec4f(image.x + across.start, image.y + down.start, across.length, down.length);
    }
    let placed = vec4f(sprite.frame.xy, image.zw / sprite.frame.zw);
    return Fragment(rectangle_corner(unhidden(sprite), vertex, frame.size), placed, image, vec2f(sprite.depth, sprite.page));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let depth = in.depth_and_page.x;
    let page = u32(in.depth_and_page.y);
    let texels_per_pixel = in.frame.zw;
    let texel = (in.pixel.xy - in.frame.xy) * texels_per_pixel;
    let hidden = unpack_column(textureLoad(columns, vec2u(u32(in.pixel.x), 0u), 0)).depth < depth;

    if MODERN {
        let tap = in.image.xy + vec2f(sharpen(texel.x, texels_per_pixel.x), sharpen(texel.y, texels_per_pixel.y));
        let color = textureSampleLevel(atlas, bilinear, tap / vec2f(textureDimensions(atlas)), page, 0.0);
        let lit = from_light(color.rgb * (light_at(depth) / max(color.a, 1e-3)));
        return vec4f(lit, 1.0) * select(color.a, 0.0, hidden);
    }
    let color = textureLoad(atlas, vec2i(in.image.xy) + vec2i(clamp(texel, vec2f(0.0), in.image.zw - 1.0)), page, 0);
    return select(vec4f(from_bytes(color.rgb), color.a), vec4f(0.0), hidden);
}
