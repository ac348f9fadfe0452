// Pass 1 for a world with heights: one invocation per screen column. It walks the ray, and each
// border takes some of the remaining free rows, from the top and from the bottom.

// The parts of a border, in the order that they take rows.
const OVERHEAD: u32 = 0u;
const LINTEL: u32 = 1u;
const FLOOR: u32 = 2u;
const STEP: u32 = 3u;
const TRANSLUCENT: u32 = 4u;

@group(0) @binding(5) var light_map: texture_2d_array<f32>;

// The bits of a strip's maximum depth, and the range of rows that have translucent spans. The top
// is inverted, since workgroup memory starts as zero.
var<workgroup> farthest: atomic<u32>;
var<workgroup> translucents_top_inverted: atomic<u32>;
var<workgroup> translucents_bottom: atomic<u32>;

// The rows that one border covers, in fractional pixels. Mirrors the Rust `TakenRows`.
struct TakenRows {
    tops: vec4f, // indexed by part
    bottoms: vec4f,
    translucent: vec2f,
    free: vec2f, // the rows still free
}

fn clip_to(free: vec2f, border: Border) -> TakenRows {
    let scale = frame.focal / border.depth;
    let heights = vec4f(border.overhead, border.lintel, border.floor_height, border.step);
    let rows = frame.horizon - (heights - frame.eye_height) * scale;
    let overhead = clamp(rows[OVERHEAD], free.x, free.y);
    let floor = clamp(rows[FLOOR], overhead, free.y);
    let lintel = clamp(rows[LINTEL], overhead, floor);
    let step = clamp(rows[STEP], lintel, floor);
    let translucent =
        clamp(frame.horizon - (border.translucent_top - frame.eye_height) * scale, overhead, floor);
    return TakenRows(
        vec4f(free.x, overhead, floor, step),
        vec4f(overhead, lintel, free.y, floor),
        vec2f(select(translucent, floor, border.translucent == 0u), floor),
        vec2f(lintel, step),
    );
}

// The first pixel rows of spans that start at `edges`. In the classic look the pixel's centre
// decides. In the modern look the lower span owns the row that contains the edge, and blends it.
fn first_rows(edges: vec4f) -> vec4f {
    return select(ceil(edges - 0.5), floor(edges), MODERN);
}

fn has_no_rows(span: vec2f) -> bool {
    let rows = first_rows(span.xyxy);
    return rows.x >= rows.y;
}

fn signature_at(x: f32) -> u32 {
    start_walk(new_ray(frame.cell, frame.eye, ray_at(x)));
    var free = vec2f(0.0, frame.size.y);
    var signature = 0u;
    while !walk.is_over && !has_no_rows(free) {
        let border = next_border();
        let taken = clip_to(free, border);
        free = taken.free;
        let lengths = taken.bottoms - taken.tops;
        if lengths[LINTEL] + lengths[STEP] + taken.translucent.y - taken.translucent.x >= MIN_EDGE {
            let line = select(2 * walk.cell.y, 2 * walk.cell.x + 1, walk.crossed_x);
            signature = signature * 1000003u + u32(line) + (border.zone << 20u);
        }
    }
    return signature;
}

// Stores one part of a border at this row of `columns`. `top` is the part's top screen y.
fn store_part(row: u32, border: Border, part: u32, top: f32, width: f32) {
    let zone = &tables.zones[border.zone];
    var animation = select(border.face, border.translucent, part == TRANSLUCENT);
    let is_plane = part == OVERHEAD || part == FLOOR;
    if is_plane {
        animation = select((*zone).ceiling, (*zone).floor, part == FLOOR);
    }
    let image = current_slot(animation);

    var span: Span;
    if part == OVERHEAD && border.is_under_sky {
        span = sky_span(border, image);
    } else if is_plane {
        let height = select(border.ceiling_height, border.floor_height, part == FLOOR);
        span = plane_span(image, height);
    } else {
        let risen = select(
            select(0.0, border.risen, part == STEP), border.translucent_risen, part == TRANSLUCENT,
        );
        span = wall_span(border, image, risen, width);
    }
    span.overlap = fract(top);
    store(row, pack_span(span));

    if MODERN {
        var light = light_on_plane(select(CEILING_PAGE, FLOOR_PAGE, part == FLOOR));
        if !is_plane {
            light = light_on_wall(border, image);
        }
        store(row + 1u, light);
    }
}

