// With a render scale below 1, the world is drawn small and stretched over the window before the
// overlay. Where possible this blends raw sRGB bytes, since decoding four texels per pixel takes
// half of a software driver's frame.

@group(0) @binding(0) var world: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Fragment {
    let corner = screen_corner(vertex);
    return Fragment(corner, corner.xy * vec2f(0.5, -0.5) + 0.5);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return textureSampleLevel(world, bilinear, in.place, 0.0);
}
