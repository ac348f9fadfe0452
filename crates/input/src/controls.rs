//! Turns keys, buttons, the mouse and the sticks into one command a tick.

use cub3d_game::{Command, GameKind};
use glam::{DVec2, dvec2};

use super::bindings::Bindings;
use super::event::{Control, MouseButton};
use super::pad::Sticks;
use super::pointer::{Pointer, PointerKind};

/// The turn for one mouse count, at a sensitivity of 1.
const DEGREES_PER_COUNT: f64 = 0.1;
/// The turn and pitch in one tick, for a stick that is pushed all the way.
const STICK_DEGREES: DVec2 = dvec2(3.2, 1.6);
/// Command values are rounded to multiples of `1 / PARTS`, so that a recording is short and yet
/// exact.
const PARTS: f64 = 1000.0;
/// More are dropped, so that a wheel that spins freely does not act long after it has stopped.
const MAX_WAITING_NOTCHES: i32 = 6;

pub struct Controls {
    /// Degrees, clockwise and upwards, that no tick has consumed yet.
    pub look: DVec2,
    held: Vec<Control>,
    /// Pressed since the last tick, so that a press shorter than a tick still counts for one.
    tapped: Vec<Control>,
    /// The wheel's notches that no tick has had yet. Positive is upwards.
    notches: i32,
    /// The last tick had a notch. The next has none, so that each is a press of its own.
    has_clicked_wheel: bool,
    pointer: Pointer,
}

/// A `gain` multiplies movement to the right (x) and down (y).
impl Controls {
    pub fn new(pointer: PointerKind) -> Self {
        Self {
            look: DVec2::ZERO,
            held: Vec::new(),
            tapped: Vec::new(),
            notches: 0,
            has_clicked_wheel: false,
            pointer: Pointer::new(pointer),
        }
    }

    pub fn press(&mut self, control: Control) {
        self.release(control);
        self.held.push(control);
        self.tapped.push(control);
    }

    pub fn release(&mut self, control: Control) {
        self.held.retain(|&held| held != control);
    }

    pub fn turn_wheel(&mut self, notches: i32) {
        let waiting = self.notches.saturating_add(notches);
        self.notches = waiting.clamp(-MAX_WAITING_NOTCHES, MAX_WAITING_NOTCHES);
    }

    /// Releases may never arrive once the focus has gone.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
        self.notches = 0;
        self.pointer.forget_position();
    }

    pub fn move_mouse(&mut self, delta: DVec2, is_doubled: bool, gain: DVec2) {
        self.look += self.pointer.movement(delta, is_doubled) * DEGREES_PER_COUNT * gain;
    }

    pub fn next_command(&mut self, bindings: &Bindings, sticks: Sticks, gain: DVec2) -> Command {
        let sticks = if bindings.game == GameKind::Shooter {
            sticks
        } else {
            Sticks::default()
        };
        // Squared, so that a stick aims finely near its centre.
        let by_stick = sticks.right * sticks.right.length() * STICK_DEGREES;
        let by_mouse = self.pointer.tick() * DEGREES_PER_COUNT;
        self.look += (by_mouse + by_stick) * gain;

        let walk = rounded(sticks.left);
        let look = rounded(self.look);
        // The rest of the turn waits for the next tick.
        self.look -= look;

        let mut command = Command::default()
            .turn(look.x)
            .pitch(look.y)
            .walk(walk.x, -walk.y);
        self.has_clicked_wheel = !self.has_clicked_wheel && self.notches != 0;
        if self.has_clicked_wheel {
            self.tapped
                .push(Control::Mouse(MouseButton::of_notches(self.notches)));
            self.notches -= self.notches.signum();
        }
        let is_down =
            |control: Control| self.held.contains(&control) || self.tapped.contains(&control);
        for button in bindings.buttons() {
            if bindings.controls(button).any(is_down) {
                command = command.hold(button);
            }
        }
        self.tapped.clear();
        command
    }
}

fn rounded(exact: DVec2) -> DVec2 {
    (exact * PARTS).round() / PARTS
}

#[cfg(test)]
mod tests {
    use cub3d_game::Button;

    use super::*;
    use crate::{Key, System};

    fn tick(controls: &mut Controls, sticks: Sticks, gain: DVec2) -> Command {
        controls.next_command(
            &Bindings::defaults(GameKind::Shooter, System::Other),
            sticks,
            gain,
        )
    }

    fn keys(controls: &mut Controls) -> Command {
        tick(controls, Sticks::default(), DVec2::ONE)
    }

    #[test]
    fn a_press_shorter_than_a_tick_counts_for_one_tick() {
        let mut controls = Controls::new(PointerKind::Auto);
        controls.press(Control::Key(Key::KeyE));
        controls.release(Control::Key(Key::KeyE));
        assert_eq!(keys(&mut controls), Command::default().hold(Button::Use));
        assert_eq!(keys(&mut controls), Command::default());
    }

    #[test]
    fn a_button_stays_down_while_either_of_its_keys_is() {
        let mut controls = Controls::new(PointerKind::Auto);
        controls.press(Control::Key(Key::KeyW));
        controls.press(Control::Key(Key::ArrowUp));
        keys(&mut controls);
        controls.release(Control::Key(Key::KeyW));
        assert!(keys(&mut controls).holds(Button::Forward));
        controls.release_all();
        assert_eq!(keys(&mut controls), Command::default());
    }

    #[test]
    fn sticks_walk_and_look_and_only_looking_has_a_gain() {
        let mut controls = Controls::new(PointerKind::Auto);
        let sticks = Sticks {
            left: dvec2(0.0, -0.5),
            right: dvec2(0.0, -1.0),
        };
        let walk = Command::default().walk(0.0, 0.5);
        assert_eq!(
            tick(&mut controls, sticks, dvec2(1.0, -1.0)),
            walk.pitch(1.6)
        );
        assert_eq!(
            tick(&mut controls, sticks, dvec2(2.0, 2.0)),
            walk.pitch(-3.2)
        );
    }
}
