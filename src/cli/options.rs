//! The options that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use cub3d_engine::RenderOptions;
use cub3d_format::board::TileGame;
use cub3d_format::{Error, Level, LoadOptions, Rules, is_map_name};
use cub3d_game::{Difficulty, Setup, StartPoint, parse_dashes, parse_number};
use cub3d_input::PointerKind;
use cub3d_render::{Look, RendererKind};
use cub3d_shell::settings::Overrides;
use cub3d_store::settings::RENDER_SCALES;
use glam::{UVec2, uvec2};

use crate::built::FEATURES;

const LOOKS: [(&str, Look); 2] = [("modern", Look::Modern), ("classic", Look::Classic)];
const RENDERERS: [(&str, RendererKind); 3] = [
    ("auto", RendererKind::Auto),
    ("gpu", RendererKind::Gpu),
    ("cpu", RendererKind::Cpu),
];
/// The values of `--view`, and whether each is first person.
const VIEWS: [(&str, bool); 2] = [("top", false), ("first-person", true)];

/// A parser that accepts one of the table's names, and lists them in `--help`.
pub(super) fn one_of<T: Copy + Send + Sync>(
    table: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|(name, _)| *name)).try_map(|given| {
        table
            .iter()
            .find(|(name, _)| *name == given)
            .map(|&(_, value)| value)
            .ok_or("no such value")
    })
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// A parser for an output path. Requiring an extension also keeps a typo from overwriting a map.
pub(super) fn ending_in(extensions: &'static [&str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        match extensions
            .iter()
            .any(|extension| has_extension(&path, extension))
        {
            true => Ok(path),
            false => Err(format!(
                "the name must end in .{}",
                extensions.join(" or .")
            )),
        }
    })
}

/// A parser for the path of a recording.
pub(super) fn not_a_map() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match is_map_name(&path) {
        true => Err("that is a map's name; name the script something like run.replay"),
        false => Ok(path),
    })
}

#[derive(Args)]
pub(super) struct WindowOptions {
    /// Fill the screen
    #[arg(long, help_heading = "Window")]
    pub fullscreen: bool,
    /// Draw as many frames as possible, and not one for each refresh of the display
    #[arg(long, help_heading = "Window")]
    pub no_vsync: bool,
    /// What the mouse sends. Virtual machines and tablets send positions (`absolute`), not
    /// movements
    #[arg(long, default_value = "auto", value_parser = one_of(&PointerKind::NAMED))]
    #[arg(help_heading = "Window")]
    pub pointer: PointerKind,
}

#[derive(Args)]
pub(super) struct MapOptions {
    /// How hard the map is judged [default: normal]
    #[arg(long, value_parser = one_of(&Rules::NAMED), help_heading = "Map")]
    pub rules: Option<Rules>,
    /// How hard the enemies of a .cub map are [default: normal]
    #[arg(long, value_parser = one_of(&Difficulty::NAMED), help_heading = "Map")]
    pub difficulty: Option<Difficulty>,
    /// The game to play a .ber map as [default: told from the map]
    #[arg(long, value_parser = one_of(&TileGame::NAMED), help_heading = "so_long")]
    pub game: Option<TileGame>,
    /// How many dashes a refill gives, in celeste [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_dashes, help_heading = "so_long")]
    pub dashes: Option<u32>,
    /// Play pacman with lives, power pellets and points
    #[arg(long, help_heading = "so_long")]
    pub arcade: bool,
    /// How classic and pacman are seen at first [default: top]
    #[arg(long, value_parser = one_of(&VIEWS), help_heading = "so_long")]
    view: Option<bool>,
}

impl MapOptions {
    pub fn load_options(&self) -> LoadOptions {
        LoadOptions::new(self.rules.unwrap_or_default(), FEATURES, self.game)
    }

    pub fn setup(&self) -> Setup {
        Setup {
            dashes: self.dashes.unwrap_or(1),
            is_arcade: self.arcade,
            difficulty: self.difficulty.unwrap_or_default(),
            ..Setup::default()
        }
    }

    pub fn load(&self, map: &Path) -> Result<Level, Error> {
        self.load_options().loader().load(map).map_err(Error::Map)
    }
}

#[derive(Args)]
pub(super) struct PictureOptions {
    /// `classic` is the exact, unshaded picture of a textbook raycaster [default: modern]
    #[arg(long, value_parser = one_of(&LOOKS), help_heading = "Picture")]
    pub look: Option<Look>,
    /// `auto` is a hardware GPU, or else the CPU; `gpu` and `cpu` never fall back [default: auto]
    #[arg(long, value_parser = one_of(&RENDERERS), help_heading = "Picture")]
    pub renderer: Option<RendererKind>,
    /// In pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = "Picture")]
    pub size: Option<UVec2>,
    /// The horizontal field of view, 1 to 179 [default: 83.27 at 16:9; a wider picture shows more]
    #[arg(long, value_name = "DEG", value_parser = parse_fov, help_heading = "Picture")]
    pub fov: Option<f64>,
    /// The world alone: no weapon, minimap, crosshair or text
    #[arg(long, help_heading = "Picture")]
    pub no_hud: bool,
}

