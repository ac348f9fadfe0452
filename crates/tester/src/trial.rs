//! What the subject expects of a program, given a map.

use std::path::{Path, PathBuf};

use cub3d_format::text::{self, quoted};
use cub3d_format::{
    Features, Finding, Layout, Level, Loader, Report, Rules, Severity, is_ber_name, is_map_name,
};
use glam::{IVec2, ivec2};

use super::formats::{MapFormat, TextureFormat};
use super::program::with_dash_escaped;
use super::wall_images::WALLS;

/// The verdict on another program must not depend on how this one was built.
pub(super) const FEATURES: Features = {
    let mut features = Features::NONE;
    features.doors = true;
    features.so_long = true;
    features.campaign = true;
    features
};
/// The largest board of 64-pixel cells that fits on a 1920x1080 screen, beside the desktop's bars.
const LARGEST_BOARD: IVec2 = ivec2(30, 15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expected {
    Valid,
    Invalid,
    /// The program may play the map or refuse it.
    Disputed,
}

impl Expected {
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Disputed => "disputed",
        }
    }
}

/// What a trial tells about the others, or about the program as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Ordinary,
    /// The baseline valid map. A failure here explains the same failure on other maps.
    Plainest,
    /// The baseline map, with no line end after its last row.
    NoFinalNewline,
    OtherTextureSize,
    /// The case has a file without read permission.
    Permission,
    /// A synthetic case for all the invalid maps that were refused with `Error` and no message.
    Message,
}

/// One run that is to be made.
#[derive(Clone)]
pub struct Trial {
    pub(super) name: String,
    /// The program's arguments: usually just the map.
    pub(super) arguments: Vec<PathBuf>,
    pub(super) expected: Expected,
    /// Why the map is invalid or disputed.
    pub(super) reason: Option<String>,
    /// The line of the map that the reason is about.
    pub(super) line: Option<usize>,
    /// The code of the finding that the reason is from.
    pub(super) rule: Option<&'static str>,
    pub(super) role: Role,
}

impl Trial {
    /// A trial that expects the map to be played.
    pub(super) fn new(name: String, arguments: Vec<PathBuf>) -> Self {
        Self {
            name,
            arguments: arguments.iter().map(|it| with_dash_escaped(it)).collect(),
            expected: Expected::Valid,
            reason: None,
            line: None,
            rule: None,
            role: Role::Ordinary,
        }
    }

    pub(super) fn expect(&mut self, expected: Expected, reason: impl Into<String>) {
        self.expected = expected;
        self.reason = Some(reason.into());
    }

    fn cite(&mut self, expected: Expected, finding: Option<&Finding>) {
        self.expected = expected;
        self.reason = finding.map(|finding| finding.message().into());
        self.line = finding.and_then(Finding::line);
        self.rule = finding.map(Finding::code);
    }
}

/// Makes trials of maps, by the subject's rules.
pub struct Examiner {
    loader: Loader,
    pub format: MapFormat,
    /// The image format that the program reads, if known.
    textures: Option<TextureFormat>,
}

impl Examiner {
    pub fn new(format: MapFormat, textures: Option<TextureFormat>) -> Self {
        Self {
            loader: Loader::new(Rules::Subject, FEATURES),
            format,
            textures,
        }
    }

    pub(super) fn load(&mut self, map: &Path) -> Result<Level, Report> {
        self.loader.load(map)
    }

    pub fn trial(&mut self, map: &Path) -> Trial {
        let mut trial = Trial::new(map.to_string_lossy().into(), vec![map.into()]);
        if is_map_name(map) && is_ber_name(map) != (self.format == MapFormat::Ber) {
            let extension = self.format.extension();
            let reason = format!("the file's name does not end in `.{extension}`");
            trial.expect(Expected::Invalid, reason);
            trial.rule = Some("extension");
            return trial;
        }
        match self.load(map) {
            Ok(level) if level.warnings().is_disputed() => {
                trial.cite(Expected::Disputed, level.warnings().findings().first());
            }
            Ok(level) => {
                if let Some(excuse) = self.excuse(&level) {
                    trial.expect(Expected::Disputed, excuse);
                }
            }
            Err(report) => match report.findings().iter().find(|it| breaks_the_subject(it)) {
                Some(finding) => trial.cite(Expected::Invalid, Some(finding)),
                None => trial.expect(Expected::Disputed, "the subject sets no limit to sizes"),
            },
        }
        trial
    }

    /// Why a program may refuse a map that our own engine plays.
    fn excuse(&self, level: &Level) -> Option<String> {
        if let Some(warning) = level.warnings().findings().first() {
            return Some(warning.message().into());
        }
        match &level.layout {
            Layout::Board(board) => {
                let is_large = board.squares.size().cmpgt(LARGEST_BOARD).any();
                is_large.then(|| "the map may not fit on the screen".into())
            }
            Layout::Maze(_) => text::lines(&level.text)
                .map(|line| text::first_word(line.text.trim_start()))
                .filter(|(key, _)| WALLS.iter().any(|(wall, _)| wall == key))
                .find_map(|(_, path)| self.excuse_for_image(path)),
        }
    }

    fn excuse_for_image(&self, path: &str) -> Option<String> {
        let shown = quoted(path);
        if !Path::new(path).is_file() {
            return Some(format!("{shown} is not found from the working directory"));
        }
        let extension = self.textures?.extension();
        let is_foreign = !path.ends_with(&format!(".{extension}"));
        is_foreign.then(|| format!("the program reads .{extension} images, unlike {shown}"))
    }
}

/// Exceeding our own size limits does not break the subject's rules.
fn breaks_the_subject(finding: &Finding) -> bool {
    finding.severity() == Severity::Error && finding.code() != "too-large"
}
