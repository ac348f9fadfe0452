// A ray in the grid: one DDA step, and intersection with a face or a panel. Mirrors
// crates/render/src/rays.rs.

@group(0) @binding(1) var cells: texture_2d<u32>;
@group(0) @binding(3) var<storage> doors: array<GpuDoor>;

// Cells are relative to `origin`, which keeps floats small and exact on a map of any size.
struct Ray {
    origin: vec2i,    // in the bordered grid
    eye: vec2f,       // start point within the origin cell
    direction: vec2f, // depth is measured in multiples of this vector
    step: vec2i,
    far_edge: vec2f,  // from the eye to the edges of its cell that lie ahead
    per_cell: vec2f,  // signed depth needed to cross one cell in x and in y
}

struct Exit {
    cell: vec2i, // the cell entered
    depth: f32,
    crossed_x: bool,
}

struct PanelHit {
    is_met: bool,
    depth: f32,
    along: f32, // from the panel's west or north end
}

fn new_ray(origin: vec2i, eye: vec2f, direction: vec2f) -> Ray {
    let ahead = direction >= vec2f(0.0);
    let step = select(vec2i(-1), vec2i(1), ahead);
    let far_edge = select(vec2f(0.0), vec2f(1.0), ahead) - eye;
    let per_cell = vec2f(step) / max(abs(direction), vec2f(1.0 / NEVER));
    return Ray(origin, eye, direction, step, far_edge, per_cell);
}

fn offset_of(cell: vec2i) -> u32 {
    return u32(cell.y * frame.grid_width + cell.x);
}

fn cell_at(cell: vec2i) -> u32 {
    let offset = shared_offset(frame.first_cell) + offset_of(cell);
    let texel = vec2u(offset & ((1u << FOLD_BITS) - 1u), offset >> FOLD_BITS);
    return textureLoad(cells, texel, 0).x;
}

// How far the door in `cell` is open, by binary search of the doors that are not shut.
fn openness(cell: vec2i) -> f32 {
    let offset = offset_of(cell);
    var low = shared_offset(frame.first_door);
    var high = low + frame.door_count;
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

// Steps out of the square of cells within `clearance` of `cell`. A clearance of 0 gives the plain
// DDA step.
fn leave(ray: Ray, cell: vec2i, clearance: u32) -> Exit {
    let last = cell + ray.step * i32(clearance);
    let depths = (vec2f(last) + ray.far_edge) * ray.per_cell;
    let crossed_x = depths.x < depths.y;
    let depth = min(depths.x, depths.y);
    let reached = vec2i(floor(ray.eye + ray.direction * depth));
    let beside = clamp(reached, min(cell, last), max(cell, last));
    return Exit(select(beside, last + ray.step, vec2(crossed_x, !crossed_x)), depth, crossed_x);
}

// The step from one cell to the next.
fn step_across(ray: Ray, crossed_x: bool) -> vec2i {
    return select(vec2i(0), ray.step, vec2(crossed_x, !crossed_x));
}

// Which way one looks to see a face: NORTH, EAST, SOUTH or WEST.
fn facing(ray: Ray, crossed_x: bool) -> u32 {
    let north_or_south = select(SOUTH, NORTH, ray.direction.y < 0.0);
    let east_or_west = select(WEST, EAST, ray.direction.x > 0.0);
    return select(north_or_south, east_or_west, crossed_x);
}

// How far east or south along a cell's edge, or along its panel, the ray is at some depth.
fn along_at(ray: Ray, depth: f32, cell: vec2i, crossed_x: bool) -> f32 {
    let within = ray.eye - vec2f(cell) + ray.direction * depth;
    return select(within.x, within.y, crossed_x);
}

// Converts `along` to a distance from the face's left edge, so that no face is mirrored.
fn from_left_edge(face: u32, along: f32) -> f32 {
    return select(along, 1.0 - along, face == SOUTH || face == WEST);
}

// A secret wall starts flush with its neighbours, is pushed back to the middle, and only then
// slides.
fn meet_panel(ray: Ray, cell: vec2i, crossed_x: bool, is_secret: bool, far: f32) -> PanelHit {
    let progress = openness(ray.origin + cell);
    let protrusion = select(0.0, max(0.5 - progress, 0.0), is_secret);
    let slid = select(progress, max(2.0 * progress - 1.0, 0.0), is_secret);

    let to_panel = (vec2f(cell) + 0.5 - vec2f(ray.step) * protrusion - ray.eye) * ray.per_cell;
    let depth = min(select(to_panel.y, to_panel.x, crossed_x), 2.0 * far);
    let along = along_at(ray, depth, cell, crossed_x);
    let is_met = depth > 0.0 && depth < far && along >= slid && along <= 1.0 && slid < 1.0;
    return PanelHit(is_met, depth, along - slid);
}
