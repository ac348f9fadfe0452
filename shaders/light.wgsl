// Before pass 1, in the modern look: light on the floor, with shadows traced through the grid.
// One workgroup a cell, and one invocation a texel. src/render/lighting.rs chooses the cells.

// From nothing, with the level's lights. Otherwise from the baked map, adding flashes.
override BAKE: bool = true;

// A light is this wide, in cells, which softens its shadows.
const LIGHT_WIDTH: f32 = 0.24;
// How bright a light is at its centre, and how steeply that falls.
const STRENGTH: f32 = 3.0;
const STEEPNESS: f32 = 9.0;
// From the middle of a wall cell to just outside it.
const JUST_OUTSIDE: f32 = 0.55;

struct LightJob {
    cell: vec2i, // in the bordered grid
    first: u32,
    count: u32,
}

struct LightSource {
    color: vec3f,  // linear
    radius: f32,
    offset: vec2f, // from the corner of the job's cell
    flicker: f32,  // 0, or -1 or 1 for its group
    padding: f32,
}

@group(0) @binding(4) var<storage> jobs: array<LightJob>;
@group(0) @binding(5) var<storage> sources: array<LightSource>;
@group(0) @binding(6) var before: texture_2d<f32>;
@group(0) @binding(7) var after: texture_storage_2d<rgba8unorm, write>;

fn is_wall(cell: vec2i) -> bool {
    return any(cell < vec2i(0)) || cell.x >= frame.grid_width || byte_at(cell) >= FIRST_WALL;
}

// A texel in a wall stands for the nearest point of the floor beside it, so that filtering does not
// bleed darkness.
fn on_floor(cell: vec2i, point: vec2f) -> vec2f {
    let side = select(vec2i(-1), vec2i(1), point > vec2f(0.5));
    let outside = 0.5 + vec2f(side) * JUST_OUTSIDE;
    let open = !vec2(is_wall(cell + vec2i(side.x, 0)), is_wall(cell + vec2i(0, side.y)));
    let nearer_x = abs(point.x - 0.5) > abs(point.y - 0.5);
    let along_x = open.x && (nearer_x || !open.y);
    let along_y = open.y && (!nearer_x || !open.x);
    // With walls on both sides, only the way across the corner is left.
    let moved = select(vec2(along_x, along_y), vec2(true), !any(open));
    return select(point, outside, moved & vec2(is_wall(cell)));
}

fn distance_to_walls(cell: vec2i, point: vec2f) -> f32 {
    let side = select(vec2i(-1), vec2i(1), point > vec2f(0.5));
    let gap = 0.5 - abs(point - 0.5);
    let walls = vec3(
        is_wall(cell + vec2i(side.x, 0)),
        is_wall(cell + vec2i(0, side.y)),
        is_wall(cell + side),
    );
    let distances = select(vec3f(1.0), vec3f(gap, length(gap)), walls);
    return min(distances.x, min(distances.y, distances.z));
}

// The share of a light, `to` away, that can be seen. A light that is set in a wall shines out of
// it.
fn visibility(cell: vec2i, point: vec2f, to: vec2f) -> f32 {
    let across = vec2f(-to.y, to.x) * (0.5 * LIGHT_WIDTH / max(length(to), 1e-3));
    var seen = 0.0;
    for (var part = -1; part <= 1; part++) {
        let hit = trace(Ray(cell, point, to + across * f32(part)), 1.0);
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
    let texel = vec2i(light_cell(job.cell)) * LIGHT_TEXELS + vec2i(id.xy);
    let place = on_floor(job.cell, (vec2f(id.xy) + 0.5) / f32(LIGHT_TEXELS));
    let cell = job.cell + vec2i(floor(place));
    let point = fract(place);
    let count = select(job.count, 0u, is_wall(cell));

    var light = vec3f(0.0);
    var flickering = 0.0;
    for (var index = job.first; index < job.first + count; index++) {
        let source = sources[index];
        let to = source.offset - place;
        let spent = saturate(dot(to, to) / (source.radius * source.radius));
        let falloff = STRENGTH * (1.0 - spent) * (1.0 - spent) / (1.0 + STEEPNESS * spent);
        // Out of the light's reach, a ray of no length costs least.
        let ray = select(to, vec2f(0.0), spent >= 1.0);
        let shone = source.color * falloff * visibility(cell, point, ray);
        light += shone;
        flickering += (shone.r + shone.g + shone.b) * source.flicker;
    }

    let corners = corner_light(distance_to_walls(cell, point));
    let baked = textureLoad(before, texel, 0);
    let base = select(baked.rgb * baked.rgb * BRIGHTEST, frame.ambient * corners, BAKE);
    light = light * corners + base;
    let flickering_share = flickering * corners / max(light.r + light.g + light.b, 1e-4);
    let alpha = select(baked.a, (128.0 + 127.0 * flickering_share) / 255.0, BAKE);
    textureStore(after, texel, vec4f(sqrt(light / BRIGHTEST), alpha));
}
