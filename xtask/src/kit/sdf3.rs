//! Signed distances to shapes in space, and ways to combine them.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles, vec2};

/// A box from its lowest and highest corners, with its edges rounded.
pub fn cuboid(p: Vec3, low: [f32; 3], high: [f32; 3], rounding: f32) -> f32 {
    let beyond = (Vec3::from(low) - p).max(p - Vec3::from(high)) + rounding;
    beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - rounding
}

/// A capsule whose radius changes from one end to the other.
pub fn capsule(p: Vec3, from: Vec3, to: Vec3, radii: [f32; 2]) -> f32 {
    let offset = p - from;
    let along = to - from;
    let t = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
    offset.distance(along * t) - radii[0].lerp(radii[1], t)
}

/// Extrudes a flat shape, `profile` away, over `span` of the third `coordinate`.
pub fn extrude(profile: f32, coordinate: f32, span: [f32; 2], rounding: f32) -> f32 {
    let past_ends = (span[0] - coordinate).max(coordinate - span[1]);
    let beyond = vec2(profile, past_ends) + rounding;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - rounding
}

/// A cylinder along z whose axis is at height `y`.
pub fn cylinder(p: Vec3, y: f32, radius: f32, span: [f32; 2]) -> f32 {
    let circle = vec2(p.x, p.y - y).length() - radius;
    extrude(circle, p.z, span, radius * 0.15)
}

/// The union of two shapes, with a fillet about `width` wide.
pub fn smooth_union(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * width)
}

/// Takes `tool` out of `shape`, leaving an edge rounded over about `width`.
pub fn smooth_subtract(shape: f32, tool: f32, width: f32) -> f32 {
    -smooth_union(-shape, tool, width)
}

/// The distance is true only across the narrowest way, and less than true elsewhere.
pub fn ellipsoid(p: Vec3, radii: Vec3) -> f32 {
    ((p / radii).length() - 1.0) * radii.min_element()
}

/// The distance from the upright axis and the height, in which to draw a profile for turning.
pub fn lathe(p: Vec3) -> Vec2 {
    vec2(p.xz().length(), p.y)
}

/// A ring of `radius` about the upright axis, at height `y`.
pub fn torus(p: Vec3, y: f32, radius: f32, thickness: f32) -> f32 {
    lathe(p).distance(vec2(radius, y)) - thickness
}

/// An upright cylinder whose radius changes from one end of `span` to the other.
pub fn cone(p: Vec3, span: [f32; 2], radii: [f32; 2], rounding: f32) -> f32 {
    let t = ((p.y - span[0]) / (span[1] - span[0])).clamp(0.0, 1.0);
    let radius = radii[0].lerp(radii[1], t);
    extrude(p.xz().length() - radius, p.y, span, rounding)
}

/// Folds space so that whatever lies at +x appears at -x too.
pub fn mirrored(p: Vec3) -> Vec3 {
    p.with_x(p.x.abs())
}
