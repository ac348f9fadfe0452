// Pass 1: one ray a screen column, stepped through the grid until it meets a wall or a door (the DDA).
// The meaning of a cell's byte is described in src/render/world.rs.

const FIRST_DOOR: u32 = 64u;
const FIRST_WALL: u32 = 128u;
// Cells are one long array, folded into rows of this many: real maps are wider than a texture may be.
override FOLD_BITS: u32 = 11u;
// Mesa's software driver silently ends an invocation's loops after 65,535 turns in all.
const MOST_STEPS: u32 = 32768u;
// Stands for 1 / 0, since WGSL need not keep infinities.
const NEVER: f32 = 1e30;
const NEAREST: f32 = 1e-4;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var cells: texture_2d<u32>;
@group(0) @binding(2) var<storage> faces: array<vec4u>;
@group(0) @binding(3) var<storage> slots: array<Slot>;
@group(0) @binding(4) var<storage> doors: array<Door>;
@group(0) @binding(5) var columns: texture_storage_2d<rgba32uint, write>;

struct Hit {
    depth: f32,
    across: f32, // how far from the face's left edge, 0 to 1
    face: u32,
    image: u32,
}

// Cells are counted from the camera's, which keeps floats small and exact on a map of any size.
fn offset_of(cell: vec2i) -> u32 {
    return u32((frame.cell.y + cell.y) * frame.grid_width + frame.cell.x + cell.x);
}

fn byte_at(cell: vec2i) -> u32 {
    let offset = offset_of(cell);
    return textureLoad(cells, vec2u(offset & ((1u << FOLD_BITS) - 1u), offset >> FOLD_BITS), 0).x;
}

// A binary search of the doors that are not shut.
fn openness(cell: vec2i) -> f32 {
    let offset = offset_of(cell);
    var low = 0u;
    var high = frame.door_count;
    while low < high {
        let middle = (low + high) / 2u;
        if doors[middle].cell == offset {
            return doors[middle].open;
        } else if doors[middle].cell < offset {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return 0.0;
}

// `along` runs east or south along the face. It is flipped where needed, so that no face is mirrored.
fn hit_face(ray: vec2f, depth: f32, along: f32, crossed_x: bool) -> Hit {
    let face = select(select(2u, 0u, ray.y < 0.0), select(3u, 1u, ray.x > 0.0), crossed_x);
    return Hit(depth, select(along, 1.0 - along, face >= 2u), face, 0u);
}

// Where along a cell's edge, or its middle line, the ray is at some depth.
fn along_at(ray: vec2f, depth: f32, cell: vec2i, crossed_x: bool) -> f32 {
    let within = frame.eye - vec2f(cell) + ray * depth;
    return select(within.x, within.y, crossed_x);
}

fn trace(ray: vec2f) -> Hit {
    let ahead = ray >= vec2f(0.0);
    let step = select(vec2i(-1), vec2i(1), ahead);
    let far_edge = select(vec2f(0.0), vec2f(1.0), ahead) - frame.eye;
    let per_cell = vec2f(step) / max(abs(ray), vec2f(1.0 / NEVER));

    var cell = vec2i(0);
    var byte = byte_at(cell);
    for (var steps = 0u; steps < MOST_STEPS; steps++) {
        let in_door = byte >= FIRST_DOOR;
        if in_door {
            let crossed_x = (byte & 1u) != 0u;
            let to_middle = (vec2f(cell) + 0.5 - frame.eye) * per_cell;
            let depth = min(select(to_middle.y, to_middle.x, crossed_x), frame.far);
            let along = along_at(ray, depth, cell, crossed_x);
            let open = openness(cell);
            if depth > 0.0 && along >= open && along <= 1.0 && open < 1.0 {
                var hit = hit_face(ray, depth, along - open, crossed_x);
                hit.image = faces[byte - FIRST_DOOR].x;
                return hit;
            }
        }

        // Leave the square of cells that are known to be open. Among walls that is one cell: the plain DDA step.
        let last = cell + step * select(i32(byte), 0, in_door);
        let exit = (vec2f(last) + far_edge) * per_cell;
        let crossed_x = exit.x < exit.y;
        let depth = min(exit.x, exit.y);
        if depth > frame.far {
            break;
        }
        let beside = clamp(vec2i(floor(frame.eye + ray * depth)), min(cell, last), max(cell, last));
        cell = select(beside, last + step, vec2(crossed_x, !crossed_x));

        let entered = byte_at(cell);
        if entered >= FIRST_WALL {
            var hit = hit_face(ray, depth, along_at(ray, depth, cell, crossed_x), crossed_x);
            hit.image = faces[select(entered, byte, in_door) - FIRST_DOOR][select(hit.face, 1u, in_door)];
            return hit;
        }
        byte = entered;
    }
    return Hit(frame.far, 0.0, 0u, 0u);
}

var<workgroup> nearest_inverted: atomic<u32>;
var<workgroup> farthest: atomic<u32>;

@compute @workgroup_size(STRIP)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let ray = ray_through(min(f32(id.x), frame.size.x - 1.0) + 0.5, frame.size, frame.forward, frame.focal);
    let hit = trace(ray);
    let slot = slots[hit.image];
    let depth = max(hit.depth, NEAREST);

    var texel = vec2f(clamp(floor(hit.across * f32(slot.size.x)), 0.0, f32(slot.size.x - 1u)), 0.0);
    var height = slot.size.y;
    if MODERN {
        let pixel = depth / frame.focal;
        let slant = max(abs(select(ray.y, ray.x, (hit.face & 1u) != 0u)), 1e-4);
        let copy = choose_copy(slot.size.y, pixel);
        texel = vec2f(filtered(slot.size.x, saturate(hit.across), pixel / slant), copy.start);
        height = u32(copy.length);
    }
    let atlas = vec2f(slot.corner) + texel;
    textureStore(columns, vec2u(id.x, 0u), pack_column(Column(depth, atlas.x, u32(atlas.y), height, slot.page, hit.face)));

    // Positive floats sort as their bits do, and workgroup memory starts as zero.
    atomicMax(&nearest_inverted, ~bitcast<u32>(depth));
    atomicMax(&farthest, bitcast<u32>(depth));
    workgroupBarrier();
    if id.x % STRIP == 0u {
        textureStore(columns, vec2u(id.x / STRIP, 1u), vec4u(~atomicLoad(&nearest_inverted), atomicLoad(&farthest), 0u, 0u));
    }
}
