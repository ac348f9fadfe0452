// Before pass 1, in the modern look: light at four layers, from each cell's floor to its ceiling
// height. The layers lie over one another, so one ray through the grid finds the shadows of all.
//
// Each layer has a page of the light map, which lights walls and sprites. Sunlight has a separate
// page, since it depends on a face's normal. The floor's page combines both. A shaped terrain has a
// second set of these pages, for upper storeys and pieces.

@group(0) @binding(6) var before: texture_2d_array<f32>;
@group(0) @binding(7) var after: texture_storage_2d_array<rgba8unorm, write>;

// What one texel lights.
struct LitSpot {
    point: vec2f, // within the cell
    part: Part,
    storey: u32,
    floor: f32,
}

fn uses_set(part: u32, light_set: u32) -> bool {
    let zone = &tables.zones[zone_of(part)];
    return !is_wall(part) && ((*zone).storeys != 0u || (*zone).light_set == light_set);
}

// If only one part of the cell uses this set of pages, all texels light that part, each at its
// nearest point.
fn lit_spot(cell: vec2i, point: vec2f, light_set: u32) -> LitSpot {
    let whole = cell_at(cell);
    var spot = LitSpot(point, Part(whole, false), 0u, 0.0);
    if has_piece(whole) {
        let piece = piece_of(whole);
        let outside = piece_distance(piece, point);
        let by_piece = uses_set(part_of(whole, piece, true).word, light_set);
        let holds_point = outside.z <= 0.0 && piece.is_wall == 0u;
        let is_piece = select(holds_point, by_piece, by_piece != uses_set(whole, light_set));
        let wanted = select(max(outside.z, LIGHT_INSET), min(outside.z, -LIGHT_INSET), is_piece);
        let moved = point + outside.xy * (wanted - outside.z);
        spot.point = clamp(moved, vec2f(LIGHT_INSET), vec2f(1.0 - LIGHT_INSET));
        spot.part = part_of(whole, piece, is_piece);
    }
    let storeys = tables.zones[zone_of(spot.part.word)].storeys;
    spot.storey = select(zone_of(spot.part.word), storeys + light_set, SHAPED && storeys != 0u);
    spot.floor = tables.zones[spot.storey].floor_height + rise_at(spot.storey, cell, spot.point);
    return spot;
}

fn sunshine_at(cell: vec2i, spot: LitSpot, heights: vec4f) -> vec4f {
    let to = frame.sun.xyz * SUN_REACH;
    let side = vec3f(-to.y, to.x, SUN_REACH) * (0.5 * SUN_WIDTH);
    return visibility(
        new_ray(cell, spot.point, to.xy), spot.part, heights, vec4f(to.z), side, true,
    );
}

// The effect of neighbouring cells on a texel.
struct Surroundings {
    ambient: vec3f,
    // The corner shading factors for the floor and the ceiling.
    floor: f32,
    ceiling: f32,
}

// Whether a part of a cell rises above a spot's floor, and so makes a corner with it.
fn rises_above(part: u32, cell: vec2i, spot: LitSpot) -> bool {
    let floor = tables.zones[zone_of(part)].lowest_floor + rise_at(zone_of(part), cell, spot.point);
    return is_wall(part) || floor > spot.floor + MIN_CORNER;
}

// The distances from a spot to the nearest raised part, and to the nearest wall, of its own and the
// nearer cells that have a piece.
fn distances_to_pieces(cell: vec2i, spot: LitSpot) -> vec2f {
    var nearest = vec2f(1.0);
    for (var index = 0; index < 4; index++) {
        let step = nearer_side(spot.point) * vec2i(index & 1, index >> 1u);
        let whole = cell_at(cell + step);
        if has_piece(whole) {
            let piece = piece_of(whole);
            let point = spot.point - vec2f(step);
            let outside = piece_distance(piece, point).z;
            let to_parts = max(vec2f(outside, -outside), vec2f(distance(point, saturate(point))));
            let of_piece = part_of(whole, piece, true).word;
            let counts = vec2(rises_above(of_piece, cell, spot), is_wall(of_piece));
            nearest = select(nearest, min(nearest, to_parts.xx), counts);
            nearest.x =
                select(nearest.x, min(nearest.x, to_parts.y), rises_above(whole, cell, spot));
        }
    }
    return nearest;
}

fn surroundings(cell: vec2i, spot: LitSpot) -> Surroundings {
    let own = &tables.zones[spot.storey];
    let point = spot.point;
    let side = nearer_side(point);
    let words = vec3u(
        cell_at(cell + vec2i(side.x, 0)),
        cell_at(cell + vec2i(0, side.y)),
        cell_at(cell + side),
    );
    let walls = vec3(is_wall(words.x), is_wall(words.y), is_wall(words.z));
    let in_x = &tables.zones[zone_of(words.x)];
    let in_y = &tables.zones[zone_of(words.y)];
    let across = &tables.zones[zone_of(words.z)];
    let ceilings = vec3f((*in_x).ceiling_height, (*in_y).ceiling_height, (*across).ceiling_height);
    let skies = vec3u((*in_x).is_under_sky, (*in_y).is_under_sky, (*across).is_under_sky);
    let steps = vec3(
        !has_piece(words.x) && rises_above(words.x, cell, spot),
        !has_piece(words.y) && rises_above(words.y, cell, spot),
        !has_piece(words.z) && rises_above(words.z, cell, spot),
    );
    let lintels = (skies == vec3u(0u)) & (ceilings < vec3f((*own).ceiling_height - MIN_CORNER));
    let is_roofed = (*own).is_under_sky == 0u;
    // Ambient light passes smoothly from zone to zone, but not through walls.
    let nearness = abs(point - 0.5);
    let shares = vec3f(nearness * (1.0 - nearness.yx), nearness.x * nearness.y);
    let weights = select(shares, vec3f(0.0), vec3(walls.xy, any(walls)));
    let others = mat3x3f((*in_x).ambient, (*in_y).ambient, (*across).ambient) * weights;
    var around = Surroundings(
        others + (*own).ambient * (1.0 - dot(weights, vec3f(1.0))),
        corner_light_within(point, steps),
        corner_light_within(point, (walls | lintels) & vec3(is_roofed)),
    );
    if SHAPED {
        let distances = distances_to_pieces(cell, spot);
        around.floor = min(around.floor, corner_light(distances.x));
        around.ceiling = min(around.ceiling, select(1.0, corner_light(distances.y), is_roofed));
    }
    return around;
}

