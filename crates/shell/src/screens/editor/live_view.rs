//! The camera of the editor's live view.

use cub3d_format::Level;
use cub3d_format::maze::Pose;
use cub3d_game::{Game, Setup};
use glam::{DVec2, IVec2};

pub(super) struct LiveView {
    /// This game is only drawn, never stepped.
    pub game: Game,
}

impl LiveView {
    pub fn new(level: &Level, setup: Setup) -> Self {
        Self {
            game: Game::at_or_near(level, setup),
        }
    }

    /// Switches to a new version of the level, keeping the camera where it is.
    pub fn show(&mut self, level: &Level) {
        self.game = Game::at_or_near(level, self.game.setup);
    }

    pub fn place(&mut self, position: DVec2, angle: f64) {
        let setup = Setup {
            position: Some(position),
            angle: Some(angle),
            ..self.game.setup
        };
        self.game = Game::at_or_near(&self.game.level, setup);
    }

    pub fn go_to_start(&mut self) {
        self.game.setup.position = None;
        self.game.setup.angle = None;
        self.game = Game::at_or_near(&self.game.level, self.game.setup);
    }

    /// `ahead` is in cells, and `turn` in degrees.
    pub fn walk(&mut self, ahead: f64, turn: f64) {
        let setup = self.game.setup;
        let pose = Pose {
            position: setup.position.unwrap_or(self.game.position().into()),
            angle: setup.angle.unwrap_or(self.game.angle()) + turn,
        };
        let to = pose.position + pose.forward() * ahead;
        let is_free = self.game.level.obstacle(to, None).is_none();
        self.place(if is_free { to } else { pose.position }, pose.angle);
    }

    pub fn follow_shift(&mut self, shift: IVec2) {
        if let Some(position) = &mut self.game.setup.position {
            *position += shift.as_dvec2();
        }
    }
}
