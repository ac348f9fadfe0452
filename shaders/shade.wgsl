// Pass 2: walls, floor and ceiling, one fragment a pixel.
//
// Each strip of columns is drawn as three rectangles: the band that its tallest wall covers, and what is above and
// below that. Those two have no wall, so they are drawn by a variant that never looks for one.

override WALLS: bool = true;

// Off for a level with plain colours, which then pays nothing for the rest.
override TEXTURED_PLANES: bool = false;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var columns: texture_2d<u32>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var bilinear: sampler;

// What a pixel shows: a place in the atlas, or else a colour.
struct Source {
    textured: bool,
    texel: vec2f,
    page: u32,
    color: vec3f,
    light: f32,
}

// `down` runs from 0 at the top of the wall to 1 at its foot.
fn on_wall(column: Column, down: f32) -> Source {
    let height = f32(column.height);
    var y = down * height;
    var light = 1.0;
    if MODERN {
        y = clamp(sharpen(y, column.depth / frame.focal * height), 0.5, height - 0.5);
        light = light_at(column.depth) * select(1.0, 0.68, (column.face & 1u) != 0u);
    } else {
        y = min(floor(y), height - 1.0);
    }
    return Source(true, vec2f(column.atlas_x, f32(column.atlas_y) + y), column.page, vec3f(0.0), light);
}

// `drop` is how many pixels below the horizon the pixel is.
fn on_plane(x: f32, drop: f32) -> Source {
    let is_floor = drop > 0.0;
    let depth = 0.5 * frame.focal / max(abs(drop), 0.25);
    var source = Source(false, vec2f(0.0), 0u, select(frame.ceiling.color.rgb, frame.floor.color.rgb, is_floor), 1.0);
    if MODERN {
        source.light = light_at(depth);
    }
    if TEXTURED_PLANES {
        let corner = select(frame.ceiling.image.corner, frame.floor.image.corner, is_floor);
        let size = select(frame.ceiling.image.size, frame.floor.image.size, is_floor);
        let ray = ray_through(x, frame.size, frame.forward, frame.focal);
        let within = fract(frame.eye + ray * depth);
        var texel = min(floor(within * vec2f(size)), vec2f(size) - 1.0);
        if MODERN {
            let footprint = (abs(frame.forward.yx) + abs(ray) * (2.0 * depth)) * (depth / frame.focal);
            texel = vec2f(filtered(size.x, within.x, footprint.x), filtered(size.y, within.y, footprint.y));
        }
        source.textured = size.x != 0u;
        source.texel = vec2f(corner) + texel;
        source.page = select(frame.ceiling.image.page, frame.floor.image.page, is_floor);
    }
    return source;
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    let strip = select(instance / 2u, instance, WALLS);
    let reach = 0.5 * frame.focal / bitcast<f32>(textureLoad(columns, vec2u(strip, 1u), 0).x);
    let band = clamp(round(0.5 * frame.size.y + vec2f(-1.0, 1.0) * (reach + 1.0)), vec2f(0.0), frame.size.yy);
    let rows = select(select(vec2f(0.0, band.x), vec2f(band.y, frame.size.y), (instance & 1u) != 0u), band, WALLS);
    return rectangle_corner(vec4f(f32(strip * STRIP), rows.x, f32((strip + 1u) * STRIP), rows.y), vertex, frame.size);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let drop = pixel.y - 0.5 * frame.size.y;
    var source = on_plane(pixel.x, drop);
    if WALLS {
        let column = unpack_column(textureLoad(columns, vec2u(u32(pixel.x), 0u), 0));
        let down = 0.5 + drop * (column.depth / frame.focal);
        if down >= 0.0 && down < 1.0 {
            source = on_wall(column, down);
        }
    }
    if MODERN {
        let texel = textureSampleLevel(atlas, bilinear, source.texel / vec2f(textureDimensions(atlas)), source.page, 0.0);
        return vec4f(from_light(select(source.color, texel.rgb, source.textured) * source.light), 1.0);
    }
    let texel = textureLoad(atlas, vec2i(source.texel), source.page, 0);
    return vec4f(from_bytes(select(source.color, texel.rgb, source.textured)), 1.0);
}
