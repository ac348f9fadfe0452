// The DDA: a ray, stepped through the grid until it meets a wall or a door. Used for sight and for
// shadows. The meaning of a cell's byte is described in src/render/packed_maze.rs.

// Cells are one long array, folded into rows of 2 to this power: real maps are wider than a texture
// may be.
override FOLD_BITS: u32 = 11u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var cells: texture_2d<u32>;
@group(0) @binding(2) var<storage> faces: array<vec4u>;
@group(0) @binding(3) var<storage> doors: array<GpuDoor>;

// Cells are counted from the ray's own, which keeps floats small and exact on a map of any size.
struct Ray {
    origin: vec2i, // in the bordered grid
    eye: vec2f,    // within that cell
    direction: vec2f,
}

struct Hit {
    depth: f32,     // in lengths of the ray's direction
    across: f32,    // how far from the face's left edge, 0 to 1
    face: u32,      // the way one looks to see it: NORTH, EAST, SOUTH or WEST
    animation: u32, // its pictures, packed
    cell: vec2i,
}

fn offset_of(cell: vec2i) -> u32 {
    return u32(cell.y * frame.grid_width + cell.x);
}

fn byte_at(cell: vec2i) -> u32 {
    let offset = offset_of(cell);
    let texel = vec2u(offset & ((1u << FOLD_BITS) - 1u), offset >> FOLD_BITS);
    return textureLoad(cells, texel, 0).x;
}

// A binary search of the doors that are not shut.
fn openness(cell: vec2i) -> f32 {
    let offset = offset_of(cell);
    var low = 0u;
    var high = frame.door_count;
    while low < high {
        let middle = (low + high) / 2u;
        let door = doors[middle];
        if door.cell == offset {
            return door.open;
        } else if door.cell < offset {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return 0.0;
}

// `along` runs east or south along the face. It is flipped where needed, so that no face is
// mirrored.
fn hit_face(ray: Ray, depth: f32, along: f32, cell: vec2i, crossed_x: bool) -> Hit {
    let north_or_south = select(SOUTH, NORTH, ray.direction.y < 0.0);
    let east_or_west = select(WEST, EAST, ray.direction.x > 0.0);
    let face = select(north_or_south, east_or_west, crossed_x);
    let across = select(along, 1.0 - along, face == SOUTH || face == WEST);
    return Hit(depth, across, face, 0u, cell);
}

// Where along a cell's edge, or along its door, the ray is at some depth.
fn along_at(ray: Ray, depth: f32, cell: vec2i, crossed_x: bool) -> f32 {
    let within = ray.eye - vec2f(cell) + ray.direction * depth;
    return select(within.x, within.y, crossed_x);
}

// A ray that meets nothing ends at `far`.
fn trace(ray: Ray, far: f32) -> Hit {
    let ahead = ray.direction >= vec2f(0.0);
    let step = select(vec2i(-1), vec2i(1), ahead);
    let far_edge = select(vec2f(0.0), vec2f(1.0), ahead) - ray.eye;
    let per_cell = vec2f(step) / max(abs(ray.direction), vec2f(1.0 / NEVER));

    var cell = vec2i(0);
    var byte = byte_at(ray.origin);
    for (var steps = 0u; steps < MOST_STEPS; steps++) {
        let in_door = byte >= FIRST_DOOR;
        if in_door {
            let crossed_x = (byte & 1u) != 0u;
            let door = faces[byte - FIRST_DOOR];
            // A secret wall starts flush with its neighbours, is pushed back to the middle, and
            // only then slides.
            let is_secret = door[DOOR_SECRET] != 0u;
            let progress = openness(ray.origin + cell);
            let proud = select(0.0, max(0.5 - progress, 0.0), is_secret);
            let open = select(progress, max(2.0 * progress - 1.0, 0.0), is_secret);

            let to_panel = (vec2f(cell) + 0.5 - vec2f(step) * proud - ray.eye) * per_cell;
            let depth = min(select(to_panel.y, to_panel.x, crossed_x), 2.0 * far);
            let along = along_at(ray, depth, cell, crossed_x);
            if depth > 0.0 && depth < far && along >= open && along <= 1.0 && open < 1.0 {
                var hit = hit_face(ray, depth, along - open, cell, crossed_x);
                hit.animation = door[DOOR_PANEL];
                return hit;
            }
        }

        // Leave the square of cells that are known to be open. Among walls that is one cell: the
        // plain DDA step.
        let last = cell + step * select(i32(byte), 0, in_door);
        let exit = (vec2f(last) + far_edge) * per_cell;
        let crossed_x = exit.x < exit.y;
        let depth = min(exit.x, exit.y);
        if depth > far {
            break;
        }
        let reached = vec2i(floor(ray.eye + ray.direction * depth));
        let beside = clamp(reached, min(cell, last), max(cell, last));
        cell = select(beside, last + step, vec2(crossed_x, !crossed_x));

        let entered = byte_at(ray.origin + cell);
        if entered >= FIRST_WALL {
            var hit = hit_face(ray, depth, along_at(ray, depth, cell, crossed_x), cell, crossed_x);
            // From inside a door, a wall shows that door's jamb.
            let kind = select(entered, byte, in_door) - FIRST_DOOR;
            hit.animation = faces[kind][select(hit.face, DOOR_JAMB, in_door)];
            return hit;
        }
        byte = entered;
    }
    return Hit(far, 0.0, 0u, 0u, cell);
}
