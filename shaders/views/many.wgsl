// Where `frame` comes from in a batch. Each view has a tile of the target and a block of `columns`,
// and shares its tables with the other views.

@group(0) @binding(0) var<storage> frames: array<Frame>;

var<private> frame: Frame;
var<private> columns_corner: vec2i;

// A compute or vertex shader calls this first.
fn select_view(view: u32) {
    frame = frames[view];
    columns_corner = vec2i(frame.tile.zw);
}

// `first` is one of the frame's offsets into a shared table.
fn shared_offset(first: u32) -> u32 {
    return first;
}

// Where a texel of the view's block is in `columns`.
fn in_columns(texel: vec2i) -> vec2i {
    return columns_corner + texel;
}

// Where a point of the view's picture is, as a share of the target. It stays within the tile.
fn in_target(pixel: vec2f, size: vec2f) -> vec2f {
    return (frame.tile.xy + clamp(pixel, vec2f(0.0), size)) / frame.target_size;
}

// A fragment shader calls this first, with its view's `frame.tile`. Returns the pixel's position
// within the view's picture.
fn enter_tile(pixel: vec4f, tile: vec4f) -> vec4f {
    columns_corner = vec2i(tile.zw);
    return vec4f(pixel.xy - tile.xy, pixel.zw);
}
