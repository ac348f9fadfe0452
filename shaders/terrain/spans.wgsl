// The data that the passes of a world with heights share: for each screen column, a list of spans
// that fill it from top to bottom, and the translucent spans over them. In the modern look, a
// column that contains an edge has a second list, for the narrower side.
//
// All of this is stored in the same column of the `columns` texture.
// crates/render/src/gpu/span_rows.rs lays out the rows.

const MAIN_LIST: u32 = 0u;
const EDGE_LIST: u32 = 1u;

const WALL_SPAN: u32 = 0u;
const PLANE_SPAN: u32 = 1u;
const SKY_SPAN: u32 = 2u;

// Steps per unit, for the fields that are packed in fixed point.
const OVERLAP_STEPS: f32 = 64.0;
const SLIDE_STEPS: f32 = 4096.0;
const HEIGHT_STEPS: f32 = 1024.0;
// In cells: the origin of packed heights, which is below any floor.
const HEIGHT_ORIGIN: f32 = -32.0;

// Everything that is constant down a span.
struct Span {
    kind: u32,
    depth: f32,    // for a plane, the depth of the row one pixel from where it vanishes
    atlas: vec2f,  // a plane's image corner; otherwise the texel column and the image's top
    size: vec2f,   // in texels; only a plane has a width
    page: u32,
    overlap: f32,  // in the modern look, the share of its first row that the span above fills
    orientation: u32, // planes only: the leg's orientation
    slide: f32,    // how far a wall's image has moved up, modulo one cell; a sky's share of land
    glows: bool,   // planes only
    is_tilted: bool, // planes only: a ramp, whose tilt is with its light
    is_roofed: bool, // walls only: has corner shading at its top
}

// The light on a wall span, at the four layers of the zone in front of it.
struct WallLight {
    red: vec4f,
    green: vec4f,
    blue: vec4f,
    heights: vec2f, // that zone's floor and ceiling heights
}

// The row of a list's header: translucent span count, leg count, and the bits of its fraction of
// the column's width.
fn header_row(list: u32) -> u32 {
    return FIRST_LIST_ROW + list * MAIN_LIST_ROWS;
}

// The row of a leg: its key, and the bits of its start and end depths.
fn leg_row(list: u32, bounces: u32) -> u32 {
    return header_row(list) + LEGS_OFFSET + bounces;
}

// The first row of a translucent span: the span, its light, and the bits of four numbers: its top
// and bottom, the height of its image's top, and 1 / that image's height if it is laid once. The
// nearest is first.
fn translucent_row(list: u32, translucent: u32) -> u32 {
    return header_row(list) + TRANSLUCENTS_OFFSET + TRANSLUCENT_ROWS * translucent;
}

// The first row of an opaque span: the span, then in the modern look its light.
fn span_row(list: u32, slot: u32) -> u32 {
    return header_row(list) + SPANS_OFFSET + SPAN_ROWS * slot;
}

// The row of an index texel, which finds the spans of INDEXED_ROWS screen rows. See `slot_in`.
fn index_row(list: u32, word: u32) -> u32 {
    return FIRST_INDEX_ROW + 2u * word + list;
}

// Spans are in screen order. If they took slots from both ends, there is a gap where the two ends
// met. An index texel has a bit for each row where a span starts, the slot of the first of
// them, the slot where the gap begins, and the gap's length. So a pixel needs no search.
fn slot_in(index: vec4u, row: u32) -> u32 {
    let started = index.x << (INDEXED_ROWS - 1u - row % INDEXED_ROWS);
    let slot = index.y + countOneBits(started) - 1u;
    return slot + select(0u, index.w, slot >= index.z);
}

fn pack_span(span: Span) -> vec4u {
    let corner = vec2u(span.atlas) | (vec2u(span.size) << vec2u(16u));
    let across = select(u32(span.atlas.x * SUBTEXELS), corner.x, span.kind == PLANE_SPAN);
    let rest = span.kind
        | (span.page << 2u)
        | (u32(span.overlap * OVERLAP_STEPS) << 10u)
        | ((u32(span.slide * SLIDE_STEPS) | span.orientation) << 16u)
        | (u32(span.glows || span.is_roofed) << 28u)
        | (u32(span.is_tilted) << 29u);
    return vec4u(bitcast<u32>(span.depth), across, corner.y, rest);
}

