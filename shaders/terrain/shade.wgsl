// Pass 2 for a world with heights, in three draws: the opaque span of every pixel; translucent
// spans, in the strips that have any; and in the modern look the other side of each column that
// contains an edge.

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) lens: vec4f,
    // The eye, then forward.
    @location(1) @interpolate(flat, either) pose: vec4f,
    @location(2) @interpolate(flat, either) fog: vec4f,
    // The ambient light, then the flicker.
    @location(3) @interpolate(flat, either) ambient: vec4f,
    // The middle of the light map's window, then an atlas texel's size.
    @location(4) @interpolate(flat, either) maps: vec4f,
    @location(5) @interpolate(flat, either) eye_height: f32,
    // The distance between the rays of adjacent columns, at a depth of one cell.
    @location(6) @interpolate(flat, either) spread: f32,
    @location(7) @interpolate(flat, either) tile: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) view: u32) -> Fragment {
    select_view(view);
    let index = vertex / RECTANGLE_VERTICES;
    var bounds = vec4f(0.0, 0.0, frame.size);
    if DRAW == DRAW_TRANSLUCENTS {
        let rows = vec2f(load_column(f32(index), STRIP_ROW).zw);
        let left = f32(index * STRIP);
        bounds = vec4f(left, rows.x, left + f32(STRIP), max(rows.x, rows.y));
    } else if DRAW == DRAW_EDGES {
        let has_edge = load_column(f32(index), header_row(EDGE_LIST)).z != 0u;
        bounds = vec4f(f32(index), 0.0, f32(index + u32(has_edge)), frame.size.y);
    }
    return Fragment(
        listed_corner(bounds, vertex, frame.size),
        camera_lens(),
        vec4f(frame.eye, frame.forward),
        frame.fog,
        vec4f(frame.ambient, frame.flicker),
        vec4f(light_cell(frame.light_centre), atlas_texel_size()),
        frame.eye_height,
        1.0 / frame.focal_across,
        frame.tile,
    );
}

fn view_params(in: Fragment) -> ViewParams {
    return ViewParams(in.lens, in.fog, in.maps.zw, in.eye_height);
}

// The sky is a panorama on a cylinder, whose top is 45 degrees up.
fn sky_tap(in: Fragment, span: Span, ray: vec2f, rise: f32) -> vec2f {
    let horizon = round(span.size.y * (1.0 - span.slide));
    let down = (1.0 - rise * in.lens.w * inverseSqrt(dot(ray, ray))) * horizon;
    return span.atlas + vec2f(0.0, clamp(down, 0.5, span.size.y - 0.5));
}

fn plane_tap(in: Fragment, span: Span, ray: vec2f, depth: f32, rise: f32) -> vec2f {
    let within = fract(turned(span.orientation, in.pose.xy + ray * depth));
    if !MODERN {
        return span.atlas + min(within * span.size, span.size - 1.0);
    }
    // A pixel's footprint on the plane extends across the view and, much further, along its ray.
    let along = ray * (in.lens.z / max(abs(rise), MIN_DROP));
    let spread = sqrt(in.pose.wz * in.pose.wz + along * along) * (depth * in.lens.w);
    let footprint = select(spread, spread.yx, (span.orientation & SWAP) != 0u);
    let across = filtered(u32(i32(span.size.x)), within.x, footprint.x);
    let down = filtered(u32(i32(span.size.y)), within.y, footprint.y);
    return span.atlas + vec2f(across, down);
}

// The colour of the span at `row` of `columns`, at screen `y`.
fn span_color(in: Fragment, span: Span, row: u32, y: f32) -> vec3f {
    let params = view_params(in);
    let rise = in.lens.y - y - tilt_of(span, in.pixel.x, row);
    let depth = depth_at(span, rise);
    let ray = ray_aside(in.pose.zw, (in.pixel.x - in.lens.x) * in.spread);
    var tap: vec2f;
    if span.kind == PLANE_SPAN {
        tap = plane_tap(in, span, ray, depth, rise);
    } else if span.kind == SKY_SPAN {
        tap = sky_tap(in, span, ray, rise);
    } else {
        tap = wall_tap(span, params, rise);
    }
    let color = read_atlas(params, tap, span.page).rgb;
    if !MODERN || span.kind == SKY_SPAN {
        return color;
    }

    let packed = load_column(in.pixel.x, row + 1u);
    var light = vec3f(1.0);
    if span.kind == WALL_SPAN {
        light = wall_light(packed, height_on(span, params, rise), span.is_roofed);
    } else if !span.glows {
        let offset = bitcast<vec2f>(packed.xy) + turned(span.orientation, ray) * depth;
        let place = light_place(in.maps.xy, offset);
        let texel = textureSampleLevel(light_map, wrapping, place, i32(packed.z), 0.0);
        light = decode_light(texel, offset, in.ambient.rgb, in.ambient.a);
    }
    return fogged(color * light, in.fog, depth);
}

fn opaque_color(in: Fragment, list: u32) -> vec3f {
    if !MODERN {
        let row = span_row(list, slot_in(index_at(in.pixel.xy, list), u32(i32(in.pixel.y))));
        return span_color(in, unpack_span(load_column(in.pixel.x, row)), row, in.pixel.y);
    }

    // A span's first row also shows the end of the span above, which takes a second iteration.
    var color = vec3f(0.0);
    var pixel = in.pixel.xy;
    var unshown = 1.0;
    loop {
        let y = u32(i32(pixel.y));
        let index = index_at(pixel, list);
        let row = span_row(list, slot_in(index, y));
        let span = unpack_span(load_column(pixel.x, row));
        let is_shared =
            pixel.y == in.pixel.y && y > 0u && ((index.x >> (y % INDEXED_ROWS)) & 1u) != 0u;
        let above = select(0.0, span.overlap, is_shared);
        let middle = in.pixel.y - 0.5 + 0.5 * (above + unshown);
        color += span_color(in, span, row, middle) * (unshown - above);
        unshown = above;
        pixel.y -= 1.0;
        if unshown == 0.0 {
            break;
        }
    }
    return color;
}

@fragment
fn fragment(given: Fragment) -> @location(0) vec4f {
    var in = given;
    in.pixel = enter_tile(in.pixel, in.tile);
    if DRAW == DRAW_SPANS {
        return vec4f(to_target_color(opaque_color(in, MAIN_LIST)), 1.0);
    }
    let list = select(MAIN_LIST, EDGE_LIST, DRAW == DRAW_EDGES);
    let header = load_column(in.pixel.x, header_row(list));
    let translucents = translucents_at(view_params(in), in.pixel.xy, list, header.x, NEVER);
    if DRAW == DRAW_TRANSLUCENTS {
        let color = to_target_color(translucents.rgb / max(translucents.a, 1e-4));
        return vec4f(color, 1.0) * translucents.a;
    }
    let color = translucents.rgb + opaque_color(in, list) * (1.0 - translucents.a);
    return vec4f(to_target_color(color), 1.0) * bitcast<f32>(header.z);
}

// Converts a colour from the atlas's colour space to the value to write to the target.
fn to_target_color(color: vec3f) -> vec3f {
    if MODERN {
        return from_light(color);
    }
    return from_bytes(color);
}
