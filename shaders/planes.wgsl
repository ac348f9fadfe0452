// Pass 2, first half: the ceiling or the floor. Each strip of columns is covered as far as its lowest wall.

override IS_FLOOR: bool = true;
// What it is, so that a plain colour pays for no texture.
override KIND: u32 = COLOR;
const COLOR: u32 = 0u;
const TEXTURE: u32 = 1u;
const SKY: u32 = 2u;

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,   // then the atlas page
    @location(1) @interpolate(flat, either) lens: vec4f,    // the picture's centre x, the horizon, focal, 1 / focal
    @location(2) @interpolate(flat, either) pose: vec4f,    // eye, forward
    @location(3) @interpolate(flat, either) image: vec4f,   // corner, size
    @location(4) @interpolate(flat, either) fog: vec4f,
    @location(5) @interpolate(flat, either) ambient: vec4f, // then the flicker
    @location(6) @interpolate(flat, either) maps: vec4f,    // the camera's cell in the light map, an atlas texel's size
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Fragment {
    let strip = vertex / 6u;
    let walls = wall_rows(strip_depths(strip).y, -2.0);
    let rows = select(vec2f(0.0, walls.x), vec2f(walls.y, frame.size.y), IS_FLOOR);
    var plane = frame.ceiling;
    if IS_FLOOR {
        plane = frame.floor;
    }
    return Fragment(
        listed_corner(vec4f(f32(strip * STRIP), rows.x, f32((strip + 1u) * STRIP), rows.y), vertex, frame.size),
        vec4f(plane.color.rgb, f32(plane.image.page)),
        vec4f(0.5 * frame.size.x, frame.horizon, frame.focal, 1.0 / frame.focal),
        vec4f(frame.eye, frame.forward),
        vec4f(vec4u(plane.image.corner, plane.image.size)),
        frame.fog,
        vec4f(frame.ambient, frame.flicker),
        vec4f(light_cell(frame.cell), atlas_texel_size()),
    );
}

fn read_atlas(in: Fragment, texel: vec2f) -> vec3f {
    if MODERN {
        return textureSampleLevel(atlas, wrapping, texel * in.maps.zw, i32(in.color.a), 0.0).rgb;
    }
    return textureLoad(atlas, vec2i(texel), i32(in.color.a), 0).rgb;
}

// A panorama on a cylinder: its foot is on the horizon, and its top 45 degrees up.
fn sky(in: Fragment, rise: f32) -> vec3f {
    let column = bitcast<vec2f>(textureLoad(columns, vec2i(i32(in.pixel.x), i32(SKY_ROW)), 0).xy);
    let down = (1.0 - rise * in.lens.w * column.y) * in.image.w;
    return read_atlas(in, vec2f(column.x, in.image.y + clamp(down, 0.5, in.image.w - 0.5)));
}

fn ground(in: Fragment, ray: vec2f, depth: f32) -> vec3f {
    let within = fract(in.pose.xy + ray * depth);
    if !MODERN {
        return read_atlas(in, in.image.xy + min(floor(within * in.image.zw), in.image.zw - 1.0));
    }
    // A pixel spans the floor both across the view and, far more, along its ray.
    let along = ray * (2.0 * depth);
    let footprint = sqrt(in.pose.wz * in.pose.wz + along * along) * (depth * in.lens.w);
    return read_atlas(in, in.image.xy + vec2f(filtered(u32(in.image.z), within.x, footprint.x), filtered(u32(in.image.w), within.y, footprint.y)));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let rise = in.lens.y - in.pixel.y;
    let depth = 0.5 * in.lens.z / max(abs(rise), 0.25);
    let ray = ray_aside(in.pose.zw, (in.pixel.x - in.lens.x) * in.lens.w);
    var color = in.color.rgb;
    if KIND == TEXTURE {
        color = ground(in, ray, depth);
    } else if KIND == SKY {
        color = sky(in, rise);
    }
    if !MODERN {
        return vec4f(from_bytes(color), 1.0);
    }
    if KIND != SKY {
        color = fogged(color * light_at(light_map, wrapping, in.maps.xy, in.pose.xy + ray * depth, in.ambient.rgb, in.ambient.a), in.fog, depth);
    }
    return vec4f(from_light(color), 1.0);
}
