//! Random use of the whole editor.

#![cfg(all(feature = "editor", feature = "so-long"))]

use cub3d_edit::Document;
use cub3d_input::{Control, InputEvent, MouseButton, Press, Scroll};
use cub3d_shell::Opening;
use cub3d_shell::shortcuts::ScreenKind;
use cub3d_ui::editor::Widget;
use glam::{Vec2, ivec2, uvec2};
use proptest::prelude::*;

use super::user::{Home, User};

const KEYS: &str = "F F Shift+B Shift+L O Shift+O Shift+U Y Shift+P Space \
                    B L X G I M M U P T Z Z E Q Shift+E Shift+Q H V R N Shift+N Shift+Delete Delete J K \
                    C W A Home Enter Digit2 Digit4 Digit5 BracketLeft BracketRight Ctrl+A Ctrl+C \
                    Ctrl+X Ctrl+V Ctrl+Z Ctrl+Y";
const TEXTS: [&str; 8] = [
    "3",
    "-2.5",
    "1,2,3",
    "a b.png",
    "\u{436}",
    "",
    "lift 9; ;x",
    "height nan inf",
];

#[derive(Clone, Debug)]
enum UserAction {
    Key(&'static str),
    Point([i32; 2]),
    Button(bool),
    Drag([i32; 2], [i32; 2]),
    /// The nth widget, and how far it is dragged.
    Widget(usize, [f32; 2]),
    Type(&'static str),
    Scroll(f64),
    Resize(u32, u32),
}

fn action() -> impl Strategy<Value = UserAction> {
    let cell = || [-3..8, -3..8];
    let way = prop_oneof![Just([0.0; 2]), [-300f32..300.0, -50f32..50.0]];
    prop_oneof![
        8 => prop::sample::select(Vec::from_iter(KEYS.split_whitespace())).prop_map(UserAction::Key),
        2 => cell().prop_map(UserAction::Point),
        1 => any::<bool>().prop_map(UserAction::Button),
        6 => (cell(), cell()).prop_map(|(from, to)| UserAction::Drag(from, to)),
        8 => (any::<usize>(), way).prop_map(|(nth, way)| UserAction::Widget(nth, way)),
        2 => prop::sample::select(&TEXTS).prop_map(UserAction::Type),
        1 => (-3.0..3.0).prop_map(UserAction::Scroll),
        1 => prop_oneof![Just((1280, 720)), (1..2000u32, 1..1200u32)].prop_map(|(x, y)| UserAction::Resize(x, y)),
    ]
}

fn perform(user: &mut User, action: &UserAction) {
    let button = Control::Mouse(MouseButton::Left);
    match *action {
        UserAction::Key(key) => user.press(key),
        UserAction::Point(cell) => user.point_at(cell.into()),
        UserAction::Button(true) => user.send(InputEvent::Press(Press::of(button))),
        UserAction::Button(false) => user.send(InputEvent::Release(button)),
        UserAction::Drag(from, to) => user
            .point_at(from.into())
            .drag(|user| user.point_at(to.into())),
        UserAction::Widget(nth, way) => {
            let spots = user.shell.hotspots().iter();
            let spots: Vec<_> = spots
                .filter(|spot| !matches!(spot.widget, Widget::Button(_)))
                .collect();
            let middle = spots[nth % spots.len()].rect.center();
            user.point(middle)
                .drag(|user| user.point(middle + Vec2::from(way)))
        }
        UserAction::Type(text) => user.send(InputEvent::Text(text.into())).press("Enter"),
        UserAction::Scroll(lines) => user
            .point_at(ivec2(2, 2))
            .send(InputEvent::Scroll(Scroll::Lines(lines))),
        UserAction::Resize(width, height) => {
            user.window_size.size = uvec2(width, height);
            user
        }
    };
}

proptest! {
    #![proptest_config(cub3d_format::testing::seeded(12))]

    #[test]
    fn whatever_is_done_can_be_saved_opened_again_and_undone(
        map in prop::sample::select(&["a.cub", "a.cub", "a.cub", "a.ber", "hex.ber"][..]),
        actions in prop::collection::vec(action(), 60),
    ) {
        let home = Home::new();
        home.write("hex.ber", "xPxC00xE\n01010101\n");
        let original = home.read(map);
        let mut user = home.play(map, Opening::Nothing);
        user.press("F2");
        for action in &actions {
            perform(&mut user, action);
        }
        while user.place() != ScreenKind::Editing {
            user.press("Escape");
        }
        user.press("Ctrl+S");
        prop_assert!(Document::open(home.read(map).as_bytes(), map != "a.cub").is_ok());
        for _ in 0..2 * actions.len() {
            user.shell.handle(undo());
        }
        user.press("Ctrl+S");
        prop_assert_eq!(home.read(map), original);
    }
}

fn undo() -> InputEvent {
    let mut press = Press::of(Control::Key(cub3d_input::Key::KeyZ));
    press.modifiers.command = true;
    InputEvent::Press(press)
}
