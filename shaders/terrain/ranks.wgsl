// Assigns slots to a column's spans where there can be several gaps, so that spans are found in any
// order. The walk marks the row where each starts, and sets the span aside. Its slot is then its
// rank among the marks; see `slot_in`. A column with more spans than a batch is walked again for
// each further batch.

// For each column: a batch of spans, each with its light and its first row. Then, for each index
// texel, its span-start bits and how many spans start above it.
@group(0) @binding(8) var<storage, read_write> unranked: array<vec4u>;

fn index_words() -> u32 {
    return (u32(frame.size.y) + INDEXED_ROWS - 1u) / INDEXED_ROWS;
}

// The columns of a strip are interleaved, so that a GPU reads and writes them together.
fn place_of(row: u32) -> u32 {
    let strip = stack.x / STRIP * (BATCH * BATCHED_ROWS + index_words());
    return shared_offset(frame.first_unranked) + (strip + row) * STRIP + stack.x % STRIP;
}

fn place_of_span(index: u32, row: u32) -> u32 {
    return place_of(index * BATCHED_ROWS + row);
}

fn place_of_word(word: u32) -> u32 {
    return place_of_span(BATCH, word);
}

fn clear_starts() {
    for (var word = 0u; word < index_words(); word++) {
        unranked[place_of_word(word)].x = 0u;
    }
}

// `index` counts from the first span of the batch, and may be outside it.
fn set_aside(index: u32, first_row: u32, span: vec4u, light: vec4u) {
    unranked[place_of_word(first_row / INDEXED_ROWS)].x |= 1u << (first_row % INDEXED_ROWS);
    if index < BATCH {
        unranked[place_of_span(index, 0u)] = span;
        unranked[place_of_span(index, 1u)] = light;
        unranked[place_of_span(index, 2u)].x = first_row;
    }
}

// Counts the marks, and writes the index.
fn rank_starts() {
    var above = 0u;
    for (var word = 0u; word < index_words(); word++) {
        let starts = unranked[place_of_word(word)].x;
        unranked[place_of_word(word)].y = above;
        store(index_row(stack.list, word), vec4u(starts, above, 0u, 0u));
        above += countOneBits(starts);
    }
}

// Moves the first `count` spans of the batch to their slots.
fn store_batch(count: u32) {
    for (var index = 0u; index < count; index++) {
        let first_row = unranked[place_of_span(index, 2u)].x;
        let word = unranked[place_of_word(first_row / INDEXED_ROWS)].xy;
        let row = span_row(stack.list, slot_in(vec4u(word, 0u, 0u), first_row));
        store(row, unranked[place_of_span(index, 0u)]);
        store(row + 1u, unranked[place_of_span(index, 1u)]);
    }
}
