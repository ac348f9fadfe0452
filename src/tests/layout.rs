//! Text and targets on screens of every size, and what a finger or a pad is told and can do.

use cub3d_engine::view::Rect;
use cub3d_engine::view::legibility::{Letter, letters};
use cub3d_format::testing::KEYS;
use cub3d_input::{InputEvent, PadButton, PadEvent};
use cub3d_shell::{Opening, ScreenKind, WindowSize};
use cub3d_ui::CardSpot;
use glam::{Vec2, uvec2};

use super::user::{Home, User};

/// In points, with the pixels to a point. The phones' are what the page leaves for the picture.
const SCREENS: [(u32, u32, f32); 10] = [
    (320, 430, 2.0),
    (320, 568, 1.0),
    (375, 553, 2.0),
    (666, 250, 2.0),
    (750, 300, 1.5),
    (844, 340, 2.0),
    (768, 950, 2.0),
    (960, 540, 1.0),
    (1920, 1080, 1.0),
    (3840, 2160, 1.0),
];

fn resize(user: &mut User, (width, height, scale_factor): (u32, u32, f32)) {
    user.window_size = WindowSize {
        size: (uvec2(width, height).as_vec2() * scale_factor).as_uvec2(),
        scale_factor,
        render_scale: 1.0,
    };
}

fn area(rect: Rect) -> f32 {
    rect.size().element_product()
}

#[track_caller]
fn assert_legible(user: &mut User) {
    let WindowSize {
        size, scale_factor, ..
    } = user.window_size;
    let letters = letters(user.shell.compose(user.window_size, Vec::new()));
    let text = String::from_iter(letters.iter().map(|letter| letter.character));
    assert!(letters.len() > 5, "{size}: {text}");
    let screen = Rect::at(Vec2::ZERO, size.as_vec2()).grown(1.0);
    for (
        index,
        Letter {
            character,
            ink,
            size: em,
        },
    ) in letters.iter().enumerate()
    {
        let place = format!("{character} at {ink:?} of {size}: {text}");
        assert!(*em >= 11.0 * scale_factor, "small {place}");
        assert!(
            screen.contains(ink.min) && screen.contains(ink.max),
            "outside {place}"
        );
        // Neighbours' boxes meet, but none holds the middle of another that is as large.
        let covers =
            |other: &Letter| area(ink.clipped(other.ink)) > 0.7 * area(*ink).max(area(other.ink));
        assert!(!letters[..index].iter().any(covers), "overlapping {place}");
    }
}

/// Each has to be whole at some point of the way down the card.
#[track_caller]
fn assert_card_fits(user: &mut User) {
    for screen in SCREENS {
        resize(user, screen);
        for is_touch in [false, true] {
            let nothing = InputEvent::Text(String::new());
            if is_touch {
                user.touch(nothing)
            } else {
                user.press("F24")
            };
            user.scroll_card(-1e6);
            let mut largest = vec![0f32; user.shell.card_view().spots().len()];
            for step in 0..12 {
                if step % 6 == 0 {
                    assert_legible(user);
                }
                for (side, (_, rect)) in largest.iter_mut().zip(user.shell.card_view().spots()) {
                    *side = side.max(rect.size().min_element());
                }
                user.scroll_card(70.0 * screen.2);
            }
            let least = if is_touch { 44.0 } else { 24.0 } * screen.2;
            assert!(
                largest.iter().all(|&side| side >= least),
                "{screen:?}: {largest:?}\n{}",
                user.sees()
            );
        }
    }
    user.press("F24");
}

fn with_story() -> Home {
    let home = Home::new();
    let story = "A long way down, and a longer way back up again. ".repeat(5);
    let mission = format!("TITLE The Gate of the Drowned King\nBRIEFING {story}\nPAR 1:00\n");
    home.write("a.cub", &format!("{KEYS}{mission}{}", super::user::ROWS));
    home
}

#[test]
fn every_card_is_legible_and_can_be_tapped_on_every_screen() {
    let home = with_story();
    let user = &mut home.play("a.cub", Opening::TitleCard);
    assert_card_fits(user);
    assert_card_fits(user.press("F1"));
    user.press("F1 Enter").wait(5).press("F5").wait(200);
    assert_card_fits(user.press("P"));
    for page in ["Load", "Settings"] {
        assert_card_fits(user.choose(page));
        user.press("Escape");
    }
    assert_card_fits(user.choose("Title menu"));
    assert_card_fits(user.choose("Choose a level"));
    user.press("Escape").choose("Continue").hold("W", 150);
    assert_card_fits(user.must_be(ScreenKind::ResultCard));
}

