//! The library, as another program uses it.

use std::fmt::Debug;
use std::io::Cursor;
use std::path::Path;

use cub3d::*;
use image::{ImageFormat, Rgba, RgbaImage};

use cub3d_format::testing::left_out;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const WIDTH: usize = 160;
const HEIGHT: usize = 120;
const PIXELS: usize = WIDTH * HEIGHT;

/// Each kind of surface has a colour of its own.
const PAINTS: [(&str, Label, [u8; 3]); 7] = [
    ("sky.png", Label::Sky, [0, 0, 255]),
    ("ceiling.png", Label::Ceiling, [0, 255, 255]),
    ("floor.png", Label::Floor, [0, 255, 0]),
    ("wall.png", Label::Wall, [255, 0, 0]),
    ("door.png", Label::Door, [255, 255, 0]),
    ("bars.png", Label::Pane, [255, 0, 255]),
    ("post.png", Label::Scenery, [255, 255, 255]),
];
const KEYS: &str = "NO wall.png\nSO wall.png\nWE ./wall.png\nEA wall.png\nF floor.png\n\
                    C ceiling.png\nTILE i sprite post.png\n";
const FLAT: &str = "1111111\n1i00001\n1001i01\n100N001\n1000001\n1111111\n";
const WORLD: &str = "\
SKY sky.png
TILE | pane bars.png
TILE m mirror
TILE p portal
ZONE r height 0 1.5; ceiling ceiling.png
ZONE s height 0.25 2
ZONE t height 1.25 3
ZONE w height -0.5 1

111mm1111
p000000i1
100000001
11||10001
100000001
10i0N000p
100000001
111111111

ZONES
.
..rrr.s
.rrrr.t
.
.....ww
.....ww
";

