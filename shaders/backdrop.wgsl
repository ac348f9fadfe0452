// In a batch, fills the tiles of the views that show no world.

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) color: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) view: u32) -> Fragment {
    select_view(view);
    let corner = listed_corner(vec4f(0.0, 0.0, frame.screen), vertex, frame.screen);
    return Fragment(corner, from_bytes(frame.backdrop));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}
