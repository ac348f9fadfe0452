//! `explain`, `--plane` and `--compare`, against a raycaster written as a student would write it.

use image::{Rgb, RgbImage};
use serde_json::Value;

use crate::support::{COLORS, Folder, KEYS};

const HALL: [&str; 7] = [
    "111111111",
    "100000001",
    "101000101",
    "100000001",
    "1000N0011",
    "100000001",
    "111111111",
];
const WIDTH: u32 = 320;
const HEIGHT: u32 = 180;
const TEXTURE_SIDE: u32 = 16;
const START: [f64; 2] = [4.5, 4.5];
const VIEW: &str = "hall.cub --angle 25 --plane 0.66";

/// From a wall and a place in its image to a colour.
type Art = fn(usize, u32, u32) -> Rgb<u8>;

/// Each wall's is different, and none is its own mirror image.
fn busy(wall: usize, x: u32, y: u32) -> Rgb<u8> {
    let noise = (x * 7 + y * 13 + wall as u32 * 29).wrapping_mul(2_654_435_761) >> 26;
    Rgb([x * 12 + noise, y * 12 + noise, wall as u32 * 60 + noise].map(|byte| byte as u8))
}

/// Plain but for a small hook, so that most pixels agree whatever becomes of the pattern.
fn sparse(wall: usize, x: u32, y: u32) -> Rgb<u8> {
    let is_hook = matches!((x, y), (2..4, 3..13) | (2..7, 3..5));
    Rgb(if is_hook { [250; 3] } else { COLORS[wall] })
}

/// The hook is hardly lighter than its wall.
fn faint(wall: usize, x: u32, y: u32) -> Rgb<u8> {
    let is_hook = sparse(wall, x, y).0 == [250; 3];
    Rgb(COLORS[wall].map(|byte| byte + 14 * u8::from(is_hook)))
}

fn hall_of(art: Art) -> Folder {
    let folder = Folder::new();
    for wall in 0..4 {
        let image = RgbImage::from_fn(TEXTURE_SIDE, TEXTURE_SIDE, |x, y| art(wall, x, y));
        image.save(folder.path(&format!("{wall}.png"))).unwrap();
    }
    folder.write("hall.cub", format!("{KEYS}{}\n", HALL.join("\n")));
    folder
}

fn hall() -> Folder {
    hall_of(busy)
}

struct StudentHit {
    ray: [f64; 2],
    /// Both side distances before each step, and the cell after it.
    steps: Vec<([f64; 2], [i64; 2])>,
    side: usize,
    distance: f64,
    wall: usize,
    texture_x: u32,
}

/// `has` tells which mistakes it makes.
fn cast(start: [f64; 2], degrees: f64, aside: f64, has: impl Fn(&str) -> bool) -> StudentHit {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let ray = [sin + cos * aside, -cos + sin * aside];
    let delta = ray.map(|part| part.recip().abs());
    let mut cell = start.map(|part| part as i64);
    let mut sides = [0, 1].map(|axis| {
        let behind = start[axis].fract();
        delta[axis]
            * if ray[axis] < 0.0 {
                behind
            } else {
                1.0 - behind
            }
    });
    let mut steps = Vec::new();
    loop {
        let side = usize::from(sides[0] >= sides[1]);
        let distance = sides[side];
        cell[side] += ray[side].signum() as i64;
        steps.push((sides, cell));
        sides[side] += delta[side];
        if HALL[cell[1] as usize].as_bytes()[cell[0] as usize] != b'1' {
            continue;
        }
        let wall = [[3, 1], [0, 2]][side][usize::from(ray[side] > 0.0)];
        let distance = if has("one-cell-too-far") {
            sides[side]
        } else {
            distance
        };
        let axis = if has("wrong-axis") { side } else { 1 - side };
        let shift = if has("shifted") { 0.3 } else { 0.0 };
        let along = (start[axis] + distance * ray[axis] + shift).rem_euclid(1.0);
        let across = if wall < 2 { along } else { 1.0 - along };
        return StudentHit {
            ray,
            steps,
            side,
            distance,
            wall,
            texture_x: ((across * f64::from(TEXTURE_SIDE)) as u32).min(TEXTURE_SIDE - 1),
        };
    }
}

