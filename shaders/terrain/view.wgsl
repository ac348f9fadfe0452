// World queries for the drawing passes, in a world with heights. `flat/view.wgsl` has the same
// functions for a flat maze.

@group(0) @binding(4) var light_map: texture_2d_array<f32>;

fn index_at(pixel: vec2f, list: u32) -> vec4u {
    return load_column(pixel.x, index_row(list, u32(i32(pixel.y)) / INDEXED_ROWS));
}

// How many pixels above the horizon a span's plane vanishes. `row` is the span's row in `columns`.
fn tilt_of(span: Span, x: f32, row: u32) -> f32 {
    if span.is_tilted {
        return bitcast<f32>(load_column(x, row + 1u).w);
    }
    return 0.0;
}

// `rise` is in pixels above where the span's plane vanishes.
fn depth_at(span: Span, rise: f32) -> f32 {
    return select(span.depth, span.depth / max(abs(rise), MIN_DROP), span.kind == PLANE_SPAN);
}

// Returns a premultiplied colour: sRGB-encoded in the classic look, linear in the modern one.
fn read_atlas(params: ViewParams, texel: vec2f, page: u32) -> vec4f {
    if MODERN {
        return textureSampleLevel(atlas, wrapping, texel * params.texel_size, i32(page), 0.0);
    }
    return textureLoad(atlas, vec2i(texel), i32(page), 0);
}

// The world height of the point on a wall span that is `rise` pixels above the horizon.
fn height_on(span: Span, params: ViewParams, rise: f32) -> f32 {
    return params.eye_height + rise * span.depth * params.lens.w;
}

// The atlas position of the point on a wall span that is `rise` pixels above the horizon.
fn wall_tap(span: Span, params: ViewParams, rise: f32) -> vec2f {
    let down = fract(span.slide - height_on(span, params, rise)) * span.size.y;
    if MODERN {
        return span.atlas + vec2f(0.0, sharpen(down, span.depth * params.lens.w * span.size.y));
    }
    return span.atlas + vec2f(0.0, min(down, span.size.y - 1.0));
}

// As `wall_tap`, for an image that is laid once. `laid` is the height of its top, and 1 / its
// height.
fn ornament_tap(span: Span, params: ViewParams, rise: f32, laid: vec2f) -> vec2f {
    let texels_per_cell = laid.y * span.size.y;
    var down = (laid.x - height_on(span, params, rise)) * texels_per_cell;
    if MODERN {
        down = sharpen(down, span.depth * params.lens.w * texels_per_cell);
    }
    return span.atlas + vec2f(0.0, clamp(down, 0.5, span.size.y - 0.5));
}

// The top and the bottom of the translucent span at `row` of `columns`, and how it is laid.
fn translucent_rows(x: f32, row: u32) -> vec4f {
    return bitcast<vec4f>(load_column(x, row + TRANSLUCENT_ROWS - 1u));
}

// The share of the pixel at `y` that lies between a top and a bottom.
fn share_within(rows: vec2f, y: f32) -> f32 {
    if MODERN {
        return saturate(min(y + 0.5, rows.y) - max(y - 0.5, rows.x));
    }
    return f32(y >= rows.x && y < rows.y);
}

// The first of a list's translucent spans, from `first` on, that touches a pixel. It is `count` or
// more if there is none.
fn next_touching(pixel: vec2f, list: u32, first: u32, count: u32) -> u32 {
    var translucent = first;
    // Not a `for`: a software driver would run its body one extra time with no active pixel.
    loop {
        let rows = translucent_rows(pixel.x, translucent_row(list, translucent));
        let touches = share_within(rows.xy, pixel.y) > 0.0;
        translucent += u32(!touches);
        if touches || translucent >= count {
            break;
        }
    }
    return translucent;
}

// Blends all translucent spans at a pixel that are nearer than `depth`, premultiplied. `count` is
// from the list's header. A column has many ornaments and a pixel few, so those are found first: a
// software driver would otherwise shade them all.
fn translucents_at(params: ViewParams, pixel: vec2f, list: u32, count: u32, depth: f32) -> vec4f {
    var translucents = vec4f(0.0);
    if count == 0u {
        return translucents;
    }
    var translucent = next_touching(pixel, list, 0u, count);
    if translucent >= count {
        return translucents;
    }
    loop {
        let row = translucent_row(list, translucent);
        let span = unpack_span(load_column(pixel.x, row));
        let rows = translucent_rows(pixel.x, row);
        let is_before = span.depth < depth;
        if is_before {
            let color = translucent_color(params, pixel, span, row, rows.zw);
            translucents += color * share_within(rows.xy, pixel.y) * (1.0 - translucents.a);
        }
        translucent = next_touching(pixel, list, translucent + 1u, count);
        if translucent >= count || !is_before {
            break;
        }
    }
    return translucents;
}

// A translucent span's premultiplied colour. `row` is the span's row in `columns`, and `laid` is as
// for `ornament_tap`.
fn translucent_color(params: ViewParams, pixel: vec2f, span: Span, row: u32, laid: vec2f) -> vec4f {
    let rise = params.lens.y - pixel.y;
    let is_ornament = SHAPED && laid.y > 0.0;
    let tap =
        select(wall_tap(span, params, rise), ornament_tap(span, params, rise, laid), is_ornament);
    let color = read_atlas(params, tap, span.page);
    if !MODERN || color.a == 0.0 {
        return color;
    }
    let is_roofed = is_ornament && span.is_roofed;
    let light = wall_light(load_column(pixel.x, row + 1u), height_on(span, params, rise), is_roofed);
    let fog = vec4f(params.fog.rgb * color.a, params.fog.a);
    return vec4f(fogged(color.rgb * light, fog, span.depth), color.a);
}

// `layers` counts those of both sets of pages.
fn light_from_camera(offset: vec2f, layers: f32) -> vec3f {
    let light_set = floor(layers / SET_LAYERS);
    let layer = layers - light_set * SET_LAYERS;
    let page = view_page() + u32(light_set) * SET_PAGES;
    let place = from_light_centre(frame.cell, frame.eye + offset);
    let lower = min(floor(layer), TOP_LAYER - 1.0);
    let below = layer_light(place, page + u32(lower));
    let above = layer_light(place, page + u32(lower) + 1u);
    let sun = sunshine(place, page);
    let sunny = mix(sun[u32(lower)], sun[u32(lower) + 1u], layer - lower);
    return mix(below, above, layer - lower) + frame.sunlight.rgb * sunny * SUN_ON_SPRITES;
}

// `leg` is the bounce count and key of the sprite's portal view. The sprite shows only where the
// column's ray is on a matching leg at the sprite's depth.
fn occlusion_at(params: ViewParams, pixel: vec2f, depth: f32, leg: vec2u) -> Occlusion {
    let header = load_column(pixel.x, header_row(MAIN_LIST));
    let met = load_column(pixel.x, leg_row(MAIN_LIST, leg.x));
    let depths = bitcast<vec2f>(met.yz);
    let is_on_leg = leg.x < header.y && met.x == leg.y && depth > depths.x && depth <= depths.y;

    let slot = slot_in(index_at(pixel, MAIN_LIST), u32(i32(pixel.y)));
    let row = span_row(MAIN_LIST, slot);
    let span = unpack_span(load_column(pixel.x, row));
    let rise = params.lens.y - pixel.y - tilt_of(span, pixel.x, row);
    let is_opaque = !is_on_leg || depth_at(span, rise) < depth;
    let translucent_count = select(header.x, 0u, is_opaque);
    return Occlusion(
        is_opaque, translucents_at(params, pixel, MAIN_LIST, translucent_count, depth),
    );
}
