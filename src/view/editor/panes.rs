//! Where things are on the editor's screen.

use glam::{DVec2, IVec2, UVec2, Vec2, vec2};

use crate::edit::KEYS;
use crate::edit::tools::Tool;
use crate::view::pen::Rect;

/// In units: the screen that the layout is made for, and the least that it works on.
const ROOMY: Vec2 = vec2(960.0, 540.0);
const CRAMPED: Vec2 = vec2(640.0, 360.0);
/// These are in units too.
const SIDEBAR_WIDTHS: [f32; 2] = [300.0, 400.0];
const PADDING: f32 = 4.0;
pub(super) const LINE_HEIGHT: f32 = 13.0;
/// The tops of the tools, the brush's name and the palette, below the live view.
const TOOLS_TOP: f32 = 6.0;
const NAME_TOP: f32 = 28.0;
const PALETTE_TOP: f32 = 44.0;
/// The live view shrinks to leave room for these: the keys, their hint, and two of findings.
const LEAST_LINES: usize = KEYS.len() + 3;
/// The palette takes more columns until it is no higher than this share of the screen.
const PALETTE_SHARE: f32 = 0.2;
const LEAST_PALETTE_COLUMNS: usize = 11;
const PIXELS_A_CELL: [f64; 2] = [0.005, 128.0];
/// In units.
const LARGEST_FITTED_CELL: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SidebarItem {
    Tool(Tool),
    Brush(usize),
    /// An index into [`KEYS`].
    Key(usize),
}

/// Its lengths are in units.
#[derive(Clone, Copy)]
struct PaletteGrid {
    brushes: usize,
    columns: usize,
    brush_side: f32,
}

impl PaletteGrid {
    fn new(brushes: usize, width: f32, most_height: f32) -> Self {
        let with_columns = |columns: usize| Self {
            brushes,
            columns,
            brush_side: (width / columns as f32).floor(),
        };
        let mut grids = (LEAST_PALETTE_COLUMNS..brushes).map(with_columns);
        let one_row = with_columns(brushes.max(LEAST_PALETTE_COLUMNS));
        grids
            .find(|grid| grid.height() <= most_height)
            .unwrap_or(one_row)
    }

    fn height(&self) -> f32 {
        self.brushes.div_ceil(self.columns) as f32 * self.brush_side
    }

