//! The parsers, as the targets in `.fuzz/` call them. Compiled only by cargo-fuzz.

use std::fs;

use cub3d_edit::{Document, Draft};
use cub3d_format::{Level, Rules};
use cub3d_game::{Button, Command, Game, Script};
use cub3d_input::{Control, Key};
use cub3d_store::SettingsFile;

/// Loads a map, prints its findings, and plays a little of it.
pub fn map(name: &str, bytes: &[u8]) {
    let level = match Level::from_bytes(bytes, name, Rules::Lenient) {
        Ok(level) => level,
        Err(error) => return drop(error.to_string()),
    };
    _ = level.warnings().to_string();
    let mut game = Game::new(&level);
    let command = Command::default()
        .hold(Button::Forward)
        .hold(Button::Attack)
        .turn(7.0);
    for _ in 0..30 {
        game.step(command);
    }
}

/// Decodes an image that claims to be an XPM.
pub fn xpm(bytes: &[u8]) {
    if bytes.starts_with(b"/*") || bytes.starts_with(b"!") {
        _ = cub3d_format::image::decode(bytes);
    }
}

/// Reads the bytes as a zip, and as a link.
pub fn shared(bytes: &[u8]) {
    _ = cub3d_format::archive::unpack(bytes);
    _ = cub3d_format::link::LinkedMap::from_fragment(&String::from_utf8_lossy(bytes));
}

/// Parses a replay script.
pub fn script(bytes: &[u8]) {
    _ = Script::parse(bytes).map(|script| script.header.to_string());
}

/// Opens a draft, or a map, in the editor. It must come back the same from a change and its undo.
pub fn draft(bytes: &[u8]) {
    let map = Draft::decode(bytes).map_or(bytes.to_vec(), |draft| draft.map);
    for is_ber in [false, true] {
        let Ok(mut document) = Document::open(&map, is_ber) else {
            continue;
        };
        _ = document.grow(glam::IVec2::NEG_ONE, document.size());
        document.set(glam::IVec2::ONE, ['1', '1']);
        document.set_value("F", "1,2,3");
        document.undo();
        assert_eq!(document.bytes(), map);
    }
}

/// Reads settings, and changes them. If they can be written, they must then read as changed.
pub fn settings(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    fs::write(folder.path().join("settings.toml"), bytes).expect("a temporary file");
    let file = SettingsFile::new(Some(folder.path()), crate::built::fixed_use);
    let mut expected = None;
    let updated = file.update(|settings| {
        settings.invert = !settings.invert;
        settings.fov = None;
        settings.keys.remove("celeste");
        let keys = settings.keys.entry("shooter".into()).or_default();
        keys.insert("use".into(), vec![Control::Key(Key::KeyU)]);
        expected = Some(settings.clone());
    });
    if updated.is_ok() {
        assert_eq!(Some(file.load().0), expected);
    }
}
