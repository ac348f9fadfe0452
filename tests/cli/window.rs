//! The game in a real window, driven by real key, mouse and wheel events.

use image::RgbImage;
use serde_json::Value;

use crate::support::{COLORS, Folder, PROGRAM, Ran};
use crate::xvfb::{Desktop, wait_for};

const CLASSIC: &str = "room.cub --look classic --size 640x360";

/// The wall a little up and left of the crosshair.
pub fn faces(way: usize) -> impl Fn(&RgbImage) -> bool {
    move |picture| {
        picture[(
            (picture.width() / 2).saturating_sub(30),
            (picture.height() / 2).saturating_sub(30),
        )]
            .0
            == COLORS[way]
    }
}

pub fn recorded_end(desktop: &Desktop) -> Value {
    desktop
        .folder
        .run("replay room.cub run.replay --json")
        .succeeded()
        .json()
        .remove(0)
}

#[test]
fn the_title_card_waits_for_enter_and_the_keys_walk_and_turn() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    desktop.launch(&format!("{CLASSIC} --record run.replay"), &[]);
    desktop.wait_to_see("the card over the first frame", |picture| {
        picture[(5, 5)].0 == COLORS[5] && !faces(0)(picture)
    });
    desktop.xdotool("key 3 key Return");
    desktop.wait_to_see("the north wall", faces(0));
    desktop.xdotool("keydown w");
    desktop.wait_to_see("the wall to fill the window", |picture| {
        picture[(5, 5)].0 == COLORS[0]
    });
    desktop.xdotool("keyup w keydown Right");
    desktop.wait_to_see("the east wall", faces(1));
    desktop.xdotool("keyup Right");
    desktop.quit();
    let end = recorded_end(&desktop);
    assert!(
        end["x"] == 3.5
            && end["y"].as_f64().unwrap() <= 2.1
            && end["angle"] != 0.0
            && end["weapon"] != "shotgun",
        "{end}"
    );
}

#[cfg(feature = "mouse-look")]
#[test]
fn the_mouse_turns_by_the_exact_angle_and_the_wheel_scales_it() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    desktop.launch(&format!("{CLASSIC} --no-title --record run.replay"), &[]);
    desktop.wait_to_see("the north wall", faces(0));
    desktop.xdotool(&"mousemove_relative 90 0 ".repeat(10));
    desktop.wait_to_see("the east wall", faces(1));
    // A synthetic click scrolls on its press and on its release, so five of them double the
    // sensitivity.
    desktop.xdotool("click --repeat 5 --delay 20 4");
    desktop.wait_to_see("the new value", |picture| {
        picture[(320, 252)].0 != COLORS[1]
    });
    desktop.xdotool("mousemove_relative 450 0");
    desktop.wait_to_see("the south wall", faces(2));

    desktop.xdotool("windowminimize --sync WINDOW");
    wait_for("the cursor's release", || {
        desktop
            .xdotool("mousemove 1020 760 getmouselocation")
            .starts_with("x:1020 y:760")
    });
    desktop.xdotool("mousemove_relative -- -200 0 windowactivate --sync WINDOW");
    desktop.wait_to_see("the game again", faces(2));
    desktop.quit();
    let end = recorded_end(&desktop);
    assert!(
        (end["angle"].as_f64().unwrap() - 180.0).abs() < 1e-6,
        "{end}"
    );
}

#[test]
fn the_window_shows_exactly_what_render_draws_on_every_renderer() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    desktop.folder.write(
        "map.cub",
        crate::support::KEYS.replace("0.png", "builtin:stone") + crate::support::ROOM,
    );
    for (renderer, backend) in [("gpu", "vulkan"), ("gpu", "gl"), ("cpu", "noop")] {
        let options = format!(
            "map.cub --look classic --size 333x201 --angle 21 --no-hud --renderer {renderer}"
        );
        let mut render = desktop
            .folder
            .command(PROGRAM, &format!("render {options} -o expected.png"));
        Ran::from(render.env("WGPU_BACKEND", backend).output().unwrap()).succeeded();
        desktop.launch(
            &format!("{options} --no-title"),
            &[("WGPU_BACKEND", backend)],
        );
        let expected = desktop.folder.image("expected.png");
        desktop.wait_to_see(backend, |picture| *picture == expected);
        desktop.xdotool("key F12");
        assert!(
            desktop
                .quit()
                .err
                .contains(&format!("renderer: {renderer}"))
        );
    }
    assert_eq!(
        desktop.folder.image("cub3d-0003.png"),
        desktop.folder.image("expected.png")
    );
}

