//! How each zone of the document is shown from above.

use std::collections::HashMap;

use cub3d_edit::{Clauses, Document, Layer, NO_ZONE};
use cub3d_engine::view::relief;
use cub3d_format::zones::BODY_HEIGHT;
use cub3d_render::scene::Color;
use glam::IVec2;

/// Added to the minimap's colours, since the darkest could be mistaken for the empty background.
const LIGHTENING: u8 = 16;

#[derive(Clone, Copy)]
pub(super) struct ZoneLook {
    pub color: Color,
    pub floor: f64,
    pub moves: bool,
    /// The way up a ramp.
    pub uphill: Option<IVec2>,
    pub has_deck: bool,
    /// No body fits between its floor and its ceiling.
    pub is_cramped: bool,
}

pub(super) struct ZoneLooks {
    heights: Vec<f64>,
    has_sky: bool,
    by_name: HashMap<char, ZoneLook>,
}

impl ZoneLooks {
    pub fn of(document: &Document) -> Self {
        let zones = || document.definitions().of(Layer::Zones);
        let floors = zones().map(|(_, clauses)| clauses.heights().0);
        let mut looks = Self {
            heights: relief::in_order(floors.chain([0.0])),
            has_sky: document.value("SKY").is_some(),
            by_name: HashMap::new(),
        };
        let usual = Clauses::default();
        let all = zones().chain([(NO_ZONE, &usual)]);
        looks.by_name = all
            .map(|(name, clauses)| (name, looks.like(clauses)))
            .collect();
        looks
    }

    pub fn like(&self, clauses: &Clauses) -> ZoneLook {
        let (floor, ceiling) = clauses.heights();
        let is_under_sky = self.has_sky && matches!(clauses.get("ceiling"), None | Some("sky"));
        let (lowest, highest) = (self.heights[0], self.heights[self.heights.len() - 1]);
        let shown = floor.clamp(lowest, highest);
        let color = relief::color(shown, clauses.has("hurts"), &self.heights);
        let [red, green, blue, _] = color.map(|channel| channel.saturating_add(LIGHTENING));
        ZoneLook {
            color: [red, green, blue, 255],
            floor,
            moves: clauses.moves(),
            uphill: clauses
                .ramp()
                .map(|(heading, end)| if end > floor { heading } else { -heading }),
            has_deck: clauses.has("deck"),
            is_cramped: ceiling - floor < BODY_HEIGHT && !is_under_sky,
        }
    }

    pub fn named(&self, name: char) -> ZoneLook {
        let declared = self.by_name.get(&name).copied();
        declared.unwrap_or_else(|| self.by_name[&NO_ZONE])
    }
}