// Fills the current stack's span list for the ray through `x`, which covers the fraction `width` of
// the column.
fn fill_stack(x: f32, width: f32) {
    start_walk(new_ray(frame.cell, frame.eye, ray_at(x)));
    var free = vec2f(0.0, frame.size.y);
    var translucents = 0u;
    var translucent_bounds = vec2f(frame.size.y, 0.0);
    var leg_start = 0.0;
    var has_fitted = true;
    var is_done = false;
    while !is_done {
        let border = next_border();
        let taken = clip_to(free, border);
        free = taken.free;

        // One loop handles all parts, and visits only those that have rows, because a software
        // driver executes even branches that no column takes.
        let rows = first_rows(taken.tops);
        let has_rows = vec4u(rows < first_rows(taken.bottoms));
        let has_translucent = u32(!has_no_rows(taken.translucent));
        var parts = dot(has_rows, vec4u(1u, 2u, 4u, 8u)) | (has_translucent << TRANSLUCENT);
        while parts != 0u {
            let part = firstTrailingBit(parts);
            parts &= parts - 1u;
            let stacked = min(part, STEP);
            var row = translucent_row(stack.list, translucents);
            if part == TRANSLUCENT {
                store(row + TRANSLUCENT_ROWS - 1u, bitcast<vec4u>(taken.translucent.xyxy));
                translucent_bounds = vec2f(min(translucent_bounds.x, taken.translucent.x),
                    max(translucent_bounds.y, taken.translucent.y));
                translucents++;
            } else if is_stack_full() {
                has_fitted = false;
                break;
            } else if part < FLOOR {
                row = span_row(stack.list, push_top(u32(rows[stacked])));
            } else {
                row = span_row(stack.list, push_bottom(u32(rows[stacked])));
            }
            store_part(row, border, part, taken.tops[stacked], width);
        }

        is_done = walk.is_over || has_no_rows(free) || !has_fitted;
        if is_done || walk.is_bouncing {
            let depths = bitcast<vec2u>(vec2f(leg_start, border.depth));
            store(leg_row(stack.list, walk.bounces), vec4u(leg_key(), depths, 0u));
            leg_start = border.depth;
        }
    }
    finish_stack();
    let share = select(0.0, width, has_fitted);
    store(header_row(stack.list), vec4u(translucents, walk.bounces + 1u, bitcast<u32>(share), 0u));

    // Positive floats sort as their bits do.
    atomicMax(&farthest, bitcast<u32>(walk.depth));
    atomicMax(&translucents_top_inverted, ~u32(translucent_bounds.x));
    atomicMax(&translucents_bottom, u32(ceil(translucent_bounds.y)));
}

@compute @workgroup_size(STRIP)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let left = min(f32(id.x), frame.size.x - 1.0);
    var edge = 1.0;
    if MODERN {
        edge = edge_within(left);
        textureStore(columns, vec2u(id.x, header_row(EDGE_LIST)), vec4u(0u));
    }
    // The middle and the width of each side of the edge, the wider one first.
    var sides = vec4f(left + 0.5 * edge, edge, left + 0.5 + 0.5 * edge, 1.0 - edge);
    sides = select(sides, sides.zwxy, edge < 0.5);
    for (var list = MAIN_LIST; list <= EDGE_LIST && sides.y > 0.0; list++) {
        start_stack(id.x, list);
        fill_stack(sides.x, sides.y);
        sides = sides.zwxy;
    }

    workgroupBarrier();
    if id.x % STRIP == 0u {
        let translucent_bounds =
            vec2u(~atomicLoad(&translucents_top_inverted), atomicLoad(&translucents_bottom));
        let strip = vec4u(0u, atomicLoad(&farthest), translucent_bounds);
        textureStore(columns, vec2u(id.x / STRIP, STRIP_ROW), strip);
    }
}