fn png(name: &str, [red, green, blue]: [u8; 3]) -> Vec<u8> {
    let has_gaps = matches!(name, "bars.png" | "post.png");
    let alpha = |x: u32, y: u32| {
        if has_gaps && (x < 2 || y == 0) {
            0
        } else {
            255
        }
    };
    let image = RgbaImage::from_fn(4, 4, |x, y| Rgba([red, green, blue, alpha(x, y)]));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn load(rest: &str) -> Result<Level, Error> {
    let files = PAINTS.map(|(name, _, color)| (name, png(name, color)));
    let images: Vec<(&str, &[u8])> = files.iter().map(|(name, png)| (*name, &png[..])).collect();
    Level::from_memory("a.cub", &format!("{KEYS}{rest}"), &images, Rules::Normal)
}

fn options(renderer: RendererKind) -> RenderOptions {
    let mut options = RenderOptions::default();
    (options.width, options.height) = (WIDTH as u32, HEIGHT as u32);
    options.look = Look::Classic;
    options.renderer = renderer;
    options.hud = false;
    options
}

fn on_cpu() -> Renderer {
    Renderer::new(options(RendererKind::Cpu)).unwrap()
}

fn renderers() -> Vec<Renderer> {
    let gpu = Renderer::new(options(RendererKind::Gpu));
    let gpu = gpu.inspect_err(|_| left_out("a graphics driver"));
    [on_cpu()].into_iter().chain(gpu).collect()
}

fn trace(renderer: &mut Renderer, sight: Sight<'_>) -> (Vec<f32>, Vec<Label>) {
    let (mut depths, mut labels) = (vec![0.0; PIXELS], vec![Label::Sky; PIXELS]);
    renderer.trace(sight, &mut depths, &mut labels).unwrap();
    (depths, labels)
}

/// Round a circle, at several heights and pitches.
fn cameras(level: &Level) -> impl Iterator<Item = Viewpoint> {
    let [x, y] = Game::new(level).position();
    (0..12).map(f64::from).map(move |nth| {
        let position = [x + 0.13, y - 0.21, 0.2 + 0.06 * nth];
        Viewpoint::new(position, 31.0 * nth).with_pitch(nth % 3.0 * 17.0 - 19.0)
    })
}

fn play(game: &mut Game, script: &str) -> Vec<String> {
    let mut events = Vec::new();
    for command in script.parse::<Recording>().unwrap().commands() {
        game.step(command);
        let words = |event: Event| format!("{} {}", event.name(), event.detail().unwrap_or(""));
        events.extend(game.events().map(|event| words(event).trim().to_owned()));
    }
    events
}

#[test]
fn every_type_is_send_and_debug() {
    fn check<T: Send + Debug>() {}
    check::<(
        Level,
        Game,
        GameOptions,
        Recording,
        Command,
        Error,
        Report,
        Event,
    )>();
    check::<(LoadOptions, Features, PlayerId)>();
    check::<(Player, Thing, MapCell, RayHit, Label, Viewpoint, Sight<'_>)>();
    check::<(
        Renderer,
        TextureRenderer,
        cub3d::Batch,
        RenderOptions,
        Picture,
    )>();
    assert!(format!("{:?}", Game::new(&load(FLAT).unwrap())).len() < 300);
}

#[test]
fn a_report_has_its_findings_and_lenient_turns_them_into_warnings() {
    let open = "NO builtin:stone\nSO builtin:stone\nWE builtin:stone\nEA builtin:stone\n\
                F 1,2,3\nC 4,5,6\n111\n1N0\n111\n";
    let Err(Error::Map(report)) = Level::from_bytes(open.as_bytes(), "a.cub", Rules::default())
    else {
        panic!("an open map loads");
    };
    let [finding] = report.findings() else {
        panic!("{report}");
    };
    let place = (finding.code(), finding.line(), finding.column());
    assert_eq!(place, ("open-map", Some(8), Some(3)));
    assert_eq!((finding.severity(), report.omitted()), (Severity::Error, 0));
    assert!(report.to_string().contains(finding.message()));
    assert!(report.to_string().contains(finding.hint()));
    assert!(format!("{report:#}").contains('\x1b') && !report.is_valid());

    let mended = Level::from_bytes(open.as_bytes(), "a.cub", Rules::Lenient).unwrap();
    let severity = mended.warnings().findings()[0].severity();
    assert_eq!(severity, Severity::Warning);
}

#[test]
fn render_options_have_their_defaults_and_a_picture_saves_as_it_is() {
    let mut options = RenderOptions::default();
    let frame = (options.width, options.height, options.fov, options.hud);
    assert_eq!(frame, (1280, 720, None, true));
    assert_eq!(options.look, Look::Modern);
    assert_eq!(options.renderer, RendererKind::Auto);
    options.width = 0;
    assert!(matches!(Renderer::new(options), Err(Error::Input(text)) if text.contains("16384")));

    let folder = tempfile::tempdir().unwrap();
    let picture = on_cpu().draw(&Game::new(&load(FLAT).unwrap())).unwrap();
    picture.save_png(folder.path().join("a.png")).unwrap();
    let saved = image::open(folder.path().join("a.png")).unwrap();
    assert!(saved.into_rgba8().as_raw() == picture.rgba());
    let unwritable = picture.save_png(folder.path().join("nowhere/a.png"));
    assert!(matches!(unwritable, Err(Error::System(text)) if text.contains("a.png")));
}

#[test]
fn the_cpu_draws_the_look_that_is_asked_for() {
    let game = Game::new(&load(WORLD).unwrap());
    let [classic, modern] = [Look::Classic, Look::Modern].map(|look| {
        let mut options = options(RendererKind::Cpu);
        options.look = look;
        Renderer::new(options).unwrap().draw(&game).unwrap()
    });
    assert!(classic.rgba() != modern.rgba());
}

#[test]
fn a_level_from_memory_reads_no_file_and_names_an_image_that_was_not_given() {
    let on_disk = format!("TILE b wall {ROOT}/textures/walls/brick.png\n{FLAT}");
    assert!(matches!(load(&on_disk), Err(Error::Map(_))));
    let error = load(&format!("TILE b wall wal.png\n{FLAT}")).unwrap_err();
    assert!(error.to_string().contains("wall.png"), "{error}");
}

/// Whatever Cargo features the program has.
#[test]
fn a_level_has_the_whole_game_unless_its_options_say_otherwise() {
    let whole = Game::new(&Level::built_in("01").unwrap());
    assert!(whole.things().count() > 0 && whole.doors().count() > 0);
    let mut options = LoadOptions::default();
    options.features = Features::NONE;
    let mandatory = Game::new(&Level::built_in_with("01", options).unwrap());
    assert_eq!(mandatory.things().count() + mandatory.doors().count(), 0);
    assert!(Level::built_in_with("pacman/1-warm-up", options).is_err());
}

#[test]
fn each_built_in_name_loads_and_a_slip_gets_a_hint() {
    let names: Vec<String> = Level::built_in_names().collect();
    assert_eq!([&names[0], &names[9]], ["01", "10"]);
    for name in names
        .iter()
        .filter(|name| cfg!(feature = "so-long") || !name.contains('/'))
    {
        Level::built_in(name).unwrap();
    }
    let Err(Error::UnknownLevel(message)) = Level::built_in("pacman/1-warmup") else {
        panic!()
    };
    assert!(message.contains("`pacman/1-warm-up`"));
    assert!(Level::built_in("bad/../01").is_err());
}

#[test]
fn each_mistake_has_an_error_of_its_own() {
    let level = load(FLAT).unwrap();
    let start = |position| {
        let mut options = GameOptions::default();
        options.position = Some(position);
        Game::with_options(&level, options)
    };
    assert!(matches!(start([0.5, 0.5]), Err(Error::Placement(_))));
    assert!(matches!(start([f64::NAN, 1.5]), Err(Error::Input(_))));
    let error = "1 use\n2 forwrd".parse::<Recording>().unwrap_err();
    assert!(matches!(
        error,
        Error::Script {
            line: 2,
            column: 3,
            ..
        }
    ));

    let mut renderer = on_cpu();
    let short = renderer.draw_into(&Game::new(&level), &mut [0; 4]);
    assert!(matches!(short, Err(Error::BufferSize { given: 4, .. })));
    for position in [
        [0.5, 0.5, 0.5],
        [1e12, -3.0, 0.5],
        [2.5, 2.5, 0.0],
        [2.5, 2.5, 1.0],
    ] {
        let picture = renderer.picture(Viewpoint::new(position, 0.0).in_level(&level));
        assert!(matches!(picture, Err(Error::Placement(_))), "{position:?}");
    }
    let steep = Viewpoint::new([2.5, 2.5, 0.5], 0.0).with_pitch(89.0);
    assert!(matches!(
        renderer.picture(steep.in_level(&level)),
        Err(Error::Input(_))
    ));
    let game = Game::new(&level);
    assert_eq!(game.cast_ray([1e300, 0.0, 0.5], [1.0, 0.0, 0.0]), None);
    assert_eq!(game.cast_ray([2.5, 2.5, 0.5], [0.0; 3]), None);
    assert_eq!(game.cell([i32::MIN, i32::MAX]).kind(), MapCellKind::Wall);
}

#[cfg(feature = "campaign")]
#[test]
fn a_game_shows_its_player_things_doors_and_events_and_a_clone_is_apart() {
    let legend = "TILE k item key-red\nTILE L lock red\nTILE g enemy guard E\n";
    let level = load(&format!("{legend}11111111\n1Ek0L0g1\n11111111\n")).unwrap();
    let mut game = Game::new(&level);
    let snapshot = game.clone();
    let things = |game: &Game| -> Vec<(u16, &str, u32)> {
        let summary = |thing: Thing| (thing.id(), thing.kind().name(), thing.health());
        game.things().map(summary).collect()
    };
    let door = |game: &Game| game.doors().next().unwrap();
    assert_eq!(door(&game).kind(), MapCellKind::Lock(KeyColor::Red));

    let events = play(&mut game, "40 forward\n1 use\n15");
    assert_eq!(events, ["pickup key-red", "step", "door"]);
    assert!((0.4..0.6).contains(&door(&game).openness()));
    assert!(play(&mut game, "15\n45 attack").contains(&"kill".into()));
    assert_eq!(things(&game), [(0, "guard", 0), (2, "bullets", 0)]);
    let player = game.player().unwrap();
    assert!(player.has_key(KeyColor::Red) && !player.has_weapon(Weapon::Launcher));
    assert_eq!(player.ammunition(Weapon::Pistol), Some(21));

    assert_eq!(things(&snapshot), [(0, "guard", 36), (1, "key-red", 0)]);
    assert_eq!(snapshot.state_hash(), Game::new(&level).state_hash());
}

#[test]
fn cells_have_their_heights_and_a_portal_says_where_it_leads() {
    let level = load(WORLD).unwrap();
    let heights = |at| [level.cell(at).floor(), level.cell(at).ceiling()];
    assert_eq!(heights([2, 1]), [0.0, 1.5]);
    assert_eq!(heights([6, 2]), [1.25, f64::INFINITY]);
    assert_eq!(level.cell([0, 1]).kind(), MapCellKind::Portal([7, 5]));
}

#[test]
fn a_recording_keeps_its_options_through_a_file() {
    let level = load(FLAT).unwrap();
    let mut options = GameOptions::default();
    options.seed = 9;
    options.difficulty = Difficulty::Hard;
    options.position = Some([2.25, 4.5]);
    let mut game = Game::with_options(&level, options).unwrap();
    let mut recording = Recording::new(&game);
    for turn in 0..50 {
        let command = Command::default()
            .hold(Button::Forward)
            .turn(f64::from(turn) / 7.0);
        game.step(command);
        recording.push(command);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    recording.save(file.path()).unwrap();
    let end = Recording::load(file.path()).unwrap().play(&level).unwrap();
    assert_eq!(end.state_hash(), game.state_hash());

    // Other features make it read the map again, with the same images.
    let bare = "cub3d-replay 1\nfeatures\n9 back sprint"
        .parse::<Recording>()
        .unwrap();
    assert!((bare.play(&level).unwrap().position()[1] - (3.5 + 9.0 * 3.5 / 60.0)).abs() < 1e-9);
}

#[cfg(feature = "campaign")]
#[test]
fn a_recording_of_the_first_release_wins_on_its_old_level() {
    let win = Recording::load(Path::new(ROOT).join("tests/samples/8ef5457/wins/03.replay"));
    let end = win.unwrap().play(&Level::built_in("03").unwrap()).unwrap();
    assert_eq!(end.outcome(), Outcome::Won);
}

#[test]
fn labels_are_what_both_renderers_show() {
    let with_door = "DO door.png\n1111111\n1i00001\n101D101\n100N001\n1000001\n1111111\n";
    let mut renderers = renderers();
    let mut seen = Vec::new();
    for level in [FLAT, WORLD, with_door].map(|map| load(map).unwrap()) {
        let game = Game::new(&level);
        let sights = cameras(&level).map(|camera| camera.in_level(&level));
        for sight in [Sight::from(&game)].into_iter().chain(sights) {
            let first = trace(&mut renderers[0], sight);
            for renderer in &mut renderers {
                assert!(trace(renderer, sight) == first);
                let picture = renderer.picture(sight).unwrap();
                let is_belied = |(pixel, label): (&[u8], &Label)| {
                    let paint = PAINTS.iter().find(|(.., color)| color == &pixel[..3]);
                    paint.is_some_and(|(_, painted, _)| painted != label)
                };
                let pixels = picture.rgba().chunks(4).zip(&first.1);
                let wrong = pixels.filter(|&pair| is_belied(pair)).count();
                assert!(
                    wrong < PIXELS / 200,
                    "{wrong} in {sight:?} from {renderer:?}"
                );
            }
            seen.extend(first.1);
        }
    }
    for (_, label, _) in PAINTS {
        assert!(
            seen.contains(&label) || !cfg!(feature = "doors"),
            "{label:?}"
        );
    }
}

#[test]
fn a_ray_meets_what_the_picture_has_at_its_pixel() {
    let mut renderer = on_cpu();
    for level in [load(FLAT), load(WORLD), Level::built_in("04")].map(Result::unwrap) {
        let game = Game::new(&level);
        let floor = game.player().unwrap().position()[2];
        let (mut compared, mut wrong) = (0, 0);
        for camera in cameras(&level) {
            let [x, y, z] = camera.position();
            let camera =
                Viewpoint::new([x, y, z + floor], camera.angle()).with_pitch(camera.pitch());
            let (depths, labels) = trace(&mut renderer, camera.in_level(&level));
            let (sin, cos) = camera.angle().to_radians().sin_cos();
            for pixel in (0..PIXELS).step_by(7) {
                let right = ((pixel % WIDTH) as f64 + 0.5 - WIDTH as f64 / 2.0) / HEIGHT as f64;
                let down = ((pixel / WIDTH) as f64 + 0.5) / HEIGHT as f64 - 0.5;
                let way = [
                    sin + cos * right,
                    sin * right - cos,
                    camera.pitch().to_radians().tan() - down,
                ];
                let length = way.iter().map(|part| part * part).sum::<f64>().sqrt();
                let depth = f64::from(depths[pixel]);
                let agrees = match (game.cast_ray(camera.position(), way), labels[pixel]) {
                    (_, Label::Pane | Label::Scenery | Label::Thing(_)) => continue,
                    (None, label) => label == Label::Sky,
                    (Some(hit), label) => {
                        hit.label() == label && (hit.distance() / length / depth - 1.0).abs() < 1e-3
                    }
                };
                compared += 1;
                wrong += usize::from(!agrees);
            }
        }
        assert!(
            compared > 20_000 && wrong < compared / 500,
            "{wrong} of {compared} in {level:?}"
        );
    }
}

#[cfg(feature = "campaign")]
#[test]
fn a_thing_has_its_id_and_its_depth_and_only_a_game_has_a_player() {
    let legend = "TILE g enemy guard E\nTILE o barrel\n";
    let level = load(&format!("{legend}111111111\n1o00E00g1\n111111111\n")).unwrap();
    let game = Game::new(&level);
    let mut renderer = on_cpu();
    let mut middle = |sight| {
        let (depths, labels) = trace(&mut renderer, sight);
        let pixel = (HEIGHT / 2 + 2) * WIDTH + WIDTH / 2;
        (depths[pixel], labels[pixel])
    };
    let behind = Viewpoint::new([2.5, 1.5, 0.5], 90.0);
    assert_eq!(middle((&game).into()), (3.0, Label::Thing(1)));
    assert_eq!(middle(behind.in_game(&game)), (2.0, Label::Player));
    assert_eq!(middle(behind.in_level(&level)), (5.0, Label::Thing(1)));
}

#[test]
fn drawing_into_a_buffer_gives_the_picture_and_on_the_cpu_allocates_nothing() {
    let game = Game::new(&Level::built_in("01").unwrap());
    // One byte in, so that it is not aligned.
    let mut bytes = vec![0; 4 * PIXELS + 1];
    for mut renderer in renderers() {
        renderer.draw_into(&game, &mut bytes[1..]).unwrap();
        assert!(bytes[1..] == *renderer.draw(&game).unwrap().rgba());
    }
    for look in [Look::Classic, Look::Modern] {
        let mut options = options(RendererKind::Cpu);
        options.look = look;
        options.hud = true;
        let mut renderer = Renderer::new(options).unwrap();
        let mut draw = || renderer.draw_into(&game, &mut bytes[1..]).unwrap();
        draw();
        assert_eq!(allocation_counter::measure(draw).count_total, 0, "{look:?}");
    }
}

#[test]
fn a_callers_texture_gets_the_same_picture_and_an_unfit_one_is_refused() {
    use wgpu::{TextureFormat, TextureUsages};
    let instance = wgpu::Instance::default();
    let Ok(adapter) = pollster::block_on(instance.request_adapter(&Default::default())) else {
        return left_out("a graphics driver");
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let mut options = options(RendererKind::Gpu);
    let (width, height) = (192, 96);
    (options.width, options.height) = (width, height);
    let texture = |format, usage| {
        device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::COPY_SRC | usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    };
    let assert_holds = |target: &wgpu::Texture, expected: &[u8]| {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: expected.len() as u64,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * width),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        let is_alike = |(one, other): (&u8, &u8)| one.abs_diff(*other) <= 1;
        assert!(
            bytes.iter().zip(expected).all(is_alike),
            "{:?}",
            target.format()
        );
    };
    let game = Game::new(&load(WORLD).unwrap());
    let expected = Renderer::new(options).unwrap().draw(&game).unwrap();
    let mut renderer = TextureRenderer::new(&adapter, &device, &queue, options).unwrap();
    for unfit in [
        texture(TextureFormat::R8Unorm, TextureUsages::RENDER_ATTACHMENT),
        texture(TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING),
    ] {
        assert!(matches!(
            renderer.draw(&game, &unfit),
            Err(Error::Unsupported(_))
        ));
    }
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let target = texture(format, TextureUsages::RENDER_ATTACHMENT);
        renderer.draw(&game, &target).unwrap();
        assert_holds(&target, expected.rgba());
    }

    // Two rows of three pictures, the last of which is left black.
    (options.width, options.height) = (width / 3, height / 2);
    let eye = game.player().unwrap().eye();
    let sights = [-30.0, -15.0, 0.0, 15.0, 30.0].map(|pitch| eye.with_pitch(pitch).in_game(&game));
    let mut single = Renderer::new(options).unwrap();
    let mut sheet = image::RgbaImage::from_pixel(width, height, [0, 0, 0, 255].into());
    for (nth, sight) in (0..).zip(sights) {
        let pixels = single.picture(sight).unwrap().rgba().to_vec();
        let picture = image::RgbaImage::from_raw(options.width, options.height, pixels).unwrap();
        let (x, y) = (nth % 3 * options.width, nth / 3 * options.height);
        image::imageops::replace(&mut sheet, &picture, x.into(), y.into());
    }
    let mut renderer = TextureRenderer::new(&adapter, &device, &queue, options).unwrap();
    let target = texture(TextureFormat::Rgba8Unorm, TextureUsages::RENDER_ATTACHMENT);
    renderer.draw_batch(&sights, &target).unwrap();
    assert_holds(&target, &sheet);
    let too_many = renderer.draw_batch(&sights.repeat(2), &target);
    assert!(matches!(too_many, Err(Error::Input(_))));
}

#[test]
#[cfg(feature = "so-long")]
fn both_ways_to_start_a_game_play_the_rules_of_a_typed_script() {
    let level = |rows: &str| Level::from_memory("a.ber", rows, &[], Rules::Normal).unwrap();
    let beyond_the_exit = level("111\n1C1\n1E1\n1P1\n111\n");
    let script = "cub3d-replay 1\n1 up\n1\n1 up\n1 down";
    let typed: Recording = script.parse().unwrap();
    let end = typed.play(&beyond_the_exit).unwrap();
    assert_eq!(end.outcome(), Outcome::Won);
    let with_options = Game::with_options(&beyond_the_exit, GameOptions::default()).unwrap();
    for mut game in [Game::new(&beyond_the_exit), with_options] {
        typed.commands().for_each(|command| game.step(command));
        assert_eq!(game.state_hash(), end.state_hash());
    }
}
