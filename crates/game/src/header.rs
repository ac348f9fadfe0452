//! The first lines of a recording: all that decides a run besides its commands.

use std::fmt::{self, Display, Formatter};

use cub3d_format::board::TileGame;
use cub3d_format::names::{name_in, value_in};
use cub3d_format::text::quoted;
use cub3d_format::{Features, Loader, RepairVersion, Rules};
use glam::{DVec2, dvec2};

use super::{Difficulty, Loadout, MAX_PLAYERS, Mode, Revision, Setup};
use crate::options::check_players;

pub(super) const SIGNATURE: &str = "cub3d-replay";
/// Version 2 adds matches, and a command for each player. A game of one is still written as version
/// 1, which older releases read.
const VERSION: u32 = 2;

const YES_OR_NO: [(&str, bool); 2] = [("yes", true), ("no", false)];
const LIMIT: &str = "a number from 0, for no limit, to 65535";

fn carry_key(seat: usize) -> String {
    format!("carry-{}", seat + 1)
}

/// A hand-written script may leave out any field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Header {
    pub setup: Setup,
    pub game: Option<TileGame>,
    pub features: Option<Features>,
    pub rules: Option<Rules>,
    /// The hash of the map that the run was recorded on.
    pub map: Option<u64>,
}

impl Header {
    /// A loader that reads a map as it was read for the recording.
    pub fn loader(&self) -> Loader {
        let rules = self.rules.unwrap_or_default();
        let features = self.features.unwrap_or_default();
        Loader::new(rules, features)
            .playing(self.game)
            .with_repair_version(self.repair_version())
    }

    pub fn repair_version(&self) -> RepairVersion {
        self.setup
            .revision
            .repair_version(self.rules.unwrap_or_default())
    }

    pub fn read_line(&mut self, key: &str, value: &str) -> Result<(), String> {
        let bad = |expected: &str| format!("`{key}` takes {expected}, not {}", quoted(value));
        let yes_or_no = || value_in(&YES_OR_NO, value).ok_or_else(|| bad("yes or no"));
        let options = &mut self.setup.match_options;
        match key {
            SIGNATURE => match value.parse::<u32>() {
                Ok(1..=VERSION) => {}
                Ok(version) if version > VERSION => {
                    return Err(format!(
                        "this is a version {version} script, and this cub3d reads {VERSION}; \
                         update it"
                    ));
                }
                _ => return Err(bad("a version such as 1")),
            },
            "revision" => self.setup.revision = Revision::parse(value)?,
            "game" if value == "shooter" => {}
            "game" => {
                let game = value_in(&TileGame::NAMED, value);
                self.game = Some(game.ok_or_else(|| bad("shooter, classic, pacman or celeste"))?);
            }
            "difficulty" => {
                let difficulty = value_in(&Difficulty::NAMED, value);
                self.setup.difficulty = difficulty.ok_or_else(|| bad("easy, normal or hard"))?;
            }
            "carry" => self.setup.carried = Some(Loadout::parse(value)?),
            "dashes" => self.setup.dashes = parse_dashes(value)?,
            "mode" if value == "arcade" => self.setup.is_arcade = true,
            "mode" => {
                let mode = value_in(&Mode::NAMED, value);
                self.setup.mode = Some(mode.ok_or_else(|| bad("arcade, coop or deathmatch"))?);
            }
            "frags" => options.frags = value.parse().map_err(|_| bad(LIMIT))?,
            "minutes" => options.minutes = value.parse().map_err(|_| bad(LIMIT))?,
            "friendly-fire" => options.friendly_fire = yes_or_no()?,
            "hosted" => options.is_hosted = yes_or_no()?,
            _ if let Some(seat) = (0..MAX_PLAYERS).find(|&seat| key == carry_key(seat)) => {
                self.setup.carried_by_seat[seat] = Some(Loadout::parse(value)?);
            }
            "seed" => self.setup.seed = value.parse().map_err(|_| bad("a whole number"))?,
            "players" => {
                let count = value.parse().map_err(|_| bad("a whole number"))?;
                self.setup.players = check_players(count)?;
            }
            "pos" => StartPoint::parse(value)?.apply_to(&mut self.setup),
            "angle" => self.setup.angle = Some(parse_number(value)?),
            "map" => {
                let hash = u64::from_str_radix(value, 16).map_err(|_| bad("a hexadecimal hash"))?;
                self.map = Some(hash);
            }
            "rules" => {
                let rules = value_in(&Rules::NAMED, value);
                let expected = "strict, subject, normal or lenient";
                self.rules = Some(rules.ok_or_else(|| bad(expected))?);
            }
            "features" => {
                let features = Features::from_names(value.split_whitespace())
                    .map_err(|name| format!("{} is not a feature", quoted(name)))?;
                self.features = Some(features);
            }
            _ => {
                return Err(format!(
                    "a line starts with a number of ticks, such as `30 forward`, not {}",
                    quoted(key)
                ));
            }
        }
        Ok(())
    }
}

