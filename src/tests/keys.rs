//! The table of shortcuts against the cards, the rebinding page, other layouts and the docs.

use cub3d_format::Features;
use cub3d_game::GameKind;
use cub3d_input::{Bindings, Control, InputEvent, Key, Keyboard, Press, System};
use cub3d_shell::Opening;
use cub3d_shell::keymap::list;
use cub3d_shell::protocol::WindowRequest;
use cub3d_shell::shortcuts::{
    Chord, Condition, EVERYWHERE, IN_LEVEL, MENUS, SHORTCUTS, Scope, ScreenKind, Shortcut,
};

use super::user::Home;
use crate::built::{BUILD, FEATURES};

#[cfg(all(feature = "so-long", feature = "minimap"))]
#[test]
fn on_azerty_labels_and_letters_are_the_users_and_movement_wins_a_clash() {
    let home = Home::new();
    home.play("a.cub", Opening::TitleCard)
        .azerty()
        .must_see("Z Q S D: walk")
        .press("F1")
        .must_see("M: whole map");

    let mut user = home.play("a.ber", Opening::TitleCard);
    user.press("F1").must_see("Q Esc: quit");
    // The keys marked A and Q.
    user.azerty()
        .must_see("\nEsc: quit")
        .press("F1 Q A Enter Q")
        .must_be(ScreenKind::Playing);
    assert!(user.hold("A", 20).shell.game().position()[0] < 2.0);
    assert!(!user.has_quit());
    assert!(home.play("a.ber", Opening::Nothing).press("Q").has_quit());
}

#[cfg(feature = "so-long")]
#[test]
fn the_menu_keeps_a_key_where_its_letter_is_bound_to_an_action() {
    let home = Home::new();
    let mut user = home.play("a.ber", Opening::TitleCard);
    // Dvorak.
    user.send(InputEvent::Legend(Key::KeyR, 'p'))
        .send(InputEvent::Legend(Key::KeyP, 'l'));
    user.must_see("L: menu")
        .press("F1")
        .must_see("P: restart")
        .press("F1 Enter P")
        .must_be(ScreenKind::PauseMenu);
}

#[test]
fn f4_shows_the_rays_unless_it_is_bound_to_an_action() {
    let home = Home::new();
    let mut user = home.play("a.cub", Opening::Nothing);
    assert!(user.press("F4").sees_rays());
    assert!(user.press("BracketRight P P").sees_rays());
    assert!(!user.press("F4").sees_rays());

    user.press("P")
        .choose("Settings")
        .choose("Keys: shooter")
        .choose("forward");
    user.press("F4").must_see("forward: F4");
    user.leave();
    let mut user = home.play("a.cub", Opening::Nothing);
    let start = user.shell.game().position();
    assert!(!user.hold("F4", 9).sees_rays());
    assert_ne!(user.shell.game().position(), start);
}

#[test]
fn ctrl_which_attacks_disables_no_shortcut_in_play() {
    Home::new()
        .play("a.cub", Opening::Nothing)
        .press("Ctrl+P")
        .must_be(ScreenKind::PauseMenu);
}

#[test]
fn macos_has_another_key_for_full_screen() {
    let home = Home::new();
    let mut user = home.play_on(System::Mac, "a.cub", Opening::TitleCard);
    user.press("F1")
        .must_see("Cmd+F: full screen")
        .press("F11 F Ctrl+F");
    assert_eq!(user.asked, [WindowRequest::ToggleFullScreen]);
}

fn us_key(chord: Chord) -> Option<Key> {
    match chord {
        Chord::At(key) | Chord::Unbound(key) | Chord::LetterOrAt(_, key) => Some(key),
        Chord::Letter(letter) => Key::named(&format!("Key{letter}")),
        _ => None,
    }
}

#[cfg(feature = "so-long")]
#[test]
fn every_shortcut_of_play_is_in_the_list_of_controls_and_cannot_be_rebound() {
    let home = Home::new();
    let keyboard = Keyboard::new(System::Other);
    for (map, game) in [("a.cub", GameKind::ALL[0]), ("a.ber", GameKind::ALL[2])] {
        let scope = Scope {
            place: ScreenKind::Playing,
            game,
            features: FEATURES,
            has_jumping: false,
            is_playtest: false,
            is_match: false,
            system: System::Other,
            build: BUILD,
        };
        let mut user = home.play(map, Opening::TitleCard);
        let card = user.press("F1").sees();
        user.press("F1 P")
            .choose("Settings")
            .choose(&format!("Keys: {}", game.name()))
            .choose("left");
        let rows: Vec<&Shortcut> = SHORTCUTS.iter().filter(|row| row.applies(scope)).collect();
        assert!(rows.len() > 5);
        for row in rows {
            let line = card
                .lines()
                .find(|line| line.ends_with(&format!(": {}", row.does)))
                .expect(row.does);
            for key in row.chords.iter().filter_map(|&(chord, _)| us_key(chord)) {
                let control = Control::Key(key);
                assert!(
                    line.split([' ', ':'])
                        .any(|word| word == keyboard.label(control)),
                    "{line}"
                );
                if key != Key::Escape && !row.yields_to_bindings() {
                    user.send(InputEvent::Press(Press::of(control)))
                        .must_be(ScreenKind::RebindingPrompt);
                }
            }
        }
    }
}

