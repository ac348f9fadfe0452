// A world with heights: one word per cell, a table of tiles and a table of zones. They are
// described in crates/render/src/terrain/packing.rs, and the structs mirror those in
// crates/render/src/gpu/types.rs.

struct GpuTile {
    faces: vec4u,
    exit: vec2i, // in the bordered grid
    translucent: u32,
    plate_when_on: u32,
    kind: u32,
    turn: u32,
    is_crossed_in_x: u32,
    padding: u32,
}

struct GpuZone {
    ambient: vec3f, // linear
    is_under_sky: u32,
    floor_height: f32,
    ceiling_height: f32,
    risen: f32,
    lowest_floor: f32,
    floor: u32,
    ceiling: u32,
    side: u32,
    padding: u32,
}

// Both tables share one buffer, since downlevel adapters allow only four storage buffers.
struct Tables {
    tiles: array<GpuTile, MAX_TILES>,
    zones: array<GpuZone>,
}

@group(0) @binding(2) var<storage> tables: Tables;

fn clearance(cell: u32) -> u32 {
    return cell & CELL_CLEARANCE;
}

fn has_panel(cell: u32) -> bool {
    return (cell & CELL_HAS_PANEL) != 0u;
}

fn is_wall(cell: u32) -> bool {
    return (cell & CELL_IS_WALL) != 0u;
}

fn tile_of(cell: u32) -> u32 {
    return (cell >> CELL_TILE_SHIFT) & (MAX_TILES - 1u);
}

fn zone_of(cell: u32) -> u32 {
    return cell >> CELL_ZONE_SHIFT;
}

// Whether a ray can pass from `before` into `cell` with no wall, panel or change of zone.
fn continues(cell: u32, before: u32) -> bool {
    return (cell & (CELL_IS_WALL | CELL_HAS_PANEL)) == 0u && zone_of(cell) == zone_of(before);
}

// Intersects the ray with the door or pane in a cell that has one.
fn meet_panel_of(here: u32, ray: Ray, cell: vec2i, far: f32) -> PanelHit {
    let tile = &tables.tiles[tile_of(here)];
    return meet_panel(ray, cell, (*tile).is_crossed_in_x != 0u, (*tile).kind == TILE_SECRET, far);
}
