use std::path::Path;

use serde_json::json;

use crate::support::{Folder, ROOT};

#[test]
fn every_shipped_map_has_a_recorded_win() {
    let folder = Folder::new();
    for (game, count) in [("classic", 3), ("pacman", 5), ("celeste", 5)] {
        let maps: Vec<_> = Path::new(ROOT)
            .join("maps")
            .join(game)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        assert_eq!(maps.len(), count);
        for name in maps
            .iter()
            .map(|map| map.file_stem().unwrap().to_str().unwrap())
        {
            let ran = folder
                .run(&format!(
                    "replay @/maps/{game}/{name}.ber @/tests/replays/{game}/{name}.replay --json"
                ))
                .succeeded();
            let end = &ran.json()[0];
            assert_eq!(
                (&end["outcome"], &end["game"], ran.err.as_str()),
                (&json!("won"), &json!(game), ""),
                "{name}"
            );
        }
    }
}

#[test]
fn the_game_can_be_chosen_and_the_view_changes_only_the_picture() {
    let folder = Folder::new();
    folder
        .write("a.ber", "1111111\n1PC00E1\n1111111")
        .write("s", "1 right\n99");
    let end = |options: &str| {
        folder
            .run(&format!(
                "replay a.ber s --json --renderer cpu --look classic --size 320x180 {options}"
            ))
            .succeeded()
            .json()
            .remove(0)
    };
    let fields = |end: serde_json::Value| {
        ["game", "outcome", "ticks", "collected", "moves"]
            .map(|field| end[field].to_string())
            .join(" ")
    };
    assert_eq!(fields(end("")), r#""classic" "playing" 100 1 1"#);
    assert_eq!(fields(end("--game pacman")), r#""pacman" "won" 25 1 1"#);
    assert_eq!(end("-o top.png"), end("-o first.png --view first-person"));
    assert_ne!(folder.image("top.png"), folder.image("first.png"));
}

#[cfg(target_os = "linux")]
#[test]
fn each_game_is_won_in_a_window_and_its_recording_wins_too() {
    let Some(mut desktop) = crate::xvfb::Desktop::start() else {
        return;
    };
    desktop
        .folder
        .write("a1.ber", "11111\n1PCE1\n11111")
        .write("a2.ber", "11111\n1PCE1\n11111");
    let runs = [
        (
            "classic",
            "keydown d",
            "Moves: 1\nMoves: 2\nYou won in 2 moves.\n",
        ),
        ("pacman", "key v key Up", "You won. Score: 1\n"),
        ("celeste", "keydown Right", "You won in"),
    ];
    for (game, keys, printed) in runs {
        desktop.launch(
            &format!("a1.ber --game {game} --size 640x360 --renderer cpu --look classic --record run.replay"),
            &[],
        );
        desktop.xdotool(&format!("key Return {keys}"));
        crate::xvfb::wait_for("the next level", || {
            desktop
                .xdotool("key Return getwindowname WINDOW")
                .contains("a2.ber")
        });
        desktop.xdotool("keyup d keyup Right key q");
        assert!(desktop.exit().succeeded().out.starts_with(printed));
        assert_eq!(
            desktop
                .folder
                .run("replay a1.ber run.replay --json")
                .succeeded()
                .json()[0]["outcome"],
            "won"
        );
    }
}

#[test]
fn a_map_with_a_pellet_replays_as_the_library_recorded_it() {
    let folder = Folder::new();
    folder.write("a.ber", "11111111\n1PCoCCE1\n1CCCCCG1\n11111111\n");
    let level = cub3d::Level::load(folder.path("a.ber"), cub3d::Rules::Normal).unwrap();
    let mut game = cub3d::Game::new(&level);
    let mut recording = cub3d::Recording::new(&game);
    let right = cub3d::Command::default().hold(cub3d::Button::Right);
    for _ in 0..20 {
        game.step(right);
        recording.push(right);
    }
    let today = recording.to_string();
    // db25075's library named the first revision.
    for script in [today.replace("revision 3", "revision 1"), today] {
        let ran = folder.write("s", script).run("replay a.ber s --json");
        let hash = format!("{:016x}", game.state_hash());
        assert_eq!(ran.succeeded().json()[0]["hash"], hash);
    }
}
