//! Signed distances to shapes in the plane: negative inside, positive outside.

use std::f32::consts::TAU;

use glam::Vec2;

use super::curve::repeat;

/// A rectangle from its lowest and highest corners.
pub fn rect(p: Vec2, low: [f32; 2], high: [f32; 2]) -> f32 {
    let beyond = (Vec2::from(low) - p).max(p - Vec2::from(high));
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
}

pub fn disc(p: Vec2, centre: [f32; 2], radius: f32) -> f32 {
    p.distance(centre.into()) - radius
}

/// The distance is true only across the narrow way, and less than true elsewhere.
pub fn ellipse(p: Vec2, centre: [f32; 2], radii: [f32; 2]) -> f32 {
    let radii = Vec2::from(radii);
    let scaled = (p - Vec2::from(centre)) / radii;
    (scaled.length() - 1.0) * radii.min_element()
}

/// A rectangle with `cut` taken off each corner at 45 degrees.
pub fn octagon(p: Vec2, low: [f32; 2], high: [f32; 2], cut: f32) -> f32 {
    let beyond = (Vec2::from(low) - p).max(p - Vec2::from(high));
    let corner = (beyond.element_sum() + cut) * std::f32::consts::FRAC_1_SQRT_2;
    beyond.max_element().max(corner)
}

pub fn segment(p: Vec2, from: [f32; 2], to: [f32; 2]) -> f32 {
    let offset = p - Vec2::from(from);
    let along = Vec2::from(to) - Vec2::from(from);
    let t = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
    offset.distance(along * t)
}

/// The distance to an open line through `points`.
pub fn polyline(p: Vec2, points: &[[f32; 2]]) -> f32 {
    points
        .windows(2)
        .map(|ends| segment(p, ends[0], ends[1]))
        .fold(f32::INFINITY, f32::min)
}

/// The distance to the nearest of several open lines.
pub fn polylines(p: Vec2, lines: &[&[[f32; 2]]]) -> f32 {
    lines
        .iter()
        .map(|line| polyline(p, line))
        .fold(f32::INFINITY, f32::min)
}

pub fn polygon(p: Vec2, corners: &[[f32; 2]]) -> f32 {
    let mut distance = f32::INFINITY;
    let mut inside = false;
    let mut from = corners[corners.len() - 1];
    for &to in corners {
        distance = distance.min(segment(p, from, to));
        // The even-odd rule: count the edges that a ray towards +x crosses.
        if (from[1] > p.y) != (to[1] > p.y) {
            let crossing = from[0] + (p.y - from[1]) / (to[1] - from[1]) * (to[0] - from[0]);
            inside ^= p.x < crossing;
        }
        from = to;
    }
    if inside { -distance } else { distance }
}

/// Folds the plane so that whatever lies along +x appears `count` times around the origin.
pub fn polar_repeat(p: Vec2, count: u32) -> Vec2 {
    let angle = repeat(p.to_angle(), TAU / count as f32);
    Vec2::from_angle(angle) * p.length()
}

/// Turns the plane so that whatever is drawn in it swings clockwise about `pivot`, with y down.
pub fn rotated(p: Vec2, pivot: [f32; 2], radians: f32) -> Vec2 {
    let pivot = Vec2::from(pivot);
    pivot + Vec2::from_angle(-radians).rotate(p - pivot)
}