    /// Below the live view.
    fn foot(&self) -> f32 {
        PALETTE_TOP + self.height() + PADDING
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Panes {
    pub screen: UVec2,
    pub grid: Rect,
    pub(super) preview: Rect,
    /// Pixels a unit of layout.
    pub(super) unit: f32,
    /// Of the bar along the foot: the status, and then help.
    pub(super) bar_lines: usize,
    palette: PaletteGrid,
}

impl Panes {
    pub fn new(screen: UVec2, scale_factor: f32, brushes: usize) -> Self {
        let size = screen.as_vec2();
        // A tenth more, since a maximised window is a little smaller than its screen.
        let by_window = ((size / ROOMY).min_element() * 1.1).floor();
        let fitting = (size / CRAMPED).min_element().floor();
        let unit = by_window.max(scale_factor.round()).min(fitting).max(1.0);

        let bar_lines = if size.y / unit >= ROOMY.y { 4 } else { 2 };
        let bar = (bar_lines as f32 * LINE_HEIGHT + 2.0 * PADDING) * unit;
        let [narrowest, widest] = SIDEBAR_WIDTHS.map(|width| width * unit);
        let side = (0.4 * size.x)
            .clamp(narrowest, widest)
            .min(size.x / 2.0)
            .floor()
            .max(1.0);
        let palette = PaletteGrid::new(
            brushes,
            side / unit - 2.0 * PADDING,
            PALETTE_SHARE * size.y / unit,
        );
        let below_preview = palette.foot() + LEAST_LINES as f32 * LINE_HEIGHT;
        let room = (size.y - bar - below_preview * unit).floor();
        let preview_height = (side * 9.0 / 16.0).ceil().min(room).max(1.0);
        Self {
            screen,
            grid: Rect::at(Vec2::ZERO, (size - vec2(side, bar)).max(Vec2::ZERO)),
            preview: Rect::at(vec2(size.x - side, 0.0), vec2(side, preview_height)),
            unit,
            bar_lines,
            palette,
        }
    }

    /// The `index`th of a table of `columns`, which is `top` units below the live view.
    fn slot(&self, top: f32, columns: usize, height: f32, index: usize) -> Rect {
        let width = self.preview.size().x - 2.0 * PADDING * self.unit;
        let size = vec2((width / columns as f32).floor(), height * self.unit);
        let corner = vec2(self.preview.min.x, self.preview.max.y) + vec2(PADDING, top) * self.unit;
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        Rect::at(corner + size * place, size)
    }

    pub(super) fn tool(&self, index: usize) -> Rect {
        self.slot(TOOLS_TOP, Tool::ALL.len(), 18.0, index)
    }

    pub(super) fn brush_name(&self) -> Rect {
        self.slot(NAME_TOP, 1, LINE_HEIGHT + 1.0, 0)
    }

    pub(super) fn brush(&self, index: usize) -> Rect {
        self.slot(
            PALETTE_TOP,
            self.palette.columns,
            self.palette.brush_side,
            index,
        )
    }

    /// A line of text below the palette: one for each of [`KEYS`], and then the findings.
    pub fn line(&self, index: usize) -> Rect {
        self.slot(self.palette.foot(), 1, LINE_HEIGHT, index)
    }

    pub(super) fn bar_line(&self, index: usize) -> Rect {
        let down = PADDING + LINE_HEIGHT * index as f32;
        let corner = vec2(0.0, self.grid.max.y) + vec2(PADDING, down) * self.unit;
        Rect::at(
            corner,
            vec2(self.screen.x as f32 - corner.x, LINE_HEIGHT * self.unit),
        )
    }

    pub fn item_at(&self, pixel: Vec2) -> Option<SidebarItem> {
        let tools = Tool::ALL
            .into_iter()
            .enumerate()
            .map(|(index, tool)| (self.tool(index), SidebarItem::Tool(tool)));
        let brushes =
            (0..self.palette.brushes).map(|index| (self.brush(index), SidebarItem::Brush(index)));
        let keys = (0..KEYS.len()).map(|index| (self.line(index), SidebarItem::Key(index)));
        let (_, item) = tools
            .chain(brushes)
            .chain(keys)
            .find(|(rect, _)| rect.contains(pixel))?;
        Some(item)
    }
}

/// Which part of the map the grid shows.
#[derive(Clone, Copy)]
pub(crate) struct Zoom {
    /// The point of the map, in cells, that is in the grid's middle.
    pub middle: DVec2,
    pub pixels_a_cell: f64,
}

impl Zoom {
    /// With a cell to spare all round.
    pub fn fitting(cells: IVec2, panes: &Panes) -> Self {
        let fitting = (panes.grid.size().as_dvec2() / (cells + 2).as_dvec2()).min_element();
        let largest = LARGEST_FITTED_CELL * f64::from(panes.unit);
        Self {
            middle: cells.as_dvec2() / 2.0,
            pixels_a_cell: fitting.clamp(PIXELS_A_CELL[0], largest),
        }
    }

    /// What is at `pixel` stays there.
    pub fn magnified(self, factor: f64, pixel: Vec2, grid: Rect) -> Self {
        let [least, most] = PIXELS_A_CELL;
        let pixels_a_cell = (self.pixels_a_cell * factor).clamp(least, most);
        let fixed = self.point_at(pixel, grid);
        Self {
            middle: fixed + (self.middle - fixed) * self.pixels_a_cell / pixels_a_cell,
            pixels_a_cell,
        }
    }

    pub fn point_at(&self, pixel: Vec2, grid: Rect) -> DVec2 {
        self.middle + (pixel - grid.center()).as_dvec2() / self.pixels_a_cell
    }

    pub(super) fn pixel_at(&self, point: DVec2, grid: Rect) -> Vec2 {
        grid.center() + ((point - self.middle) * self.pixels_a_cell).as_vec2()
    }

    /// Of the cells from `min` to `max`.
    pub(super) fn rect(&self, min: IVec2, max: IVec2, grid: Rect) -> Rect {
        let [min, max] =
            [min, max + 1].map(|corner| self.pixel_at(corner.as_dvec2(), grid).round());
        Rect { min, max }
    }
}

#[test]
fn text_grows_with_the_window_and_the_display_and_every_key_and_a_finding_fit() {
    let screens = [
        (640, 360, 1.0, 1.0),
        (1280, 720, 1.0, 1.0),
        (1280, 720, 2.0, 2.0),
        (1920, 1016, 1.0, 2.0),
        (3840, 2160, 1.0, 4.0),
        (640, 360, 2.0, 1.0),
    ];
    for (width, height, scale_factor, unit) in screens {
        for brushes in [8, 22, 34, 80] {
            let panes = Panes::new(UVec2::new(width, height), scale_factor, brushes);
            let last_line = panes.line(LEAST_LINES - 1);
            assert_eq!(panes.unit, unit, "{width}x{height}");
            assert!(
                last_line.max.y <= panes.grid.max.y,
                "{width}x{height}, {brushes}"
            );
            assert!(
                panes.preview.size().y >= 50.0 * unit,
                "{width}x{height}, {brushes}"
            );
        }
    }
}