/// `slips` names its mistakes. With `rounding`, it has the tutorial's whole numbers.
fn student_picture(art: Art, start: [f64; 2], slips: &str) -> RgbImage {
    let has = |slip: &str| slips.split(' ').any(|word| word == slip);
    let either = |slip: &str, with: f64, without: f64| if has(slip) { with } else { without };
    let plane = either("other-camera", 1.0, 0.66) * either("mirrored-view", -1.0, 1.0);
    let start = start.map(|part| either("corner-start", part.floor(), part));
    let degrees = 25.0 + either("turned", 90.0, 0.0) + either("lost", 33.0, 0.0);
    let middle = either("rounding", 0.0, 0.5);
    RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
        let camera_x = 2.0 * (f64::from(x) + middle) / f64::from(WIDTH) - 1.0;
        let aside = either(
            "equal-angles",
            (plane.atan() * camera_x).tan(),
            plane * camera_x,
        );
        let hit = cast(start, degrees, aside, has);
        let length = aside.hypot(1.0);
        let distance =
            hit.distance * either("fish-eye", length, 1.0) / either("corrected-twice", length, 1.0);
        let height = f64::from(HEIGHT) / distance;
        let height = either("rounding", height.floor(), height);
        let height = either("squeezed", height.min(HEIGHT.into()), height);
        let top = f64::from(HEIGHT / 2) - height / 2.0;
        let down = (f64::from(y) + middle - either("from-top", top.max(0.0), top)) / height;
        let mut color = if (0.0..1.0).contains(&down) {
            let flipped = |slip, at: u32| if has(slip) { TEXTURE_SIDE - 1 - at } else { at };
            let mut texel = [
                flipped("mirrored-textures", hit.texture_x),
                flipped("upside-down", (down * f64::from(TEXTURE_SIDE)) as u32),
            ];
            if has("transposed") {
                texel.reverse();
            }
            let wall = (hit.wall + 2 * usize::from(has("swapped-walls"))) % 4;
            art(wall, texel[0], texel[1])
        } else {
            Rgb(COLORS[4 + usize::from((down < 0.0) != has("swapped-floor"))])
        };
        if has("swapped-channels") {
            color.0.reverse();
        }
        if has("minimap") && x < 70 && y < 70 {
            color = Rgb([255, 255, 255]);
        }
        color
    })
}

fn compared(folder: &Folder, slips: &str) -> String {
    said_of(folder, &student_picture(busy, START, slips), "")
}

fn said_of(folder: &Folder, picture: &RgbImage, options: &str) -> String {
    picture.save(folder.path("mine.png")).unwrap();
    let files = "--compare mine.png -o difference.png";
    let command = format!("render {VIEW} --renderer cpu --look classic {files} {options}");
    folder.run(&command).succeeded().out
}

fn named_faults(said: &str) -> Vec<&str> {
    let faults = said.split("\n\n").skip(1);
    faults
        .map(|fault| fault.split(':').next().unwrap())
        .collect()
}

