//! Where things are on the editor's screen.
//!
//! ```text
//! toolbar                               grid       On a small screen, the panel that
//! palette | grid     | live view        tabs       the tabs choose is below the
//!         | findings | inspector        panel      grid, or beside it.
//! status                                status
//! ```

use cub3d_engine::view::font::{TextStyle, Typeface};
use cub3d_engine::view::pen::{MIN_TEXT_POINTS, MIN_TOUCH_POINTS, Rect};
use glam::{UVec2, Vec2, vec2};

/// In units, as are the other lengths. On a screen larger than this, units are scaled up.
const REFERENCE_SIZE: Vec2 = vec2(1120.0, 630.0);
/// The smallest screen that shows all panels at once, for a mouse and for touch.
const MIN_FOR_POINTER: Vec2 = vec2(720.0, 380.0);
const MIN_FOR_TOUCH: Vec2 = vec2(960.0, 640.0);
const INSPECTOR_WIDTHS: [f32; 2] = [260.0, 440.0];
const PALETTE_WIDTH: f32 = 166.0;
/// A small screen's single panel: its width when beside the grid, and its share of the height when
/// below.
const PANEL_WIDTH: f32 = 300.0;
const PANEL_SHARE: f32 = 0.5;
const PICKER_SHARE: f32 = 0.8;
/// The width of the images on offer in the 3D mode, on a large and on a small screen.
const IMAGES_WIDTHS: [f32; 2] = [100.0, 64.0];
pub(super) const PADDING: f32 = 3.0;
/// The height of a row of buttons or fields. The touch height includes the gaps around the row.
const POINTER_ROW: f32 = 22.0;
const TOUCH_ROW: f32 = MIN_TOUCH_POINTS + 4.0;
/// The largest fraction of the screen's height that the live view takes.
const PREVIEW_SHARE: f32 = 0.34;

/// What a small screen shows beside the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Brushes,
    Tools,
    Inspector,
    /// The live view and the findings.
    View,
    /// The inspector while its picker is open. It is taller, and hides the tabs.
    Picker,
}

impl Tab {
    pub(super) const NAMED: [(&str, Self); 4] = [
        ("brushes", Self::Brushes),
        ("tools", Self::Tools),
        ("inspect", Self::Inspector),
        ("view", Self::View),
    ];
}

/// A pane that is not shown has no size.
#[derive(Clone, Copy)]
pub struct Panes {
    pub screen: UVec2,
    pub(super) scale_factor: f32,
    /// Pixels per layout unit.
    pub unit: f32,
    pub style: TextStyle,
    pub row_height: f32,
    pub(super) is_for_touch: bool,
    /// `None` where all panels are shown.
    pub(super) tab: Option<Tab>,
    pub grid: Rect,
    pub(super) tabs: Rect,
    pub(super) toolbar: Rect,
    pub(super) palette: Rect,
    pub(super) findings: Rect,
    /// The live view's pane, which is always at least one pixel.
    pub(super) preview: Rect,
    pub inspector: Rect,
    pub(super) status: Rect,
}

impl Panes {
    pub fn new(screen: UVec2, scale_factor: f32, is_for_touch: bool, tab: Tab) -> Self {
        let size = screen.as_vec2();
        let by_window = (4.0 * (size / REFERENCE_SIZE).min_element()).floor() / 4.0;
        let unit = by_window.max(scale_factor).max(1.0);
        let (row, least) = if is_for_touch {
            (TOUCH_ROW, MIN_FOR_TOUCH)
        } else {
            (POINTER_ROW, MIN_FOR_POINTER)
        };
        let none = Rect::at(Vec2::ZERO, Vec2::ZERO);
        let mut panes = Self {
            screen,
            scale_factor,
            unit,
            style: TextStyle::new(Typeface::Plain, MIN_TEXT_POINTS * unit),
            row_height: (row * unit).ceil(),
            is_for_touch,
            tab: size.cmplt(least * unit).any().then_some(tab),
            grid: Rect::at(Vec2::ZERO, size),
            tabs: none,
            toolbar: none,
            palette: none,
            findings: none,
            preview: none,
            inspector: none,
            status: none,
        };
        match panes.tab {
            Some(tab) => panes.cut_one_panel(tab),
            None => panes.cut_all_panels(),
        }
        if panes.preview.size().min_element() < 1.0 {
            panes.preview = Rect::at(Vec2::ZERO, Vec2::ONE);
        }
        panes
    }

