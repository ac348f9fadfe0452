// Builds the span for each part of the border that the walk has reached.

// `per_cell` is 1 / the height of an image that is laid once, and otherwise 0. `width` is the
// fraction of the screen column that the span covers.
fn wall_span(border: Border, image: Slot, risen: f32, per_cell: f32, width: f32) -> Span {
    var span = Span();
    span.kind = WALL_SPAN;
    span.depth = border.depth;
    span.page = image.page;
    span.slide = min(fract(risen), 1.0 - 1.0 / SLIDE_STEPS);
    span.is_roofed = !border.is_under_sky;
    span.atlas = vec2f(nearest_column(image, border.across), f32(image.corner.y));
    span.size.y = f32(image.size.y);
    if MODERN {
        let pixel = border.depth / frame.focal;
        let slant = max(abs(dot(walk.ray.direction, face_normal())), 1e-4);
        let density = select(1.0, walk.cut.density, SHAPED && walk.is_on_cut);
        let across =
            filtered(image.size.x, saturate(border.across), pixel * width / slant * density);
        let copy = choose_level(image.size.y, pixel * select(1.0, per_cell, per_cell > 0.0));
        span.atlas = vec2f(image.corner) + vec2f(across, copy.start);
        span.size.y = copy.length;
    }
    return span;
}

// `line` is the plane's height under the ray's start, and its rise with depth.
fn plane_span(image: Slot, line: vec2f) -> Span {
    var span = Span();
    span.kind = PLANE_SPAN;
    span.depth = abs(frame.eye_height - line.x) * frame.focal;
    span.is_tilted = SHAPED && line.y != 0.0;
    span.atlas = vec2f(image.corner);
    span.size = vec2f(image.size);
    span.page = image.page;
    span.orientation = walk.orientation;
    span.glows = image.glows != 0u;
    return span;
}

// A sky span has the depth of the wall below it, since it hides whatever is behind that wall.
fn sky_span(border: Border, image: Slot) -> Span {
    var span = Span();
    span.kind = SKY_SPAN;
    span.depth = border.depth;
    span.atlas = vec2f(sky_towards(image, walk.ray.direction), f32(image.corner.y));
    span.size.y = f32(image.size.y);
    // A sky's colour holds how far down its image the horizon is.
    span.slide = 1.0 - frame.ceiling.color.r;
    span.page = image.page;
    return span;
}

// The outward normal of the face that the ray hit.
fn face_normal() -> vec2f {
    let of_side = -vec2f(step_across(walk.ray, walk.crossed_x));
    return select(of_side, walk.cut.normal, SHAPED && walk.is_on_cut);
}

// The first page of the light map's set that lights a border's zone.
fn first_page(border: Border) -> u32 {
    return view_page() + select(0u, tables.zones[border.zone].light_set * SET_PAGES, SHAPED);
}

fn light_on_wall(border: Border, image: Slot) -> vec4u {
    let normal = face_normal();
    let before = walk.ray.eye + walk.ray.direction * border.depth + normal * LIGHT_STANDOFF;
    let offset = from_light_centre(walk.ray.origin, before);
    let shade = side_light(normal.x);
    let page = first_page(border);
    let lamps = transpose(mat4x3f(
        layer_light(offset, page),
        layer_light(offset, page + 1u),
        layer_light(offset, page + 2u),
        layer_light(offset, page + 3u),
    ) * shade);
    let sun = sunshine(offset, page) * max(dot(normal, frame.sun.xy), 0.0);
    let glows = vec4(image.glows != 0u);
    return pack_light(WallLight(
        select(lamps[0] + sun * frame.sunlight.r, vec4f(1.0), glows),
        select(lamps[1] + sun * frame.sunlight.g, vec4f(1.0), glows),
        select(lamps[2] + sun * frame.sunlight.b, vec4f(1.0), glows),
        vec2f(border.floor_height, border.ceiling_height),
    ));
}

// Packs the leg's eye position, relative to the centre of the light map's window, the page to
// sample, and the plane's tilt.
fn light_on_plane(page: u32, tilt: f32) -> vec4u {
    return vec4u(
        bitcast<vec2u>(from_light_centre(walk.ray.origin, walk.ray.eye)), page, bitcast<u32>(tilt),
    );
}
