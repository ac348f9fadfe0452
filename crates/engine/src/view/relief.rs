//! The colours that tell floors apart from above: the higher, the lighter.
//!
//! A height's shade is half by its share of the map's range and half by its rank, so that stairs
//! can be told apart beside a tower, and the tower still stands out.

use cub3d_format::grid::center;
use cub3d_format::maze::Maze;
use cub3d_format::place::Place;
use cub3d_format::zones::{Zone, Zones};
use cub3d_render::scene::Color;
use glam::{DVec2, U8Vec4};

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

pub(super) struct ZoneColors {
    /// The colour of each zone's floor, where it starts. Empty for a map without `ZONES`.
    floors: Vec<Color>,
    /// Those of all floors and decks, and of the ends of ramps, in order.
    heights: Vec<f64>,
}

impl ZoneColors {
    pub fn of(zones: &Zones) -> Self {
        let all = if zones.has_grid() {
            &zones.all[..]
        } else {
            &[]
        };
        let heights_of = |zone: &Zone| {
            let end = zone.ramp.map(|ramp| zone.floor_height + ramp.rise);
            [
                Some(zone.floor_height),
                end,
                zone.deck.as_ref().map(|deck| deck.top),
            ]
        };
        let heights = in_order(all.iter().flat_map(heights_of).flatten());
        let color = |zone: &Zone| color(zone.floor_height, zone.harm > 0, &heights);
        Self {
            floors: all.iter().map(color).collect(),
            heights,
        }
    }

    /// `maze` must be the one that the colours were made from.
    pub fn over<'a>(&'a self, maze: &'a Maze, eye_height: f64) -> Option<Relief<'a>> {
        (!self.floors.is_empty()).then_some(Relief {
            maze,
            colors: self,
            eye_height,
        })
    }
}

/// The floors as they are shown to an eye at some height: a deck that is above it is left out.
pub(super) struct Relief<'a> {
    maze: &'a Maze,
    colors: &'a ZoneColors,
    eye_height: f64,
}

impl Relief<'_> {
    /// The storey of a part that is shown.
    pub fn shown(&self, part: Place) -> Place {
        self.maze.storey_at(part, self.eye_height)
    }

    pub fn color(&self, part: Place) -> Color {
        let place = self.shown(part);
        let zone = self.maze.zone(place);
        if !place.is_upper && zone.ramp.is_none() {
            return self.colors.floors[usize::from(self.maze.zone_id(place).0)];
        }
        let floor = zone
            .first_headroom(place.is_upper, center(place.cell))
            .floor;
        color(
            floor,
            zone.harm > 0 && !place.is_upper,
            &self.colors.heights,
        )
    }

    pub fn is_under_deck(&self, part: Place) -> bool {
        self.maze.zone(part).deck.is_some() && !self.shown(part).is_upper
    }

    pub fn moves(&self, part: Place) -> bool {
        self.maze.zone(part).mover.is_some()
    }

    /// The lowest and the highest that a part's shown floor can be, at a point.
    pub fn floor_range(&self, part: Place, point: DVec2) -> (f64, f64) {
        let zone = self.maze.zone(part);
        let floor = zone.first_headroom(self.shown(part).is_upper, point).floor;
        zone.mover.map_or((floor, floor), |_| zone.floor_range())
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
