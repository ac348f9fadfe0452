// The DDA for a world with heights: walks a ray from one border to the next. Mirrors
// crates/render/src/terrain/walk.rs, where the fields are described.

struct Walk {
    // The leg: the part of the ray's path since its last bounce.
    ray: Ray,
    orientation: u32,
    bounces: u32,

    cell: vec2i,
    here: u32,
    depth: f32,
    crossed_x: bool,
    is_before_panel: bool,
    // `here` is a mirror or a portal. The next leg starts only once that border has been dealt
    // with.
    is_bouncing: bool,
    is_over: bool,
    steps: u32,
    panes: u32,
    zone_changes: u32,
}

struct Border {
    depth: f32,
    // The zone that the ray leaves.
    zone: u32,
    floor_height: f32,
    ceiling_height: f32,
    is_under_sky: bool,

    overhead: f32,
    lintel: f32,
    step: f32,
    face: u32,
    across: f32,
    risen: f32,
    translucent: u32, // packed animation, or 0 for none
    translucent_top: f32,
    translucent_risen: f32,
}

var<private> walk: Walk;

fn start_walk(ray: Ray) {
    walk = Walk();
    walk.ray = ray;
    walk.depth = NEAREST;
    enter(cell_at(ray.origin));
}

fn enter(cell: u32) {
    walk.here = cell;
    walk.is_before_panel = has_panel(cell);
}

// Equal for the legs of all columns that see the world from the same place.
fn leg_key() -> u32 {
    let origin = vec2u((walk.ray.origin - GRID_BORDER) & vec2i((1 << KEY_BITS) - 1));
    return origin.x | (origin.y << KEY_BITS) | (walk.orientation << (2u * KEY_BITS));
}

// Advances to the next border. Call until `walk.is_over`.
fn next_border() -> Border {
    if walk.is_bouncing {
        bounce();
    }
    var panel = PanelHit();
    var entered = walk.here;
    var has_hit_limit = false;
    loop {
        if walk.is_before_panel {
            walk.is_before_panel = false;
            panel = meet_panel_of(walk.here, walk.ray, walk.cell, frame.far);
            if panel.is_met {
                break;
            }
        }
        // Most steps are taken here, so this loop does nothing else.
        loop {
            let exit = leave(walk.ray, walk.cell, clearance(walk.here));
            walk.cell = exit.cell;
            walk.depth = clamp(exit.depth, walk.depth, frame.far);
            walk.crossed_x = exit.crossed_x;
            walk.steps++;
            entered = cell_at(walk.ray.origin + walk.cell);
            has_hit_limit = exit.depth > frame.far || walk.steps > MAX_WALK_STEPS;
            if has_hit_limit || !continues(entered, walk.here) {
                break;
            }
            walk.here = entered;
        }
        if has_hit_limit || is_wall(entered) || zone_of(entered) != zone_of(walk.here) {
            break;
        }
        enter(entered);
    }

    var along = along_at(walk.ray, walk.depth, walk.cell, walk.crossed_x);
    if panel.is_met {
        walk.depth = max(panel.depth, walk.depth);
        walk.crossed_x = tables.tiles[tile_of(walk.here)].is_crossed_in_x != 0u;
        along = panel.along;
    }
    var border = bare_border(along);
    if panel.is_met {
        pass_panel(&border);
    } else if has_hit_limit {
        walk.is_over = true;
    } else if is_wall(entered) {
        meet_wall(&border, entered);
    } else {
        change_zone(&border, entered);
    }
    if walk.is_over {
        border.overhead = border.ceiling_height;
        border.step = FAR_ABOVE;
    }
    return border;
}

// A border with nothing on it yet. Its face defaults to the plain wall.
fn bare_border(along: f32) -> Border {
    let face = facing(walk.ray, walk.crossed_x);
    let zone = &tables.zones[zone_of(walk.here)];
    var border = Border();
    border.depth = walk.depth;
    border.zone = zone_of(walk.here);
    border.floor_height = (*zone).floor_height;
    border.ceiling_height = (*zone).ceiling_height;
    border.is_under_sky = (*zone).is_under_sky != 0u;
    border.overhead = select(border.ceiling_height, FAR_ABOVE, border.is_under_sky);
    border.lintel = FAR_ABOVE;
    border.step = -FAR_ABOVE;
    border.face = tables.tiles[0].faces[face];
    border.across = from_left_edge(face, along);
    border.translucent_top = border.ceiling_height;
    return border;
}

