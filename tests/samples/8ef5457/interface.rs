//! A program and a script written against release 8ef5457: every public item, flag, JSON field and
//! Cargo feature. Never edit this file. If it fails, the product has broken its promise.

use std::fmt::{Debug, Display};
use std::fs;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::process::{self, ExitCode};

use cub3d::{
    Button, Command, Error, Finding, Game, Level, Look, Outcome, Picture, RenderOptions, Renderer,
    RendererKind, Report, Rules, Severity, TICKS_PER_SECOND,
};
use serde_json::{Value, json};

const KEYS: &str = "NO builtin:stone\nSO builtin:brick\nWE builtin:wood\nEA builtin:metal\n\
                    F 10,20,30\nC 40,50,60\n";
const ROOM: &str = "11111\n10001\n10001\n10N01\n11111\n";
const OPEN: &str = "111\n1N0\n111\n";

const MAP_FLAGS: [&str; 6] = [
    "--rules normal --difficulty easy --game classic --dashes 2 --view top",
    "--rules lenient --difficulty normal --game pacman --view first-person",
    "--difficulty hard --game celeste",
    "--look classic --renderer cpu --size 32x18 --fov 66 --no-hud",
    "--look modern --renderer auto --size 32x18",
    "--renderer auto --size 32X18",
];

fn is_value<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_plain<T: Copy + Debug + Eq + Send + Sync + 'static>() {}
fn is_error<T: std::error::Error + Display + Send + Sync + 'static>() {}
fn is_send<T: Send + 'static>() {}

