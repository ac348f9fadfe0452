// The view's part of the light map.

// In cells: where a cell of the bordered grid is on the light map's pages.
fn light_cell(cell: vec2i) -> vec2f {
    return vec2f(cell & vec2i(LIGHT_WINDOW - 1)) + frame.light_corner;
}

// The first of the light map's pages that hold the view's window.
fn view_page() -> u32 {
    return shared_offset(frame.first_page);
}
