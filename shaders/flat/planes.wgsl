// Pass 2, first half: the ceiling or the floor. In each strip of columns the plane is drawn up to
// the strip's shortest wall.

// In pixels: how far a plane extends under the walls, so that no gap shows.
const OVERLAP: f32 = 2.0;

struct Fragment {
    @builtin(position) pixel: vec4f,
    // The colour, then the atlas page.
    @location(0) @interpolate(flat, either) color: vec4f,
    // The picture's centre x, the horizon, focal, 1 / focal.
    @location(1) @interpolate(flat, either) lens: vec4f,
    // The eye, then forward.
    @location(2) @interpolate(flat, either) pose: vec4f,
    // The image's corner in the atlas, then its size.
    @location(3) @interpolate(flat, either) image: vec4f,
    @location(4) @interpolate(flat, either) fog: vec4f,
    // The ambient light, then the flicker.
    @location(5) @interpolate(flat, either) ambient: vec4f,
    @location(6) @interpolate(flat, either) light_cell: vec3f,
    @location(7) @interpolate(flat, either) texel_size: vec2f,
    // The distance between the rays of adjacent columns, at a depth of one cell.
    @location(8) @interpolate(flat, either) spread: f32,
    @location(9) @interpolate(flat, either) tile: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) view: u32) -> Fragment {
    select_view(view);
    let strip = vertex / RECTANGLE_VERTICES;
    let walls = wall_rows(strip_depths(strip).y, -OVERLAP);
    let rows = select(vec2f(0.0, walls.x), vec2f(walls.y, frame.size.y), IS_FLOOR);
    var plane = frame.ceiling;
    if IS_FLOOR {
        plane = frame.floor;
    }
    let bounds = vec4f(f32(strip * STRIP), rows.x, f32((strip + 1u) * STRIP), rows.y);
    return Fragment(
        listed_corner(bounds, vertex, frame.size),
        vec4f(plane.color.rgb, f32(plane.image.page)),
        camera_lens(),
        vec4f(frame.eye, frame.forward),
        vec4f(vec4u(plane.image.corner, plane.image.size)),
        frame.fog,
        vec4f(frame.ambient, frame.flicker),
        camera_light_cell(),
        atlas_texel_size(),
        1.0 / frame.focal_across,
        frame.tile,
    );
}

fn read_atlas(in: Fragment, texel: vec2f) -> vec3f {
    if MODERN {
        let place = texel * in.texel_size;
        return textureSampleLevel(atlas, wrapping, place, i32(in.color.a), 0.0).rgb;
    }
    return textureLoad(atlas, vec2i(texel), i32(in.color.a), 0).rgb;
}

// The sky is a panorama on a cylinder, whose top is 45 degrees up. Its colour holds how far down
// its image the horizon is.
fn sky(in: Fragment, rise: f32) -> vec3f {
    let column = bitcast<vec2f>(load_column(in.pixel.x, SKY_ROW).xy);
    let down = (1.0 - rise * in.lens.w * column.y) * round(in.image.w * in.color.r);
    return read_atlas(in, vec2f(column.x, in.image.y + clamp(down, 0.5, in.image.w - 0.5)));
}

fn plane_color(in: Fragment, ray: vec2f, depth: f32) -> vec3f {
    let within = fract(in.pose.xy + ray * depth);
    if !MODERN {
        return read_atlas(in, in.image.xy + min(floor(within * in.image.zw), in.image.zw - 1.0));
    }
    // A pixel spans the floor both across the view and, far more, along its ray.
    let along = ray * (2.0 * depth);
    let footprint = sqrt(in.pose.wz * in.pose.wz + along * along) * (depth * in.lens.w);
    let across = filtered(u32(in.image.z), within.x, footprint.x);
    let down = filtered(u32(in.image.w), within.y, footprint.y);
    return read_atlas(in, in.image.xy + vec2f(across, down));
}

@fragment
fn fragment(given: Fragment) -> @location(0) vec4f {
    var in = given;
    in.pixel = enter_tile(in.pixel, in.tile);
    let center = in.lens.xy;
    let focal = in.lens.z;
    let eye = in.pose.xy;
    let forward = in.pose.zw;

    let rise = center.y - in.pixel.y;
    let depth = 0.5 * focal / max(abs(rise), MIN_DROP);
    let ray = ray_aside(forward, (in.pixel.x - center.x) * in.spread);
    var color = in.color.rgb;
    if KIND == PLANE_TEXTURE {
        color = plane_color(in, ray, depth);
    } else if KIND == PLANE_SKY {
        color = sky(in, rise);
    }
    if !MODERN {
        return vec4f(from_bytes(color), 1.0);
    }
    if KIND != PLANE_SKY {
        let place = eye + ray * depth;
        let light = light_at(in.light_cell, place, in.ambient.rgb, in.ambient.a);
        color = fogged(color * light, in.fog, depth);
    }
    return vec4f(from_light(color), 1.0);
}
