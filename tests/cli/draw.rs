use std::io::BufReader;

use image::AnimationDecoder;

use crate::support::{COLORS, Folder, PROGRAM, Ran, has_gpu};

#[test]
fn render_takes_a_pose_a_size_and_a_field_of_view() {
    let folder = Folder::new();
    folder
        .run("render room.cub -o a.png --look classic --no-hud --size 100x100 --pos 4,3.5 --angle -270 --fov 90")
        .succeeded();
    // Two cells away, with a focal length of 50, the wall is 25 pixels high.
    let picture = folder.image("a.png");
    assert_eq!(
        [36, 38, 61, 63].map(|y| picture[(50, y)].0),
        [COLORS[5], COLORS[1], COLORS[1], COLORS[4]]
    );
}

#[test]
fn the_built_in_level_is_drawn_by_default_at_1280x720() {
    let folder = Folder::new();
    assert!(
        folder
            .run("render @/maps/01.cub -o a.png")
            .succeeded()
            .err
            .contains("renderer: ")
    );
    assert_eq!(folder.image("a.png").dimensions(), (1280, 720));
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_old_file() {
    let folder = Folder::new();
    folder
        .run("render room.cub -o nowhere/a.png")
        .failed_with("its folder does not exist");
    folder
        .run("render room.cub -o a.png --pos 0.5,0.5")
        .failed_with("in a wall");
    let mut command = folder
        .write("a.png", "old")
        .command(PROGRAM, "render room.cub -o a.png --renderer gpu");
    Ran::from(command.env("WGPU_BACKEND", "noop").output().unwrap())
        .failed_with("no graphics driver");
    assert_eq!(std::fs::read(folder.path("a.png")).unwrap(), b"old");
    assert_eq!(
        folder
            .path("")
            .read_dir()
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().path().is_file())
            .count(),
        6
    );
}

#[test]
fn the_choice_of_renderer_never_changes_the_look() {
    let folder = Folder::new();
    let draw = |options: &str, backend: &str| {
        let arguments = format!("render room.cub -o a.png --no-hud {options}");
        let mut command = folder.command(PROGRAM, &arguments);
        let ran = Ran::from(command.env("WGPU_BACKEND", backend).output().unwrap());
        assert!(ran.succeeded().err.starts_with("renderer: cpu"));
        folder.image("a.png")
    };
    let modern = draw("--renderer cpu --look modern", "noop");
    let classic = draw("--renderer cpu --look classic", "noop");
    assert_eq!(classic[(640, 360)].0, COLORS[0]);
    assert!(modern != classic);
    assert!(draw("", "noop") == modern);
    assert!(draw("--renderer cpu", "noop") == modern);
    assert!(draw("--look classic", "noop") == classic);
}

#[test]
fn bench_spreads_a_batch_round_the_circle() {
    let folder = Folder::new();
    let arguments =
        "bench room.cub --batch 4 --frames 2 --renderer cpu --look classic --size 64x36";
    let ran = folder.run(&format!("{arguments} --json -o a.png"));
    let result = ran.succeeded().json().remove(0);
    assert_eq!(
        (&result["views"], &result["frames"]),
        (&4.into(), &2.into())
    );
    assert!(result["views_per_second"].as_f64() > Some(0.0));
    let sheet = folder.image("a.png");
    let walls = [(32, 18), (96, 18), (32, 54), (96, 54)].map(|middle| sheet[middle].0);
    assert!(
        COLORS[..4].iter().all(|color| walls.contains(color)),
        "{walls:?}"
    );
}

#[test]
fn bench_follows_a_replay_with_a_frame_for_each_tick() {
    let folder = Folder::new();
    folder.write("s", "10\n30 turn=3");
    let bench = |options: &str| {
        let arguments =
            "bench room.cub --replay s --renderer cpu --look classic --size 64x36 --json -o a.png";
        let ran = folder.run(&format!("{arguments} {options}")).succeeded();
        let result = ran.json().remove(0);
        assert!(result["p99_ms"].as_f64() >= result["median_ms"].as_f64());
        assert!(result["tick_ms"].is_f64());
        (result["frames"].clone(), folder.image("a.png")[(32, 18)].0)
    };
    let turned = folder.run(
        "render room.cub --angle 90 --renderer cpu --look classic --size 64x36 --no-hud -o b.png",
    );
    turned.succeeded();
    let east = folder.image("b.png")[(32, 18)].0;
    assert_eq!(bench(""), (40.into(), east));
    assert_eq!(bench("--from 25"), (15.into(), east));
    assert_eq!(bench("--frames 12"), (12.into(), COLORS[0]));
    folder
        .run("bench room.cub --replay s --from 40")
        .failed_with("the run ends after 40 ticks");
    folder
        .run("bench room.cub --replay nothing")
        .failed_with("does not exist");
}

