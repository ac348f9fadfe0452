//! The editor's screen: the grid, and beside it the live view, the tools, the palette, the keys and the findings.

use glam::{DVec2, IVec2, UVec2, Vec2, ivec2, vec2};

use super::pen::{ACCENT, Align, MUTED, Pen, Rect, TEXT};
use super::{Framing, ShellUi, View};
use crate::Game;
use crate::edit::tools::{self, Tool};
use crate::edit::{Brush, Dialect, Document, KEYS};
use crate::grid::{SIDES, positions};
use crate::render::scene::{Color, Patch, Scene, WHITE};

const PAPER: Color = [18, 19, 24, 255];
const SIDEBAR: Color = [30, 31, 38, 255];
const FAULT: Color = [255, 80, 70, 255];
/// In pixels. Smaller cells are drawn as colours, and sampled once they are smaller still.
const SMALLEST_PICTURE: f64 = 14.0;
const SMALLEST_SAMPLE: f64 = 6.0;

const HELP: [&str; 3] = [
    "Left button draws, also beyond the edge.  Right button pans.  Wheel zooms.  Home fits.  1-9, [ and ] choose.",
    "Ctrl+Z undoes.  Ctrl+Y redoes.  Ctrl+S saves.  R turns the start.  Esc quits and keeps your work.",
    "F2 plays from the cursor and comes back.  C looks from the cursor.  W, S, A, D and the arrows move the view.",
];

/// Where things are on a screen of some size.
#[derive(Clone, Copy)]
pub(crate) struct Panes {
    pub grid: Rect,
    preview: Rect,
    unit: f32,
    brushes: usize,
}

impl Panes {
    pub fn new(size: UVec2, brushes: usize) -> Self {
        let size = size.as_vec2();
        let unit = (size / vec2(1100.0, 640.0)).min_element().floor().max(1.0);
        let side = (400.0 * unit).min((size.x * 0.4).floor()).max(1.0);
        let preview = Rect::at(
            vec2(size.x - side, 0.0),
            vec2(side, (side * 9.0 / 16.0).ceil().min(size.y)),
        );
        Self {
            grid: Rect::at(
                Vec2::ZERO,
                vec2(size.x - side, size.y - 60.0 * unit).max(Vec2::ZERO),
            ),
            preview,
            unit,
            brushes,
        }
    }

    /// The `index`th of a table of `columns`, below the preview by `top` units.
    fn slot(&self, top: f32, columns: usize, height: f32, index: usize) -> Rect {
        let size = vec2(
            ((self.preview.size().x - 8.0 * self.unit) / columns as f32).floor(),
            height * self.unit,
        );
        let corner = vec2(
            self.preview.min.x + 4.0 * self.unit,
            self.preview.max.y + top * self.unit,
        );
        Rect::at(
            corner + size * vec2((index % columns) as f32, (index / columns) as f32),
            size,
        )
    }

    /// The palette's columns, and the height of its rows in units. It keeps to four rows.
    fn palette(&self) -> (usize, f32) {
        let columns = self.brushes.div_ceil(4).max(11);
        (
            columns,
            (self.preview.size().x / self.unit - 8.0) / columns as f32,
        )
    }

    pub fn tool(&self, index: usize) -> Rect {
        self.slot(6.0, Tool::ALL.len(), 18.0, index)
    }

    pub fn brush(&self, index: usize) -> Rect {
        self.slot(44.0, self.palette().0, self.palette().1.floor(), index)
    }

