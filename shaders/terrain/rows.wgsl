// How borders divide up the rows of a screen column. Mirrors crates/render/src/terrain/rows.rs,
// which describes the gaps. A gap that holds no pixel row is dropped.

// The parts of a border. The ornaments follow: those on the lintel, on the deck's edge, and on the
// step.
const OVERHEAD: u32 = 0u;
const LINTEL: u32 = 1u;
const FLOOR: u32 = 2u;
const STEP: u32 = 3u;
const DECK_EDGE: u32 = 4u;
const TRANSLUCENT: u32 = 5u;
const FIRST_ORNAMENT: u32 = 6u;
const ORNAMENTS: u32 = 4u;

const GAP_CAPACITY: u32 = select(1u, MAX_GAPS, SHAPED);

struct FreeRows {
    count: u32,
    depth: f32, // of the last border
}

var<private> rows: FreeRows;
// A software driver is four times slower with the array in private memory. Columns lie side by
// side, in different banks of a GPU's shared memory.
var<workgroup> strip_gaps: array<array<vec2f, STRIP>, GAP_CAPACITY>;
var<private> only_gap: vec2f;

fn gap_at(index: u32) -> vec2f {
    if SHAPED {
        return strip_gaps[index][stack.x % STRIP];
    }
    return only_gap;
}

fn set_gap(index: u32, gap: vec2f) {
    if SHAPED {
        strip_gaps[index][stack.x % STRIP] = gap;
    }
    only_gap = gap;
}

// The rows that one border takes from one gap, in fractional pixels.
struct TakenRows {
    tops: vec4f, // of the first four parts
    bottoms: vec4f,
    deck_edge: vec2f,
    translucent: vec2f,
}

fn start_rows() {
    rows = FreeRows(1u, 0.0);
    set_gap(0u, vec2f(0.0, frame.size.y));
}

// The first pixel rows of spans that start at `edges`. In the classic look the pixel's centre
// decides. In the modern look the lower span owns the row that contains the edge, and blends it.
fn first_rows(edges: vec4f) -> vec4f {
    return select(ceil(edges - 0.5), floor(edges), MODERN);
}

fn has_rows(span: vec2f) -> bool {
    let first = first_rows(span.xyxy);
    return first.x < first.y;
}

fn rows_of(heights: vec4f, depth: f32) -> vec4f {
    return frame.horizon - (heights - frame.eye_height) * (frame.focal / depth);
}

// A border as it is in the storey that a gap lies in.
fn in_storey_of(index: u32, whole: Border) -> Border {
    var border = whole;
    if SHAPED && tables.zones[whole.zone].storeys != 0u {
        let deck = tables.zones[whole.zone].deck;
        let drop = dot(gap_at(index), vec2f(0.5)) - frame.horizon;
        let is_upper = frame.eye_height - drop * rows.depth / frame.focal > 0.5 * (deck.x + deck.y);
        border.zone = tables.zones[whole.zone].storeys + u32(is_upper);
        if is_upper {
            border.floor_height = deck.x;
            border.floor_line = vec2f(deck.x, 0.0);
        } else {
            border.ceiling_height = deck.y;
            border.overhead = deck.y;
            border.is_under_sky = false;
        }
    }
    return border;
}

// Takes a border's rows from one gap, and puts what is left in its place. Gaps are visited from the
// last to the first, so one that is added or moved is not visited.
fn take_rows(index: u32, border: Border) -> TakenRows {
    let gap = gap_at(index);
    let heights = vec4f(border.overhead, border.lintel, border.floor_height, border.step);
    let edges = rows_of(heights, border.depth);
    let overhead = clamp(edges[OVERHEAD], gap.x, gap.y);
    let floor = clamp(edges[FLOOR], overhead, gap.y);
    let lintel = clamp(edges[LINTEL], overhead, floor);
    let step = clamp(edges[STEP], lintel, floor);
    let more = rows_of(vec4f(border.next_deck, border.translucent_top, border.translucent_foot), border.depth);
    let top = select(clamp(more.z, overhead, floor), floor, border.translucent == 0u);
    var taken = TakenRows(
        vec4f(gap.x, overhead, floor, step),
        vec4f(overhead, lintel, gap.y, floor),
        vec2f(step),
        vec2f(top, floor),
    );
    if SHAPED {
        taken.translucent.y = clamp(more.w, top, floor);
        taken.deck_edge =
            split(index, vec2f(lintel, step), clamp(more.xy, vec2f(lintel), vec2f(step)));
    } else {
        only_gap = vec2f(lintel, step);
        rows.count = u32(has_rows(only_gap));
    }
    return taken;
}