#[test]
fn the_library_is_as_released() {
    is_value::<(Level, Game, Command, Picture, Report, Finding, RenderOptions)>();
    is_plain::<(Button, Outcome, Look, RendererKind, Rules, Severity)>();
    is_error::<Error>();
    is_send::<Renderer>();
    let _: fn() -> ExitCode = cub3d::run_command_line;
    assert_eq!(TICKS_PER_SECOND, 60u32);
    assert_eq!(Rules::default(), Rules::Normal);
    assert!(Severity::Error < Severity::Warning);

    let folder = folder();
    let level: Level = Level::load(folder.path().join("room.cub"), Rules::Normal).unwrap();
    assert!(level.warnings().is_valid() && level.warnings().findings().is_empty());
    assert!(Level::load(folder.path().join("room.cub"), Rules::Strict).is_err());

    let open = format!("{KEYS}{OPEN}");
    let Err(Error::Map(report)) = Level::from_bytes(open.as_bytes(), "a.cub", Rules::Normal) else {
        panic!("an open map loads");
    };
    let findings: &[Finding] = report.findings();
    let code: &'static str = findings[0].code();
    let place: (Option<usize>, Option<usize>) = (findings[0].line(), findings[0].column());
    let words: [&str; 2] = [findings[0].message(), findings[0].hint()];
    assert_eq!((code, place), ("open-map", (Some(8), Some(3))));
    assert_eq!((findings[0].severity(), report.omitted()), (Severity::Error, 0usize));
    assert!(words.iter().all(|words| report.to_string().contains(words)));
    assert!(format!("{report:#}").contains('\x1b') && !report.is_valid());
    let mended = Level::from_bytes(open.as_bytes(), Path::new("a.cub"), Rules::Lenient).unwrap();
    assert_eq!(mended.warnings().findings()[0].severity(), Severity::Warning);

    let mut game: Game = Game::new(&level);
    let command: Command = Command::default().turn(3.0).pitch(1.0).walk(0.0, 0.5);
    assert!(command.hold(Button::Forward) != command);
    for _ in 0..30 {
        game.step(command);
    }
    let [x, y]: [f64; 2] = game.position();
    assert!(x > 2.5 && y < 3.5);
    assert_eq!((game.ticks(), game.angle(), game.outcome()), (30u64, 90.0f64, Outcome::Playing));
    assert!(Outcome::Won != Outcome::Lost);
    let buttons = [
        Button::Forward, Button::Back, Button::Left, Button::Right, Button::TurnLeft,
        Button::TurnRight, Button::Sprint, Button::Use, Button::Attack, Button::Weapon1,
        Button::Weapon2, Button::Weapon3, Button::Up, Button::Down, Button::Jump, Button::Dash,
        Button::Bomb, Button::Restart,
    ];
    for button in buttons {
        for _ in 0..3 {
            game.step(Command::default().hold(button));
        }
    }
    if cfg!(all(feature = "bonus", feature = "campaign")) {
        assert_eq!(game.state_hash(), 0x963c_35f0_b19b_c483_u64);
    }

    let mut options = RenderOptions::default();
    assert_eq!((options.width, options.height, options.fov), (1280u32, 720u32, None::<f64>));
    assert_eq!((options.look, Look::default()), (Look::Modern, Look::Modern));
    assert_eq!((options.renderer, RendererKind::default()), (RendererKind::Auto, RendererKind::Auto));
    assert!(options.hud && !options.first_person && options.renderer != RendererKind::Gpu);
    options.width = 0;
    assert!(matches!(Renderer::new(options), Err(Error::Input(text)) if text.contains("16384")));
    options.width = 64;
    options.height = 36;
    options.fov = Some(90.0);
    options.look = Look::Classic;
    options.renderer = RendererKind::Cpu;
    options.hud = false;
    options.first_person = true;
    let picture: Picture = Renderer::new(options).unwrap().draw(&Game::new(&level)).unwrap();
    let bytes: &[u8] = picture.rgba();
    assert_eq!((picture.width(), picture.height(), bytes.len()), (64u32, 36u32, 64 * 36 * 4));
    assert_eq!(bytes[4 * 32..][..4], [40, 50, 60, 255]);
    picture.save_png(folder.path().join("a.png")).unwrap();
    assert_eq!(image::open(folder.path().join("a.png")).unwrap().into_rgba8().as_raw(), bytes);
    let unwritable = picture.save_png(folder.path().join("nowhere/a.png"));
    assert!(matches!(unwritable, Err(Error::System(text)) if text.contains("a.png")));
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let script = "features doors weapons so-long\n30 turn=3\n1 use weapon3 right\n14 pitch=1 move=0,0";
    let files = [
        ("room.cub", format!("{KEYS}{ROOM}")),
        ("open.cub", format!("{KEYS}{OPEN}")),
        ("door.cub", format!("{KEYS}11111\n1ND01\n11111\n")),
        ("a.ber", "111111\n1PC0E1\n111111\n".to_owned()),
        ("script", script.to_owned()),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// With no display. Returns standard output and standard error.
#[track_caller]
fn run(folder: &Path, status: i32, arguments: &str) -> (String, String) {
    let output = process::Command::new(env!("CARGO_BIN_EXE_cub3d"))
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "cub3d {arguments}: {err}");
    assert_eq!(err.starts_with("Error\n"), status == 1, "cub3d {arguments}: {err}");
    (out, err)
}

#[track_caller]
fn json_of(folder: &Path, status: i32, arguments: &str) -> Value {
    serde_json::from_str(&run(folder, status, arguments).0).unwrap()
}

/// Fields may be added, so others are ignored.
#[track_caller]
fn assert_has(actual: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(field), Some(value), "`{field}` of {actual}");
    }
}

#[test]
fn the_json_is_as_released() {
    let folder = folder();
    let folder = folder.path();

    let check = json_of(folder, 1, "check open.cub --json");
    assert_has(&check, json!({ "path": "open.cub", "valid": false, "omitted": 0 }));
    let finding = &check["findings"][0];
    assert_has(finding, json!({ "code": "open-map", "severity": "error", "line": 8, "column": 3 }));
    assert!(finding["message"].is_string() && finding["hint"].is_string());
    let missing = json_of(folder, 1, "check missing.cub --json");
    assert_has(&missing["findings"][0], json!({ "code": "unreadable", "line": null, "column": null }));

    let cub = json_of(folder, 0, "replay door.cub script --json");
    assert_has(&cub, json!({ "ticks": 45, "outcome": "playing", "x": 1.5, "hash": "9463ad1708579a37" }));
    assert_has(&cub, json!({ "angle": 90.0, "pitch": 14.0, "weapon": "shotgun", "health": 100 }));
    assert_has(&cub, json!({ "kills": 0, "secrets": 0 }));
    assert_has(&cub["doors"][0], json!({ "x": 2, "y": 1, "open": 0.5 }));
    assert!(cub["y"].is_f64());

    let ber = json_of(folder, 0, "replay a.ber script --json");
    assert_has(&ber, json!({ "ticks": 45, "outcome": "playing", "x": 2.5, "y": 1.5 }));
    assert_has(&ber, json!({ "hash": "5295b80674cac9fc", "game": "classic", "collected": 1, "moves": 1 }));

    let bench = json_of(folder, 0, "bench room.cub --renderer cpu --size 32x18 --frames 2 --json");
    assert_has(&bench, json!({ "renderer": "cpu", "width": 32, "height": 18, "frames": 2 }));
    assert_has(&bench, json!({ "tick_ms": null }));
    assert!(bench["adapter"].is_string());
    assert!(["median_ms", "p99_ms", "floor_ms"].iter().all(|field| bench[field].is_f64()));
    let passes = ["cast", "shade", "sprites", "overlay"];
    assert!(passes.iter().all(|pass| bench["passes_ms"][pass].is_f64()));
}

