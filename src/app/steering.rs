//! Direction keys to strokes, for the games that go from cell to cell.
//!
//! The rules know only north, east, south and west, pressed once for each stroke. Key repeat, and steering by the
//! heading in first person, happen here, before a command is made, so neither changes the rules or a replay.

use glam::IVec2;

use crate::format::board::TileGame;
use crate::game::{Input, Ticks};
use crate::grid::{SIDES, compass};
use crate::{Button, Command, Game};

const REPEAT_DELAY: Ticks = 13;
const REPEAT_PERIOD: Ticks = 7;
/// The share of the rest of a turn that the camera makes each tick.
const TURN_EASING: f64 = 0.25;

pub(super) struct Steering {
    keys_before: Command,
    /// The side whose key was pressed last, and for how long it has been held.
    held: Option<(IVec2, Ticks)>,
    facing: IVec2,
    /// The camera's compass degrees after the last tick, and how much of that the tick added.
    angle: f64,
    turned: f64,
}

fn button(side: IVec2) -> Button {
    Button::DIRECTIONS[SIDES.iter().position(|&known| known == side).unwrap_or(0)]
}

impl Steering {
    pub fn new(game: &Game) -> Self {
        let facing = game.setup.angle.map_or(game.state.heading(), |angle| {
            SIDES[(angle / 90.0).round().rem_euclid(4.0) as usize % 4]
        });
        Self {
            keys_before: Command::default(),
            held: None,
            facing,
            angle: compass(facing),
            turned: 0.0,
        }
    }

    pub fn heading(&self, blend: f32) -> f64 {
        self.angle - self.turned * f64::from(1.0 - blend)
    }

    /// The command for one tick, from the keys as they are.
    pub fn translate(&mut self, keys: Command, game: &Game, first_person: bool) -> Command {
        let walks = match game.level.tile_game() {
            Some(TileGame::Classic) => true,
            Some(TileGame::Pacman) => false,
            Some(TileGame::Celeste) | None => return keys,
        };
        let pressed =
            Input::new(keys, std::mem::replace(&mut self.keys_before, keys)).pressed_direction();
        let still_held = self
            .held
            .filter(|&(side, _)| keys.holds(button(side)))
            .map(|(side, ticks)| (side, ticks + 1));
        self.held = pressed.map(|side| (side, 0)).or(still_held);
        let repeats = |&(side, ticks): &(IVec2, Ticks)| {
            walks
                && (!first_person || side.x == 0)
                && ticks >= REPEAT_DELAY
                && (ticks - REPEAT_DELAY).is_multiple_of(REPEAT_PERIOD)
        };
        let mut stroke = pressed.or(self.held.filter(repeats).map(|(side, _)| side));

        if !(walks && first_person) {
            self.facing = game.state.heading();
        }
        if let (Some(side), true) = (stroke, first_person) {
            // Up is ahead. On foot, left and right only turn; a pacman takes them at the next chance.
            let absolute = self.facing * -side.y + self.facing.perp() * side.x;
            (self.facing, stroke) = if walks && side.x != 0 {
                (absolute, None)
            } else {
                (self.facing, Some(absolute))
            };
        }
        self.turned =
            ((compass(self.facing) - self.angle + 180.0).rem_euclid(360.0) - 180.0) * TURN_EASING;
        self.angle += self.turned;

        let others = Button::DIRECTIONS.into_iter().fold(keys, Command::release);
        stroke.map_or(others, |side| others.hold(button(side)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;

    const ROWS: [&str; 5] = [
        "111111111",
        "1P0000001",
        "110111111",
        "11C0000E1",
        "111111111",
    ];

    fn position_after(kind: TileGame, first_person: bool, keys: &[(Button, u32)]) -> [f64; 2] {
        let mut game = Game::new(&board(Some(kind), &ROWS));
        let mut steering = Steering::new(&game);
        for &(key, ticks) in keys {
            (0..ticks).for_each(|_| {
                game.step(steering.translate(Command::default().hold(key), &game, first_person))
            });
        }
        game.position()
    }

    #[test]
    fn a_held_key_steps_once_and_then_repeats() {
        assert_eq!(
            position_after(TileGame::Classic, false, &[(Button::Right, 13)]),
            [2.5, 1.5]
        );
        assert_eq!(
            position_after(TileGame::Classic, false, &[(Button::Right, 21)]),
            [4.5, 1.5]
        );
    }

    #[test]
    fn in_first_person_up_is_ahead_and_right_is_a_right_turn() {
        assert_eq!(
            position_after(
                TileGame::Classic,
                true,
                &[(Button::Up, 1), (Button::Right, 60), (Button::Up, 1)]
            ),
            [2.5, 2.5]
        );
        assert_eq!(
            position_after(
                TileGame::Pacman,
                true,
                &[(Button::Up, 2), (Button::Right, 60)]
            ),
            [2.5, 3.5]
        );
    }
}