#[cfg(feature = "editor")]
#[test]
fn the_editor_is_legible_and_can_be_tapped_on_every_screen() {
    use cub3d_input::Scroll;
    use cub3d_ui::editor::{List, Widget};

    let home = Home::new();
    let user = &mut home.edit();
    for screen in SCREENS {
        resize(user, screen);
        assert_legible(user.press("F24"));
        // A large screen has no tabs. The floor's picker has a page of images, and one of colours.
        for step in [
            "tools", "view", "brushes", "inspect", "F:", "images", "colours", "done",
        ] {
            user.touch(InputEvent::Text(String::new()));
            let find = |user: &mut User| {
                let mut spots = user.shell.hotspots().iter();
                spots
                    .find(|spot| spot.hint.starts_with(step))
                    .map(|spot| spot.rect.center())
            };
            while step == "F:" && find(user).is_none() {
                let is_list = |widget: &Widget| {
                    matches!(
                        widget,
                        Widget::List {
                            list: List::Inspector,
                            ..
                        }
                    )
                };
                let list = user
                    .shell
                    .hotspots()
                    .iter()
                    .find(|spot| is_list(&spot.widget));
                let middle = list.unwrap().rect.center();
                user.touch(InputEvent::Cursor(middle))
                    .touch(InputEvent::Scroll(Scroll::Pixels(-50.0)));
            }
            if let Some(middle) = find(user) {
                user.tap(middle);
            }
            assert_legible(user);
            let spots = user.shell.hotspots();
            assert!(step != "colours" || spots.iter().any(|spot| spot.widget == Widget::Shade));
            for spot in spots {
                let is_target = !matches!(spot.widget, Widget::List { .. });
                assert!(
                    !is_target || spot.rect.size().min_element() >= 44.0 * screen.2,
                    "{screen:?}: {spot:?}"
                );
            }
        }
    }
}

#[test]
fn a_finger_steps_a_setting_both_ways_and_scrolls_to_the_last_row() {
    let home = Home::new();
    let user = &mut home.play("a.cub", Opening::Nothing);
    resize(user, (666, 250, 2.0));
    user.press("P")
        .choose("Settings")
        .touch(InputEvent::Text(String::new()));
    for (steps, value) in [(-1, "0.9"), (-1, "0.8"), (1, "0.9")] {
        let arrow = user.spot(CardSpot::Arrow(0, steps)).center();
        user.tap(arrow).must_see(&format!("Sensitivity: {value}"));
    }
    let back = user.scroll_card(1e4).middle_of_row("Back");
    user.tap(back).must_be(ScreenKind::PauseMenu);
}

#[test]
fn taps_that_go_on_after_a_level_has_ended_dismiss_nothing() {
    let home = Home::new();
    let user = &mut home.play("a.cub", Opening::Nothing);
    while user.place() == ScreenKind::Playing {
        user.hold("W", 10);
    }
    user.touch(InputEvent::Text(String::new()));
    let again = user.spot(CardSpot::Button(0)).center();
    for index in 0..10 {
        let beside = Vec2::X * (index % 2 * 50) as f32;
        user.tap(again + beside)
            .wait(20)
            .must_be(ScreenKind::ResultCard);
    }
    user.wait(45).tap(again).must_be(ScreenKind::Playing);
}

#[test]
fn hints_name_the_device_in_use() {
    let home = Home::new();
    let user = &mut home.play("a.cub", Opening::TitleCard);
    user.must_see("W A S D: walk")
        .must_see("Enter plays, F1 lists all controls");
    assert!(!user.sees().contains("F12") && user.press("F1").sees().contains("F12"));
    let button = PadButton::East;
    user.send(InputEvent::Pad(PadEvent::Button {
        button,
        is_down: true,
    }));
    user.must_see("Left stick: walk")
        .must_see("South button plays\n");
    user.touch(InputEvent::Text(String::new()))
        .must_see("\nStick: walk")
        .must_see("\nPlay\n");
    assert!(!user.sees().contains("Enter"));
}
