// Pass 1 for a world with heights: one invocation per screen column. It walks the ray, and each
// border takes some of the remaining free rows.

@group(0) @binding(5) var light_map: texture_2d_array<f32>;

// The bits of a strip's maximum depth, and the range of rows that have translucent spans.
var<workgroup> farthest: atomic<u32>;
var<workgroup> translucents_top: atomic<u32>;
var<workgroup> translucents_bottom: atomic<u32>;

fn signature_at(x: f32) -> u32 {
    start_walk(new_ray(frame.cell, frame.eye, ray_at(x)));
    start_rows();
    var signature = 0u;
    while !walk.is_over && rows.count > 0u {
        let border = next_border();
        var shown = 0.0;
        var gap = rows.count;
        loop {
            gap--;
            let taken = take_rows(gap, in_storey_of(gap, border));
            let lengths = taken.bottoms - taken.tops;
            let of_faces = lengths[LINTEL] + lengths[STEP] + taken.deck_edge.y - taken.deck_edge.x;
            shown += of_faces + taken.translucent.y - taken.translucent.x;
            if !SHAPED || gap == 0u {
                break;
            }
        }
        rows.depth = border.depth;
        if shown >= MIN_EDGE {
            var line = select(2 * walk.cell.y, 2 * walk.cell.x + 1, walk.crossed_x);
            line = select(line, ~(walk.cell.x * 1021 + walk.cell.y), SHAPED && walk.is_on_cut);
            signature = signature * 1000003u + u32(line) + (border.zone << 20u);
        }
    }
    return signature;
}

// The rows of `columns` that describe one part of a border.
struct PartRows {
    span: vec4u,
    light: vec4u,
    translucent: vec4u,
}

// `extent` is the part's top and bottom.
fn describe_part(border: Border, part: u32, extent: vec2f, width: f32) -> PartRows {
    let zone = &tables.zones[border.zone];
    var animation = select(border.face, border.translucent, part == TRANSLUCENT);
    var risen = select(
        select(0.0, border.risen, part == STEP), border.translucent_risen, part == TRANSLUCENT,
    );
    // 1 / the height of an image that is laid once, and otherwise 0.
    var per_cell = 0.0;
    if SHAPED && part >= FIRST_ORNAMENT {
        let index = (part - FIRST_ORNAMENT) % ORNAMENTS;
        let ornaments = ornaments_of(border);
        let head = ornaments.heads[index];
        animation = ornaments.images[index];
        risen = head + select(0.0, ornaments_risen(border), part >= FIRST_ORNAMENT + 2u * ORNAMENTS);
        per_cell = 1.0 / (head - ornaments.feet[index]);
    }
    let is_plane = part == OVERHEAD || part == FLOOR;
    if is_plane {
        animation = select((*zone).ceiling, (*zone).floor, part == FLOOR);
    }
    let image = current_slot(animation);
    let line = select(vec2f(border.ceiling_height, 0.0), border.floor_line, part == FLOOR);
    var span: Span;
    if part == OVERHEAD && border.is_under_sky {
        span = sky_span(border, image);
    } else if is_plane {
        span = plane_span(image, line);
    } else {
        span = wall_span(border, image, risen, per_cell, width);
    }
    span.overlap = fract(extent.x);
    // Packed before the light is worked out, to free its registers.
    let packed = pack_span(span);
    var light = vec4u();
    if MODERN || SHAPED {
        let page = select(CEILING_PAGE, FLOOR_PAGE, part == FLOOR);
        light = light_on_plane(first_page(border) + page, line.y * frame.focal);
    }
    if MODERN && !is_plane {
        light = light_on_wall(border, image);
    }
    return PartRows(packed, light, bitcast<vec4u>(vec4f(extent, risen, per_cell)));
}

// What a list has so far.
struct Tally {
    spans: u32,
    translucents: u32,
    translucent_bounds: vec2f,
    has_fitted: bool,
}

var<private> tally: Tally;