    /// A line of text below the palette: one for each of [`KEYS`], and then the findings.
    pub fn line(&self, index: usize) -> Rect {
        self.slot(
            52.0 + self.brushes.div_ceil(self.palette().0) as f32 * self.palette().1,
            1,
            13.0,
            index,
        )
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
    pub fn fitting(cells: IVec2, grid: Rect) -> Self {
        Self {
            middle: cells.as_dvec2() / 2.0,
            pixels_a_cell: (grid.size().as_dvec2() / (cells + 2).as_dvec2())
                .min_element()
                .clamp(0.005, 32.0),
        }
    }

    pub fn point_at(&self, pixel: Vec2, grid: Rect) -> DVec2 {
        self.middle + (pixel - grid.center()).as_dvec2() / self.pixels_a_cell
    }

    fn rect(&self, min: IVec2, max: IVec2, grid: Rect) -> Rect {
        let [min, max] = [min, max + 1].map(|corner| {
            (grid.center() + ((corner.as_dvec2() - self.middle) * self.pixels_a_cell).as_vec2())
                .round()
        });
        Rect { min, max }
    }
}

/// All that the screen shows of the editor.
pub(crate) struct EditorUi<'a> {
    pub document: &'a Document,
    pub brushes: &'a [Brush],
    pub brush: usize,
    pub tool: Tool,
    pub zoom: Zoom,
    pub hovered: Option<IVec2>,
    /// Where the line or rectangle that is being dragged began.
    pub anchor: Option<IVec2>,
    /// Each with its cell, if it has one.
    pub findings: Vec<(Option<IVec2>, &'a str)>,
    /// The key whose value is being typed, and that value so far.
    pub typing: Option<(usize, &'a str)>,
    pub status: String,
}

impl View {
    /// Needs a view that was made with the brushes' pictures. `game` is what the live view shows.
    pub fn compose_editor(
        &mut self,
        editor_ui: &EditorUi<'_>,
        game: &Game,
        size: UVec2,
        shell_ui: &ShellUi,
    ) -> &Scene {
        let panes = Panes::new(size, editor_ui.brushes.len());
        self.compose(
            game,
            &Framing {
                first_person: true,
                ..Framing::still(panes.preview.size().as_uvec2(), None)
            },
            &ShellUi::default(),
        );
        self.scene.inset(panes.preview.min.as_uvec2(), size);
        let pen = &mut Pen::new(&mut self.scene.overlay, &self.kit, size);
        let own_unit = std::mem::replace(&mut pen.unit, panes.unit);
        pen.fill(panes.grid, PAPER);
        editor_ui.draw_cells(&self.pictures, panes.grid, pen);
        editor_ui.draw_marks(game, panes.grid, pen);
        editor_ui.draw_sidebar(&self.pictures, &panes, pen);
        pen.unit = own_unit;
        shell_ui.draw(pen);
        &self.scene
    }
}

fn average(picture: &image::RgbaImage) -> Color {
    let weight = picture
        .pixels()
        .map(|pixel| u32::from(pixel[3]))
        .sum::<u32>();
    let channel = |index: usize| {
        picture
            .pixels()
            .map(|pixel| u32::from(pixel[index]) * u32::from(pixel[3]))
            .sum::<u32>()
            .checked_div(weight)
    };
    std::array::from_fn(|index| {
        if index == 3 {
            255
        } else {
            channel(index).map_or(PAPER[index], |value| value as u8)
        }
    })
}

impl EditorUi<'_> {
    fn brush_of(&self, cell: IVec2) -> Option<usize> {
        let token = tools::brush_token(self.document.at(cell));
        self.brushes
            .iter()
            .position(|brush| brush.token == token && brush.definition.is_none())
    }

    fn draw_cells(&self, pictures: &[Patch], grid: Rect, pen: &mut Pen<'_>) {
        let (zoom, size) = (self.zoom, self.document.size());
        let min = zoom
            .point_at(grid.min, grid)
            .floor()
            .as_ivec2()
            .clamp(IVec2::ZERO, size);
        let max = zoom
            .point_at(grid.max, grid)
            .ceil()
            .as_ivec2()
            .clamp(IVec2::ZERO, size);
        if zoom.pixels_a_cell < SMALLEST_PICTURE {
            let colors: Vec<Color> = self
                .brushes
                .iter()
                .map(|brush| average(&brush.picture))
                .collect();
            let stride = (SMALLEST_SAMPLE / zoom.pixels_a_cell).ceil() as usize | 1;
            for y in (min.y..max.y).step_by(stride) {
                let samples: Vec<(i32, Option<usize>)> = (min.x..max.x)
                    .step_by(stride)
                    .map(|x| (x, self.brush_of(ivec2(x, y))))
                    .collect();
                for run in samples.chunk_by(|a, b| a.1 == b.1) {
                    let last = (ivec2(run[run.len() - 1].0, y) + stride as i32).min(size) - 1;
                    pen.fill(
                        zoom.rect(ivec2(run[0].0, y), last, grid).clipped(grid),
                        run[0].1.map_or(ACCENT, |brush| colors[brush]),
                    );
                }
            }
            return;
        }
        // What spills over the grid's edge must not reach the live view.
        for cell in positions((max - min).max(IVec2::ZERO))
            .map(|offset| min + offset)
            .filter(|&cell| zoom.rect(cell, cell, grid).max.x <= grid.max.x)
        {
            let (rect, token) = (zoom.rect(cell, cell, grid), self.document.at(cell));
            if token != [' '; 2] {
                pen.image(
                    pictures[1],
                    Rect {
                        max: rect.max - 1.0,
                        ..rect
                    },
                    WHITE,
                );
                pen.fill(
                    Rect {
                        max: rect.max - 1.0,
                        ..rect
                    },
                    [255, 255, 255, 12],
                );
            }
            match (
                self.brush_of(cell),
                "NESW"
                    .find(token[0])
                    .filter(|_| self.document.dialect == Dialect::Cub),
            ) {
                (_, Some(side)) => draw_arrow(rect, SIDES[side].as_vec2(), ACCENT, pen),
                (Some(1), _) => {}
                (Some(brush), _) => pen.image(pictures[brush], rect, WHITE),
                (None, _) => pen.text(
                    String::from_iter(token).trim(),
                    rect.center() - vec2(0.0, 4.0 * pen.unit),
                    Align::Center,
                    TEXT,
                ),
            }
        }
    }

    fn draw_marks(&self, game: &Game, grid: Rect, pen: &mut Pen<'_>) {
        let inner = grid.grown(-3.0 * pen.unit);
        let frame = |min: IVec2, max: IVec2, color: Color, pen: &mut Pen<'_>| {
            let rect = self.zoom.rect(min, max, grid).grown(1.0).clipped(inner);
            if rect.size().min_element() > 0.0 {
                pen.outline(rect, color);
                pen.fill(rect, [color[0], color[1], color[2], 70]);
            }
        };
        self.findings
            .iter()
            .filter_map(|finding| finding.0)
            .for_each(|cell| frame(cell, cell, FAULT, pen));
        let eye = grid.center()
            + ((DVec2::from(game.position()) - self.zoom.middle) * self.zoom.pixels_a_cell)
                .as_vec2();
        if self.document.dialect != Dialect::Hex && grid.grown(-40.0 * pen.unit).contains(eye) {
            let ahead = Vec2::from_angle((game.angle() as f32 - 90.0).to_radians());
            pen.pointing(
                pen.kit.beam,
                eye,
                ahead * 40.0 * pen.unit,
                70.0 * pen.unit,
                [255, 232, 150, 170],
            );
        }
        match (self.anchor, self.hovered) {
            (Some(from), Some(to)) if self.tool == Tool::Line => tools::line(from, to)
                .take(4096)
                .for_each(|cell| frame(cell, cell, TEXT, pen)),
            (Some(from), Some(to)) if self.tool == Tool::Rectangle => {
                frame(from.min(to), from.max(to), TEXT, pen)
            }
            (_, Some(cell)) => frame(cell, cell, TEXT, pen),
            _ => {}
        }
    }

