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

// What is the same for every pixel comes with the vertices: a software driver pays for each read of a uniform about
// a fifth of what a whole plain frame costs, and a GPU minds neither way.
struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) ceiling: vec4f, // colour, then atlas page
    @location(1) @interpolate(flat, either) floor: vec4f,
    @location(2) @interpolate(flat, either) lens: vec4f,    // the picture's centre, the focal length, and its inverse
    @location(3) @interpolate(flat, either) pose: vec4f,    // eye, forward
    @location(4) @interpolate(flat, either) ceiling_image: vec4f, // corner, size
    @location(5) @interpolate(flat, either) floor_image: vec4f,
}

// What a pixel shows: a place in the atlas, or else a colour.
struct Source {
    textured: bool,
    texel: vec2f,
    page: u32,
    color: vec3f,
    light: f32,
}

// `down` runs from 0 at the top of the wall to 1 at its foot.
fn on_wall(in: Fragment, column: Column, down: f32) -> Source {
    let height = f32(column.height);
    var y = down * height;
    var light = 1.0;
    if MODERN {
        y = clamp(sharpen(y, column.depth * in.lens.w * height), 0.5, height - 0.5);
        light = light_at(column.depth) * select(1.0, 0.68, (column.face & 1u) != 0u);
    } else {
        y = min(floor(y), height - 1.0);
    }
    return Source(true, vec2f(column.atlas_x, f32(column.atlas_y) + y), column.page, vec3f(0.0), light);
}

// `drop` is how many pixels below the horizon the pixel is.
fn on_plane(in: Fragment, drop: f32) -> Source {
    let is_floor = drop > 0.0;
    let plane = select(in.ceiling, in.floor, is_floor);
    let depth = 0.5 * in.lens.z / max(abs(drop), 0.25);
    var source = Source(false, vec2f(0.0), 0u, plane.rgb, 1.0);
    if MODERN {
        source.light = light_at(depth);
    }
    if TEXTURED_PLANES {
        let image = select(in.ceiling_image, in.floor_image, is_floor);
        let ray = ray_through(in.pixel.x, 2.0 * in.lens.xy, in.pose.zw, in.lens.z);
        let within = fract(in.pose.xy + ray * depth);
        var texel = min(floor(within * image.zw), image.zw - 1.0);
        if MODERN {
            let footprint = (abs(in.pose.wz) + abs(ray) * (2.0 * depth)) * (depth * in.lens.w);
            texel = vec2f(filtered(u32(image.z), within.x, footprint.x), filtered(u32(image.w), within.y, footprint.y));
        }
        source = Source(image.z != 0.0, image.xy + texel, u32(plane.w), plane.rgb, source.light);
    }
    return source;
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Fragment {
    let strip = select(instance / 2u, instance, WALLS);
    let reach = 0.5 * frame.focal / bitcast<f32>(textureLoad(columns, vec2u(strip, 1u), 0).x);
    let band = clamp(round(0.5 * frame.size.y + vec2f(-1.0, 1.0) * (reach + 1.0)), vec2f(0.0), frame.size.yy);
    let rows = select(select(vec2f(0.0, band.x), vec2f(band.y, frame.size.y), (instance & 1u) != 0u), band, WALLS);
    return Fragment(
        rectangle_corner(vec4f(f32(strip * STRIP), rows.x, f32((strip + 1u) * STRIP), rows.y), vertex, frame.size),
        vec4f(frame.ceiling.color.rgb, f32(frame.ceiling.image.page)),
        vec4f(frame.floor.color.rgb, f32(frame.floor.image.page)),
        vec4f(0.5 * frame.size, frame.focal, 1.0 / frame.focal),
        vec4f(frame.eye, frame.forward),
        vec4f(vec4u(frame.ceiling.image.corner, frame.ceiling.image.size)),
        vec4f(vec4u(frame.floor.image.corner, frame.floor.image.size)),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let drop = in.pixel.y - in.lens.y;
    var source = on_plane(in, drop);
    if !WALLS && !TEXTURED_PLANES {
        return vec4f(select(from_bytes(source.color), from_light(source.color * source.light), MODERN), 1.0);
    }
    if WALLS {
        let column = unpack_column(textureLoad(columns, vec2u(u32(in.pixel.x), 0u), 0));
        let down = 0.5 + drop * (column.depth * in.lens.w);
        if down >= 0.0 && down < 1.0 {
            source = on_wall(in, column, down);
        }
    }
    if MODERN {
        let texel = textureSampleLevel(atlas, bilinear, source.texel / vec2f(textureDimensions(atlas)), source.page, 0.0);
        return vec4f(from_light(select(source.color, texel.rgb, source.textured) * source.light), 1.0);
    }
    let texel = textureLoad(atlas, vec2i(source.texel), source.page, 0);
    return vec4f(from_bytes(select(source.color, texel.rgb, source.textured)), 1.0);
}
