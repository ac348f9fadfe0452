// The lighting model of the modern look. This file is both WGSL and Rust: it is prepended to every
// shader, and crates/render/src/cpu/modern includes it unchanged. So it uses only syntax that the
// two languages share: `const`, `let`, `return`, and arithmetic on `f32`.

// The maximum light. The light map stores sqrt(light / BRIGHTEST), which avoids banding in the
// dark.
const BRIGHTEST: f32 = 4.0;

// How bright a lamp is at its centre, and how steeply that falls.
const LAMP_STRENGTH: f32 = 3.0;
const LAMP_STEEPNESS: f32 = 9.0;
// The width of a lamp in cells, and of the sun in radians. Wider lights cast softer shadows.
const LAMP_WIDTH: f32 = 0.24;
const SUN_WIDTH: f32 = 0.04;
// DDA steps per shadow ray: few enough that all rays to all lights fit a software driver's loop
// limit.
const MAX_SHADOW_STEPS: u32 = 96;
// The amplitude of a flickering light.
const FLICKER: f32 = 0.22;

// The fraction of light lost where a wall meets the floor, and the distance in cells over which
// that fades.
const CORNER_SHADE: f32 = 0.42;
const CORNER_REACH: f32 = 0.4;
// Corner shading fades this many times faster up a wall than across the floor.
const CORNER_FADE: f32 = 2.5;
// A neighbour that is at least this much higher makes a corner.
const MIN_CORNER: f32 = 0.1;

// In cells: keeps light sample points off the exact edges of their cell, floor and ceiling.
const LIGHT_INSET: f32 = 0.01;
// In cells: a wall samples its light this far in front of itself.
const LIGHT_STANDOFF: f32 = 0.14;
// Light factor for faces seen looking east or west, so that corners show under even light.
const SIDE_SHADE: f32 = 0.8;
// In cells: the distance beyond LIGHT_COVERED over which the light map fades to the ambient light.
const LIGHT_FADE_LENGTH: f32 = 8.0;

// A sprite has no normal, so it gets this fraction of the sunlight from any direction.
const SUN_ON_SPRITES: f32 = 0.6;
// Caps the light on a sprite, which would otherwise be washed out right beside a lamp.
const MAX_ON_SPRITES: f32 = 1.6;
// Limits of the light on the weapon, which must stay visible in the dark.
const MIN_IN_HAND: f32 = 0.3;
const MAX_IN_HAND: f32 = 1.3;

// A lamp's brightness, where `dist_sq_ratio` is (distance / radius) squared.
fn falloff(dist_sq_ratio: f32) -> f32 {
    let left = saturate(1.0 - dist_sq_ratio);
    return LAMP_STRENGTH * left * left / (1.0 + LAMP_STEEPNESS * dist_sq_ratio);
}

// The fraction of light left on a floor at `distance` from a corner.
fn corner_light(distance: f32) -> f32 {
    let nearness = saturate(1.0 - distance / CORNER_REACH);
    return 1.0 - CORNER_SHADE * nearness * nearness;
}

// The fraction of light left on a wall at `distance` from a corner.
fn wall_corner_light(distance: f32) -> f32 {
    return corner_light(CORNER_FADE * distance);
}

// The light factor for an upright face, whose unit normal has this part towards the east.
fn side_light(east: f32) -> f32 {
    return 1.0 + (SIDE_SHADE - 1.0) * east * east;
}

// The factor for a lamp's light on a ramp. `leaning` is how far the level part of the ramp's unit
// normal points along the unit vector towards the lamp.
fn ramp_light(leaning: f32) -> f32 {
    return 1.0 + leaning;
}

// The fraction of a colour that gets through `depth` cells of fog. Each cell halves it `halvings`
// times.
fn transmittance(halvings: f32, depth: f32) -> f32 {
    return exp2(-halvings * depth);
}

// Encodes the flickering fraction of the light as the light map's alpha. The sign of `share` is the
// flicker group.
fn flicker_alpha(share: f32) -> f32 {
    return (128.0 + 127.0 * share) / 255.0;
}

// The factor from a squared light map texel to the current light. `flicker` is from -1 to 1.
fn light_scale(alpha: f32, flicker: f32) -> f32 {
    let share = alpha * 2.0 - 256.0 / 255.0;
    return BRIGHTEST + BRIGHTEST * FLICKER * flicker * share;
}

// The blend from the light map (0) to the ambient light (1), at this offset from the light map's
// centre.
fn beyond_light(east: f32, south: f32) -> f32 {
    return saturate((max(abs(east), abs(south)) - LIGHT_COVERED) / LIGHT_FADE_LENGTH);
}

// The multiplier for the weapon's sRGB-encoded colours in this light.
fn weapon_tint(light: f32) -> f32 {
    return sqrt(clamp(light, MIN_IN_HAND, MAX_IN_HAND));
}