// Fields that do not apply to the span's kind hold garbage.
fn unpack_span(texel: vec4u) -> Span {
    var span: Span;
    span.kind = texel.w & 3u;
    span.depth = bitcast<f32>(texel.x);
    span.atlas = vec2f(vec2i(texel.yz & vec2u(0xffffu)));
    span.atlas.x = select(f32(i32(texel.y)) / SUBTEXELS, span.atlas.x, span.kind == PLANE_SPAN);
    span.size = vec2f(vec2i(texel.yz >> vec2u(16u)));
    span.page = (texel.w >> 2u) & 0xffu;
    span.overlap = f32(i32((texel.w >> 10u) & 0x3fu)) / OVERLAP_STEPS;
    span.orientation = (texel.w >> 16u) & 0xfffu;
    span.slide = f32(i32(span.orientation)) / SLIDE_STEPS;
    span.glows = (texel.w & (1u << 28u)) != 0u;
    span.is_tilted = SHAPED && (texel.w & (1u << 29u)) != 0u;
    span.is_roofed = span.glows;
    return span;
}

fn pack_light(light: WallLight) -> vec4u {
    let heights = vec2u((light.heights - HEIGHT_ORIGIN) * HEIGHT_STEPS);
    return vec4u(
        pack4x8unorm(sqrt(light.red / BRIGHTEST)),
        pack4x8unorm(sqrt(light.green / BRIGHTEST)),
        pack4x8unorm(sqrt(light.blue / BRIGHTEST)),
        heights.x | (heights.y << 16u),
    );
}

// The light at `height` on a wall span, from its packed `WallLight`.
fn wall_light(packed: vec4u, height: f32, is_roofed: bool) -> vec3f {
    let steps = vec2i(vec2u(packed.w & 0xffffu, packed.w >> 16u));
    let heights = vec2f(steps) / HEIGHT_STEPS + HEIGHT_ORIGIN;
    let layer = saturate((height - heights.x) / max(heights.y - heights.x, 1e-3)) * TOP_LAYER;
    // Interpolate between the two nearest layers, each of which is a byte.
    let lower = min(floor(layer), TOP_LAYER - 1.0);
    let bytes = packed.xyz >> vec3u(u32(i32(lower)) * 8u);
    let below = vec3f(vec3i(bytes & vec3u(0xffu)));
    let above = vec3f(vec3i((bytes >> vec3u(8u)) & vec3u(0xffu)));
    let root = mix(below, above, layer - lower) / 255.0;

    let from_corner = min(height - heights.x, select(1.0, heights.y - height, is_roofed));
    return root * root * BRIGHTEST * wall_corner_light(max(from_corner, 0.0));
}

// Applies a leg's orientation to a vector. See crates/render/src/terrain/orientation.rs.
fn turned(orientation: u32, vector: vec2f) -> vec2f {
    let swapped = select(vector, vector.yx, (orientation & SWAP) != 0u);
    return select(swapped, -swapped, (vec2u(orientation) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u));
}

// The light map coordinates of a point `offset` from `centre`, the centre of the window. A cell's
// texels reach from edge to edge, so none is blended with those of a neighbour at another height.
fn light_place(centre: vec2f, offset: vec2f) -> vec2f {
    let texels = f32(LIGHT_TEXELS);
    let within = (0.5 + fract(offset) * (texels - 1.0)) / texels;
    return (centre + floor(offset) + within) / f32(LIGHT_WINDOW);
}

// The offset from the centre of the light map's window to `point` within a cell of the bordered
// grid.
fn from_light_centre(cell: vec2i, point: vec2f) -> vec2f {
    return vec2f(cell - frame.light_centre) + point;
}

fn layer_light(offset: vec2f, page: u32) -> vec3f {
    let place = light_place(light_cell(frame.light_centre), offset);
    let texel = textureSampleLevel(light_map, wrapping, place, page, 0.0);
    return decode_light(texel, offset, frame.ambient, frame.flicker);
}

// How much of the sun each layer sees, in the set that starts at `first_page`.
fn sunshine(offset: vec2f, first_page: u32) -> vec4f {
    let place = light_place(light_cell(frame.light_centre), offset);
    let seen = textureSampleLevel(light_map, wrapping, place, first_page + SUN_PAGE, 0.0);
    return seen * (1.0 - beyond_light(offset.x, offset.y));
}