#[test]
fn explain_gives_the_numbers_of_the_tutorials_dda() {
    let folder = hall();
    let near = |value: &Value, expected: f64| {
        let error = (value.as_f64().unwrap() - expected).abs();
        assert!(
            error < 1e-4 * expected.abs().max(1.0),
            "{value} for {expected}"
        );
    };
    for (degrees, column) in [(25, 0), (25, 201), (100, 319), (200, 77), (290, 160)] {
        let arguments = format!("--size 320x180 --plane 0.66 --angle {degrees} --column {column}");
        let ran = folder.run(&format!("explain hall.cub {arguments} --json"));
        let said = &ran.succeeded().json()[0];
        let camera_x = 2.0 * (f64::from(column) + 0.5) / 320.0 - 1.0;
        let hit = cast(START, degrees.into(), 0.66 * camera_x, |_| false);
        near(&said["cameraX"], camera_x);
        near(&said["rayDirX"], hit.ray[0]);
        near(&said["deltaDistY"], hit.ray[1].recip().abs());
        near(&said["sideDistX"], hit.steps[0].0[0]);
        near(&said["perpWallDist"], hit.distance);
        near(&said["lineHeight"], 180.0 / hit.distance);
        near(
            &said["drawStart"],
            (90.0 - 90.0 / hit.distance).round().max(0.0),
        );
        assert_eq!(
            (&said["side"], &said["texX"]),
            (&hit.side.into(), &hit.texture_x.into())
        );
        let steps = said["steps"].as_array().unwrap();
        assert_eq!(steps.len(), hit.steps.len());
        for (step, (sides, cell)) in steps.iter().zip(&hit.steps) {
            near(&step["sideDistX"], sides[0]);
            near(&step["sideDistY"], sides[1]);
            assert_eq!([&step["mapX"], &step["mapY"]], [cell[0], cell[1]]);
        }
        let text = folder.run(&format!("explain hall.cub {arguments}")).out;
        assert!(
            text.contains(&format!("{:.4}   along dir", hit.distance)),
            "{text}"
        );
    }
}

#[test]
fn explain_follows_a_ray_over_a_step_and_back_from_a_mirror() {
    let folder = hall();
    let rows = "1m1\n101\n1N1\n111\n\nZONES\n...\n.a.\n";
    folder.write(
        "m.cub",
        format!("{KEYS}TILE m mirror\nZONE a height 0.25 1\n\n{rows}"),
    );
    let said = &folder
        .run("explain m.cub --size 11x9 --json")
        .succeeded()
        .json()[0];
    let steps = said["steps"].as_array().unwrap();
    let met: Vec<&Value> = steps.iter().map(|step| &step["meets"]).collect();
    assert_eq!(met, ["zone", "mirror", "zone", "wall"]);
    assert_eq!(
        (&said["perpWallDist"], &said["mapY"]),
        (&3.5.into(), &3.into())
    );
    assert!(said["deltaDistX"].is_null());
}

#[test]
fn explain_and_compare_name_what_is_wrong_with_their_input() {
    let folder = hall();
    let ran = folder.run("explain hall.cub --column 1280");
    assert!(ran.status == Some(2) && ran.err.contains("0 to 1279"));
    folder
        .run("render hall.cub --compare none.png")
        .failed_with("none.png: the picture does not exist");
    folder
        .run("render hall.cub --compare hall.cub")
        .failed_with("not in an image format");
    folder
        .run("render hall.cub --compare 0.png --size 9x9")
        .failed_with("is 16x16");
    folder
        .run("render hall.cub -o mine.png --renderer cpu --look classic --size 9x9")
        .succeeded();
    folder
        .run("render hall.cub --compare mine.png -o ./mine.png")
        .failed_with("your picture");
}

#[test]
fn a_right_picture_has_no_fault_however_it_is_rounded() {
    let folder = hall();
    compared(&folder, "");
    let marked = |folder: &Folder| {
        let difference = folder.image("difference.png");
        difference.pixels().filter(|pixel| pixel[0] == 255).count()
    };
    assert!(marked(&folder) < 30, "{}", marked(&folder));
    let said = compared(&folder, "rounding minimap");
    assert!(said.contains("The walls are where ours are"), "{said}");
    assert_eq!(folder.image("difference.png")[(5, 5)][0], 255);
}

#[test]
fn each_usual_mistake_is_named_alone_and_among_others() {
    let folder = hall();
    for slips in [
        "fish-eye",
        "corrected-twice",
        "one-cell-too-far",
        "equal-angles",
        "other-camera",
        "mirrored-view",
        "turned",
        "corner-start",
        "swapped-walls",
        "mirrored-textures",
        "upside-down",
        "transposed",
        "wrong-axis",
        "swapped-floor",
        "swapped-channels",
        "fish-eye swapped-walls mirrored-textures swapped-floor",
    ] {
        let said = compared(&folder, &format!("{slips} rounding minimap"));
        assert_eq!(named_faults(&said).join(" "), slips, "{said}");
    }
    let said = compared(&folder, "lost");
    assert!(said.contains("No usual mistake"), "{said}");
}