#[test]
fn replay_draws_the_last_frame_or_the_whole_run() {
    let folder = Folder::new();
    folder.write("s", "30 turn=3");
    for output in ["a.png", "a.gif", "a.apng"] {
        folder
            .run(&format!(
                "replay room.cub s -o {output} --look classic --no-hud --size 64x36"
            ))
            .succeeded();
    }
    assert_eq!(folder.image("a.png")[(32, 18)].0, COLORS[1]);
    let open = |name: &str| BufReader::new(std::fs::File::open(folder.path(name)).unwrap());
    let gif = image::codecs::gif::GifDecoder::new(open("a.gif"))
        .unwrap()
        .into_frames();
    let apng = image::codecs::png::PngDecoder::new(open("a.apng"))
        .unwrap()
        .apng()
        .unwrap()
        .into_frames();
    for frames in [gif, apng] {
        let centers: Vec<_> = frames
            .map(|frame| frame.unwrap().buffer()[(32, 18)].0[..3].to_vec())
            .collect();
        assert_eq!(
            (centers.len(), &centers[0][..], &centers[10][..]),
            (11, &COLORS[0][..], &COLORS[1][..])
        );
    }
}

#[test]
fn bench_turns_a_full_circle_and_reports_each_figure() {
    let folder = Folder::new();
    for renderer in ["cpu", "gpu"]
        .into_iter()
        .filter(|&renderer| renderer == "cpu" || has_gpu())
    {
        let arguments =
            format!("bench room.cub --renderer {renderer} --look classic --frames 4 --size 64x36");
        let result = folder
            .run(&format!("{arguments} --json -o a.png"))
            .succeeded()
            .json()
            .remove(0);
        assert_eq!(
            (result["renderer"].as_str(), result["frames"].as_u64()),
            (Some(renderer), Some(4))
        );
        assert!(
            ["median_ms", "p99_ms", "floor_ms"]
                .iter()
                .all(|field| result[field].is_f64())
                && result["adapter"].is_string()
        );
        assert_eq!(folder.image("a.png")[(32, 18)].0, COLORS[3]);
        assert!(
            folder
                .run(&arguments)
                .succeeded()
                .out
                .contains("median frame")
        );
    }
}

#[cfg(unix)]
#[test]
fn an_output_that_is_an_input_under_any_name_is_refused() {
    let folder = Folder::new();
    folder.write("script.png", "1");
    std::os::unix::fs::symlink("room.cub", folder.path("soft.png")).unwrap();
    std::fs::hard_link(folder.path("room.cub"), folder.path("hard.replay")).unwrap();
    let contents = || {
        ["room.cub", "0.png", "script.png"].map(|name| std::fs::read(folder.path(name)).unwrap())
    };
    let before = contents();
    let clashes = [
        ("render room.cub -o ./0.png", "overwrite the map's image"),
        ("render room.cub -o soft.png", "overwrite the map room.cub"),
        ("bench room.cub -o 0.png", "overwrite the map's image"),
        (
            "replay room.cub script.png -o script.png",
            "overwrite the script script.png",
        ),
        (
            "replay room.cub script.png -o soft.png",
            "overwrite the map room.cub",
        ),
        (
            "room.cub --record hard.replay",
            "overwrite the map room.cub",
        ),
        ("room.cub --record 0.png", "overwrite the map's image"),
    ];
    for (arguments, clash) in clashes {
        folder.run(arguments).failed_with(clash);
    }
    assert_eq!(contents(), before);
}

#[test]
fn the_log_is_quiet_unless_asked_and_then_names_files_and_fallbacks() {
    let folder = Folder::new();
    let render = |filter: Option<&str>| {
        let mut command = folder.command(PROGRAM, "render room.cub -o a.png --size 8x8");
        command
            .env("WGPU_BACKEND", "noop")
            .envs(filter.map(|filter| ("RUST_LOG", filter)));
        Ran::from(command.output().unwrap()).succeeded().err
    };
    assert_eq!(render(None).lines().count(), 1);
    let log = render(Some("cub3d=debug"));
    for line in [
        "reading room.cub",
        "0.png",
        "falling back to the CPU renderer: no graphics driver",
    ] {
        assert!(log.contains(line), "{log}");
    }
}