#[test]
fn the_flags_are_as_released() {
    let folder = folder();
    let folder = folder.path();
    for flags in MAP_FLAGS {
        let size = if flags.contains("--size") { "" } else { "--size 32x18 --renderer cpu" };
        run(folder, 0, &format!("render room.cub -o a.png {flags} {size}"));
        run(folder, 0, &format!("replay room.cub script {flags}"));
        run(folder, 0, &format!("bench room.cub --frames 1 {flags} {size}"));
    }
    for flags in &MAP_FLAGS[..3] {
        run(folder, 0, &format!("check room.cub {flags}"));
    }
    run(folder, 1, "check room.cub . --rules strict");

    let small = "--renderer cpu --size 32x18";
    let writers = [
        ("1.png", "render room.cub --pos 1.5,1.5 --angle -90 --output"),
        ("2.png", "replay room.cub script --seed 3 --output"),
        ("3.gif", "replay room.cub script --fps 5 -o"),
        ("4.apng", "replay room.cub script -o"),
        ("5.png", "bench room.cub --frames 1 --threads 1 --hud --scale 1 --output"),
        ("6.png", "bench room.cub --frames 1 -o"),
    ];
    for (name, arguments) in writers {
        run(folder, 0, &format!("{arguments} {name} {small}"));
        let picture = image::load_from_memory(&fs::read(folder.join(name)).unwrap()).unwrap();
        assert_eq!((picture.width(), picture.height()), (32, 18));
    }
    if cfg!(feature = "editor") {
        run(folder, 0, &format!("new new.cub --cells 9x7 --seed 1 {}", MAP_FLAGS[0]));
        run(folder, 1, "new new.cub");
        run(folder, 0, "check new.cub");
    }

    // These want a window. A flag that is not known gives status 2, and a missing map status 1.
    let play = "--pos 1.5,1.5 --angle 9 --no-title --fullscreen --no-vsync --watch --seed 1";
    for pointer in ["auto", "relative", "absolute"] {
        run(folder, 1, &format!("missing.cub {play} --record a.replay --pointer {pointer}"));
    }
    for flags in MAP_FLAGS.into_iter().chain(["--renderer gpu"]) {
        run(folder, 1, &format!("missing.cub {flags}"));
        run(folder, 1, &format!("edit nowhere/missing.cub {flags}"));
    }
    run(folder, 1, "missing.cub --scale 0.5");
    run(folder, 2, "missing.cub --no-such-flag");

    for version in ["-V", "--version"] {
        assert!(run(folder, 0, version).0.starts_with("cub3d "));
    }
    for command in ["", "check", "render", "replay", "bench", "edit", "new"] {
        for help in ["-h", "--help"] {
            assert!(run(folder, 0, &format!("{command} {help}")).0.contains("Usage:"));
        }
    }
}

#[test]
fn the_cargo_features_are_as_released() {
    let manifest = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")).unwrap();
    let released = "default bonus doors minimap weapons sprint mouse-look so-long campaign audio \
                    gamepad editor";
    for feature in released.split(' ') {
        assert!(manifest.contains(&format!("\n{feature} = [")), "{feature}");
    }
}
