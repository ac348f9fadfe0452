use cub3d_format::testing::KEYS;
use cub3d_input::{Direction, InputEvent, PadButton, PadEvent, Scroll};
use cub3d_shell::Opening;
use cub3d_shell::shortcuts::ScreenKind;

use super::user::{Home, ROWS};

#[test]
fn esc_quits_from_play_a_card_or_a_first_page() {
    let home = Home::new();
    let ways = [
        (Opening::Nothing, "F3"),
        (Opening::TitleCard, "F3"),
        (Opening::TitleMenu, "F3"),
        (Opening::Nothing, "P"),
    ];
    for (opening, keys) in ways {
        assert!(
            home.play("a.cub", opening)
                .press(keys)
                .press("Escape")
                .has_quit()
        );
    }
}

#[test]
fn esc_goes_back_from_the_rebinding_prompt_and_each_inner_page() {
    let home = Home::new();
    let mut user = home.play("a.cub", Opening::Nothing);
    user.press("P")
        .choose("Settings")
        .choose("Keys: shooter")
        .choose("forward");
    user.must_be(ScreenKind::RebindingPrompt)
        .must_see("Press a key")
        .must_see("Esc cancels");
    user.press("Escape")
        .must_be(ScreenKind::InnerPage)
        .must_see("forward: W, Up");
    user.press("Escape").must_see("Settings");
    user.press("Escape").must_be(ScreenKind::PauseMenu);
    assert!(user.press("Escape").has_quit());
}

#[test]
fn rebinding_names_the_loser_refuses_a_fixed_key_and_lasts() {
    let home = Home::new();
    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.choose("Settings")
        .choose("Keys: shooter")
        .choose("forward");
    user.press("P")
        .must_be(ScreenKind::RebindingPrompt)
        .must_see("P is kept for: menu");
    user.press("A")
        .must_see("A is now forward; left lost it, and has no key");
    user.must_see("left: no key").must_see("forward: A, Up");
    user.leave();

    let mut user = home.play("a.cub", Opening::Nothing);
    assert!(user.hold("A", 10).shell.game().position()[0] > 1.9);
}

#[cfg(feature = "campaign")]
#[test]
fn resuming_over_a_result_returns_to_it_and_enter_leads_on() {
    let home = Home::new();
    home.write("b.cub", &format!("{KEYS}{ROWS}"));
    let mut user = home.play("a.cub", Opening::Nothing);
    user.hold("W", 120)
        .must_be(ScreenKind::ResultCard)
        .must_see("Press Enter for b.cub");
    user.press("P")
        .choose("Resume")
        .must_be(ScreenKind::ResultCard);
    user.press("P P").must_be(ScreenKind::ResultCard);
    user.press("R").must_be(ScreenKind::Playing);
    user.wait(9).hold("W", 120).must_see("Best: 0:00.");
    user.press("Enter").must_be(ScreenKind::Playing);
    assert_eq!(user.shell.map_name(), "b.cub");
}

#[test]
fn space_jumps_in_a_map_with_zones_and_uses_in_any_other() {
    let home = Home::new();
    let rows = "TILE ! switch gate\nZONE z lift -1; name gate\n\n1111\n1E!1\n1011\n1111\n";
    home.write("zones.cub", &format!("{KEYS}{rows}\nZONES\n.\n.\n.z\n"));
    let mut user = home.play("zones.cub", Opening::TitleCard);
    user.must_see("Space: jump").must_see("E: work a door");
    let shooter = user.press("Enter").hold("Space", 9).shell.game().shooter();
    assert!(shooter.player().footing.feet > 0.0);
    assert_eq!(shooter.switches.thrown().count(), 0);
    let shooter = user.hold("E", 9).shell.game().shooter();
    assert_eq!(shooter.switches.thrown().count(), 1);

    home.write(
        "flat.cub",
        &format!(
            "{KEYS}TILE ! switch gate\nTILE d door; name gate\n\n11111\n1E!01\n10d01\n11111\n"
        ),
    );
    let mut user = home.play("flat.cub", Opening::TitleCard);
    assert!(!user.sees().contains("jump"));
    let shooter = user.press("Enter").hold("Space", 9).shell.game().shooter();
    assert_eq!(shooter.switches.thrown().count(), 1);
}

#[test]
fn the_clock_stands_still_under_a_menu_and_without_the_focus() {
    let home = Home::new();
    let mut user = home.play("a.cub", Opening::Nothing);
    user.wait(11).press("P").wait(50).press("P");
    user.send(InputEvent::Active(false)).wait(50);
    assert!(!user.shell.is_moving() && !user.shell.captures_cursor());
    user.send(InputEvent::Active(true)).wait(11);
    assert_eq!(user.shell.game().ticks(), 20);
}

