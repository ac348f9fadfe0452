// Shared by the flat and terrain cast passes. Each defines its own `light_map`, and a
// `signature_at` that returns the same value for all rays that show the same faces.

@group(0) @binding(4) var<storage> slots: array<Slot>;
@group(0) @binding(6) var wrapping: sampler;
@group(0) @binding(7) var columns: texture_storage_2d<rgba32uint, write>;

fn store_column(x: u32, row: u32, texel: vec4u) {
    textureStore(columns, in_columns(vec2i(vec2u(x, row))), texel);
}

fn ray_at(x: f32) -> vec2f {
    return ray_aside(frame.forward, (x - 0.5 * frame.size.x) / frame.focal_across);
}

// The image that a packed `Animation` shows now. See crates/render/src/texture.rs.
fn current_slot(animation: u32) -> Slot {
    let first = animation & ((1u << FRAMES_SHIFT) - 1u);
    let frames = max((animation >> FRAMES_SHIFT) & 0xffu, 1u);
    let ticks_per_frame = max(animation >> TICKS_SHIFT, 1u);
    return slots[shared_offset(frame.first_slot) + first + frame.time / ticks_per_frame % frames];
}

// The column of texels that is `share` of the way across an image.
fn nearest_column(image: Slot, share: f32) -> f32 {
    let width = f32(image.size.x);
    return f32(image.corner.x) + clamp(floor(share * width), 0.0, width - 1.0);
}

// The atlas x of the sky panorama in `direction`.
fn sky_towards(image: Slot, direction: vec2f) -> f32 {
    let turn = fract(atan2(direction.x, -direction.y) / radians(360.0));
    let exactly = f32(image.corner.x) + turn * f32(image.size.x);
    return select(nearest_column(image, turn), exactly, MODERN);
}

// Binary search for an edge in the screen column that starts at `left`. Returns the fraction of the
// column that its leftmost faces cover: 1 if there is no edge.
fn edge_within(left: f32) -> f32 {
    let signature = signature_at(left);
    var range = vec2f(0.0, 1.0);
    var probe = 1.0;
    for (var search = 0u; search <= EDGE_SEARCHES && range.x < 1.0; search++) {
        let is_same = signature_at(left + probe) == signature;
        range = select(vec2f(range.x, probe), vec2f(probe, range.y), is_same);
        probe = 0.5 * (range.x + range.y);
    }
    return probe;
}