// All that shines on one texel.
struct TexelLight {
    lamps: mat4x4f, // one column per layer
    sun: vec4f,
    normal: vec3f, // the floor's
    around: Surroundings,
}

fn light_at(job: LightJob, spot: LitSpot) -> TexelLight {
    let storey = &tables.zones[spot.storey];
    let lowest = spot.floor + LIGHT_INSET;
    let highest = max((*storey).ceiling_height - LIGHT_INSET, lowest);
    let heights = mix(vec4f(lowest), vec4f(highest), vec4f(0.0, 1.0, 2.0, 3.0) / TOP_LAYER);
    var light =
        TexelLight(mat4x4f(), vec4f(0.0), vec3f(0.0, 0.0, 1.0), surroundings(job.cell, spot));
    if SHAPED {
        light.normal = normalize(vec3f(-(*storey).gradient, 1.0));
    }
    if BAKE && any(frame.sunlight.rgb > vec3f(0.0)) {
        light.sun = sunshine_at(job.cell, spot, heights);
    }
    for (var index = job.first; index < job.first + job.count; index++) {
        let source = sources[index];
        let to = source.offset - spot.point;
        let rise = source.height - heights;
        let dist_sq_ratio = (dot(to, to) + rise * rise) / (source.radius * source.radius);
        var strength = vec4f(falloff(dist_sq_ratio.x), falloff(dist_sq_ratio.y),
            falloff(dist_sq_ratio.z), falloff(dist_sq_ratio.w));
        if SHAPED {
            strength.x *=
                ramp_light(dot(light.normal.xy, to) / max(length(vec3f(to, rise.x)), 1e-6));
        }
        // Outside the light's radius, trace a zero-length ray, which is cheapest.
        let ray = new_ray(job.cell, spot.point, select(vec2f(0.0), to, any(strength > vec4f(0.0))));
        let side = vec3f(light_side(ray.direction), 0.5 * LAMP_WIDTH);
        let seen = strength * visibility(ray, spot.part, heights, rise, side, false);
        let color = flickering_color(source);
        light.lamps += mat4x4f(color * seen.x, color * seen.y, color * seen.z, color * seen.w);
    }
    return light;
}

fn store_page(texel: vec2i, page: u32, lamp_light: vec4f, base: vec3f) {
    let baked = textureLoad(before, texel, page, 0);
    textureStore(after, texel, page, encode_light(lamp_light, base, baked));
}

fn store_set(texel: vec2i, first: u32, light: TexelLight) {
    let around = light.around;
    store_page(texel, first, light.lamps[0], around.ambient);
    store_page(texel, first + 1u, light.lamps[1], around.ambient);
    store_page(texel, first + 2u, light.lamps[2], around.ambient);
    store_page(
        texel, first + CEILING_PAGE, light.lamps[3] * around.ceiling,
        around.ambient * around.ceiling,
    );
    let sun = select(textureLoad(before, texel, first + SUN_PAGE, 0), light.sun, BAKE);
    let sunlight = frame.sunlight.rgb * max(dot(frame.sun.xyz, light.normal), 0.0);
    let daylight = around.ambient * (around.floor * light.normal.z) + sunlight * sun.x;
    store_page(texel, first + FLOOR_PAGE, light.lamps[0] * around.floor, daylight);
    textureStore(after, texel, first + SUN_PAGE, sun);
}

@compute @workgroup_size(LIGHT_TEXELS, LIGHT_TEXELS)
fn light_cell_texels(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_id) id: vec3u,
) {
    let job = jobs[group.x];
    select_view(job.view);
    let texel = vec2i(light_cell(job.cell)) * LIGHT_TEXELS + vec2i(id.xy);
    let point =
        mix(vec2f(LIGHT_INSET), vec2f(1.0 - LIGHT_INSET), vec2f(id.xy) / f32(LIGHT_TEXELS - 1));
    let here = cell_at(job.cell);
    let has_two_sets = has_piece(here) || tables.zones[zone_of(here)].storeys != 0u;
    // Texels inside a wall are read only through rounding errors.
    let in_wall = Surroundings(frame.ambient, 1.0, 1.0);
    var light = TexelLight(mat4x4f(), vec4f(0.0), vec3f(0.0, 0.0, 1.0), in_wall);
    var light_set = 0u;
    loop {
        if !is_wall(here) && (light_set == 0u || has_two_sets) {
            light = light_at(job, lit_spot(job.cell, point, light_set));
        }
        store_set(texel, view_page() + light_set * SET_PAGES, light);
        if !SHAPED || light_set == 1u {
            break;
        }
        light_set++;
    }
}
