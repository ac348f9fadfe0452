use cub3d_format::maze::Weapon;
use cub3d_format::testing::KEYS;
use cub3d_format::theme::Theme;
use cub3d_input::InputEvent;
use cub3d_shell::Opening;
use cub3d_shell::shortcuts::ScreenKind;

use super::user::{Home, User};

/// In each level W leads over a crossbow to the exit, and S into lava.
pub(super) fn home() -> Home {
    let home = Home::new();
    let levels = [
        ("c1", "TITLE One\nBRIEFING Go east.\nPAR 0:30\nMUSIC keep"),
        (
            "c2",
            "TITLE Two\nBRIEFING And again.\nENDING That was the first half.",
        ),
        ("c3", "TITLE Three"),
        ("c4", "TITLE Four\nENDING That was all."),
    ];
    for (name, keys) in levels {
        let legend = "WEAPONS pistol\nTILE X exit\nTILE 4 item crossbow\nZONE h hurts 1000";
        let rows = "1111111\n10E040X\n1111111\n\nZONES\n.\n.h";
        home.write(
            &format!("{name}.cub"),
            &format!("{KEYS}{keys}\n{legend}\n\n{rows}\n"),
        );
    }
    home
}

pub(super) fn has_crossbow(user: &mut User) -> bool {
    let arsenal = user.shell.game().shooter().player().loadout.arsenal;
    arsenal.has(Weapon::Crossbow)
}

pub(super) fn win(user: &mut User) -> &mut User {
    user.hold("W", 140).must_be(ScreenKind::ResultCard)
}

fn die(user: &mut User) -> &mut User {
    user.hold("S", 200)
        .must_see("You lose")
        .must_see("wrong place")
}

#[test]
fn a_campaign_leads_through_briefings_tallies_and_endings() {
    let home = home();
    let mut user = home.play("c1.cub", Opening::TitleCard);
    user.must_see("One\nc1.cub, par 0:30\nGo east.")
        .press("Enter");
    win(&mut user)
        .must_see("Par: 0:30, beaten")
        .must_see("Enter for Two");
    user.press("Enter").must_see("And again.").press("Enter");
    assert!(has_crossbow(&mut user));
    win(&mut user).press("Enter").must_see("Episode complete");
    user.must_see("That was the first half.")
        .press("Enter Enter");
    assert!(!has_crossbow(&mut user));
    win(&mut user).press("Enter Enter");
    win(&mut user).press("Enter").must_see("The end");
    user.press("Enter").must_be(ScreenKind::TitleMenu);
}

#[test]
fn continue_takes_up_the_last_level_with_what_was_brought_to_it() {
    let home = home();
    let mut user = home.play("c1.cub", Opening::Nothing);
    win(&mut user).press("Enter Enter");
    die(&mut user).press("Enter");
    assert!(has_crossbow(&mut user));

    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.must_see("Continue: Two, 0:00").press("Enter");
    assert!(has_crossbow(user.must_see("And again.")));
    user.drop_file(&home.path().join("c2.cub"));
    assert!(!has_crossbow(&mut user));
}

#[test]
fn quitting_at_the_tally_keeps_the_win() {
    let home = home();
    win(&mut home.play("c1.cub", Opening::Nothing)).press("Escape");
    home.play("a.cub", Opening::TitleMenu)
        .must_see("Continue: Two");
}

#[test]
fn a_look_at_other_levels_leaves_an_autosave_alone() {
    let home = home();
    for map in ["c3.cub", "c1.cub", "a.cub", "c2.cub", "c1.cub"] {
        home.play(map, Opening::Nothing).wait(5);
    }
    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.choose("Load");
    user.must_see("Autosave: One, 0:00\nAutosave: Two, 0:00\nAutosave: Three, 0:00\nBack");
}

#[test]
fn dying_offers_the_last_save_of_this_level_and_of_this_attempt() {
    let home = home();
    let mut user = home.play("c1.cub", Opening::Nothing);
    let saved = user.wait(130).press("F5").shell.game().state_hash();
    die(&mut user).must_see("Enter loads your save at 0:02");
    assert_eq!(user.press("Enter").shell.game().state_hash(), saved);
    die(die(&mut user).press("R").wait(2)).must_see("Enter plays it again");
    die(&mut home.play("c2.cub", Opening::Nothing)).must_see("Enter plays it again");
}