    fn draw_sidebar(&self, pictures: &[Patch], panes: &Panes, pen: &mut Pen<'_>) {
        let (unit, screen) = (pen.unit, pen.screen);
        let write = |text: &str, rect: Rect, color: Color, pen: &mut Pen<'_>| {
            let fitting = pen
                .wrap(text, rect.size().x - 4.0 * unit)
                .into_iter()
                .next()
                .unwrap_or_default();
            pen.text(
                &fitting,
                vec2(rect.min.x + 2.0 * unit, rect.center().y - 4.0 * unit),
                Align::Left,
                color,
            );
        };
        pen.fill(
            Rect {
                min: vec2(panes.preview.min.x, panes.preview.max.y),
                ..screen
            },
            SIDEBAR,
        );
        pen.fill(
            Rect {
                min: vec2(0.0, panes.grid.max.y),
                ..screen
            },
            SIDEBAR,
        );
        for (index, (tool, name, key)) in Tool::ALL.into_iter().enumerate() {
            pen.fill(
                panes.tool(index).grown(-unit),
                if tool == self.tool {
                    [120, 90, 30, 255]
                } else {
                    PAPER
                },
            );
            write(&format!("{key} {name}"), panes.tool(index), TEXT, pen);
        }
        write(
            &self.brushes[self.brush].name,
            panes.slot(28.0, 1, 14.0, 0),
            ACCENT,
            pen,
        );
        for (index, brush) in self.brushes.iter().enumerate() {
            let rect = panes.brush(index).grown(-2.0 * unit);
            pen.fill(rect, PAPER);
            pen.image(pictures[index], rect, WHITE);
            if brush.token == ['N', ' '] {
                draw_arrow(rect, Vec2::NEG_Y, ACCENT, pen);
            }
            if index == self.brush {
                pen.outline(rect, ACCENT);
            }
        }

        let mut lines: Vec<(String, Color)> = Vec::new();
        if self.document.dialect == Dialect::Cub {
            lines.extend(
                KEYS.iter()
                    .enumerate()
                    .map(|(index, key)| match self.typing {
                        Some((typed, value)) if typed == index => {
                            (format!("{key} {value}_"), ACCENT)
                        }
                        _ => (
                            format!("{key} {}", self.document.value(key).unwrap_or("-")),
                            TEXT,
                        ),
                    }),
            );
            lines.push((
                "Click a key to change it, or point and press Enter".into(),
                MUTED,
            ));
        }
        let problems = self
            .findings
            .iter()
            .flat_map(|finding| pen.wrap(finding.1, panes.line(0).size().x - 4.0 * unit));
        lines.extend(
            problems.map(|line| (line, FAULT)).chain(
                self.findings
                    .is_empty()
                    .then(|| ("No findings".into(), [96, 208, 120, 255])),
            ),
        );
        for (index, (text, color)) in lines
            .iter()
            .enumerate()
            .filter(|(index, _)| panes.line(*index).max.y < panes.grid.max.y)
        {
            write(text, panes.line(index), *color, pen);
        }
        for (text, row) in [self.status.as_str()].into_iter().chain(HELP).zip(0u8..) {
            let rect = Rect::at(
                vec2(
                    4.0 * unit,
                    panes.grid.max.y + (4.0 + 13.0 * f32::from(row)) * unit,
                ),
                vec2(screen.max.x, 13.0 * unit),
            );
            write(text, rect, if row == 0 { ACCENT } else { MUTED }, pen);
        }
    }
}

fn draw_arrow(rect: Rect, way: Vec2, color: Color, pen: &mut Pen<'_>) {
    let size = rect.size().x * 0.8;
    pen.pointing(
        pen.kit.arrow,
        rect.center() - way * size / 2.0,
        way * size,
        size,
        color,
    );
}
