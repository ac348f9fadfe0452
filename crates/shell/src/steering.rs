//! Turns held direction keys into single presses, for the games that move from cell to cell.
//!
//! The rules know only north, east, south and west, pressed once for each move. Key repeat, and
//! steering by the heading in first person, happen here, before a command is made, so neither
//! changes the rules or a replay.

use cub3d_format::board::TileGame;
use cub3d_format::grid::{SIDES, compass};
use cub3d_game::{Button, Command, Game, Input, Ticks};
use glam::IVec2;

const REPEAT_DELAY: Ticks = 13;
const REPEAT_PERIOD: Ticks = 7;
/// The fraction of the remaining turn that the camera makes each tick.
const TURN_EASING: f64 = 0.25;

/// The direction key that was pressed last, while it is down.
#[derive(Clone, Copy)]
struct Held {
    side: IVec2,
    ticks: Ticks,
}

impl Held {
    fn repeats_now(self) -> bool {
        self.ticks >= REPEAT_DELAY && (self.ticks - REPEAT_DELAY).is_multiple_of(REPEAT_PERIOD)
    }
}

pub(super) struct Steering {
    keys_before: Command,
    held: Option<Held>,
    facing: IVec2,
    /// The camera's compass degrees after the last tick.
    angle: f64,
    /// The degrees that the last tick added to `angle`.
    turned: f64,
}

fn button(side: IVec2) -> Button {
    Button::DIRECTIONS[SIDES.iter().position(|&known| known == side).unwrap_or(0)]
}

fn nearest_side(angle: f64) -> IVec2 {
    let quarter_turns = (angle / 90.0).round().rem_euclid(4.0);
    SIDES[quarter_turns as usize % 4]
}

impl Steering {
    pub fn new(game: &Game) -> Self {
        let facing = game.setup.angle.map_or(game.state.heading(), nearest_side);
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

    /// The command for one tick, from the keys that are held.
    pub fn translate(&mut self, keys: Command, game: &Game, first_person: bool) -> Command {
        let walks = match game.level.tile_game() {
            Some(TileGame::Classic) => true,
            Some(TileGame::Pacman) => false,
            Some(TileGame::Celeste) | None => return keys,
        };
        let pressed = self.follow_keys(keys);
        // In first person, left and right are turns, which never repeat.
        let may_repeat = |held: &Held| walks && (!first_person || held.side.x == 0);
        let repeated = self
            .held
            .filter(may_repeat)
            .filter(|held| held.repeats_now());
        let mut stroke = pressed.or(repeated.map(|held| held.side));

        if !(walks && first_person) {
            self.facing = game.state.heading();
        }
        if first_person && let Some(side) = stroke {
            // Up is ahead.
            let absolute = self.facing * -side.y + self.facing.perp() * side.x;
            // On foot, left and right only turn; a pacman takes them at the next chance.
            if walks && side.x != 0 {
                self.facing = absolute;
                stroke = None;
            } else {
                stroke = Some(absolute);
            }
        }
        self.turn_camera();

        let others = Button::DIRECTIONS.into_iter().fold(keys, Command::release);
        stroke.map_or(others, |side| others.hold(button(side)))
    }

    /// Returns the side whose key has just been pressed.
    fn follow_keys(&mut self, keys: Command) -> Option<IVec2> {
        let pressed = Input::new(keys, self.keys_before).pressed_direction();
        self.keys_before = keys;
        self.held = match (pressed, self.held) {
            (Some(side), _) => Some(Held { side, ticks: 0 }),
            (None, Some(Held { side, ticks })) if keys.holds(button(side)) => Some(Held {
                side,
                ticks: ticks + 1,
            }),
            (None, _) => None,
        };
        pressed
    }

    fn turn_camera(&mut self) {
        let shorter_way = (compass(self.facing) - self.angle + 180.0).rem_euclid(360.0) - 180.0;
        self.turned = shorter_way * TURN_EASING;
        self.angle += self.turned;
    }
}

#[cfg(test)]
mod tests {
    use cub3d_format::testing::board;

    use super::*;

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