// Replaces a gap with what a deck's edge leaves of the rows `free`. Returns the edge's rows.
fn split(index: u32, free: vec2f, edge: vec2f) -> vec2f {
    let above = vec2f(free.x, edge.x);
    let below = vec2f(edge.y, free.y);
    var taken = edge;
    var kept = select(below, above, has_rows(above));
    if has_rows(above) && has_rows(below) {
        if rows.count < GAP_CAPACITY {
            set_gap(rows.count, below);
            rows.count++;
        } else if above.y - above.x < below.y - below.x {
            taken.x = free.x;
            kept = below;
        } else {
            taken.y = free.y;
        }
    } else if !has_rows(kept) {
        rows.count--;
        kept = gap_at(rows.count);
    }
    set_gap(index, kept);
    return taken;
}

// The rows of one of the three faces that ornaments lie on.
fn face_rows(face: u32, taken: TakenRows) -> vec2f {
    let lintel = vec2f(taken.tops[LINTEL], taken.bottoms[LINTEL]);
    let step = vec2f(taken.tops[STEP], taken.bottoms[STEP]);
    return select(select(lintel, taken.deck_edge, face == 1u), step, face == 2u);
}

// A zone's ornaments ride on its step. A tile's keep their heights.
fn ornaments_risen(border: Border) -> f32 {
    return select(border.risen, 0.0, border.ornaments % 2u == 1u);
}

// The tops, then the bottoms, of the ornaments on one face.
fn ornament_rows(face: u32, border: Border, taken: TakenRows) -> mat2x4f {
    let ornaments = ornaments_of(border);
    let within = face_rows(face, taken);
    let risen = select(0.0, ornaments_risen(border), face == 2u);
    let tops = rows_of(ornaments.heads + risen, border.depth);
    let bottoms = rows_of(ornaments.feet + risen, border.depth);
    return mat2x4f(max(tops, vec4f(within.x)), min(bottoms, vec4f(within.y)));
}

// A bit for each of four spans that has rows.
fn bits_with_rows(tops: vec4f, bottoms: vec4f) -> u32 {
    return dot(vec4u(first_rows(tops) < first_rows(bottoms)), vec4u(1u, 2u, 4u, 8u));
}

// A bit for each part that has rows.
fn parts_with_rows(border: Border, taken: TakenRows) -> u32 {
    var parts = bits_with_rows(taken.tops, taken.bottoms);
    parts |= u32(has_rows(taken.translucent)) << TRANSLUCENT;
    if SHAPED {
        parts |= u32(has_rows(taken.deck_edge)) << DECK_EDGE;
        for (var face = 0u; face < 3u && border.ornaments != 0u; face++) {
            let spans = ornament_rows(face, border, taken);
            parts |= bits_with_rows(spans[0], spans[1]) << (FIRST_ORNAMENT + face * ORNAMENTS);
        }
    }
    return parts;
}

// A part's top and bottom.
fn extent_of(part: u32, border: Border, taken: TakenRows) -> vec2f {
    let first = min(part, STEP);
    var extent =
        select(vec2f(taken.tops[first], taken.bottoms[first]), taken.translucent, part > STEP);
    if SHAPED {
        let ornament = max(part, FIRST_ORNAMENT) - FIRST_ORNAMENT;
        let spans = ornament_rows(ornament / ORNAMENTS, border, taken);
        let of_ornament = vec2f(spans[0][ornament % ORNAMENTS], spans[1][ornament % ORNAMENTS]);
        extent = select(extent, taken.deck_edge, part == DECK_EDGE);
        extent = select(extent, of_ornament, part >= FIRST_ORNAMENT);
    }
    return extent;
}