#[test]
fn a_save_is_never_of_nothing_and_loads_in_another_run_after_its_map_is_gone() {
    let home = Home::new();
    let mut user = home.play("a.cub", Opening::TitleCard);
    user.press("F9")
        .must_be(ScreenKind::TitleCard)
        .must_see("no quick save yet");
    user.press("Enter")
        .hold("D", 9)
        .press("F5")
        .must_see("Saved");
    let saved = user.shell.game().state_hash();
    home.play("a.cub", Opening::TitleCard)
        .press("F5")
        .must_see("nothing to save");

    let mut user = home.play("a.cub", Opening::TitleMenu);
    std::fs::remove_file(home.path().join("a.cub")).unwrap();
    user.choose("Continue").must_be(ScreenKind::Playing);
    assert_eq!(user.shell.game().state_hash(), saved);
}

#[test]
fn launching_does_not_read_the_save() {
    let home = Home::new();
    home.write("quick-save.toml", "not = [toml");
    let mut user = home.play("a.cub", Opening::Nothing);
    assert_eq!(user.sees().trim(), "");
    user.press("F9")
        .must_be(ScreenKind::Playing)
        .must_see("damaged");
}

#[cfg(feature = "mouse-look")]
#[test]
fn the_wheel_keeps_the_settings_comments_and_a_trackpad_changes_nothing() {
    let home = Home::new();
    let settings = "# mine\nversion = 1\nsensitivity = 2.0 # fast\nvolum = 1\n";
    home.write("settings.toml", settings);
    let mut user = home.play("a.cub", Opening::Nothing);
    user.must_see("settings.toml:4: `volum`");
    for _ in 0..50 {
        user.send(InputEvent::Scroll(Scroll::Pixels(80.0)));
    }
    user.send(InputEvent::Scroll(Scroll::Lines(1.0)))
        .must_see("sensitivity 2.1");
    user.wait(300);
    assert_eq!(home.read("settings.toml"), settings.replace("2.0", "2.1"));
}

#[cfg(feature = "weapons")]
#[test]
fn a_bound_wheel_changes_weapon_once_a_notch_and_leaves_the_sensitivity_alone() {
    use cub3d_format::Weapon;
    let notches = |count: f64| InputEvent::Scroll(Scroll::Lines(count));
    let home = Home::new();
    let mut user = home.play("a.cub", Opening::Nothing);
    user.press("P").choose("Settings").choose("Keys: shooter");
    user.choose("next-weapon")
        .send(notches(-1.0))
        .must_see("next-weapon: Wheel down");
    user.choose("previous-weapon").send(notches(1.0));
    user.leave();
    let mut user = home.play("a.cub", Opening::Nothing);
    let mut after = |count| user.send(notches(count)).wait(10).shell.game().players()[0].weapon();
    assert_eq!(
        [-1.0, -2.0, 1.0].map(&mut after),
        [Weapon::Shotgun, Weapon::Pistol, Weapon::Fist]
    );
    user.wait(300);
    let settings = home.read("settings.toml");
    assert!(
        settings.contains("WheelDown") && settings.contains("sensitivity = 1.0"),
        "{settings}"
    );
}

#[test]
fn two_windows_keep_each_others_settings() {
    let home = Home::new();
    let windows = ["Vsync", "Invert up and down"]
        .map(|label| (home.play("a.cub", Opening::TitleMenu), label));
    for (mut user, label) in windows {
        user.choose("Settings").choose(label);
        user.leave();
    }
    let user = home.play("a.cub", Opening::Nothing);
    assert!(!user.shell.settings().vsync);
    assert!(user.shell.settings().invert);
}

#[test]
fn a_pad_works_the_menus_and_unplugging_it_pauses() {
    use PadButton::*;
    let home = Home::new();
    let mut user = home.play("a.cub", Opening::TitleCard);
    let up = Stick(Direction::Up);
    for button in [
        South,
        Start,
        up,
        up,
        up,
        South,
        Cross(Direction::Right),
        East,
        East,
    ] {
        for is_down in [true, false] {
            user.send(InputEvent::Pad(PadEvent::Button { button, is_down }));
        }
    }
    user.must_be(ScreenKind::Playing);
    assert_eq!(user.shell.settings().sensitivity, 1.1);
    user.send(InputEvent::Pad(PadEvent::Disconnected))
        .must_be(ScreenKind::PauseMenu);
}

