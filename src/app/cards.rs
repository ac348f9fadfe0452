//! The words on the title and pause cards.

use winit::keyboard::KeyCode;

use super::controls::Controls;
use crate::Level;
use crate::view::Card;

pub(super) fn title(level: &Level, controls: &Controls) -> Card {
    Card {
        heading: None,
        subtitle: level.name.clone(),
        rows: keys(level, controls),
        prompt: "Press Enter to play".into(),
    }
}

pub(super) fn pause(level: &Level, controls: &Controls) -> Card {
    Card { heading: Some("Paused".into()), prompt: "Press Enter to go on".into(), ..title(level, controls) }
}

/// Only those that do something in this build.
fn keys(level: &Level, controls: &Controls) -> Vec<(String, String)> {
    let (features, label) = (level.features, |code: KeyCode| controls.label(code));
    let rows = [
        (true, [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD].map(label).join(" "), "walk"),
        (true, "Arrows".into(), "walk and turn"),
        (features.sprint, "Shift".into(), "sprint"),
        (features.mouse_look, "Mouse".into(), "look"),
        (features.mouse_look, "Wheel".into(), "mouse sensitivity"),
        (features.weapons, "Click".into(), "attack"),
        (features.weapons, "1 2 3".into(), "fist, pistol, shotgun"),
        (features.doors, format!("{}, Space", label(KeyCode::KeyE)), "open a door"),
        (features.minimap, label(KeyCode::KeyM), "whole map"),
        (true, format!("{}, Esc", label(KeyCode::KeyP)), "pause, quit"),
        (true, "F11, F12".into(), "full screen, screenshot"),
    ];
    rows.into_iter().filter(|(built, ..)| *built).map(|(_, keys, action)| (keys, action.into())).collect()
}