impl PictureOptions {
    /// Overrides for a window, where options that were not given come from the settings.
    pub fn overrides(&self) -> Overrides {
        Overrides {
            fov: self.fov,
            look: self.look,
            ..Overrides::default()
        }
    }

    /// Also sets up `threads` threads for the CPU renderer.
    pub fn resolve(&self, map: &MapOptions, threads: Option<usize>) -> RenderOptions {
        let mut options = self.resolve_for_cub(threads);
        options.first_person = map.view == Some(true);
        options
    }

    pub fn resolve_for_cub(&self, threads: Option<usize>) -> RenderOptions {
        cub3d_render::use_threads(threads);
        let mut options = RenderOptions::default();
        (options.width, options.height) = self.size.unwrap_or(options.size()).into();
        options.look = self.look.unwrap_or_default();
        options.renderer = self.renderer.unwrap_or_default();
        options.fov = self.fov;
        options.hud = !self.no_hud;
        options
    }
}

pub(super) fn need_feature(is_built: bool, name: &str) -> Result<(), Error> {
    if is_built {
        return Ok(());
    }
    Err(Error::System(format!(
        "this build has no `{name}` feature\n help: build with `--features {name}`"
    )))
}

/// Exits with status 2.
pub(super) fn bad_usage(message: &str) -> ! {
    clap::Error::raw(
        clap::error::ErrorKind::ArgumentConflict,
        format!("{message}\n"),
    )
    .exit()
}

#[derive(Args)]
pub(super) struct ScaleOption {
    /// Draw the modern look's world at this share of the size, 0.25 to 1 [default: 1; in play, less
    /// on a slow adapter]
    #[arg(long, value_name = "SHARE", value_parser = parse_scale, help_heading = "Picture")]
    scale: Option<f32>,
}

impl ScaleOption {
    pub fn resolve(&self, options: &RenderOptions) -> Option<f32> {
        if options.look == Look::Classic && self.scale.is_some_and(|scale| scale < 1.0) {
            bad_usage(
                "the classic look is exact, so it takes no `--scale` below 1; \
                 use a smaller `--size`",
            );
        }
        self.scale
    }
}

fn parse_scale(text: &str) -> Result<f32, String> {
    let scale = parse_number(text)?;
    if !RENDER_SCALES.contains(&scale) {
        return Err(format!(
            "it is from {} to {}",
            RENDER_SCALES.start(),
            RENDER_SCALES.end()
        ));
    }
    Ok(scale as f32)
}

pub(super) fn parse_pair(text: &str) -> Result<UVec2, String> {
    let numbers = |(x, y): (&str, &str)| Some(uvec2(x.parse().ok()?, y.parse().ok()?));
    let sides = text.split_once(['x', 'X']).and_then(numbers);
    sides.ok_or_else(|| "write a width and a height, such as 1280x720".into())
}

fn parse_fov(text: &str) -> Result<f64, String> {
    RenderOptions::check_fov(parse_number(text)?)
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    RenderOptions::check_size(parse_pair(text)?)
}

#[derive(Args)]
pub(super) struct PlaneOption {
    /// The camera of tutorials, which use 0.66: a plane that reaches this far to each side, and
    /// walls as high as the picture at one cell
    #[arg(long, value_name = "LENGTH", value_parser = parse_plane)]
    #[arg(conflicts_with = "fov", help_heading = "Picture")]
    pub plane: Option<f64>,
}

fn parse_plane(text: &str) -> Result<f64, String> {
    let plane = parse_number(text)?;
    if !(0.01..=100.0).contains(&plane) {
        return Err("it is from 0.01 to 100".into());
    }
    Ok(plane)
}

#[derive(Args, Default)]
pub(super) struct StartOptions {
    /// Start here, in cells east and south of the map's top left corner, on the floor or on the
    /// highest surface at or below Z
    #[arg(long, value_name = "X,Y[,Z]", value_parser = StartPoint::parse)]
    #[arg(allow_hyphen_values = true, help_heading = "Start")]
    pub pos: Option<StartPoint>,
    /// Start facing this way: 0 is north, 90 east
    #[arg(long, value_name = "DEG", value_parser = parse_number)]
    #[arg(allow_negative_numbers = true, help_heading = "Start")]
    pub angle: Option<f64>,
}

impl StartOptions {
    pub fn setup(&self, map: &MapOptions) -> Setup {
        Setup {
            position: self.pos.map(|start| start.position),
            height: self.pos.and_then(|start| start.height),
            angle: self.angle,
            ..map.setup()
        }
    }
}
