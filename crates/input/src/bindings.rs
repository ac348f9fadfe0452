//! Maps controls to buttons in each game. Keys are bound by physical position, so AZERTY works.
//!
//! In the shooter, `jump` and `use` may share a control. It jumps in a map that has jumping.

use std::collections::BTreeMap;

use cub3d_format::IS_IN_PAGE;
use cub3d_format::board::TileGame;
use cub3d_game::{Button, GameKind};

use super::event::Control::{self, Key, Mouse, Pad};
use super::event::MouseButton;
use super::key::Key::*;
use super::keyboard::{Keyboard, System};
use super::pad::Direction::{Down, Left, Right, Up};
use super::pad::PadButton::*;

/// The user's own controls, by the name of the game and then of the action.
pub type BindingOverrides = BTreeMap<String, BTreeMap<String, Vec<Control>>>;

type Defaults = &'static [(Button, &'static [Control])];

#[rustfmt::skip]
const SHOOTER: Defaults = &[
    (Button::Forward,   &[Key(KeyW), Key(ArrowUp)]),
    (Button::Left,      &[Key(KeyA)]),
    (Button::Back,      &[Key(KeyS), Key(ArrowDown)]),
    (Button::Right,     &[Key(KeyD)]),
    (Button::TurnLeft,  &[Key(ArrowLeft)]),
    (Button::TurnRight, &[Key(ArrowRight)]),
    (Button::Sprint,    &[Key(ShiftLeft), Key(ShiftRight), Pad(LeftTrigger)]),
    (Button::Use,       &[Key(KeyE), Key(Space), Pad(South), Pad(West)]),
    (Button::Jump,      &[Key(Space), Pad(South)]),
    (Button::Attack,    &[Mouse(MouseButton::Left), Mouse(MouseButton::Right), Key(ControlLeft),
                          Pad(RightTrigger)]),
    (Button::Weapon1,   &[Key(Digit1), Pad(Cross(Left))]),
    (Button::Weapon2,   &[Key(Digit2), Pad(Cross(Up))]),
    (Button::Weapon3,   &[Key(Digit3), Pad(Cross(Right))]),
    (Button::Weapon4,   &[Key(Digit4), Pad(Cross(Down))]),
    (Button::Weapon5,   &[Key(Digit5), Pad(East)]),
    (Button::Weapon6,   &[Key(Digit6)]),
    (Button::NextWeapon,     &[Key(KeyQ), Pad(RightBumper)]),
    (Button::PreviousWeapon, &[Key(KeyZ), Pad(LeftBumper)]),
];

#[rustfmt::skip]
const TILES: Defaults = &[
    (Button::Up,      &[Key(KeyW), Key(ArrowUp), Pad(Cross(Up)), Pad(Stick(Up))]),
    (Button::Left,    &[Key(KeyA), Key(ArrowLeft), Pad(Cross(Left)), Pad(Stick(Left))]),
    (Button::Down,    &[Key(KeyS), Key(ArrowDown), Pad(Cross(Down)), Pad(Stick(Down))]),
    (Button::Right,   &[Key(KeyD), Key(ArrowRight), Pad(Cross(Right)), Pad(Stick(Right))]),
    (Button::Restart, &[Key(KeyR)]),
];

const CLASSIC: Defaults = &[(Button::Bomb, &[Key(Space), Pad(South)])];

#[rustfmt::skip]
const CELESTE: Defaults = &[
    (Button::Jump, &[Key(KeyC), Key(Space), Pad(South)]),
    (Button::Dash, &[Key(KeyX), Pad(West), Pad(East), Pad(RightTrigger)]),
];

/// The controls of one game.
#[derive(Clone)]
pub struct Bindings {
    pub game: GameKind,
    table: Vec<(Button, Vec<Control>)>,
}

impl Bindings {
    pub fn defaults(game: GameKind, system: System) -> Self {
        let parts: &[Defaults] = match game {
            GameKind::Shooter => &[SHOOTER],
            GameKind::Tiles(TileGame::Classic) => &[TILES, CLASSIC],
            GameKind::Tiles(TileGame::Pacman) => &[TILES],
            GameKind::Tiles(TileGame::Celeste) => &[TILES, CELESTE],
        };
        let on_this_system = |&control: &Control| match (control, system) {
            // Ctrl+W would close the tab, and Alt+Space opens the window's menu in GNOME.
            (Key(ControlLeft), _) if IS_IN_PAGE => Key(KeyF),
            // macOS takes Ctrl with an arrow for itself, so one could not attack while turning.
            (Key(ControlLeft), System::Mac) => Key(AltLeft),
            _ => control,
        };
        let rows = parts.iter().copied().flatten();
        let table =
            rows.map(|&(button, controls)| (button, controls.iter().map(on_this_system).collect()));
        Self {
            game,
            table: table.collect(),
        }
    }

    pub fn new(game: GameKind, system: System, overrides: &BindingOverrides) -> Self {
        let mut bindings = Self::defaults(game, system);
        let Some(own) = overrides.get(game.name()) else {
            return bindings;
        };
        for (button, controls) in &mut bindings.table {
            match own.get(button.name()) {
                Some(own) => {
                    controls.retain(|control| matches!(control, Pad(_)));
                    controls.splice(..0, own.iter().copied());
                }
                // The user's choice for another action beats a default.
                None => {
                    let rivals = own.iter().filter(|(action, keys)| {
                        // `use` can spare a key to `jump` if it has another.
                        let can_spare = *action == Button::Use.name() && keys.len() > 1;
                        !(can_spare && *button == Button::Jump)
                    });
                    let taken: Vec<&Control> = rivals.flat_map(|(_, keys)| keys).collect();
                    controls.retain(|control| !taken.contains(&control));
                }
            }
        }
        bindings
    }

