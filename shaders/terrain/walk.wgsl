// The DDA for a world with heights: walks a ray from one border to the next. Mirrors
// crates/render/src/terrain/sweep.rs, walk.rs and border.rs, where the fields are described.

struct Walk {
    // The leg: the part of the ray's path since its last bounce.
    ray: Ray,
    orientation: u32,
    bounces: u32,

    cell: vec2i,
    here: u32,
    is_in_piece: bool,
    depth: f32,
    crossed_x: bool,
    // Whether the last border is on an outline, and if so its cut.
    is_on_cut: bool,
    cut: Cut,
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
    floor_height: f32, // at the border
    floor_line: vec2f, // the floor's height under the ray's start, and its rise with depth
    ceiling_height: f32,
    is_under_sky: bool,

    overhead: f32,
    lintel: f32,
    step: f32,
    next_deck: vec2f, // its top and its bottom
    face: u32,
    ornaments: u32, // see `ornaments_of`
    across: f32,
    risen: f32,
    translucent: u32, // packed animation, or 0 for none
    translucent_top: f32,
    translucent_foot: f32,
    translucent_risen: f32,
}

var<private> walk: Walk;

// A border refers to its ornaments, which would take twelve registers: 0 is none, an odd number a
// tile's, and an even one a zone's.
fn ornaments_of(border: Border) -> GpuOrnaments {
    if border.ornaments == 0u {
        return GpuOrnaments();
    }
    let index = (border.ornaments - 1u) / 2u;
    if border.ornaments % 2u == 1u {
        return tables.tiles[index].ornaments;
    }
    return tables.zones[index].ornaments;
}

fn start_walk(ray: Ray) {
    walk = Walk();
    walk.ray = ray;
    walk.depth = NEAREST;
    var here = cell_at(ray.origin);
    if has_piece(here) {
        let piece = piece_of(here);
        walk.is_in_piece = piece.is_wall == 0u && piece_distance(piece, ray.eye).z <= 0.0;
        here = part_of(here, piece, walk.is_in_piece).word;
    }
    enter(here);
}

// The part of a cell that the ray enters by `step`.
fn choose_part(cell: u32, step: vec2i) -> u32 {
    let part = part_entered(cell, step);
    walk.is_in_piece = part.is_piece;
    return part.word;
}

// Whether the ray meets the outline of the current cell's piece. If so, the walk is moved there.
fn meet_outline() -> bool {
    let piece = piece_of(walk.here);
    let exit = leave(walk.ray, walk.cell, 0u);
    let depth = next_cut(piece, walk.ray, walk.cell, walk.is_in_piece, walk.depth, exit);
    walk.depth = max(depth, walk.depth);
    return depth >= 0.0;
}

// Crosses the outline that the walk has reached, and returns the part beyond it.
fn cross_outline() -> u32 {
    let piece = piece_of(walk.here);
    let cell = walk.ray.origin + walk.cell;
    let point = walk.ray.eye - vec2f(walk.cell) + walk.ray.direction * walk.depth;
    walk.is_in_piece = !walk.is_in_piece;
    walk.cut = cut_at(piece, cell, point, walk.is_in_piece);
    return part_of(cell_at(cell), piece, walk.is_in_piece).word;
}

