// Before pass 1, in the modern look: light at four layers, from each cell's floor to its ceiling
// height. The layers lie over one another, so one ray through the grid finds the shadows of all.
//
// Each layer has a page of the light map, which lights walls and sprites. Sunlight has a separate
// page, since it depends on a face's normal. The floor's page combines both.

@group(0) @binding(6) var before: texture_2d_array<f32>;
@group(0) @binding(7) var after: texture_storage_2d_array<rgba8unorm, write>;

// Which of four shadow rays reach their ends. They start at `heights` and climb by `rise`. The sky
// is wherever the picture shows it: a ray that gets there has reached the sun, or missed its lamp.
fn is_clear(ray: Ray, heights: vec4f, rise: vec4f, is_sun: bool) -> vec4<bool> {
    var is_going = vec4(true);
    var has_escaped = vec4(false);
    var cell = vec2i(0);
    var here = cell_at(ray.origin);
    for (var steps = 0u; steps < MAX_SHADOW_STEPS && any(is_going); steps++) {
        let zone = &tables.zones[zone_of(here)];
        let ceiling = vec4f((*zone).ceiling_height);
        let is_under_sky = vec4((*zone).is_under_sky != 0u);
        if has_panel(here) && tables.tiles[tile_of(here)].kind != TILE_PANE {
            let door = meet_panel_of(here, ray, cell, 1.0);
            is_going &= vec4(!door.is_met) | (heights + rise * door.depth > ceiling);
        }
        let exit = leave(ray, cell, clearance(here));
        let reached = heights + rise * min(exit.depth, 1.0);
        let is_above = reached > ceiling;
        is_going &= (reached > vec4f((*zone).lowest_floor)) & (is_under_sky | !is_above);
        if exit.depth >= 1.0 {
            break;
        }
        cell = exit.cell;
        here = cell_at(ray.origin + cell);

        if is_wall(here) {
            // A light inside a wall is not blocked by that wall.
            let holds_lamp =
                !is_sun && all(abs(vec2f(cell) + 0.5 - ray.eye - ray.direction) < vec2f(0.5));
            is_going &= select(vec4(holds_lamp), is_above, is_sun);
            break;
        }
        let next = &tables.zones[zone_of(here)];
        let is_over_lintel =
            vec4((*next).is_under_sky == 0u) & (reached > vec4f((*next).ceiling_height));
        has_escaped |= is_going & is_over_lintel & is_above & vec4(is_sun);
        is_going &= (reached > vec4f((*next).lowest_floor)) & !is_over_lintel;
    }
    return is_going | has_escaped;
}

// The visible fraction of a light, per layer. `side` is from the light's centre to its edge, with z
// up.
fn visibility(start: Ray, heights: vec4f, rise: vec4f, side: vec3f, is_sun: bool) -> vec4f {
    var seen = vec4f(0.0);
    for (var part = -1.0; part <= 1.0; part += 1.0) {
        let ray = new_ray(start.origin, start.eye, start.direction + side.xy * part);
        seen += vec4f(is_clear(ray, heights, rise + side.z * part, is_sun));
    }
    return seen / 3.0;
}

fn sunshine_at(cell: vec2i, point: vec2f, heights: vec4f) -> vec4f {
    let to = frame.sun.xyz * SUN_REACH;
    let side = vec3f(-to.y, to.x, SUN_REACH) * (0.5 * SUN_WIDTH);
    return visibility(new_ray(cell, point, to.xy), heights, vec4f(to.z), side, true);
}

// The effect of neighbouring cells on a texel.
struct Surroundings {
    ambient: vec3f,
    // The corner shading factors for the floor and the ceiling.
    floor: f32,
    ceiling: f32,
}

