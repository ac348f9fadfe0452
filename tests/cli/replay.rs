use serde_json::json;

use crate::support::{Folder, KEYS};

#[test]
fn a_script_runs_without_a_gpu_and_reports_where_it_ends() {
    let folder = Folder::new();
    folder.write("door.cub", format!("{KEYS}11111\n1ND01\n11111"));
    folder.write("s", "features doors weapons\n30 turn=3\n1 use weapon3\n14");
    let mut end = folder
        .run("replay door.cub s --json")
        .succeeded()
        .json()
        .remove(0);
    assert_eq!(end["hash"].take().as_str().map(str::len), Some(16));
    let expected = json!({ "ticks": 45, "outcome": "playing", "x": 1.5, "y": 1.5, "angle": 90.0, "weapon": "shotgun" });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(field, value)| assert_eq!(&end[field], value));
    assert_eq!(end["doors"], json!([{ "x": 2, "y": 1, "open": 0.5 }]));
}

/// Never change this sample: it stands for the recordings that users keep.
#[test]
fn a_version_1_recording_still_ends_where_it_did() {
    let ran = Folder::new()
        .run("replay @/tests/samples/v1.cub @/tests/samples/v1.replay --json")
        .succeeded();
    assert_eq!(
        (ran.json()[0]["hash"].as_str(), ran.err.as_str()),
        (Some("b94642cdb36633ab"), "")
    );
}

#[test]
fn another_map_is_a_warning_and_a_bad_script_an_error() {
    let folder = Folder::new();
    assert!(
        folder
            .write("s", "map 1234\n1")
            .run("replay room.cub s")
            .succeeded()
            .err
            .contains("different map")
    );
    folder
        .write("s", "1\n2 jog")
        .run("replay room.cub s")
        .failed_with("s:2:3: `jog` is not an action");
    folder
        .run("replay room.cub nothing")
        .failed_with("does not exist");
}

#[cfg(feature = "campaign")]
#[test]
fn each_level_of_the_campaign_has_a_recorded_win_and_together_they_take_twenty_minutes() {
    let folder = Folder::new();
    let mut ticks = 0;
    for level in 1..=10 {
        let [first, second] = [(); 2].map(|()| {
            folder
                .run(&format!(
                    "replay @/maps/{level:02}.cub @/tests/replays/{level:02}.replay --json"
                ))
                .succeeded()
        });
        assert_eq!(
            (first.json()[0]["outcome"].as_str(), first.err.as_str()),
            (Some("won"), ""),
            "level {level}"
        );
        assert_eq!(first.out, second.out);
        ticks += first.json()[0]["ticks"].as_u64().unwrap();
    }
    assert!(ticks >= 20 * 60 * 60, "{ticks}");
}

#[cfg(feature = "campaign")]
#[test]
fn the_bot_counts_its_wins_records_one_and_refuses_a_map_with_no_exit() {
    let folder = Folder::new();
    let run = folder
        .run("bot @/maps/01.cub --seeds 2 --difficulty easy --record win.replay")
        .succeeded();
    let row: Vec<&str> = run.out.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row[..5], ["01.cub", "easy", "2", "0", "0"]);
    let end = folder.run("replay @/maps/01.cub win.replay").succeeded();
    assert!(end.out.starts_with("won"));
    assert!(folder.run("bot room.cub").err.contains("no exit"));
}

#[cfg(feature = "campaign")]
#[test]
fn no_enemy_sees_a_levels_start() {
    let folder = Folder::new();
    for level in 1..=10 {
        assert_eq!(
            folder
                .write("s", "3600")
                .run(&format!("replay @/maps/{level:02}.cub s --json"))
                .succeeded()
                .json()[0]["health"],
            100
        );
    }
}

#[test]
fn a_recording_of_a_replaced_level_is_played_on_its_old_text() {
    let folder = Folder::new();
    let new_level = format!("{KEYS}{}", crate::support::ROOM);
    folder
        .write("maps/01.cub", &new_level)
        .write("maps/02.cub", &new_level);
    let script = "@/tests/samples/8ef5457/wins/01.replay";
    let ran = folder
        .run(&format!("replay maps/01.cub {script}"))
        .succeeded();
    assert!(ran.out.starts_with("won"), "{}", ran.out);
    assert_eq!(
        ran.err,
        "the script was recorded on an earlier 01.cub, so that one was played\n"
    );

    let ran = folder
        .run(&format!("replay maps/02.cub {script}"))
        .succeeded();
    assert!(ran.out.starts_with("playing") && ran.err.contains("different map"));
}