#[test]
fn resizing_full_screen_frame_times_and_the_close_button_work() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    for renderer in ["gpu", "cpu"] {
        desktop.launch(&format!("{CLASSIC} --no-title --renderer {renderer}"), &[]);
        let fills = |size: (u32, u32)| {
            move |picture: &RgbImage| {
                picture.dimensions() == size && picture[(size.0 - 1, size.1 - 1)].0 == COLORS[4]
            }
        };
        desktop.xdotool("windowsize --sync WINDOW 1 1 windowsize --sync WINDOW 501 403");
        desktop.wait_to_see("the new size", fills((501, 403)));
        desktop.xdotool("key F11");
        desktop.wait_to_see("full screen", fills((1024, 768)));
        desktop.xdotool("key F11 key F3");
        desktop.wait_to_see("the frame times", |picture| {
            fills((501, 403))(picture) && picture[(5, 5)].0 != COLORS[5]
        });
        desktop.xdotool("key alt+F4");
        desktop.exit().succeeded();
    }
}

#[test]
fn a_bare_cub3d_shows_the_built_in_level_at_the_screens_scale() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    desktop.launch("", &[("WINIT_X11_SCALE_FACTOR", "0.5")]);
    desktop.wait_to_see("a picture", |picture| {
        picture.dimensions() == (640, 360) && picture[(5, 300)] != picture[(5, 5)]
    });
    desktop.quit();
}

#[cfg(debug_assertions)]
#[test]
fn a_lost_device_is_replaced_and_one_lost_for_good_hands_over_to_the_cpu() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    for (losses, message) in [
        ("0..1", "restarting the renderer"),
        ("0..99", "the CPU renderer takes over"),
    ] {
        desktop.launch(
            "room.cub --size 640x360 --no-title",
            &[("CUB3D_TEST_DEVICE_LOSSES", losses)],
        );
        desktop.wait_to_see("the north wall", |picture| picture[(290, 150)][0] > 100);
        assert!(desktop.quit().err.contains(message));
    }
}

#[cfg(debug_assertions)]
#[test]
fn where_a_gpu_spoils_its_window_the_cpu_takes_over_in_a_new_one() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    // A change of look opens a second device, which is lost, as are all after it.
    desktop.launch(
        "room.cub --size 640x360 --no-title",
        &[
            ("CUB3D_TEST_NEW_WINDOW", "1"),
            ("CUB3D_TEST_DEVICE_LOSSES", "1..99"),
        ],
    );
    desktop.wait_to_see("the north wall", |picture| picture[(290, 150)][0] > 100);
    desktop.xdotool("key p");
    desktop.choose(&["Settings", "Look"]);
    desktop.follow_new_window();
    desktop.xdotool("key Escape p");
    desktop.wait_to_see("the north wall, unlit", faces(0));
    desktop.quit();
}

#[test]
fn with_no_display_the_message_offers_render() {
    let folder = Folder::new();
    folder
        .run("room.cub")
        .failed_with("cub3d render room.cub -o");
    for (variable, value, fix) in [
        ("DISPLAY", ":54321", "DISPLAY"),
        ("WAYLAND_DISPLAY", "/nonexistent", "unset WAYLAND_DISPLAY"),
    ] {
        let ran = Ran::from(
            folder
                .command(PROGRAM, "room.cub")
                .env(variable, value)
                .output()
                .unwrap(),
        );
        let ran = ran.failed_with("cub3d render room.cub -o");
        assert!(
            (ran.err.contains(fix) || ran.err.contains("apt install")) && !ran.err.contains(".rs:"),
            "{}",
            ran.err
        );
    }
}

#[cfg(all(debug_assertions, feature = "mouse-look"))]
#[test]
fn a_turn_during_the_wait_for_the_display_is_in_the_very_next_frame() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    let environment = [
        ("CUB3D_TEST_DEVICE_LOSSES", "0..0"),
        ("CUB3D_TEST_REFRESH", "waiting"),
    ];
    desktop.launch(&format!("{CLASSIC} --no-title"), &environment);
    let waiting = desktop.folder.path("waiting");
    let refresh = || {
        wait_for("the game to wait", || waiting.exists());
        std::fs::remove_file(&waiting).unwrap();
        wait_for("the game to wait again", || waiting.exists());
    };
    // The pointer may be grabbed only after some frames.
    for _ in 0..10 {
        refresh();
    }
    desktop.wait_to_see("the north wall", faces(0));
    for way in [1, 2] {
        desktop.xdotool(&"mousemove_relative 90 0 ".repeat(10));
        refresh();
        desktop.wait_to_see("the next wall, after one frame", faces(way));
    }
    // A frame that was acquired for the old size is of no use.
    desktop.xdotool("windowsize WINDOW 800 500");
    wait_for("the new size to be drawn", || {
        refresh();
        let picture = desktop.screenshot();
        picture.width() == 800 && picture[(795, 495)].0 == COLORS[4]
    });
}