impl Display for Header {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let version = if self.setup.is_for_several() {
            VERSION
        } else {
            1
        };
        writeln!(out, "{SIGNATURE} {version}")?;
        writeln!(out, "revision {}", self.setup.revision)?;
        writeln!(out, "game {}", self.game.map_or("shooter", TileGame::name))?;
        writeln!(out, "seed {}", self.setup.seed)?;
        if self.game.is_none() {
            writeln!(out, "difficulty {}", self.setup.difficulty.name())?;
        }
        if self.setup.players > 1 {
            writeln!(out, "players {}", self.setup.players)?;
        }
        if let Some(carried) = self.setup.carried {
            writeln!(out, "carry {carried}")?;
        }
        write_match(&self.setup, out)?;
        if self.game == Some(TileGame::Celeste) {
            writeln!(out, "dashes {}", self.setup.dashes)?;
        }
        if self.game == Some(TileGame::Pacman) && self.setup.is_arcade {
            writeln!(out, "mode arcade")?;
        }
        if let Some(features) = self.features {
            writeln!(out, "features {}", features.names().join(" "))?;
        }
        if let Some(rules) = self.rules {
            writeln!(out, "rules {}", name_in(&Rules::NAMED, rules))?;
        }
        if let Some(position) = self.setup.position {
            let height = self.setup.height;
            writeln!(out, "pos {}", StartPoint { position, height })?;
        }
        if let Some(angle) = self.setup.angle {
            writeln!(out, "angle {angle}")?;
        }
        if let Some(map) = self.map {
            writeln!(out, "map {map:016x}")?;
        }
        Ok(())
    }
}

fn write_match(setup: &Setup, out: &mut Formatter<'_>) -> fmt::Result {
    let Some(mode) = setup.mode else {
        return Ok(());
    };
    let options = setup.match_options;
    writeln!(out, "mode {}", mode.name())?;
    writeln!(out, "frags {}\nminutes {}", options.frags, options.minutes)?;
    for (key, is_on) in [
        ("friendly-fire", options.friendly_fire),
        ("hosted", options.is_hosted),
    ] {
        writeln!(out, "{key} {}", name_in(&YES_OR_NO, is_on))?;
    }
    for (seat, carried) in setup.carried_by_seat.iter().enumerate() {
        if let Some(carried) = carried {
            writeln!(out, "{} {carried}", carry_key(seat))?;
        }
    }
    Ok(())
}

/// Parses a finite number.
pub fn parse_number(text: &str) -> Result<f64, String> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(format!(
            "{} is not a number such as `90` or `-2.5`",
            quoted(text)
        )),
    }
}

/// Parses `X,Y`.
pub(crate) fn parse_point(text: &str) -> Result<DVec2, String> {
    let (x, y) = text
        .split_once(',')
        .ok_or_else(|| format!("{} is not two numbers such as `3.5,2.5`", quoted(text)))?;
    Ok(dvec2(parse_number(x)?, parse_number(y)?))
}

/// A start as it is written: `X,Y` or `X,Y,Z`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartPoint {
    pub position: DVec2,
    pub height: Option<f64>,
}

impl StartPoint {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (point, height) = match text.rsplit_once(',') {
            Some((point, height)) if point.contains(',') => (point, Some(height)),
            _ => (text, None),
        };
        Ok(Self {
            position: parse_point(point)?,
            height: height.map(parse_number).transpose()?,
        })
    }

    pub fn apply_to(self, setup: &mut Setup) {
        setup.position = Some(self.position);
        setup.height = self.height;
    }
}

impl Display for StartPoint {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.position.x, self.position.y)?;
        self.height
            .map_or(Ok(()), |height| write!(out, ",{height}"))
    }
}

/// Parses a dash count. Only digits are accepted, and 0 means 1.
pub fn parse_dashes(text: &str) -> Result<u32, String> {
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    match text.parse::<u32>() {
        Ok(dashes) if is_digits => Ok(dashes.max(1)),
        _ => Err(format!(
            "{} is not a number of dashes such as `2`",
            quoted(text)
        )),
    }
}
