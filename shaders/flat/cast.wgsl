// Pass 1: one invocation per screen column. Finds the face that the column shows, and how to draw
// it.

@group(0) @binding(5) var light_map: texture_2d_array<f32>;

var<workgroup> nearest: atomic<u32>;
var<workgroup> farthest: atomic<u32>;

fn look(x: f32) -> Hit {
    return trace(new_ray(frame.cell, frame.eye, ray_at(x)), frame.far);
}

// Identifies the wall plane hit at screen `x`: equal for all points of one flat wall.
fn signature_at(x: f32) -> f32 {
    let hit = look(x);
    let reach = ray_at(x) * hit.depth + frame.eye;
    let place = select(reach.y, reach.x, is_east_or_west(hit.face));
    return round(place * PLANES_PER_CELL) * 4.0 + f32(hit.face);
}

fn is_east_or_west(face: u32) -> bool {
    return face == EAST || face == WEST;
}

// The light on a wall: the floor's light at the point `before` it, without the floor's corner
// shading.
fn wall_light(before: vec2f, is_side: bool) -> vec3f {
    let shade = corner_light(LIGHT_STANDOFF);
    let ambient = frame.ambient * shade;
    let on_floor = light_at(camera_light_cell(), before, ambient, frame.flicker);
    return on_floor / shade * side_light(f32(is_side));
}

// What to draw for the part of a column that is centred on `x` and `width` wide.
fn column_at(x: f32, width: f32) -> Column {
    let hit = look(x);
    let slot = current_slot(hit.animation);
    let corner = vec2f(slot.corner);
    let depth = max(hit.depth, NEAREST);
    if !MODERN {
        let atlas_x = nearest_column(slot, hit.across);
        return Column(depth, atlas_x, corner.y, f32(slot.size.y), slot.page, vec3f(1.0), 1.0);
    }

    let ray = ray_at(x);
    let is_side = is_east_or_west(hit.face);
    let inwards = select(vec2f(0.0, ray.y), vec2f(ray.x, 0.0), is_side);
    let slant = max(length(inwards), 1e-4);
    let pixel = depth / frame.focal;
    let across = filtered(slot.size.x, saturate(hit.across), pixel * width / slant);
    let copy = choose_level(slot.size.y, pixel);
    let start = corner + vec2f(across, copy.start);

    let before = frame.eye + ray * depth - inwards / slant * LIGHT_STANDOFF;
    let light = select(wall_light(before, is_side), vec3f(1.0), slot.glows != 0u);
    return Column(depth, start.x, start.y, copy.length, slot.page, light, width);
}

fn sky_column(ray: vec2f) -> vec4u {
    let atlas_x = sky_towards(frame.ceiling.image, ray);
    return bitcast<vec4u>(vec4f(atlas_x, inverseSqrt(dot(ray, ray)), 0.0, 0.0));
}

@compute @workgroup_size(STRIP)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    if id.x % STRIP == 0u {
        atomicStore(&nearest, ~0u);
        atomicStore(&farthest, 0u);
    }
    workgroupBarrier();
    select_view(id.y);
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
        // The far face is drawn first, across the whole column. The near face is then blended over
        // it by coverage.
        far.coverage = 1.0;
    }
    store_column(id.x, NEAR_ROW, pack_column(near));
    store_column(id.x, FAR_ROW, pack_column(far));
    store_column(id.x, SKY_ROW, sky_column(ray_at(left + 0.5)));

    // Positive floats sort as their bits do.
    atomicMin(&nearest, bitcast<u32>(near.depth));
    atomicMax(&farthest, bitcast<u32>(far.depth));
    workgroupBarrier();
    if id.x % STRIP == 0u {
        let depths = vec4u(atomicLoad(&nearest), atomicLoad(&farthest), 0u, 0u);
        store_column(id.x / STRIP, STRIP_ROW, depths);
    }
}
