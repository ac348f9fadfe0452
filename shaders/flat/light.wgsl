// Before pass 1, in the modern look: light on the floor, with shadows traced through the grid.

// In cells: the distance from the centre of a wall cell to just outside it.
const JUST_OUTSIDE: f32 = 0.55;

@group(0) @binding(6) var before: texture_2d_array<f32>;
@group(0) @binding(7) var after: texture_storage_2d_array<rgba8unorm, write>;

fn is_wall(cell: vec2i) -> bool {
    return any(cell < vec2i(0)) || cell.x >= frame.grid_width || cell_at(cell) >= FIRST_WALL;
}

// Moves a sample point that is inside a wall to the nearest floor beside it, so that filtering does
// not bleed darkness.
fn on_floor(cell: vec2i, point: vec2f) -> vec2f {
    let side = nearer_side(point);
    let outside = 0.5 + vec2f(side) * JUST_OUTSIDE;
    let open = !vec2(is_wall(cell + vec2i(side.x, 0)), is_wall(cell + vec2i(0, side.y)));
    let nearer_x = abs(point.x - 0.5) > abs(point.y - 0.5);
    let along_x = open.x && (nearer_x || !open.y);
    let along_y = open.y && (!nearer_x || !open.x);
    // With walls on both sides, move diagonally across the corner.
    let moved = select(vec2(along_x, along_y), vec2(true), !any(open));
    return select(point, outside, moved & vec2(is_wall(cell)));
}

fn light_beside_walls(cell: vec2i, point: vec2f) -> f32 {
    let side = nearer_side(point);
    let walls = vec3(
        is_wall(cell + vec2i(side.x, 0)),
        is_wall(cell + vec2i(0, side.y)),
        is_wall(cell + side),
    );
    return corner_light_within(point, walls);
}

// The visible fraction of a light at offset `to`. A light inside a wall is not blocked by that
// wall.
fn visibility(cell: vec2i, point: vec2f, to: vec2f) -> f32 {
    let across = light_side(to);
    var seen = 0.0;
    for (var part = -1; part <= 1; part++) {
        let hit = trace(new_ray(cell, point, to + across * f32(part)), 1.0);
        seen += f32(hit.depth >= 1.0 || all(hit.cell == vec2i(floor(point + to))));
    }
    return seen / 3.0;
}

@compute @workgroup_size(LIGHT_TEXELS, LIGHT_TEXELS)
fn light_cell_texels(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_id) id: vec3u,
) {
    let job = jobs[group.x];
    select_view(job.view);
    let texel = vec2i(light_cell(job.cell)) * LIGHT_TEXELS + vec2i(id.xy);
    let place = on_floor(job.cell, (vec2f(id.xy) + 0.5) / f32(LIGHT_TEXELS));
    let cell = job.cell + vec2i(floor(place));
    let point = fract(place);
    let count = select(job.count, 0u, is_wall(cell));

    var lamp_light = vec4f(0.0);
    for (var index = job.first; index < job.first + count; index++) {
        let source = sources[index];
        let to = source.offset - place;
        let dist_sq_ratio = dot(to, to) / (source.radius * source.radius);
        // Outside the light's radius, trace a zero-length ray, which is cheapest.
        let ray = select(to, vec2f(0.0), dist_sq_ratio >= 1.0);
        lamp_light +=
            flickering_color(source) * falloff(dist_sq_ratio) * visibility(cell, point, ray);
    }

    let corners = light_beside_walls(cell, point);
    let baked = textureLoad(before, texel, view_page(), 0);
    let light = encode_light(lamp_light * corners, frame.ambient * corners, baked);
    textureStore(after, texel, view_page(), light);
}