// Stores what a border takes from one gap. One loop handles all parts, and visits only those that
// have rows, because a software driver executes even branches that no column takes.
fn store_parts(border: Border, taken: TakenRows, width: f32, batch_start: u32) {
    var parts = parts_with_rows(border, taken);
    while parts != 0u {
        let part = firstTrailingBit(parts);
        parts &= parts - 1u;
        let extent = extent_of(part, border, taken);
        let first_row = u32(first_rows(extent.xxxx).x);
        let described = describe_part(border, part, extent, width);
        var row = translucent_row(stack.list, tally.translucents);
        if part >= TRANSLUCENT {
            if SHAPED && tally.translucents == TRANSLUCENT_SLOTS {
                break;
            }
            let bounds = tally.translucent_bounds;
            tally.translucent_bounds = vec2f(min(bounds.x, extent.x), max(bounds.y, extent.y));
            tally.translucents++;
            store(row + TRANSLUCENT_ROWS - 1u, described.translucent);
        } else if SHAPED {
            set_aside(tally.spans - batch_start, first_row, described.span, described.light);
            tally.spans++;
            continue;
        } else if is_stack_full() {
            tally.has_fitted = false;
            break;
        } else if part < FLOOR {
            row = span_row(stack.list, push_top(first_row));
        } else {
            row = span_row(stack.list, push_bottom(first_row));
        }
        store(row, described.span);
        if MODERN {
            store(row + 1u, described.light);
        }
    }
}

// Walks the ray through `x`, and stores its spans or sets a batch of them aside.
fn sweep(x: f32, width: f32, batch_start: u32) {
    start_walk(new_ray(frame.cell, frame.eye, ray_at(x)));
    start_rows();
    tally = Tally(0u, 0u, vec2f(frame.size.y, 0.0), true);
    var leg_start = 0.0;
    var is_done = false;
    while !is_done {
        let whole = next_border();
        var gap = rows.count;
        loop {
            gap--;
            let border = in_storey_of(gap, whole);
            store_parts(border, take_rows(gap, border), width, batch_start);
            if !SHAPED || gap == 0u {
                break;
            }
        }
        rows.depth = whole.depth;
        if SHAPED && tally.spans > PLAIN_SLOTS {
            walk.steps = MAX_WALK_STEPS;
            walk.is_before_panel = false;
        }
        is_done = walk.is_over || rows.count == 0u || !tally.has_fitted;
        if is_done || walk.is_bouncing {
            let depths = bitcast<vec2u>(vec2f(leg_start, whole.depth));
            store(leg_row(stack.list, walk.bounces), vec4u(leg_key(), depths, 0u));
            leg_start = whole.depth;
        }
    }
}

// Fills the current list for the ray through `x`, which covers the fraction `width` of the column.
fn fill_list(x: f32, width: f32) {
    if SHAPED {
        clear_starts();
    }
    // Each walk runs the same instructions, so they round alike and find the same spans.
    var batch_start = 0u;
    loop {
        sweep(x, width, batch_start);
        if !SHAPED {
            break;
        }
        if tally.spans > slots_of(stack.list) {
            tally.has_fitted = false;
            break;
        }
        rank_starts();
        store_batch(min(tally.spans - batch_start, BATCH));
        batch_start += BATCH;
        if batch_start >= tally.spans {
            break;
        }
    }
    if !SHAPED {
        finish_stack();
    }
    let share = select(0.0, width, tally.has_fitted);
    let header = vec4u(tally.translucents, walk.bounces + 1u, bitcast<u32>(share), 0u);
    store(header_row(stack.list), header);
    // Positive floats sort as their bits do.
    atomicMax(&farthest, bitcast<u32>(walk.depth));
    atomicMin(&translucents_top, u32(tally.translucent_bounds.x));
    atomicMax(&translucents_bottom, u32(ceil(tally.translucent_bounds.y)));
}

@compute @workgroup_size(STRIP)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    if id.x % STRIP == 0u {
        atomicStore(&farthest, 0u);
        atomicStore(&translucents_top, ~0u);
        atomicStore(&translucents_bottom, 0u);
    }
    workgroupBarrier();
    select_view(id.y);
    let left = min(f32(id.x), frame.size.x - 1.0);
    var edge = 1.0;
    start_stack(id.x, MAIN_LIST);
    if MODERN {
        edge = edge_within(left);
        store_column(id.x, header_row(EDGE_LIST), vec4u(0u));
    }
    // The middle and the width of each side of the edge, the wider one first.
    var sides = vec4f(left + 0.5 * edge, edge, left + 0.5 + 0.5 * edge, 1.0 - edge);
    sides = select(sides, sides.zwxy, edge < 0.5);
    for (var list = MAIN_LIST; list <= EDGE_LIST && sides.y > 0.0; list++) {
        start_stack(id.x, list);
        fill_list(sides.x, sides.y);
        sides = sides.zwxy;
    }

    workgroupBarrier();
    if id.x % STRIP == 0u {
        let bounds = vec2u(atomicLoad(&translucents_top), atomicLoad(&translucents_bottom));
        let strip = vec4u(0u, atomicLoad(&farthest), bounds);
        store_column(id.x / STRIP, STRIP_ROW, strip);
    }
}
