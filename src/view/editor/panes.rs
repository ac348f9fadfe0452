//! Where things are on the editor's screen.
//!
//! ```text
//! toolbar
//! palette | grid     | live view
//!         | findings | inspector
//! status
//! ```

use glam::{UVec2, Vec2, vec2};

use crate::view::pen::Rect;

/// In units, as are the other lengths: the screen that the layout is made for, and the least that
/// it works on.
const ROOMY: Vec2 = vec2(960.0, 540.0);
const CRAMPED: Vec2 = vec2(640.0, 360.0);
const INSPECTOR_WIDTHS: [f32; 2] = [230.0, 440.0];
const PALETTE_WIDTH: f32 = 158.0;
pub(super) const PADDING: f32 = 3.0;
/// Of a line of text, and of a row of buttons or fields.
pub(super) const LINE_HEIGHT: f32 = 12.0;
pub(super) const ROW_HEIGHT: f32 = 17.0;
/// The most of the screen's height that the live view takes.
const PREVIEW_SHARE: f32 = 0.34;

#[derive(Clone, Copy)]
pub(crate) struct Panes {
    pub screen: UVec2,
    /// Pixels a unit of layout.
    pub unit: f32,
    pub grid: Rect,
    pub(super) toolbar: Rect,
    pub(super) palette: Rect,
    pub(super) findings: Rect,
    pub(super) preview: Rect,
    pub inspector: Rect,
    pub(super) status: Rect,
}

/// These cut a strip from one side of a rectangle, and leave it the rest.
impl Rect {
    pub(super) fn cut_top(&mut self, height: f32) -> Self {
        let edge = (self.min.y + height).min(self.max.y);
        let strip = Self {
            max: self.max.with_y(edge),
            ..*self
        };
        self.min.y = edge;
        strip
    }

    pub(super) fn cut_bottom(&mut self, height: f32) -> Self {
        let edge = (self.max.y - height).max(self.min.y);
        let strip = Self {
            min: self.min.with_y(edge),
            ..*self
        };
        self.max.y = edge;
        strip
    }

    pub(super) fn cut_left(&mut self, width: f32) -> Self {
        let edge = (self.min.x + width).min(self.max.x);
        let strip = Self {
            max: self.max.with_x(edge),
            ..*self
        };
        self.min.x = edge;
        strip
    }

    pub(super) fn cut_right(&mut self, width: f32) -> Self {
        let edge = (self.max.x - width).max(self.min.x);
        let strip = Self {
            min: self.min.with_x(edge),
            ..*self
        };
        self.max.x = edge;
        strip
    }
}

impl Panes {
    pub fn new(screen: UVec2, scale_factor: f32) -> Self {
        let size = screen.as_vec2();
        // A tenth more, since a maximised window is a little smaller than its screen.
        let by_window = ((size / ROOMY).min_element() * 1.1).floor();
        let fitting = (size / CRAMPED).min_element().floor();
        let unit = by_window.max(scale_factor.round()).min(fitting).max(1.0);
        let lines = |count: f32| (count * LINE_HEIGHT + 2.0 * PADDING) * unit;

        let mut rest = Rect::at(Vec2::ZERO, size);
        // However small the window, the live view keeps a pixel.
        let bars = (size.y / 4.0).floor();
        let toolbar = rest.cut_top(bars.min(2.0 * (ROW_HEIGHT + PADDING) * unit));
        let status = rest.cut_bottom(bars.min(lines(2.0)));
        let [narrowest, widest] = INSPECTOR_WIDTHS.map(|width| width * unit);
        let side = (size.x / 3.0)
            .clamp(narrowest, widest)
            .min(size.x / 2.0)
            .ceil();
        let mut inspector = rest.cut_right(side);
        let preview = inspector.cut_top((side * 9.0 / 16.0).min(PREVIEW_SHARE * size.y).ceil());
        let palette = rest.cut_left(PALETTE_WIDTH * unit);
        let findings = rest.cut_bottom(lines(if size.y / unit > ROOMY.y { 4.0 } else { 3.0 }));
        Self {
            screen,
            unit,
            grid: rest,
            toolbar,
            palette,
            findings,
            preview,
            inspector,
            status,
        }
    }
}

#[test]
fn text_grows_with_the_window_and_the_display() {
    let screens = [
        (640, 360, 1.0, 1.0),
        (1280, 720, 1.0, 1.0),
        (1280, 720, 2.0, 2.0),
        (1920, 1016, 1.0, 2.0),
        (3840, 2160, 1.0, 4.0),
        (640, 360, 2.0, 1.0),
        (1, 1, 1.0, 1.0),
    ];
    for (width, height, scale_factor, unit) in screens {
        let panes = Panes::new(UVec2::new(width, height), scale_factor);
        assert_eq!(panes.unit, unit, "{width}x{height}");
        assert!(
            panes.preview.size().min_element() >= 1.0,
            "{width}x{height}"
        );
    }
}