#[test]
fn no_shortcut_of_play_is_a_default_of_an_action() {
    for game in GameKind::ALL {
        let bindings = Bindings::defaults(game, System::Other);
        let scope = Scope {
            place: ScreenKind::Playing,
            game,
            features: Features::ALL,
            has_jumping: true,
            is_playtest: false,
            is_match: false,
            system: System::Other,
            build: BUILD,
        };
        for &(chord, intent) in SHORTCUTS
            .iter()
            .filter(|row| row.applies(scope))
            .flat_map(|row| row.chords)
        {
            let control = match chord {
                Chord::Pad(button) => Control::Pad(button),
                key => Control::Key(us_key(key).unwrap()),
            };
            assert_eq!(bindings.button_of(control), None, "{intent:?} in {game:?}");
        }
    }
}

/// The keyboard's column and the pad's.
fn columns(labels: impl Iterator<Item = (String, bool)>) -> String {
    let (pad, keys): (Vec<_>, Vec<_>) = labels.partition(|&(_, is_pad)| is_pad);
    let [keys, pad] = [keys, pad].map(|column| {
        column
            .into_iter()
            .map(|(label, _)| label)
            .collect::<Vec<String>>()
    });
    format!("{} | {}", list(keys), pad.join(", "))
}

fn where_it_works(row: &Shortcut) -> String {
    let name = |place: &ScreenKind| match place {
        ScreenKind::TitleMenu => "title menu",
        ScreenKind::TitleCard => "title card",
        ScreenKind::Playing => "play",
        ScreenKind::PauseMenu => "pause menu",
        ScreenKind::ResultCard => "result",
        ScreenKind::InnerPage => "inner pages",
        ScreenKind::RebindingPrompt => "rebinding",
        ScreenKind::Waiting => "loading",
        ScreenKind::Editing => "editor",
        ScreenKind::HelpCard => "key list",
        ScreenKind::QuestionCard => "question",
        ScreenKind::Typing => "text field",
    };
    let places = match row.places {
        EVERYWHERE => "anywhere".into(),
        IN_LEVEL => "in a level".into(),
        MENUS => "menus".into(),
        places => places.iter().map(name).collect::<Vec<&str>>().join(", "),
    };
    let need = match row.need {
        Condition::Nothing | Condition::EditorFeature | Condition::On(System::Other) => "",
        Condition::Window => ", in a window",
        Condition::Page => ", in a browser",
        Condition::Playtest => ", of a playtest",
        Condition::Saving => ", but for a playtest or a match",
        Condition::Match => ", of a match",
        Condition::Shooter => ", of a `.cub` map, but for a match",
        Condition::Minimap => ", of a `.cub` map",
        Condition::TileGame => ", of a tile game, in a window, but for a playtest",
        Condition::TwoViews => ", of classic or pacman",
        Condition::On(System::Mac) => ", on macOS",
    };
    places + need
}

fn doc_row(row: &Shortcut) -> String {
    let keyboard = Keyboard::new(if row.need == Condition::On(System::Mac) {
        System::Mac
    } else {
        System::Other
    });
    let command = keyboard.command_label();
    let labels = row.chords.iter().map(|&(chord, _)| match chord {
        Chord::Pad(button) => (button.label(), true),
        Chord::Command(letter) => (format!("{command}+{letter}"), false),
        Chord::CommandShift(letter) => (format!("{command}+Shift+{letter}"), false),
        Chord::Shift(key) => (
            format!("Shift+{}", keyboard.label(Control::Key(key))),
            false,
        ),
        Chord::ShiftLetter(letter) => (format!("Shift+{letter}"), false),
        key => (keyboard.label(Control::Key(us_key(key).unwrap())), false),
    });
    format!(
        "| {} | {} | {} |\n",
        row.does,
        columns(labels),
        where_it_works(row)
    )
}

#[track_caller]
fn assert_documented(table: &str) {
    let page = include_str!("../../docs/keys.md");
    assert!(
        page.contains(&format!("--- |\n{table}\n")),
        "docs/keys.md should have this table:\n{table}"
    );
}

#[test]
fn the_docs_list_every_shortcut_and_no_other() {
    let is_editors = |row: &&Shortcut| {
        matches!(
            row.places[0],
            ScreenKind::Editing
                | ScreenKind::HelpCard
                | ScreenKind::QuestionCard
                | ScreenKind::Typing
        )
    };
    let (editors, others): (Vec<&Shortcut>, Vec<&Shortcut>) =
        SHORTCUTS.iter().partition(is_editors);
    for rows in [others, editors] {
        assert_documented(&rows.into_iter().map(doc_row).collect::<String>());
    }
}

#[test]
fn the_docs_list_every_action_with_its_defaults() {
    let keyboard = Keyboard::new(System::Other);
    let mut rows: Vec<(String, Vec<&str>)> = Vec::new();
    for game in GameKind::ALL {
        let bindings = Bindings::defaults(game, System::Other);
        for button in bindings.buttons() {
            let labels = bindings
                .controls(button)
                .map(|control| (keyboard.label(control), matches!(control, Control::Pad(_))));
            let row = format!("`{}` | {}", button.name(), columns(labels));
            match rows.iter_mut().find(|(known, _)| *known == row) {
                Some((_, games)) => games.push(game.name()),
                None => rows.push((row, vec![game.name()])),
            }
        }
    }
    let lines = rows
        .iter()
        .map(|(row, games)| format!("| {row} | {} |\n", games.join(", ")));
    assert_documented(&lines.collect::<String>());
}