#[test]
fn a_wall_that_is_mostly_plain_is_right_only_with_its_pattern() {
    for art in [sparse, faint] {
        let folder = hall_of(art);
        let said = |slips| said_of(&folder, &student_picture(art, START, slips), "");
        assert!(said("rounding minimap").contains("The walls are where ours are"));
        for slip in ["wrong-axis", "transposed"] {
            assert_eq!(named_faults(&said(slip)), [slip]);
        }
        let shifted = said("shifted");
        assert!(shifted.contains("No usual mistake"), "{shifted}");
    }
}

#[test]
fn a_near_wall_that_starts_at_the_clamped_row_is_squashed() {
    let folder = hall_of(sparse);
    let said = |slips| {
        let picture = student_picture(sparse, [4.2, 1.4], slips);
        said_of(&folder, &picture, "--pos 4.2,1.4")
    };
    assert!(said("rounding").contains("The walls are where ours are"));
    for slip in ["squeezed", "from-top"] {
        assert_eq!(named_faults(&said(slip)), ["squashed"], "{slip}");
    }
}

#[test]
fn a_right_picture_from_elsewhere_is_blamed_on_no_mistake() {
    for art in [busy, sparse] {
        let folder = hall_of(art);
        for start in [[1.5, 4.5], [4.5, 1.5], [7.5, 5.5], [3.5, 3.5], [5.5, 4.5]] {
            let said = said_of(&folder, &student_picture(art, start, "rounding"), "");
            assert!(said.contains("No usual mistake"), "{start:?}: {said}");
        }
    }
}

#[test]
fn explain_gives_the_rows_of_a_texture_that_is_higher_than_the_picture() {
    let folder = hall();
    let arguments = "explain hall.cub --size 320x180 --plane 0.66 --pos 4.5,1.4";
    let said = &folder
        .run(&format!("{arguments} --json"))
        .succeeded()
        .json()[0];
    // The wall is 450 rows high, and 135 of them are above the picture.
    let step = f64::from(TEXTURE_SIDE) / 450.0;
    for (name, expected) in [("step", step), ("texPos", 135.5 * step)] {
        assert!(
            (said[name].as_f64().unwrap() - expected).abs() < 1e-3,
            "{said}"
        );
    }
    assert_eq!([&said["texY"], &said["lastTexY"]], [4, 11]);
    let text = folder.run(arguments).out;
    assert!(text.contains("texPos           4.8178"), "{text}");
}

/// Rounded the other way, a far wall with fine detail shares hardly a pixel with ours.
#[test]
fn detailed_walls_that_are_off_by_a_pixel_are_no_fault() {
    let folder = Folder::new();
    let view =
        "render @/maps/lesson/room.cub --renderer cpu --look classic --plane 0.66 --angle 60";
    folder
        .run(&format!("{view} --no-hud --size 641x361 -o mine.png"))
        .succeeded();
    let mine = image::imageops::crop_imm(&folder.image("mine.png"), 1, 1, 640, 360).to_image();
    mine.save(folder.path("mine.png")).unwrap();
    let said = folder
        .run(&format!("{view} --compare mine.png"))
        .succeeded()
        .out;
    assert!(said.contains("The walls are where ours are"), "{said}");
}

#[test]
fn pitch_moves_the_horizon() {
    let folder = Folder::new();
    let ceiling_rows = |pitch: i32| {
        let picture = "-o a.png --renderer cpu --look classic --no-hud --size 9x100";
        folder
            .run(&format!("render room.cub {picture} --pitch {pitch}"))
            .succeeded();
        let picture = folder.image("a.png");
        (0..100).filter(|&y| picture[(4, y)].0 == COLORS[5]).count()
    };
    // The wall is 40 rows high, and the tangent of 10 degrees is 0.176.
    assert_eq!([-10, 0, 10].map(ceiling_rows), [12, 30, 48]);
    assert_eq!(
        folder.run("render room.cub -o a.png --pitch 31").status,
        Some(2)
    );
}
