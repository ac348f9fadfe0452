// Where `frame` comes from when the target is one picture. `many.wgsl` has the same functions for
// a batch.

@group(0) @binding(0) var<uniform> frame: Frame;

fn select_view(view: u32) {}

fn shared_offset(first: u32) -> u32 {
    return 0u;
}

fn in_columns(texel: vec2i) -> vec2i {
    return texel;
}

fn in_target(pixel: vec2f, size: vec2f) -> vec2f {
    return pixel / size;
}

fn enter_tile(pixel: vec4f, tile: vec4f) -> vec4f {
    return pixel;
}
