//! The tile games on screen.

mod board_camera;
mod celeste;
mod classic;
mod first_person;
mod pacman;
mod particles;
mod weather;

use self::celeste::CelesteArt;
use self::classic::ClassicArt;
use self::first_person::FirstPerson;
use self::pacman::PacmanArt;
use super::Framing;
use super::pen::Pen;
use super::sheets::{Kit, Sheets};
use crate::Game;
use crate::format::board::{Board, TileGame};
use crate::game::State;
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::Scene;

enum Art {
    Classic(ClassicArt, FirstPerson),
    Pacman(PacmanArt, FirstPerson),
    Celeste(CelesteArt),
}

pub(super) struct TileView {
    art: Art,
    hud: bool,
}

/// The game's clock for animations, in ticks. It runs between ticks, and on after the level has ended.
fn clock(game: &Game, framing: &Framing) -> f32 {
    // Wrapped after an hour, so that an `f32` keeps its fractions.
    ((game.ticks() + u64::from(game.overtime)) % 216_000) as f32 + framing.blend - 1.0
}

impl TileView {
    pub fn new(board: &Board, hud: bool, sheets: &mut Sheets) -> (Self, Option<PackedMaze>) {
        let (art, world) = match board.game {
            TileGame::Celeste => (Art::Celeste(CelesteArt::new(sheets)), None),
            TileGame::Classic => {
                let (first_person, world) = FirstPerson::new(board);
                (
                    Art::Classic(ClassicArt::new(sheets), first_person),
                    Some(world),
                )
            }
            TileGame::Pacman => {
                let (first_person, world) = FirstPerson::new(board);
                (
                    Art::Pacman(PacmanArt::new(sheets), first_person),
                    Some(world),
                )
            }
        };
        (Self { art, hud }, world)
    }

    pub fn compose(&self, game: &Game, framing: &Framing, kit: &Kit, scene: &mut Scene) {
        scene.backdrop = match (&self.art, &game.state) {
            (Art::Classic(_, view) | Art::Pacman(_, view), _) if framing.first_person => {
                view.compose(game, framing, self.hud, kit, scene);
                None
            }
            (art, state) => {
                let pen = &mut Pen::new(&mut scene.overlay, kit, framing.size);
                match (art, state) {
                    (Art::Classic(art, _), State::Classic(classic)) => {
                        Some(art.draw(game, classic, framing, self.hud, pen))
                    }
                    (Art::Pacman(art, _), State::Pacman(pacman)) => {
                        Some(art.draw(game, pacman, framing, self.hud, pen))
                    }
                    (Art::Celeste(art), State::Celeste(celeste)) => {
                        Some(art.draw(game, celeste, framing, self.hud, pen))
                    }
                    _ => unreachable!("a view is of one level"),
                }
            }
        };
        let pen = &mut Pen::new(&mut scene.overlay, kit, framing.size);
        match (&self.art, &game.state) {
            (Art::Classic(art, _), State::Classic(classic)) if self.hud => {
                art.draw_bar(classic, pen)
            }
            (Art::Pacman(art, _), State::Pacman(pacman)) if self.hud && framing.first_person => {
                art.draw_score(
                    pacman,
                    glam::vec2(pen.screen.center().x, pen.screen.max.y - 16.0 * pen.unit),
                    pen.unit,
                    pen,
                );
            }
            _ => {}
        }
    }
}