// Which of a wall's four faces shows at the border.
fn face_shown() -> u32 {
    return select(facing(walk.ray, walk.crossed_x), NORTH, SHAPED && walk.is_on_cut);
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
    // Deriving the rest of the ray again spares six registers while spans are built.
    walk.ray = new_ray(walk.ray.origin, walk.ray.eye, walk.ray.direction);
    if walk.is_bouncing {
        bounce();
    }
    var panel = PanelHit();
    var entered = walk.here;
    var has_hit_limit = false;
    walk.is_on_cut = false;
    loop {
        if walk.is_before_panel {
            walk.is_before_panel = false;
            if has_piece(walk.here) {
                walk.is_on_cut = meet_outline();
            } else {
                panel = meet_panel_of(walk.here, walk.ray, walk.cell, frame.far);
            }
            if panel.is_met || walk.is_on_cut {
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
        entered = choose_part(entered, step_across(walk.ray, walk.crossed_x));
        if has_hit_limit || is_wall(entered) || zone_of(entered) != zone_of(walk.here) {
            break;
        }
        enter(entered);
    }

    if SHAPED && walk.is_on_cut {
        entered = cross_outline();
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

// The height of a zone's floor under the ray's start, and its rise in one unit of depth.
fn floor_along(zone: u32) -> vec2f {
    let at_eye = tables.zones[zone].floor_height + rise_at(zone, walk.ray.origin, walk.ray.eye);
    return vec2f(at_eye, select(0.0, dot(tables.zones[zone].gradient, walk.ray.direction), SHAPED));
}

fn floor_at(line: vec2f, depth: f32) -> f32 {
    return select(line.x, line.x + line.y * depth, SHAPED);
}

// A border with nothing on it yet. Its face defaults to the plain wall.
fn bare_border(along: f32) -> Border {
    let face = face_shown();
    let zone = &tables.zones[zone_of(walk.here)];
    var border = Border();
    border.depth = walk.depth;
    border.zone = zone_of(walk.here);
    border.floor_line = floor_along(border.zone);
    border.floor_height = floor_at(border.floor_line, walk.depth);
    border.ceiling_height = (*zone).ceiling_height;
    border.is_under_sky = (*zone).is_under_sky != 0u;
    border.overhead = select(border.ceiling_height, FAR_ABOVE, border.is_under_sky);
    border.lintel = FAR_ABOVE;
    border.step = -FAR_ABOVE;
    border.next_deck = vec2f(-FAR_ABOVE);
    border.face = tables.tiles[tile_of(0u)].faces[face];
    border.across = select(from_left_edge(face, along), walk.cut.across, SHAPED && walk.is_on_cut);
    border.translucent_foot = -FAR_ABOVE;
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
    (*border).step = floor_at(floor_along(zone_of(entered)), walk.depth);
    if SHAPED {
        (*border).next_deck = (*next).deck;
        (*border).ornaments = 2u * zone_of(entered) + 2u;
    }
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
    let face = select(face_shown(), DOOR_JAMB, in_door);
    (*border).face = tables.tiles[tile_of(select(entered, walk.here, in_door))].faces[face];
    if SHAPED && !in_door {
        (*border).ornaments = 2u * tile_of(entered) + 1u;
    }
    if kind == TILE_SWITCH {
        let is_on = openness(walk.ray.origin + walk.cell) > 0.0;
        (*border).translucent = select((*tile).translucent, (*tile).plate_when_on, is_on);
        // On a ramp, a plate stands at the floor's height in the middle of its face.
        let zone = &tables.zones[(*border).zone];
        let middle = 0.5 - vec2f(step_across(walk.ray, walk.crossed_x)) / 2.0;
        let rise = rise_at((*border).zone, walk.ray.origin + walk.cell, middle);
        let is_on_deck = SHAPED && (*tile).is_upper != 0u && (*zone).storeys != 0u;
        let foot = select((*zone).floor_height + rise, (*zone).deck.x, is_on_deck);
        (*border).translucent_top = min((*border).ceiling_height, foot + 1.0);
        (*border).translucent_foot = foot;
        (*border).translucent_risen = foot;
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
    // A door's image stands on its floor. A secret's must match the walls beside it.
    if (*tile).kind == TILE_DOOR {
        (*border).risen = tables.zones[(*border).zone].floor_height;
    }
    if SHAPED {
        (*border).ornaments = 2u * tile_of(walk.here) + 1u;
    }
}

// Starts the next leg. The mirror's or portal's cell is mapped onto the cell where the ray
// continues.
fn bounce() {
    let tile = &tables.tiles[tile_of(walk.here)];
    let is_portal = (*tile).kind == TILE_PORTAL;
    let step = step_across(walk.ray, walk.crossed_x);
    let back = walk.ray.origin + walk.cell - step;
    let next = select(back, (*tile).exit, is_portal);
    let turn = select(select(FLIP_Y, FLIP_X, walk.crossed_x), (*tile).turn, is_portal);

    walk.cell = vec2i(turned(turn, vec2f(walk.cell)));
    let eye = turned(turn, walk.ray.eye - 0.5) + 0.5;
    walk.ray = new_ray(next - walk.cell, eye, turned(turn, walk.ray.direction));
    walk.orientation = compose_orientations(walk.orientation, turn);
    walk.bounces++;
    walk.is_bouncing = false;
    enter(choose_part(cell_at(next), vec2i(turned(turn, vec2f(step)))));
}

// The orientation `first` followed by `next`. See crates/render/src/terrain/orientation.rs.
fn compose_orientations(first: u32, next: u32) -> u32 {
    let flips_traded = (first & SWAP) | ((first & FLIP_X) << 1u) | ((first & FLIP_Y) >> 1u);
    return select(first, flips_traded, (next & SWAP) != 0u) ^ next;
}