    /// For a map with jumping: a control shared by `jump` and `use` only jumps.
    pub fn with_jumping(mut self) -> Self {
        let jumps: Vec<Control> = self.controls(Button::Jump).collect();
        for (button, controls) in &mut self.table {
            if *button == Button::Use {
                controls.retain(|control| !jumps.contains(control));
            }
        }
        self
    }

    /// For a map without jumping: removes the `jump` binding.
    pub fn without_jumping(mut self) -> Self {
        self.table.retain(|&(button, _)| button != Button::Jump);
        self
    }

    pub fn buttons(&self) -> impl Iterator<Item = Button> {
        self.table.iter().map(|&(button, _)| button)
    }

    pub fn controls(&self, button: Button) -> impl Iterator<Item = Control> {
        let row = self.table.iter().find(|(bound, _)| *bound == button);
        row.into_iter().flat_map(|(_, controls)| controls).copied()
    }

    /// The keys and mouse buttons that are bound to `button`.
    fn rebindable(&self, button: Button) -> impl Iterator<Item = Control> {
        self.controls(button)
            .filter(|control| !matches!(control, Pad(_)))
    }

    pub fn button_of(&self, control: Control) -> Option<Button> {
        self.buttons()
            .find(|&button| self.controls(button).any(|bound| bound == control))
    }

    /// Whether the wheel, in either direction, is bound to an action.
    pub fn has_wheel(&self) -> bool {
        let directions = [MouseButton::WheelUp, MouseButton::WheelDown];
        directions
            .into_iter()
            .any(|it| self.button_of(Mouse(it)).is_some())
    }

    /// Makes `control` replace the action's first control, and unbinds it from any other action.
    pub fn rebind(&self, button: Button, control: Control, overrides: &mut BindingOverrides) {
        let own = overrides.entry(self.game.name().into()).or_default();
        let is_other = |bound: &Control| *bound != control;
        let has_control = |&other: &Button| self.controls(other).any(|bound| bound == control);
        for loser in self.buttons().filter(has_control) {
            own.insert(
                loser.name().into(),
                self.rebindable(loser).filter(is_other).collect(),
            );
        }
        let kept = self.rebindable(button).skip(1).filter(is_other);
        own.insert(
            button.name().into(),
            [control].into_iter().chain(kept).collect(),
        );
    }

    /// The labels of all the keys of one action. Empty if it has none.
    pub fn label(&self, button: Button, keyboard: &Keyboard) -> String {
        let mut labels: Vec<String> = self
            .rebindable(button)
            .map(|control| keyboard.label(control))
            .collect();
        labels.dedup();
        labels.join(", ")
    }

    /// The first key of each of several actions.
    pub fn first_labels(&self, buttons: &[Button], keyboard: &Keyboard) -> String {
        let firsts = buttons
            .iter()
            .filter_map(|&button| self.rebindable(button).next());
        firsts
            .map(|control| keyboard.label(control))
            .collect::<Vec<String>>()
            .join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rebinding_moves_a_key_in_one_game_and_keeps_the_pad() {
        let celeste = GameKind::Tiles(TileGame::Celeste);
        let mut overrides = BindingOverrides::new();
        Bindings::defaults(celeste, System::Other).rebind(Button::Dash, Key(Space), &mut overrides);

        let bindings = Bindings::new(celeste, System::Other, &overrides);
        assert!(bindings.rebindable(Button::Jump).eq([Key(KeyC)]));
        assert!(bindings.rebindable(Button::Dash).eq([Key(Space)]));
        assert_eq!(bindings.button_of(Pad(West)), Some(Button::Dash));
        let shooter = Bindings::new(GameKind::Shooter, System::Other, &overrides);
        assert_eq!(shooter.button_of(Key(Space)), Some(Button::Use));
    }

    #[test]
    fn jump_takes_space_from_use_unless_the_user_has_left_use_no_other_key() {
        let space_does = |keys_of_use: Vec<Control>| {
            let overrides =
                BindingOverrides::from([("shooter".into(), [("use".into(), keys_of_use)].into())]);
            let bindings =
                Bindings::new(GameKind::Shooter, System::Other, &overrides).with_jumping();
            assert_eq!(bindings.button_of(Pad(South)), Some(Button::Jump));
            assert_eq!(bindings.button_of(Pad(West)), Some(Button::Use));
            bindings.button_of(Key(Space))
        };
        assert_eq!(space_does(vec![Key(KeyF), Key(Space)]), Some(Button::Jump));
        assert_eq!(space_does(vec![Key(Space)]), Some(Button::Use));
    }

    #[test]
    fn on_macos_option_attacks_unless_the_user_has_given_it_away() {
        let sprint = [("sprint".into(), vec![Key(AltLeft)])];
        let overrides = BindingOverrides::from([("shooter".into(), sprint.into())]);
        let attack = |overrides: &BindingOverrides| {
            let bindings = Bindings::new(GameKind::Shooter, System::Mac, overrides);
            bindings.label(Button::Attack, &Keyboard::new(System::Mac))
        };
        assert_eq!(attack(&BindingOverrides::new()), "Click, Option");
        assert_eq!(attack(&overrides), "Click");
    }
}