#[test]
fn the_mouse_chooses_in_a_menu_and_a_click_beside_it_does_nothing() {
    let home = Home::new();
    let mut user = home.play("a.cub", Opening::Nothing);
    user.press("P")
        .point(glam::vec2(5.0, 5.0))
        .click()
        .must_be(ScreenKind::PauseMenu);
    user.press("ArrowUp");
    let first_row = (0..720)
        .map(|y| glam::vec2(640.0, y as f32))
        .find(|&pixel| user.point(pixel).shell.ui().card.unwrap().chosen == Some(0));
    user.point(first_row.unwrap())
        .click()
        .must_be(ScreenKind::Playing);
}

#[cfg(all(feature = "campaign", feature = "editor"))]
#[test]
fn a_zip_plays_as_an_episode_with_a_save_and_is_not_edited_in_place() {
    let home = Home::new();
    let mut pack = cub3d_format::Pack::default();
    for name in ["10.cub", "9.cub"] {
        pack.add_map(name.as_ref(), home.read("a.cub").as_bytes(), &[])
            .unwrap();
    }
    std::fs::write(home.path().join("two.zip"), pack.zip().unwrap()).unwrap();
    let mut user = home.play("two.zip", Opening::Nothing);
    assert_eq!(user.shell.map_name(), "9.cub");
    user.press("F2")
        .must_see("is in a zip")
        .hold("W", 120)
        .press("Enter");
    assert_eq!(user.shell.map_name(), "10.cub");
    user.press("Enter").wait(5).press("F5");
    let mut user = home.play("a.cub", Opening::Nothing);
    assert_eq!(user.press("F9").shell.map_name(), "10.cub");
}

#[cfg(feature = "so-long")]
#[test]
fn celestes_card_shows_time_deaths_and_strawberries() {
    let home = Home::new();
    home.write("climb.ber", "xPxC00xE00xC\n010101010101\n");
    let mut user = home.play("climb.ber", Opening::Nothing);
    user.hold("D", 150)
        .must_see("Time: 0:00")
        .must_see("Deaths: 0\nStrawberries: 1 of 2");
    assert!(!user.sees().contains("Moves"));
}

#[test]
fn brightness_shows_at_once_and_the_options_of_comfort_are_stored() {
    let home = Home::new();
    home.write(
        "a.cub",
        &format!("AMBIENT 100,50,250\n{}", home.read("a.cub")),
    );
    let ambient = |user: &mut super::user::User| {
        user.shell
            .compose(user.window_size, Vec::new())
            .assets
            .maze
            .ambient
    };
    let mut user = home.play("a.cub", Opening::Nothing);
    user.press("P").choose("Settings").choose("Comfort");
    assert_eq!(ambient(user.press("ArrowRight ArrowRight")), [120, 60, 255]);
    user.choose("Bob when walking").choose("Flashes");
    user.leave();
    let stored = home.read("settings.toml");
    assert!(
        stored.contains("brightness = 1.2\nbob = \"head\"\nflashes = false\n"),
        "{stored}"
    );
    let mut user = home.play("a.cub", Opening::Nothing);
    assert_eq!(ambient(&mut user), [120, 60, 255]);
    user.press("P")
        .choose("Settings")
        .choose("Comfort")
        .must_see("Flashes: off");
}

#[cfg(feature = "so-long")]
#[test]
fn the_menu_chooses_the_arcade_which_a_save_and_the_next_level_keep() {
    let home = Home::new();
    let is_arcade = |user: &mut super::user::User| user.shell.game().state.arcade().is_some();
    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.choose("so_long games")
        .choose("Ghost Maze Arcade")
        .press("Enter Enter");
    assert!(is_arcade(&mut user));
    user.press("P")
        .choose("Title menu")
        .choose("so_long games")
        .choose("Ghost Maze");
    assert!(!is_arcade(user.press("Enter")));

    for name in ["x1.ber", "x2.ber"] {
        home.write(name, "1111111\n1PCE1G1\n1111111\n");
    }
    user.press("P")
        .choose("Title menu")
        .choose("so_long games")
        .choose("Ghost Maze Arcade");
    user.press("Enter")
        .drop_file(&home.path().join("x1.ber"))
        .press("Enter")
        .wait(5)
        .press("F5");
    let mut user = home.play("a.cub", Opening::Nothing);
    user.press("F9")
        .hold("D", 90)
        .must_see("Score: 50")
        .must_see("Lives: 3")
        .press("Enter");
    assert!(is_arcade(&mut user) && user.shell.map_name() == "x2.ber");
    assert!(home.read("best-times.toml").contains("-pacman-arcade"));
}
