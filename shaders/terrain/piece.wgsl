// A piece's outline, as rays meet it. Mirrors crates/render/src/terrain/piece.rs.

// One part of a cell: a wall, or the cell in the part's zone.
struct Part {
    word: u32,
    is_piece: bool,
}

fn has_piece(cell: u32) -> bool {
    return SHAPED && has_panel(cell) && tables.tiles[tile_of(cell)].piece.is_present != 0u;
}

fn piece_of(cell: u32) -> GpuPiece {
    return tables.tiles[tile_of(cell)].piece;
}

fn part_of(cell: u32, piece: GpuPiece, is_piece: bool) -> Part {
    let in_zone = (cell & ((1u << CELL_ZONE_SHIFT) - 1u)) | (piece.zone << CELL_ZONE_SHIFT);
    let of_piece = select(in_zone, cell | CELL_IS_WALL, piece.is_wall != 0u);
    return Part(select(cell, of_piece, is_piece), is_piece);
}

// Whether this side of the cell belongs to the piece.
fn covers(piece: GpuPiece, side: vec2i) -> bool {
    return (dot(piece.corner, vec2f(side)) > 0.0) == (piece.is_convex != 0u);
}

// The part of a cell that a ray enters by this step.
fn part_entered(cell: u32, step: vec2i) -> Part {
    if !has_piece(cell) {
        return Part(cell, false);
    }
    let piece = piece_of(cell);
    return part_of(cell, piece, covers(piece, -step));
}

// The unit vector out of the piece at a point within the cell, then how far outside it the point
// is.
fn piece_distance(piece: GpuPiece, point: vec2f) -> vec3f {
    let offset = point - 0.5 - 0.5 * piece.corner;
    let from_circle = vec3f(offset / max(length(offset), 1e-6), length(offset) - piece.radius);
    let outwards = -piece.corner * sqrt(0.5);
    let from_line = vec3f(outwards, dot(point - 0.5, outwards));
    return select(from_circle, from_line, piece.radius == 0.0)
        * select(-1.0, 1.0, piece.is_convex != 0u);
}

// The depth at which a ray next crosses the outline, or a negative number if it leaves the cell
// first. It is at `depth` in `cell`, which it leaves by `exit`.
fn next_cut(
    piece: GpuPiece, ray: Ray, cell: vec2i, is_in_piece: bool, depth: f32, exit: Exit,
) -> f32 {
    let eye = ray.eye - vec2f(cell);
    let to_centre = 0.5 + 0.5 * piece.corner - eye;
    let length_squared = max(dot(ray.direction, ray.direction), 1.0 / NEVER);
    let miss = ray.direction.x * to_centre.y - ray.direction.y * to_centre.x;
    let squared = piece.radius * piece.radius * length_squared - miss * miss;
    let half_chord = sqrt(max(squared, 0.0)) / length_squared;
    let approach = dot(ray.direction, piece.corner);
    let to_line = dot(0.5 - eye, piece.corner) / select(approach, 1.0 / NEVER, approach == 0.0);
    let middle =
        select(dot(ray.direction, to_centre) / length_squared, to_line, piece.radius == 0.0);
    let is_inside = is_in_piece == (piece.is_convex != 0u);
    let has_chord = !is_inside && half_chord > 0.0 && depth < middle && middle < exit.depth;
    let crosses = covers(piece, step_across(ray, exit.crossed_x)) != is_in_piece || has_chord;
    let cut = middle + select(-half_chord, half_chord, is_inside);
    return select(-1.0, max(min(cut, exit.depth), depth), crosses);
}

// A point of an outline, as a ray meets it.
struct Cut {
    normal: vec2f,
    density: f32,
    across: f32,
}

// `cell` is in the bordered grid, and `point` within it.
fn cut_at(piece: GpuPiece, cell: vec2i, point: vec2f, enters_piece: bool) -> Cut {
    let normal = piece_distance(piece, point).xy * select(-1.0, 1.0, enters_piece);
    if piece.radius == 0.0 {
        let x = f32((cell.x - GRID_BORDER) & 1) + point.x;
        let across = DIAGONAL_REPEATS * x * sign(normal.y);
        return Cut(normal, DIAGONAL_REPEATS * sqrt(0.5), fract(across));
    }
    let offset = point - 0.5 - 0.5 * piece.corner;
    let turns = atan2(offset.x, -offset.y) / radians(360.0);
    let is_from_outside = enters_piece == (piece.is_convex != 0u);
    let across = piece.repeats * select(turns, -turns, is_from_outside);
    return Cut(normal, piece.repeats / (radians(360.0) * piece.radius), fract(across));
}
