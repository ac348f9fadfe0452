// The DDA for a flat maze: steps a ray through the grid until it hits a wall or a door. Used for
// view rays and shadow rays. A cell's byte is described in crates/render/src/packed_maze.rs.

@group(0) @binding(2) var<storage> faces: array<vec4u>;

struct Hit {
    depth: f32,
    across: f32,    // how far from the face's left edge, 0 to 1
    face: u32,      // the compass direction one looks in to see the face
    animation: u32, // the face's packed `Animation`
    cell: vec2i,
}

fn faces_of(byte: u32) -> vec4u {
    return faces[shared_offset(frame.first_tile) + byte - FIRST_DOOR];
}

// A ray that meets nothing ends at `far`.
fn trace(ray: Ray, far: f32) -> Hit {
    var cell = vec2i(0);
    var byte = cell_at(ray.origin);
    for (var steps = 0u; steps < MAX_STEPS; steps++) {
        let in_door = byte >= FIRST_DOOR;
        if in_door {
            let crossed_x = (byte & 1u) != 0u;
            let door = faces_of(byte);
            let panel = meet_panel(ray, cell, crossed_x, door[DOOR_SECRET] != 0u, far);
            if panel.is_met {
                let face = facing(ray, crossed_x);
                let across = from_left_edge(face, panel.along);
                return Hit(panel.depth, across, face, door[DOOR_PANEL], cell);
            }
        }
        let exit = leave(ray, cell, select(byte, 0u, in_door));
        if exit.depth > far {
            break;
        }
        cell = exit.cell;

        let entered = cell_at(ray.origin + cell);
        if entered >= FIRST_WALL {
            let face = facing(ray, exit.crossed_x);
            let across = from_left_edge(face, along_at(ray, exit.depth, cell, exit.crossed_x));
            // From inside a door, a wall shows that door's jamb.
            let shown = faces_of(select(entered, byte, in_door));
            let animation = shown[select(face, DOOR_JAMB, in_door)];
            return Hit(exit.depth, across, face, animation, cell);
        }
        byte = entered;
    }
    return Hit(far, 0.0, 0u, 0u, cell);
}
