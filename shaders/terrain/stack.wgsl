// Assigns slots to a column's spans where there is one gap: as they are found, from the top down
// and from the bottom up. Also writes the index that looks them up. See `slot_in`.

struct Cursor {
    slot: u32,       // top: the next free slot; bottom: the last slot taken
    word: u32,       // the index texel that is being filled
    starts: u32,     // that texel's span-start bits so far
    first_slot: u32, // top only: the value of `slot` when that texel was begun
}

struct Stack {
    x: u32,
    list: u32,
    top: Cursor,
    bottom: Cursor,
}

var<private> stack: Stack;

fn slots_of(list: u32) -> u32 {
    return select(EDGE_SLOTS, MAIN_SLOTS, list == MAIN_LIST);
}

fn start_stack(x: u32, list: u32) {
    let last_word = (u32(frame.size.y) - 1u) / INDEXED_ROWS;
    stack = Stack(x, list, Cursor(), Cursor(slots_of(list), last_word, 0u, 0u));
}

fn store(row: u32, texel: vec4u) {
    store_column(stack.x, row, texel);
}

// Only the edge list can run out of slots.
fn is_stack_full() -> bool {
    return stack.top.slot == stack.bottom.slot;
}

fn advance_top(word: u32) {
    while stack.top.word < word {
        let index = vec4u(stack.top.starts, stack.top.first_slot, 0u, 0u);
        store(index_row(stack.list, stack.top.word), index);
        stack.top = Cursor(stack.top.slot, stack.top.word + 1u, 0u, stack.top.slot);
    }
}

// Returns the slot for a span that starts in this row, directly below the last span pushed from the
// top.
fn push_top(row: u32) -> u32 {
    advance_top(row / INDEXED_ROWS);
    stack.top.starts |= 1u << (row % INDEXED_ROWS);
    stack.top.slot++;
    return stack.top.slot - 1u;
}

// Returns the slot for a span that starts in this row, directly above the last span pushed from the
// bottom.
fn push_bottom(row: u32) -> u32 {
    while stack.bottom.word > row / INDEXED_ROWS {
        let index = vec4u(stack.bottom.starts, stack.bottom.slot, 0u, 0u);
        store(index_row(stack.list, stack.bottom.word), index);
        stack.bottom.word--;
        stack.bottom.starts = 0u;
    }
    stack.bottom.starts |= 1u << (row % INDEXED_ROWS);
    stack.bottom.slot--;
    return stack.bottom.slot;
}

// Writes the last index texel. Call once the top and bottom spans have met.
fn finish_stack() {
    advance_top(stack.bottom.word);
    let starts = stack.top.starts | stack.bottom.starts;
    let gap = stack.bottom.slot - stack.top.slot;
    let index = vec4u(starts, stack.top.first_slot, stack.top.slot, gap);
    store(index_row(stack.list, stack.bottom.word), index);
}
