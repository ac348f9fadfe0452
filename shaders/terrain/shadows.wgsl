// Shadow rays in a world with heights. Mirrors crates/render/src/cpu/modern/bake/shadows.rs.

// The height at which a zone's floor casts shadows, at a depth along a ray.
fn shadow_floor(zone: u32, ray: Ray, depth: f32) -> vec4f {
    let rise = rise_at(zone, ray.origin, ray.eye + ray.direction * depth);
    return vec4f(tables.zones[zone].lowest_floor + rise);
}

// Which of four shadow rays reach their ends. They start in the part `start`, at `heights`, and
// climb by `rise`. The sky is wherever the picture shows it: a ray that gets there has reached the
// sun, or missed its lamp.
fn is_clear(ray: Ray, start: Part, heights: vec4f, rise: vec4f, is_sun: bool) -> vec4<bool> {
    var is_going = vec4(true);
    var has_escaped = vec4(false);
    var cell = vec2i(0);
    var part = start;
    var near = 0.0;
    for (var steps = 0u; steps < MAX_SHADOW_STEPS && any(is_going); steps++) {
        let here = part.word;
        let zone = &tables.zones[zone_of(here)];
        let ceiling = vec4f((*zone).ceiling_height);
        let is_under_sky = vec4((*zone).is_under_sky != 0u);
        let exit = leave(ray, cell, clearance(here));
        var cut = -1.0;
        if has_piece(here) {
            cut = next_cut(piece_of(here), ray, cell, part.is_piece, near, exit);
        } else if has_panel(here) && tables.tiles[tile_of(here)].kind != TILE_PANE {
            let door = meet_panel_of(here, ray, cell, 1.0);
            is_going &= vec4(!door.is_met) | (heights + rise * door.depth > ceiling);
        }
        let is_cut = SHAPED && cut >= 0.0;
        let depth = min(select(exit.depth, cut, is_cut), 1.0);
        let reached = heights + rise * depth;
        let is_above = reached > ceiling;
        is_going &=
            (reached > shadow_floor(zone_of(here), ray, depth)) & (is_under_sky | !is_above);
        if SHAPED {
            let before = heights + rise * near;
            let is_over = min(before, reached) >= (*zone).deck.xxxx;
            is_going &= is_over | (max(before, reached) <= (*zone).deck.yyyy);
        }
        if depth >= 1.0 {
            break;
        }
        near = depth;
        cell = select(exit.cell, cell, is_cut);
        let whole = cell_at(ray.origin + cell);
        if is_cut {
            part = part_of(whole, piece_of(whole), !part.is_piece);
        } else {
            part = part_entered(whole, step_across(ray, exit.crossed_x));
        }
        if is_wall(part.word) {
            // A light inside a wall is not blocked by that wall.
            let holds_lamp =
                !is_sun && all(abs(vec2f(cell) + 0.5 - ray.eye - ray.direction) < vec2f(0.5));
            is_going &= select(vec4(holds_lamp), is_above, is_sun);
            break;
        }
        let next = &tables.zones[zone_of(part.word)];
        let is_over_lintel =
            vec4((*next).is_under_sky == 0u) & (reached > vec4f((*next).ceiling_height));
        has_escaped |= is_going & is_over_lintel & is_above & vec4(is_sun);
        is_going &= (reached > shadow_floor(zone_of(part.word), ray, depth)) & !is_over_lintel;
    }
    return is_going | has_escaped;
}

// The visible fraction of a light, per layer. `side` is from the light's centre to its edge, with z
// up.
fn visibility(
    middle: Ray, start: Part, heights: vec4f, rise: vec4f, side: vec3f, is_sun: bool,
) -> vec4f {
    var seen = vec4f(0.0);
    for (var aside = -1.0; aside <= 1.0; aside += 1.0) {
        let ray = new_ray(middle.origin, middle.eye, middle.direction + side.xy * aside);
        seen += vec4f(is_clear(ray, start, heights, rise + side.z * aside, is_sun));
    }
    return seen / 3.0;
}
