//! The tile games on screen.

mod board_camera;
mod celeste;
mod classic;
mod first_person;
mod pacman;
mod particles;
mod weather;

use cub3d_format::board::{Board, TileGame};
use cub3d_game::{Game, State, TICKS_PER_SECOND};
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::scene::{Color, Scene};
use glam::vec2;

use self::celeste::CelesteArt;
use self::classic::ClassicArt;
use self::first_person::FirstPerson;
use self::pacman::PacmanArt;
use super::font::ASCII;
use super::pen::{Pen, Rect};
use super::sheets::Sheets;
use super::ui_art::UiArt;
use super::{HudMode, Viewport};

/// In texels: the side of most frames, which is a cell's.
const FRAME_SIDE: u32 = board_camera::TILE as u32;
/// In ticks. The clock wraps after an hour, so that an `f32` keeps its fractions.
const CLOCK_PERIOD: u64 = 3600 * TICKS_PER_SECOND as u64;

enum Art {
    Classic(ClassicArt, FirstPerson),
    Pacman(PacmanArt, FirstPerson),
    Celeste(CelesteArt),
}

pub(super) struct TileView {
    art: Art,
    hud: HudMode,
}

/// A game at the moment that is drawn.
struct TileFrame<'a> {
    game: &'a Game,
    viewport: &'a Viewport,
    hud: HudMode,
    /// The animation time, in ticks. It runs between ticks, and continues after the level has
    /// ended.
    clock: f32,
}

impl<'a> TileFrame<'a> {
    fn new(game: &'a Game, viewport: &'a Viewport, hud: HudMode) -> Self {
        let ticks = (game.ticks() + u64::from(game.ticks_since_end)) % CLOCK_PERIOD;
        Self {
            game,
            viewport,
            hud,
            clock: ticks as f32 + viewport.blend - 1.0,
        }
    }

    fn shows_hud(&self) -> bool {
        self.hud == HudMode::Shown
    }

    /// What is left of the screen for the board, if the HUD is a bar this high along the bottom.
    fn room_above_bar(&self, screen: Rect, height: f32) -> Rect {
        if !self.shows_hud() {
            return screen;
        }
        Rect {
            max: screen.max - vec2(0.0, height),
            ..screen
        }
    }
}

impl TileView {
    /// A game that can be seen in first person replaces `packed` with its own maze.
    pub fn new(board: &Board, hud: HudMode, packed: &mut PackedMaze, sheets: &mut Sheets) -> Self {
        let art = match board.game {
            TileGame::Celeste => Art::Celeste(CelesteArt::new(sheets)),
            TileGame::Classic => {
                Art::Classic(ClassicArt::new(sheets), FirstPerson::new(board, packed))
            }
            TileGame::Pacman => {
                Art::Pacman(PacmanArt::new(sheets), FirstPerson::new(board, packed))
            }
        };
        Self { art, hud }
    }

    pub fn compose(&self, game: &Game, viewport: &Viewport, ui_art: &UiArt, scene: &mut Scene) {
        let moment = TileFrame::new(game, viewport, self.hud);
        if viewport.first_person
            && let Art::Classic(_, view) | Art::Pacman(_, view) = &self.art
        {
            view.compose(&moment, ui_art, scene);
        } else {
            let pen = &mut Pen::new(
                &mut scene.overlay,
                ui_art,
                viewport.size,
                viewport.scale_factor,
            );
            scene.backdrop = Some(self.draw_board(&moment, pen));
        }
        if moment.shows_hud() {
            let pen = &mut Pen::new(
                &mut scene.overlay,
                ui_art,
                viewport.size,
                viewport.scale_factor,
            );
            pen.prepare(pen.style, ASCII);
            self.draw_status(&moment, pen);
        }
    }

    /// Returns the background colour.
    fn draw_board(&self, moment: &TileFrame<'_>, pen: &mut Pen<'_>) -> Color {
        match (&self.art, &moment.game.state) {
            (Art::Classic(art, _), State::Classic(classic)) => art.draw(classic, moment, pen),
            (Art::Pacman(art, _), State::Pacman(pacman)) => art.draw(pacman, moment, pen),
            (Art::Celeste(art), State::Celeste(celeste)) => art.draw(celeste, moment, pen),
            _ => unreachable!("a view is of one level"),
        }
    }

    /// Draws the parts of a HUD at the screen's edge. Those at the board's edge are drawn with the
    /// board.
    fn draw_status(&self, moment: &TileFrame<'_>, pen: &mut Pen<'_>) {
        match (&self.art, &moment.game.state) {
            (Art::Classic(art, _), State::Classic(classic)) => art.draw_bar(classic, pen),
            (Art::Pacman(art, _), State::Pacman(pacman)) if moment.viewport.first_person => {
                art.draw_lone_score(pacman, pen)
            }
            _ => {}
        }
    }
}
