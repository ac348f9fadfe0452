//! Card dimensions that depend on the screen.

use cub3d_engine::view::font::{TextStyle, Typeface};
use cub3d_engine::view::pen::{MIN_TOUCH_POINTS, Pen};
use glam::{Vec2, vec2};

use super::content::CardStyle;

/// All of these are in points. On a screen larger than this, points are scaled up.
const REFERENCE_SIZE: Vec2 = vec2(1100.0, 620.0);
/// A screen with a shorter side than this gets a smaller heading and less padding.
const CRAMPED_SIDE: f32 = 420.0;
const MARGIN: f32 = 6.0;
const POINTER_ROW: f32 = 30.0;
const SMALLEST_POSTER_SCREEN: Vec2 = vec2(800.0, 480.0);

/// All lengths are in pixels.
pub(super) struct Metrics {
    pub point: f32,
    pub is_poster: bool,
    /// Screen pixels per pixel of a save's picture. 0 where the picture would leave no room for the
    /// rows.
    pub picture_zoom: f32,
    /// The largest size of a card's panel.
    pub room: Vec2,
    pub padding: f32,
    /// The minimum height of a clickable target.
    pub target: f32,
    pub logo: Vec2,
    pub heading: TextStyle,
    /// The values of a tally.
    pub figure: TextStyle,
    pub body: TextStyle,
    pub small: TextStyle,
}

impl Metrics {
    pub fn new(pen: &Pen<'_>, style: CardStyle, is_for_touch: bool) -> Self {
        let screen = pen.screen.size();
        let point = (screen / REFERENCE_SIZE)
            .min_element()
            .max(pen.scale_factor);
        let is_cramped = screen.min_element() < CRAMPED_SIDE * point;
        let is_poster =
            style != CardStyle::Panel && screen.cmpge(SMALLEST_POSTER_SCREEN * point).all();
        let (padding, heading, logo_zoom) = if is_cramped {
            (12.0, 22.0, 1.0)
        } else if is_poster {
            (16.0, 42.0, 2.3)
        } else {
            (24.0, 30.0, 1.7)
        };
        let target = if is_for_touch {
            MIN_TOUCH_POINTS
        } else {
            POINTER_ROW
        };
        Self {
            point,
            is_poster,
            picture_zoom: match is_cramped {
                false => (1.5 * point).round(),
                true if screen.y < CRAMPED_SIDE * point => 0.0,
                true => point,
            },
            room: (screen - 2.0 * MARGIN * point).floor().max(Vec2::ONE),
            padding: (padding * point).round(),
            target: (target * point).ceil(),
            logo: pen.ui_art.logo.size.as_vec2() * (logo_zoom * point).round(),
            heading: TextStyle::new(Typeface::Bold, heading * point),
            figure: TextStyle::new(Typeface::Bold, if is_poster { 24.0 } else { 16.0 } * point),
            body: TextStyle::new(Typeface::Plain, 16.0 * point),
            small: TextStyle::new(Typeface::Plain, 14.0 * point),
        }
    }

    pub fn pixels(&self, points: f32) -> f32 {
        (points * self.point).round()
    }
}
