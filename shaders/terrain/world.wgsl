// A world with heights: one word per cell, a table of tiles and a table of zones. They are
// described in crates/render/src/terrain/packing.rs and zone.rs, and the structs mirror those in
// crates/render/src/gpu/types.rs.

struct GpuTile {
    faces: vec4u,
    exit: vec2i, // in the bordered grid
    translucent: u32,
    plate_when_on: u32,
    kind: u32,
    turn: u32,
    is_crossed_in_x: u32,
    is_upper: u32,
    piece: GpuPiece,
    ornaments: GpuOrnaments,
}

struct GpuPiece {
    corner: vec2f,
    radius: f32,
    repeats: f32,
    is_present: u32,
    is_convex: u32,
    is_wall: u32,
    zone: u32,
}

// The topmost first. Those that are not used have no height.
struct GpuOrnaments {
    images: vec4u,
    feet: vec4f,
    heads: vec4f,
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
    light_set: u32,
    gradient: vec2f,
    ramp_start: vec2i, // in the bordered grid
    deck: vec2f,       // its top and its bottom; far below if there is none
    storeys: u32,      // the lower storey's zone, or 0 if there is no deck
    padding: u32,
    ornaments: GpuOrnaments,
}

// Both tables share one buffer, since downlevel adapters allow only four storage buffers.
struct Tables {
    tiles: array<GpuTile, TILE_CAPACITY>,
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
    return shared_offset(frame.first_tile) + ((cell >> CELL_TILE_SHIFT) & (MAX_TILES - 1u));
}

fn zone_of(cell: u32) -> u32 {
    return shared_offset(frame.first_zone) + (cell >> CELL_ZONE_SHIFT);
}

// Whether a ray can pass from `before` into `cell` with no wall, panel or change of zone.
fn continues(cell: u32, before: u32) -> bool {
    return (cell & (CELL_IS_WALL | CELL_HAS_PANEL)) == 0u && zone_of(cell) == zone_of(before);
}

// How far a zone's ramp is above its floor height, at a point that is measured from a cell's
// corner.
fn rise_at(zone: u32, cell: vec2i, point: vec2f) -> f32 {
    if !SHAPED {
        return 0.0;
    }
    return dot(tables.zones[zone].gradient, vec2f(cell - tables.zones[zone].ramp_start) + point);
}

// Intersects the ray with the door or pane in a cell that has one.
fn meet_panel_of(here: u32, ray: Ray, cell: vec2i, far: f32) -> PanelHit {
    let tile = &tables.tiles[tile_of(here)];
    return meet_panel(ray, cell, (*tile).is_crossed_in_x != 0u, (*tile).kind == TILE_SECRET, far);
}
