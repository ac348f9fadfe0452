//! Writes the colour, depth, labels and pose of a thousand views of a level.
//!
//!     cargo run --release --example dataset -- 01 dataset
//!
//! Depths are 16-bit, in 256ths of a cell, and labels are the codes of `cub3d::Label`. `poses.csv`
//! has a row for each view, and `things.csv` says what each thing's code stands for.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use cub3d::{Game, Label, Level, MapCell, MapCellKind, RenderOptions, Renderer, Viewpoint};
use image::{ImageBuffer, ImageResult, Luma, RgbaImage};
use indicatif::ProgressIterator;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

const VIEWS: usize = 1000;
const WIDTH: u32 = 160;
const HEIGHT: u32 = 120;
const DEPTH_STEPS_PER_CELL: f32 = 256.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let level = Level::built_in(&arguments.next().unwrap_or("01".into()))?;
    let folder = PathBuf::from(arguments.next().unwrap_or("dataset".into()));
    fs::create_dir(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;

    let mut options = RenderOptions::default();
    (options.width, options.height) = (WIDTH, HEIGHT);
    let mut renderer = Renderer::new(options)?;
    let mut colour = RgbaImage::new(WIDTH, HEIGHT);
    let mut depths = vec![0.0; (WIDTH * HEIGHT) as usize];
    let mut labels = vec![Label::Sky; depths.len()];

    let floors = floors(&level);
    let mut random = Pcg32::seed_from_u64(1);
    let mut poses = String::from("view,x,y,z,angle,pitch\n");
    for view in (0..VIEWS).progress() {
        let camera = loop {
            let camera = random_camera(&floors, &mut random);
            match renderer.draw_into(camera.in_level(&level), &mut colour) {
                // A deck, a ramp or a piece can fill part of a floor's cell.
                Err(cub3d::Error::Placement(_)) => continue,
                drawn => break drawn.map(|()| camera)?,
            }
        };
        renderer.trace(camera.in_level(&level), &mut depths, &mut labels)?;

        let path = |kind: &str| folder.join(format!("{view:04}-{kind}.png"));
        let steps = depths
            .iter()
            .map(|depth| (depth * DEPTH_STEPS_PER_CELL).round() as u16);
        colour.save(path("colour"))?;
        save_numbers(steps, &path("depth"))?;
        save_numbers(labels.iter().map(|label| label.code()), &path("labels"))?;
        let [x, y, z] = camera.position();
        writeln!(
            poses,
            "{view},{x},{y},{z},{},{}",
            camera.angle(),
            camera.pitch()
        )?;
    }

    let mut things = String::from("code,kind\n");
    for thing in Game::new(&level).things() {
        writeln!(
            things,
            "{},{}",
            Label::Thing(thing.id()).code(),
            thing.kind().name()
        )?;
    }
    fs::write(folder.join("poses.csv"), poses)?;
    fs::write(folder.join("things.csv"), things)?;
    println!("{} has {VIEWS} views", folder.display());
    Ok(())
}

/// The cells that a player could stand in.
fn floors(level: &Level) -> Vec<MapCell> {
    let [columns, rows] = level.size();
    let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| level.cell([x, y])));
    cells
        .filter(|cell| cell.kind() == MapCellKind::Floor && cell.ceiling() - cell.floor() >= 0.75)
        .collect()
}

fn random_camera(floors: &[MapCell], random: &mut Pcg32) -> Viewpoint {
    let cell = floors[random.next_u32() as usize % floors.len()];
    let mut between =
        |low: f64, high: f64| low + (high - low) * f64::from(random.next_u32()) / 2f64.powi(32);
    let [x, y] = cell
        .coordinates()
        .map(|corner| f64::from(corner) + between(0.25, 0.75));
    let z = cell.floor() + between(0.3, 0.7);
    Viewpoint::new([x, y, z], between(0.0, 360.0)).with_pitch(between(-15.0, 15.0))
}

fn save_numbers(numbers: impl Iterator<Item = u16>, path: &Path) -> ImageResult<()> {
    let image = ImageBuffer::<Luma<u16>, Vec<u16>>::from_raw(WIDTH, HEIGHT, numbers.collect());
    image.expect("there is a number for each pixel").save(path)
}