#[test]
fn a_slot_shows_its_picture_and_is_replaced_only_when_asked_twice() {
    let home = home();
    let mut user = home.play("c1.cub", Opening::Nothing);
    user.wait(70).press("P").choose("Save").choose("Slot 2");
    let first = home.read("save-2.toml");
    user.must_see("Saved").press("P").wait(70).press("P");
    user.choose("Save")
        .choose("Slot 2")
        .must_see("again replaces");
    user.press("ArrowDown ArrowUp Enter");
    assert_eq!(home.read("save-2.toml"), first);
    user.press("Enter");
    assert_ne!(home.read("save-2.toml"), first);

    let mut user = home.play("a.cub", Opening::TitleMenu);
    let card = user
        .choose("Load")
        .must_see("Slot 2: One, 0:02")
        .shell
        .ui()
        .card;
    let picture = card.unwrap().illustration.unwrap().picture.unwrap();
    assert!(picture.pixels().any(|pixel| *pixel != picture[(0, 0)]));
}

#[test]
fn saves_load_without_their_index_and_a_damaged_one_is_left_alone() {
    let home = home();
    home.write("saves.toml", "not = [toml");
    let mut user = home.play("c1.cub", Opening::Nothing);
    let saved = user.wait(9).press("F5").shell.game().state_hash();
    user.must_see("saves.toml is left as it is");
    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.choose("Load").choose("Quick save");
    assert_eq!(user.shell.game().state_hash(), saved);
    assert_eq!(home.read("saves.toml"), "not = [toml");
}

#[test]
fn the_music_follows_the_screen_the_fight_and_its_own_volume() {
    let home = home();
    let map = home.read("c1.cub").replace("E040X", "E000g");
    home.write("c1.cub", &format!("TILE g enemy guard\n{map}"));
    let mut user = home.play("c1.cub", Opening::TitleCard);
    let calm = user.shell.music();
    assert_eq!((calm.theme, calm.is_fight), (Some(Theme::Keep), false));
    assert!(user.press("Enter").wait(20).shell.music().is_fight);
    assert!(!user.press("P").shell.music().is_fight);
    let title = user.choose("Title menu").choose("Settings").shell.music();
    assert_eq!(title.theme, Some(Theme::Title));
    if cfg!(feature = "audio") {
        assert!(user.choose("Music").shell.music().loudness > calm.loudness);
    }
    assert_eq!(
        user.send(InputEvent::Active(false)).shell.music().loudness,
        0.0
    );
    assert_eq!(
        home.play("a.cub", Opening::Nothing).shell.music().theme,
        None
    );
}

#[cfg(feature = "campaign")]
#[test]
fn the_list_of_levels_has_episodes_pictures_and_the_best_times_of_the_difficulty() {
    let home = Home::new();
    let hash = cub3d_format::Level::built_in("02")
        .unwrap()
        .hash_without_comments();
    let times = format!("version = 1\n[best]\n{hash:016x}-normal = 6030\n{hash:016x}-easy = 60\n");
    home.write("best-times.toml", &times);
    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.choose("Choose a level")
        .must_see("01 The Gate: \n02 The Ramparts: 1:40.50\n");
    let card = user.shell.ui().card.unwrap();
    let sections = Vec::from_iter(card.rows.iter().map(|row| &row.section[..]));
    assert_eq!(
        [sections[0], sections[1], sections[5]],
        ["Episode 1: The Keep", "", "Episode 2: The Deep Works"]
    );
    let first = card.illustration.unwrap().picture.unwrap();
    let second = user
        .press("ArrowDown")
        .shell
        .ui()
        .card
        .unwrap()
        .illustration
        .unwrap();
    assert!(second.picture.unwrap() != first);
    let briefing = user.press("Enter").shell.ui().card.unwrap();
    assert_eq!(
        (&briefing.kicker[..], briefing.prose),
        ("The Keep, level 2", second.caption)
    );
}