fn change_zone(border: ptr<function, Border>, entered: u32) {
    walk.zone_changes++;
    if walk.zone_changes > MAX_ZONE_CHANGES {
        walk.is_over = true;
        return;
    }
    let next = &tables.zones[zone_of(entered)];
    let side = (*next).side;
    (*border).step = (*next).floor_height;
    (*border).risen = (*next).risen;
    (*border).face = select((*border).face, side, side != 0u);
    if (*next).is_under_sky == 0u {
        (*border).lintel = (*next).ceiling_height;
        if (*border).is_under_sky {
            (*border).overhead = max((*border).ceiling_height, (*border).lintel);
        }
    }
    enter(entered);
}

fn meet_wall(border: ptr<function, Border>, entered: u32) {
    let tile = &tables.tiles[tile_of(entered)];
    let kind = (*tile).kind;
    if kind == TILE_MIRROR || kind == TILE_PORTAL {
        walk.is_over = walk.bounces == MAX_BOUNCES;
        walk.is_bouncing = true;
        walk.here = entered;
        (*border).overhead = (*border).ceiling_height;
        (*border).translucent = select((*tile).translucent, 0u, walk.is_over);
        return;
    }

    walk.is_over = true;
    let own_kind = tables.tiles[tile_of(walk.here)].kind;
    let in_door = own_kind == TILE_DOOR || own_kind == TILE_SECRET;
    let face = select(facing(walk.ray, walk.crossed_x), DOOR_JAMB, in_door);
    (*border).face = tables.tiles[tile_of(select(entered, walk.here, in_door))].faces[face];
    if kind == TILE_SWITCH {
        let is_on = openness(walk.ray.origin + walk.cell) > 0.0;
        (*border).translucent = select((*tile).translucent, (*tile).plate_when_on, is_on);
        (*border).translucent_top = min((*border).ceiling_height, (*border).floor_height + 1.0);
        (*border).translucent_risen = (*border).floor_height;
    }
}

fn pass_panel(border: ptr<function, Border>) {
    let tile = &tables.tiles[tile_of(walk.here)];
    if (*tile).kind == TILE_PANE {
        walk.panes++;
        walk.is_over = walk.panes > MAX_PANES;
        (*border).translucent = select((*tile).translucent, 0u, walk.is_over);
        return;
    }
    walk.zone_changes++;
    walk.is_over = !(*border).is_under_sky || walk.zone_changes > MAX_ZONE_CHANGES;
    (*border).step = (*border).ceiling_height;
    (*border).face = (*tile).faces[DOOR_PANEL];
}

// Starts the next leg. The mirror's or portal's cell is mapped onto the cell where the ray
// continues.
fn bounce() {
    let tile = &tables.tiles[tile_of(walk.here)];
    let is_portal = (*tile).kind == TILE_PORTAL;
    let axis = vec2(walk.crossed_x, !walk.crossed_x);
    let back = walk.ray.origin + walk.cell - select(vec2i(0), walk.ray.step, axis);
    let next = select(back, (*tile).exit, is_portal);
    let turn = select(select(FLIP_Y, FLIP_X, walk.crossed_x), (*tile).turn, is_portal);

    walk.cell = vec2i(turned(turn, vec2f(walk.cell)));
    let eye = turned(turn, walk.ray.eye - 0.5) + 0.5;
    walk.ray = new_ray(next - walk.cell, eye, turned(turn, walk.ray.direction));
    walk.orientation = compose_orientations(walk.orientation, turn);
    walk.bounces++;
    walk.is_bouncing = false;
    enter(cell_at(next));
}

// The orientation `first` followed by `next`. See crates/render/src/terrain/orientation.rs.
fn compose_orientations(first: u32, next: u32) -> u32 {
    let flips_traded = (first & SWAP) | ((first & FLIP_X) << 1u) | ((first & FLIP_Y) >> 1u);
    return select(first, flips_traded, (next & SWAP) != 0u) ^ next;
}