fn surroundings(cell: vec2i, point: vec2f) -> Surroundings {
    let own = tables.zones[zone_of(cell_at(cell))];
    let side = nearer_side(point);
    let words = vec3u(
        cell_at(cell + vec2i(side.x, 0)),
        cell_at(cell + vec2i(0, side.y)),
        cell_at(cell + side),
    );
    let walls = vec3(is_wall(words.x), is_wall(words.y), is_wall(words.z));
    let in_x = tables.zones[zone_of(words.x)];
    let in_y = tables.zones[zone_of(words.y)];
    let across = tables.zones[zone_of(words.z)];

    let floors = vec3f(in_x.lowest_floor, in_y.lowest_floor, across.lowest_floor);
    let ceilings = vec3f(in_x.ceiling_height, in_y.ceiling_height, across.ceiling_height);
    let roofed = vec3u(in_x.is_under_sky, in_y.is_under_sky, across.is_under_sky) == vec3u(0u);
    let steps = floors > vec3f(own.floor_height + MIN_CORNER);
    let lintels = roofed & (ceilings < vec3f(own.ceiling_height - MIN_CORNER));

    // Ambient light passes smoothly from zone to zone, but not through walls.
    let nearness = abs(point - 0.5);
    let shares = vec3f(nearness * (1.0 - nearness.yx), nearness.x * nearness.y);
    let weights = select(shares, vec3f(0.0), vec3(walls.xy, any(walls)));
    let others = mat3x3f(in_x.ambient, in_y.ambient, across.ambient) * weights;
    return Surroundings(
        others + own.ambient * (1.0 - dot(weights, vec3f(1.0))),
        corner_light_within(point, walls | steps),
        corner_light_within(point, (walls | lintels) & vec3(own.is_under_sky == 0u)),
    );
}

fn store_page(texel: vec2i, page: u32, lamp_light: vec4f, base: vec3f) {
    let baked = textureLoad(before, texel, page, 0);
    textureStore(after, texel, page, encode_light(lamp_light, base, baked));
}

@compute @workgroup_size(LIGHT_TEXELS, LIGHT_TEXELS)
fn light_cell_texels(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_id) id: vec3u,
) {
    let job = jobs[group.x];
    let texel = vec2i(light_cell(job.cell)) * LIGHT_TEXELS + vec2i(id.xy);
    let point =
        mix(vec2f(LIGHT_INSET), vec2f(1.0 - LIGHT_INSET), vec2f(id.xy) / f32(LIGHT_TEXELS - 1));
    let here = cell_at(job.cell);
    let zone = &tables.zones[zone_of(here)];
    let layers = vec4f(0.0, 1.0, 2.0, 3.0) / TOP_LAYER;
    let lowest = vec4f((*zone).floor_height + LIGHT_INSET);
    let heights = mix(lowest, vec4f((*zone).ceiling_height - LIGHT_INSET), layers);

    // Texels inside a wall are read only through rounding errors.
    var around = Surroundings(frame.ambient, 1.0, 1.0);
    var sun = select(textureLoad(before, texel, SUN_PAGE, 0), vec4f(0.0), BAKE);
    // One matrix column per layer.
    var lamp_light = mat4x4f();
    if !is_wall(here) {
        around = surroundings(job.cell, point);
        if BAKE && any(frame.sunlight.rgb > vec3f(0.0)) {
            sun = sunshine_at(job.cell, point, heights);
        }
        for (var index = job.first; index < job.first + job.count; index++) {
            let source = sources[index];
            let to = source.offset - point;
            let rise = source.height - heights;
            let dist_sq_ratio = (dot(to, to) + rise * rise) / (source.radius * source.radius);
            let strength = vec4f(falloff(dist_sq_ratio.x), falloff(dist_sq_ratio.y),
                falloff(dist_sq_ratio.z), falloff(dist_sq_ratio.w));
            // Outside the light's radius, trace a zero-length ray, which is cheapest.
            let ray = new_ray(job.cell, point, select(vec2f(0.0), to, any(strength > vec4f(0.0))));
            let side = vec3f(light_side(ray.direction), 0.5 * LAMP_WIDTH);
            let seen = strength * visibility(ray, heights, rise, side, false);
            let color = flickering_color(source);
            lamp_light += mat4x4f(color * seen.x, color * seen.y, color * seen.z, color * seen.w);
        }
    }

    store_page(texel, 0u, lamp_light[0], around.ambient);
    store_page(texel, 1u, lamp_light[1], around.ambient);
    store_page(texel, 2u, lamp_light[2], around.ambient);
    store_page(
        texel, CEILING_PAGE, lamp_light[3] * around.ceiling, around.ambient * around.ceiling,
    );
    let daylight = around.ambient * around.floor + frame.sunlight.rgb * frame.sun.z * sun.x;
    store_page(texel, FLOOR_PAGE, lamp_light[0] * around.floor, daylight);
    textureStore(after, texel, SUN_PAGE, sun);
}
