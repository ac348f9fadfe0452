//! The camera of the editor's live view.

use cub3d_format::Level;
use cub3d_format::maze::Pose;
use cub3d_game::{Game, Setup};
use glam::IVec2;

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
        let mut setup = self.game.setup;
        let is_blocked = |position| level.obstacle(position, setup.height).is_some();
        setup.height = setup
            .height
            .filter(|_| !setup.position.is_some_and(is_blocked));
        self.game = Game::at_or_near(level, setup);
    }

    /// Stands on the highest surface at or below `height`, or else on the floor.
    pub fn place(&mut self, Pose { position, angle }: Pose, height: Option<f64>) {
        let setup = Setup {
            position: Some(position),
            height,
            angle: Some(angle),
            ..self.game.setup
        };
        self.game = Game::at_or_near(&self.game.level, setup);
    }

    pub fn go_to_start(&mut self) {
        self.game.setup.position = None;
        self.game.setup.height = None;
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
        let eye = self.game.player().map(|player| player.eye().position()[2]);
        let is_free = |height: &Option<f64>| self.game.level.obstacle(to, *height).is_none();
        match [eye, None].into_iter().find(is_free) {
            Some(height) => self.place(
                Pose {
                    position: to,
                    ..pose
                },
                height,
            ),
            None => self.place(pose, eye),
        }
    }

    pub fn follow_shift(&mut self, shift: IVec2) {
        if let Some(position) = &mut self.game.setup.position {
            *position += shift.as_dvec2();
        }
    }
}
