// Pass 1: one invocation a screen column. It finds the face that the column shows, and how to draw
// it.

// Surfaces closer together than one part in so many of a cell count as one.
const PLANES_A_CELL: f32 = 8.0;
// A wall takes the light of the floor this far in front of it.
const LIGHT_STANDOFF: f32 = 0.14;
// Faces seen looking east or west get this share, so that a corner shows under even light.
const SIDE_SHADE: f32 = 0.8;
// Each halves the doubt about where, within a column, one face ends and the next begins.
const EDGE_SEARCHES: u32 = 4u;

@group(0) @binding(4) var<storage> slots: array<Slot>;
@group(0) @binding(5) var light_map: texture_2d<f32>;
@group(0) @binding(6) var wrapping: sampler;
@group(0) @binding(7) var columns: texture_storage_2d<rgba32uint, write>;

var<workgroup> nearest_inverted: atomic<u32>;
var<workgroup> farthest: atomic<u32>;

fn ray_at(x: f32) -> vec2f {
    return ray_aside(frame.forward, (x - 0.5 * frame.size.x) / frame.focal);
}

fn look(x: f32) -> Hit {
    return trace(Ray(frame.cell, frame.eye, ray_at(x)), frame.far);
}

// The same number for all points of one flat stretch of wall.
fn plane_of(hit: Hit, x: f32) -> f32 {
    let reach = ray_at(x) * hit.depth + frame.eye;
    let place = select(reach.y, reach.x, is_east_or_west(hit.face));
    return round(place * PLANES_A_CELL) * 4.0 + f32(hit.face);
}

fn is_east_or_west(face: u32) -> bool {
    return face == EAST || face == WEST;
}

// The image that a packed `Animation` shows now. See src/render/texture.rs.
fn current_slot(animation: u32) -> Slot {
    let first = animation & ((1u << FRAMES_SHIFT) - 1u);
    let frames = max((animation >> FRAMES_SHIFT) & 0xffu, 1u);
    let ticks_a_frame = max(animation >> TICKS_SHIFT, 1u);
    return slots[first + frame.time / ticks_a_frame % frames];
}

// The light on a wall, from that on the floor at `before` it, less the floor's own corner shade.
fn wall_light(before: vec2f, is_side: bool) -> vec3f {
    let shade = corner_light(LIGHT_STANDOFF);
    let cell = light_cell(frame.cell);
    let ambient = frame.ambient * shade;
    let on_floor = light_at(light_map, wrapping, cell, before, ambient, frame.flicker);
    return on_floor / shade * select(1.0, SIDE_SHADE, is_side);
}

// What to draw for the part of a column that is centred on `x` and `width` wide.
fn column_at(x: f32, width: f32) -> Column {
    let hit = look(x);
    let slot = current_slot(hit.animation);
    let corner = vec2f(slot.corner);
    let depth = max(hit.depth, NEAREST);
    if !MODERN {
        let texel = clamp(floor(hit.across * f32(slot.size.x)), 0.0, f32(slot.size.x - 1u));
        let height = f32(slot.size.y);
        return Column(depth, corner.x + texel, corner.y, height, slot.page, vec3f(1.0), 1.0);
    }

    let ray = ray_at(x);
    let is_side = is_east_or_west(hit.face);
    let inwards = select(vec2f(0.0, ray.y), vec2f(ray.x, 0.0), is_side);
    let slant = max(length(inwards), 1e-4);
    let pixel = depth / frame.focal;
    let across = filtered(slot.size.x, saturate(hit.across), pixel * width / slant);
    let copy = choose_copy(slot.size.y, pixel);
    let start = corner + vec2f(across, copy.start);

    let before = frame.eye + ray * depth - inwards / slant * LIGHT_STANDOFF;
    let light = select(wall_light(before, is_side), vec3f(1.0), slot.glows != 0u);
    return Column(depth, start.x, start.y, copy.length, slot.page, light, width);
}

// Where in the column that starts at `left` its first face ends: 1 if it fills the column.
fn edge_within(left: f32) -> f32 {
    let plane = plane_of(look(left), left);
    var range = vec2f(0.0, 1.0);
    var probe = 1.0;
    for (var search = 0u; search <= EDGE_SEARCHES && range.x < 1.0; search++) {
        let is_same = plane_of(look(left + probe), left + probe) == plane;
        range = select(vec2f(range.x, probe), vec2f(probe, range.y), is_same);
        probe = 0.5 * (range.x + range.y);
    }
    return probe;
}

fn sky_column(ray: vec2f) -> vec4u {
    let image = frame.ceiling.image;
    let turn = fract(atan2(ray.x, -ray.y) / radians(360.0));
    let width = f32(image.size.x);
    let nearest_texel = min(floor(turn * width), width - 1.0);
    let atlas_x = f32(image.corner.x) + select(nearest_texel, turn * width, MODERN);
    return bitcast<vec4u>(vec4f(atlas_x, inverseSqrt(dot(ray, ray)), 0.0, 0.0));
}

@compute @workgroup_size(STRIP)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let left = min(f32(id.x), frame.size.x - 1.0);
    var edge = 1.0;
    if MODERN {
        edge = edge_within(left);
    }
    var near = column_at(left + 0.5 * edge, edge);
    var far = near;
    far.coverage = 0.0;
    if MODERN && edge < 1.0 {
        far = column_at(left + 0.5 + 0.5 * edge, 1.0 - edge);
        if far.depth < near.depth {
            let nearer = far;
            far = near;
            near = nearer;
        }
        // It is drawn first, across the whole column, and the nearer face is blended over its own
        // share.
        far.coverage = 1.0;
    }
    textureStore(columns, vec2u(id.x, NEAR_ROW), pack_column(near));
    textureStore(columns, vec2u(id.x, FAR_ROW), pack_column(far));
    textureStore(columns, vec2u(id.x, SKY_ROW), sky_column(ray_at(left + 0.5)));

    // Positive floats sort as their bits do, and workgroup memory starts as zero.
    atomicMax(&nearest_inverted, ~bitcast<u32>(near.depth));
    atomicMax(&farthest, bitcast<u32>(far.depth));
    workgroupBarrier();
    if id.x % STRIP == 0u {
        let depths = vec4u(~atomicLoad(&nearest_inverted), atomicLoad(&farthest), 0u, 0u);
        textureStore(columns, vec2u(id.x / STRIP, STRIP_ROW), depths);
    }
}
