// What light does, in the modern look. This file is both WGSL and Rust: every shader is compiled
// behind it, and src/render/cpu/modern includes it as it is. So it keeps to what the two languages
// write alike: `const`, `let`, `return`, and arithmetic on `f32`.

// Light is stored as the square root of its share of this, which keeps steps invisible in the dark.
const BRIGHTEST: f32 = 4.0;

// How bright a lamp is at its centre, and how steeply that falls.
const LAMP_STRENGTH: f32 = 3.0;
const LAMP_STEEPNESS: f32 = 9.0;
// In cells, and in radians. Their widths soften their shadows.
const LAMP_WIDTH: f32 = 0.24;
const SUN_WIDTH: f32 = 0.04;
// So many for each of the rays to each light still fit in a software driver's loop turns.
const MOST_SHADOW_STEPS: u32 = 96;
// How much a flickering light swings.
const FLICKER: f32 = 0.22;

// Where a wall meets the floor, this much light is lost, and less and less over so many cells.
const CORNER_SHADE: f32 = 0.42;
const CORNER_REACH: f32 = 0.4;
// A corner's shade fades so many times as fast up a wall as it does across the floor.
const CORNER_FADE: f32 = 2.5;
// A neighbour that is at least this much higher makes a corner.
const LEAST_CORNER: f32 = 0.1;

// In cells: keeps the places that are lit off the very edges of their cell, floor and ceiling.
const LIGHT_INSET: f32 = 0.01;
// A wall takes the light of the place this far in front of it.
const LIGHT_STANDOFF: f32 = 0.14;
// Faces seen looking east or west get this share, so that a corner shows under even light.
const SIDE_SHADE: f32 = 0.8;
// In cells: over how many the light map gives way to the ambient light, from LIGHT_COVERED on.
const LIGHT_FADE_LENGTH: f32 = 8.0;

// A sprite has no one side, so it gets this share of the sun from anywhere.
const SUN_ON_SPRITES: f32 = 0.6;
// Right beside a lamp, a whole sprite at that brightness would be washed out.
const MOST_ON_SPRITES: f32 = 1.6;
// What is in hand is never quite dark, since the player has to see it.
const LEAST_IN_HAND: f32 = 0.3;
const MOST_IN_HAND: f32 = 1.3;

// How bright a lamp is where the square of the distance is this share of its radius's.
fn falloff(spent: f32) -> f32 {
    let left = saturate(1.0 - spent);
    return LAMP_STRENGTH * left * left / (1.0 + LAMP_STEEPNESS * spent);
}

// The share of light that is left on a floor, at some distance from a corner.
fn corner_light(distance: f32) -> f32 {
    let nearness = saturate(1.0 - distance / CORNER_REACH);
    return 1.0 - CORNER_SHADE * nearness * nearness;
}

// The same on a wall.
fn upright_corner_light(distance: f32) -> f32 {
    return corner_light(CORNER_FADE * distance);
}

// The share of a colour that gets through fog which halves it so many times a cell.
fn clearness(halvings: f32, depth: f32) -> f32 {
    return exp2(-halvings * depth);
}

// The light map's alpha, for light of which this share flickers. Its sign is the lamps' group.
fn flicker_alpha(share: f32) -> f32 {
    return (128.0 + 127.0 * share) / 255.0;
}

// From the square of a stored light to the light just now. `flicker` is from -1 to 1.
fn light_scale(alpha: f32, flicker: f32) -> f32 {
    let share = alpha * 2.0 - 256.0 / 255.0;
    return BRIGHTEST + BRIGHTEST * FLICKER * flicker * share;
}

// How far the ambient light has taken over, this far east and south of the light map's middle.
fn beyond_light(east: f32, south: f32) -> f32 {
    return saturate((max(abs(east), abs(south)) - LIGHT_COVERED) / LIGHT_FADE_LENGTH);
}

// What to multiply the encoded colours of a weapon by, in this light.
fn tint_in_hand(light: f32) -> f32 {
    return sqrt(clamp(light, LEAST_IN_HAND, MOST_IN_HAND));
}
