// The per-column data that the passes of a flat maze share.

// A ray's hit, with everything that is constant down the screen column precomputed.
struct Column {
    depth: f32,    // along `forward`, not along the ray, which is what keeps walls straight
    atlas_x: f32,  // where to read the atlas, in texels
    atlas_y: f32,  // the top of the image
    height: f32,   // image height, in texels
    page: u32,
    light: vec3f,  // linear
    coverage: f32, // fraction of the column's width that the face covers
}

// Columns are passed between passes in a texture, which a software driver reads four times as fast
// as a buffer.
fn pack_column(column: Column) -> vec4u {
    let across = u32(column.atlas_x * SUBTEXELS) | (column.page << 24u);
    let down = u32(column.atlas_y) | (u32(column.height) << 16u);
    let light = pack4x8unorm(vec4f(sqrt(column.light / BRIGHTEST), column.coverage));
    return vec4u(bitcast<u32>(column.depth), across, down, light);
}

fn unpack_column(texel: vec4u) -> Column {
    let bytes = (vec4u(texel.w) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    let light = vec4f(vec4i(bytes)) * (1.0 / 255.0);
    var column: Column;
    column.depth = bitcast<f32>(texel.x);
    column.atlas_x = f32(i32(texel.y & 0xffffffu)) / SUBTEXELS;
    column.atlas_y = f32(i32(texel.z & 0xffffu));
    column.height = f32(i32(texel.z >> 16u));
    column.page = texel.y >> 24u;
    column.light = light.rgb * light.rgb * BRIGHTEST;
    column.coverage = light.a;
    return column;
}

// The light at `offset` from the corner of the camera's cell. `cell` is that cell's place in the
// light map, with the page in z.
fn light_at(cell: vec3f, offset: vec2f, ambient: vec3f, flicker: f32) -> vec3f {
    let place = (cell.xy + offset) / f32(LIGHT_WINDOW);
    let texel = textureSampleLevel(light_map, wrapping, place, i32(cell.z), 0.0);
    return decode_light(texel, offset, ambient, flicker);
}

// The camera's cell, as `light_at` takes it.
fn camera_light_cell() -> vec3f {
    return vec3f(light_cell(frame.cell), f32(view_page()));
}