    /// The panes of the 3D mode, where the live view fills the screen and the rest lies over it.
    pub fn in_flight(self, has_inspector: bool) -> Self {
        let none = Rect::at(Vec2::ZERO, Vec2::ZERO);
        let preview = Rect::at(Vec2::ZERO, self.screen.as_vec2());
        let mut grid = preview;
        let [rows, lines] = if self.tab.is_some() {
            [2.0, 1.0]
        } else {
            [1.0, 2.0]
        };
        let toolbar = grid.cut_top(rows * self.row_height + 2.0 * PADDING * self.unit);
        let status = grid.cut_bottom(self.lines(lines));
        let (palette, inspector) = match self.tab {
            None if has_inspector => (none, grid.cut_right(self.inspector.size().x)),
            None => (grid.cut_left(IMAGES_WIDTHS[0] * self.unit), none),
            Some(_) => (grid.cut_left(IMAGES_WIDTHS[1] * self.unit), none),
        };
        Self {
            grid,
            toolbar,
            status,
            palette,
            inspector,
            preview,
            tabs: none,
            findings: none,
            ..self
        }
    }

    /// The height of a panel with `count` lines of text.
    fn lines(&self, count: f32) -> f32 {
        count * self.style.line_height() + 2.0 * PADDING * self.unit
    }

    fn cut_all_panels(&mut self) {
        let size = self.grid.size();
        self.toolbar = self
            .grid
            .cut_top(2.0 * (self.row_height + PADDING * self.unit));
        self.status = self.grid.cut_bottom(self.lines(2.0));
        let [narrowest, widest] = INSPECTOR_WIDTHS.map(|width| width * self.unit);
        let side = (size.x / 3.0).clamp(narrowest, widest);
        self.inspector = self.grid.cut_right(side);
        self.preview = self
            .inspector
            .cut_top((side * 9.0 / 16.0).min(PREVIEW_SHARE * size.y));
        self.palette = self.grid.cut_left(PALETTE_WIDTH * self.unit);
        let lines = if size.y / self.unit > REFERENCE_SIZE.y {
            4.0
        } else {
            3.0
        };
        self.findings = self.grid.cut_bottom(self.lines(lines));
    }

    fn cut_one_panel(&mut self, tab: Tab) {
        let size = self.grid.size();
        let mut panel = if size.x > size.y {
            self.grid
                .cut_right((PANEL_WIDTH * self.unit).min(0.6 * size.x))
        } else {
            let share = if tab == Tab::Picker {
                PICKER_SHARE
            } else {
                PANEL_SHARE
            };
            self.grid.cut_bottom(share * size.y)
        };
        self.status = self.grid.cut_bottom(self.lines(1.0));
        if tab != Tab::Picker {
            self.tabs = panel.cut_top(self.row_height);
        }
        match tab {
            Tab::Brushes => self.palette = panel,
            Tab::Tools => self.toolbar = panel,
            Tab::Inspector | Tab::Picker => self.inspector = panel,
            Tab::View => {
                self.preview = panel.cut_top(0.6 * panel.size().y);
                self.findings = panel;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_grows_with_the_window_and_the_display_and_a_small_screen_has_tabs() {
        let screens = [
            (640, 360, 1.0, 13.0, true),
            (960, 540, 1.0, 13.0, false),
            (1280, 720, 2.0, 26.0, true),
            (1920, 1016, 1.0, 20.0, false),
            (3840, 2160, 1.0, 42.0, false),
            (1, 1, 1.0, 13.0, true),
        ];
        for (width, height, scale_factor, text_size, has_tabs) in screens {
            let panes = Panes::new(UVec2::new(width, height), scale_factor, false, Tab::View);
            assert_eq!(
                (panes.style.size, panes.tab.is_some()),
                (text_size, has_tabs),
                "{width}x{height}"
            );
            assert!(
                panes.preview.size().min_element() >= 1.0,
                "{width}x{height}"
            );
        }
    }
}
