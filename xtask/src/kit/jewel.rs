//! Cut stones that spin about their upright axis.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::cel::Cel;
use super::color::{Color, band};
use super::sdf2::polygon;

pub struct Jewel {
    /// The radius and the y of each ring of corners, from the top down.
    pub rings: &'static [[f32; 2]],
    pub sides: u32,
    /// From dark to light.
    pub colors: &'static [Color],
}

impl Jewel {
    /// As `phase` runs from 0 to 1, each facet turns into the place of the next.
    pub fn draw(&self, cel: &mut Cel, axis: f32, phase: f32) {
        for side in 0..self.sides {
            let [left, middle, right] = [-0.5, 0.0, 0.5].map(|step| {
                let angle = (side as f32 + phase + step) * TAU / self.sides as f32;
                Vec2::from_angle(angle)
            });
            let faces_away = middle.x <= 0.0;
            if faces_away {
                continue;
            }
            for rings in self.rings.windows(2) {
                let [top_radius, top] = rings[0];
                let [foot_radius, foot] = rings[1];
                let corners = [
                    [axis + top_radius * left.y, top],
                    [axis + top_radius * right.y, top],
                    [axis + foot_radius * right.y, foot],
                    [axis + foot_radius * left.y, foot],
                ];
                let facet = polygon(cel.p, &corners);
                let upwards = vec2(foot_radius - top_radius, foot - top).normalize().x;
                // Light that enters at the top pools at the foot of each facet.
                let pooling = (cel.p.y - top) / (foot - top);
                let edge = if facet > -0.55 { 0.17 } else { 0.0 };
                let tone = 0.4 - 0.34 * middle.y + 0.26 * upwards + 0.2 * pooling + edge;
                cel.fill(facet - 0.01, band(self.colors, tone));
            }
        }
    }
}
