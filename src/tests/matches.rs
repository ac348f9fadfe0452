//! Hosting and joining from the menus. The match runs on loopback, by the real clock.

use std::thread;
use std::time::{Duration, Instant};

use cub3d_input::{Control, InputEvent, Key, Press};
use cub3d_shell::protocol::WindowRequest;
use cub3d_shell::{Opening, ScreenKind};

use super::user::{Home, User};

const PATIENCE: Duration = Duration::from_secs(60);

/// Lets time pass for all, until the condition holds for the first.
#[track_caller]
fn until(users: &mut [&mut User], is_so: impl Fn(&mut User) -> bool) {
    let began = Instant::now();
    while !is_so(users[0]) {
        assert!(began.elapsed() < PATIENCE, "{}", users[0].sees());
        thread::sleep(Duration::from_millis(16));
        users.iter_mut().for_each(|user| _ = user.wait(1));
    }
}

fn is_in_level(user: &mut User) -> bool {
    user.place() == ScreenKind::Playing
        && user.shell.game().players().iter().any(|it| it.is_present())
}

/// The feed and the scoreboard.
fn overlay(user: &mut User) -> String {
    format!("{:?}", user.shell.ui().match_ui)
}

/// A deathmatch in `a.cub`, and its link.
fn host(home: &Home) -> (User, String) {
    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.choose("Host a game")
        .choose("Mode")
        .must_see("deathmatch")
        .must_see("your map");
    user.choose("Your name")
        .type_text("Ana")
        .press("Enter")
        .choose("Start");
    until(&mut [&mut user], is_in_level);
    let Some(WindowRequest::Copy(link)) = user.asked.pop() else {
        panic!("the link was not copied");
    };
    (user, link)
}

fn join(home: &Home, link: &str, host: &mut User) -> User {
    let mut user = home.play("a.ber", Opening::TitleMenu);
    user.choose("Join a game").choose("Paste the link");
    user.send(InputEvent::Text(link.into())).press("Enter");
    until(&mut [&mut user, host], |it| {
        it.place() == ScreenKind::Playing
    });
    user
}

#[test]
fn one_hosts_and_another_joins_chats_and_moves_while_the_first_is_in_a_menu() {
    let homes = [Home::new(), Home::new()];
    let (mut ana, link) = host(&homes[0]);
    assert!(homes[0].read("settings.toml").contains("Ana"));
    let mut bo = join(&homes[1], &link, &mut ana);
    bo.press("KeyT")
        .must_be(ScreenKind::Typing)
        .type_text("hello <b>")
        .press("Enter");
    until(&mut [&mut ana, &mut bo], |it| {
        overlay(it).contains("hello <b>")
    });

    assert!(!overlay(&mut bo).contains("Deaths"));
    bo.send(InputEvent::Press(Press::of(Control::Key(Key::Tab))));
    assert!(overlay(&mut bo).contains("Deaths"));
    bo.send(InputEvent::Release(Control::Key(Key::Tab)));
    assert!(!overlay(&mut bo).contains("Deaths"));

    ana.press("F5 F2 KeyP")
        .must_see("The game goes on")
        .send(InputEvent::Active(false));
    until(&mut [&mut ana, &mut bo], |it| {
        it.shell.game().players()[1].is_alive()
    });
    let angle = |user: &mut User| user.shell.game().players()[1].pose.angle;
    let before = angle(&mut ana);
    bo.send(InputEvent::Press(Press::of(Control::Key(Key::ArrowRight))));
    until(&mut [&mut ana, &mut bo], |it| angle(it) != before);
    assert!(
        homes
            .iter()
            .all(|home| !home.path().join("saves.toml").exists())
    );
}

#[test]
fn the_host_removes_a_player_ends_the_game_plays_alone_and_hosts_again() {
    let homes = [Home::new(), Home::new()];
    let (mut ana, link) = host(&homes[0]);
    let mut eve = join(&homes[1], &link, &mut ana);
    let mut bo = join(&homes[1], &link, &mut ana);
    ana.press("KeyP").choose("Players");
    until(&mut [&mut ana, &mut eve, &mut bo], |it| {
        it.sees().contains("Player 2")
    });
    ana.choose("Player 1")
        .must_see("again to remove")
        .press("Enter");
    until(&mut [&mut eve, &mut ana, &mut bo], |it| {
        it.sees().contains("has removed you")
    });
    eve.choose("Join again");
    until(&mut [&mut eve, &mut ana, &mut bo], |it| {
        it.sees().contains("No game")
    });
    eve.press("Escape").must_be(ScreenKind::TitleMenu);
    until(&mut [&mut bo, &mut ana], |it| {
        it.shell.match_link().unwrap().to_string() != link
    });

    ana.press("Escape")
        .choose("End the game for all")
        .must_be(ScreenKind::TitleMenu);
    until(&mut [&mut bo], |it| {
        it.sees().contains("The host has ended the game.")
    });
    bo.choose("Title menu").choose("New game");
    assert!(!bo.shell.game().setup.is_for_several());

    ana.choose("Host a game").choose("Start");
    until(&mut [&mut ana], is_in_level);
    assert_eq!(ana.shell.game().level.name(), "01.cub");
}

#[test]
fn a_text_that_is_no_link_leaves_the_field_open() {
    let home = Home::new();
    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.choose("Join a game")
        .choose("Paste the link")
        .type_text("hello")
        .press("Enter");
    user.must_be(ScreenKind::Typing).must_see("That is no link");
}
