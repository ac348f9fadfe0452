//! Lists the controls of the active device, for this game and this build.

use cub3d_format::Level;
use cub3d_format::board::TileGame;
use cub3d_format::maze::Weapon;
use cub3d_game::Button::*;
use cub3d_game::{Button, GameKind};
use cub3d_input::Device;
use cub3d_ui::CardRow;

use crate::keymap::Keymap;
use crate::shortcuts::Intent;

/// The few controls that a player needs to start.
pub(super) fn basic_rows(keymap: &Keymap<'_>) -> Vec<CardRow> {
    let mut rows = ControlList::new(keymap);
    rows.basics();
    rows.add(keymap.label(Intent::OpenMenu), "menu");
    rows.list
}

pub(super) fn all(keymap: &Keymap<'_>, level: &Level) -> Vec<CardRow> {
    let mut rows = ControlList::new(keymap);
    rows.basics();
    match keymap.scope.game {
        GameKind::Shooter => rows.rest_of_shooter(level),
        GameKind::Tiles(_) => rows.action(Restart, "restart"),
    }
    for (keys, does) in keymap.help() {
        rows.add(keys, &does);
    }
    rows.list
}

struct ControlList<'a> {
    keymap: &'a Keymap<'a>,
    list: Vec<CardRow>,
}

impl<'a> ControlList<'a> {
    fn new(keymap: &'a Keymap<'a>) -> Self {
        let list = Vec::new();
        Self { keymap, list }
    }

    /// Adds a row, unless the label is empty because the device has no such control.
    fn add(&mut self, label: String, does: &str) {
        if !label.is_empty() {
            self.list.push(CardRow::new(label, does));
        }
    }

    fn action(&mut self, button: Button, does: &str) {
        self.add(self.keymap.action_label(button), does);
    }

    fn by_device(&mut self, keys: String, [pad, touch]: [&str; 2], does: &str) {
        let label = match self.keymap.device {
            Device::Keys => keys,
            Device::Pad => pad.into(),
            Device::Touch => touch.into(),
        };
        self.add(label, does);
    }

    fn keys(&self, buttons: &[Button]) -> String {
        (self.keymap.bindings).first_labels(buttons, self.keymap.keyboard)
    }

    fn basics(&mut self) {
        let GameKind::Tiles(game) = self.keymap.scope.game else {
            return self.basics_of_shooter();
        };
        let keys = self.keys(&[Up, Left, Down, Right]) + ", arrows";
        self.by_device(keys, ["Left stick, cross", "Stick"], "move");
        match game {
            TileGame::Classic => self.action(Bomb, "drop a bomb behind you"),
            TileGame::Pacman => {}
            TileGame::Celeste => {
                self.action(Jump, "jump, also off a wall");
                self.action(Dash, "dash the way you hold");
            }
        }
    }

    fn basics_of_shooter(&mut self) {
        let features = self.keymap.scope.features;
        let walk = self.keys(&[Forward, Left, Back, Right]);
        self.by_device(walk, ["Left stick", "Stick"], "walk");
        if features.mouse_look {
            self.by_device("Mouse".into(), ["Right stick", "Drag"], "look");
        } else {
            self.by_device(
                self.keys(&[TurnLeft, TurnRight]),
                ["Right stick", ""],
                "turn",
            );
        }
        if features.weapons {
            self.action(Attack, "attack");
        }
        if self.keymap.scope.has_jumping {
            self.action(Jump, "jump");
            self.action(Use, "work a door, switch or lift");
        } else if features.doors {
            self.action(Use, "open a door");
        }
    }

    fn rest_of_shooter(&mut self, level: &Level) {
        let features = self.keymap.scope.features;
        if features.mouse_look {
            self.by_device(self.keys(&[TurnLeft, TurnRight]), ["", ""], "turn");
            if !self.keymap.bindings.has_wheel() {
                self.by_device("Wheel".into(), ["", ""], "the mouse's sensitivity");
            }
        }
        if features.sprint {
            self.action(Sprint, "sprint");
        }
        if !features.weapons {
            return;
        }
        let weapons = [Weapon1, Weapon2, Weapon3, Weapon4, Weapon5, Weapon6];
        let found_ones = [Weapon::Crossbow, Weapon::Launcher, Weapon::Repeater];
        if found_ones.into_iter().any(|weapon| level.may_give(weapon)) {
            let others = ["Cross, East button", "1 to 5"];
            self.by_device(
                self.keys(&weapons),
                others,
                "the weapons that you have found",
            );
        } else {
            self.by_device(
                self.keys(&weapons[..3]),
                ["Cross", "1 2 3"],
                "fist, pistol, shotgun",
            );
        }
        let cycle = self.keys(&[PreviousWeapon, NextWeapon]);
        self.by_device(cycle, ["Bumpers", ""], "the previous and the next weapon");
    }
}
