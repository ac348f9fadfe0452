//! The colours that tell floors apart from above: the higher, the lighter.
//!
//! A height's shade is half by its share of the map's range and half by its rank, so that stairs
//! can be told apart beside a tower, and the tower still stands out.

use cub3d_format::zones::{Zone, Zones};
use cub3d_render::scene::Color;
use glam::{IVec2, U8Vec4};

/// Blue, so that no floor is taken for a wall.
const LOWEST: Color = [26, 30, 50, 235];
const HIGHEST: Color = [132, 170, 232, 235];
/// The shade for a map whose floors are all at one height.
const LEVEL_SHADE: f64 = 0.25;
const HARM: Color = [236, 52, 28, 235];
/// The share of [`HARM`] in a floor that hurts.
const HARM_SHARE: f64 = 0.6;
/// The colour of the mark on a moving floor.
pub const MOVER: Color = [250, 224, 90, 255];

/// One colour for each zone. Empty for a map without `ZONES`.
pub(super) struct ZoneColors(Vec<Color>);

impl ZoneColors {
    pub fn of(zones: &Zones) -> Self {
        if zones.cells.is_none() {
            return Self(Vec::new());
        }
        let heights = in_order(zones.all.iter().map(|zone| zone.floor_height));
        let color = |zone: &Zone| color(zone.floor_height, zone.harm > 0, &heights);
        Self(zones.all.iter().map(color).collect())
    }

    /// `zones` must be those that the colours were made from.
    pub fn over<'a>(&'a self, zones: &'a Zones) -> Option<Relief<'a>> {
        let colors = &self.0[..];
        (!colors.is_empty()).then_some(Relief { zones, colors })
    }
}

pub(super) struct Relief<'a> {
    zones: &'a Zones,
    colors: &'a [Color],
}

impl Relief<'_> {
    pub fn color(&self, cell: IVec2) -> Color {
        self.colors[usize::from(self.zones.id_at(cell).0)]
    }

    pub fn moves(&self, cell: IVec2) -> bool {
        self.zones.at(cell).mover.is_some()
    }
}

/// Sorts heights from the lowest, and removes duplicates.
pub fn in_order(heights: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut heights: Vec<f64> = heights.collect();
    heights.sort_by(f64::total_cmp);
    heights.dedup();
    heights
}

pub fn color(height: f64, hurts: bool, heights: &[f64]) -> Color {
    let by_height = mix(LOWEST, HIGHEST, shade(height, heights));
    if hurts {
        mix(by_height, HARM, HARM_SHARE)
    } else {
        by_height
    }
}

/// A height's shade, from 0 to 1. `heights` are all of the map's, sorted.
fn shade(height: f64, heights: &[f64]) -> f64 {
    let &[lowest, .., highest] = heights else {
        return LEVEL_SHADE;
    };
    let rank = heights.partition_point(|&other| other < height);
    let by_rank = rank as f64 / (heights.len() - 1) as f64;
    let by_range = (height - lowest) / (highest - lowest);
    by_rank.midpoint(by_range)
}

fn mix(from: Color, to: Color, share: f64) -> Color {
    let [from, to] = [from, to].map(|color| U8Vec4::from(color).as_dvec4());
    from.lerp(to, share).round().as_u8vec4().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_told_from_the_next_even_beside_a_tower() {
        let heights = [0.0, 0.25, 0.5, 16.0];
        let blues = heights.map(|height| mix(LOWEST, HIGHEST, shade(height, &heights))[2]);
        assert!(blues.is_sorted_by(|lower, higher| higher - lower >= 30));
    }
}
