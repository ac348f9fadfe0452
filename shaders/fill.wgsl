// Fills the target with one colour. This is the minimum cost of a frame, and the baseline for
// `bench`.

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return screen_corner(vertex);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(FLAT_COLOR / 255.0, 1.0);
}
