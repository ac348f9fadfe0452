// Pass 2, second half: the walls, over the planes.
//
// Each strip of columns is one rectangle, as tall as its tallest wall. In the modern look the few
// columns with an edge in them get a rectangle of their own before that, for the face behind the
// edge.

// In pixels: room above and below a wall for its smoothed edge.
const MARGIN: f32 = 1.0;

struct Fragment {
    @builtin(position) pixel: vec4f,
    // The horizon, focal, 1 / focal, the row of `columns`.
    @location(0) @interpolate(flat, either) lens: vec4f,
    @location(1) @interpolate(flat, either) fog: vec4f,
    @location(2) @interpolate(flat, either) texel_size: vec2f,
    @location(3) @interpolate(flat, either) tile: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) view: u32) -> Fragment {
    select_view(view);
    let index = vertex / RECTANGLE_VERTICES;
    let edges = select(0u, u32(frame.size.x), MODERN);
    var row = NEAR_ROW;
    var span = vec2u(0u);
    var depth = 1.0;
    if index < edges {
        let behind = unpack_column(load_column(f32(index), FAR_ROW));
        row = FAR_ROW;
        span = vec2u(index, index + u32(behind.coverage > 0.0));
        depth = behind.depth;
    } else {
        span = (index - edges + vec2u(0u, 1u)) * STRIP;
        depth = strip_depths(index - edges).x;
    }
    let rows = wall_rows(depth, MARGIN);
    let bounds = vec4f(f32(span.x), rows.x, f32(span.y), rows.y);
    return Fragment(
        listed_corner(bounds, vertex, frame.size),
        vec4f(frame.horizon, frame.focal, 1.0 / frame.focal, f32(row)),
        frame.fog,
        atlas_texel_size(),
        frame.tile,
    );
}

@fragment
fn fragment(given: Fragment) -> @location(0) vec4f {
    var in = given;
    in.pixel = enter_tile(in.pixel, in.tile);
    let column = unpack_column(load_column(in.pixel.x, u32(i32(in.lens.w))));
    // In wall heights: the size of a pixel, and this pixel's distance below the wall's top.
    let pixel = column.depth * in.lens.z;
    let down = 0.5 + (in.pixel.y - in.lens.x) * pixel;

    if !MODERN {
        if down < 0.0 || down >= 1.0 {
            discard;
        }
        let row = min(floor(down * column.height), column.height - 1.0);
        let texel = vec2f(column.atlas_x, column.atlas_y + row);
        let color = textureLoad(atlas, vec2i(texel), i32(column.page), 0).rgb;
        return vec4f(from_bytes(color), 1.0);
    }

    // The part of the wall that is in this pixel.
    let covered = saturate(vec2f(down - 0.5 * pixel, down + 0.5 * pixel));
    let middle = 0.5 * (covered.x + covered.y);
    let extent = covered.y - covered.x;
    if extent <= 0.0 {
        discard;
    }
    let sharpened = sharpen(middle * column.height, extent * column.height);
    let tap = vec2f(column.atlas_x, column.atlas_y + clamp(sharpened, 0.5, column.height - 0.5));
    let texel = textureSampleLevel(atlas, wrapping, tap * in.texel_size, i32(column.page), 0.0);
    let lit = texel.rgb * column.light * wall_corner_light(min(down, 1.0 - down));
    let opacity = column.coverage * extent / pixel;
    return vec4f(from_light(fogged(lit, in.fog, column.depth)), 1.0) * opacity;
}
