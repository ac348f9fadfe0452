//! New maps. The same design, size and seed give the same map.

mod boards;
mod decors;
mod level;
mod plain;
mod rng;
mod rooms;
#[cfg(test)]
mod tests;

use cub3d_format::board::TileGame;
use cub3d_format::{Features, LoadOptions, Rules};
use glam::IVec2;

use self::plain::WallFiles;

/// One room of 3x3 and its walls.
pub const MIN_MAP_SIDE: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    /// A full level, using everything that these features allow.
    Level(Features),
    /// Bare rooms, to draw in.
    Starter,
    Mandatory(WallFiles),
    Classic {
        has_enemies: bool,
    },
    Pacman,
    Celeste,
}

pub struct NewMap {
    pub text: String,
    /// Image files to write beside the map, each with its name.
    pub images: Vec<(String, Vec<u8>)>,
}

impl Design {
    /// A design that passes the rules. `usual` is used for a `.cub` map that may use our
    /// extensions.
    pub fn passing(options: LoadOptions, is_ber: bool, usual: Self) -> Result<Self, &'static str> {
        Ok(match (is_ber, options.rules, options.game) {
            (false, Rules::Subject, _) => Self::Mandatory(WallFiles::Xpm),
            (false, Rules::Strict, _) => Self::Mandatory(WallFiles::Png),
            (false, ..) => usual,
            (true, rules, None | Some(TileGame::Classic)) => Self::Classic {
                has_enemies: rules != Rules::Subject,
            },
            (true, Rules::Subject, _) => {
                return Err(
                    "the subject's so_long has only the classic game; leave out `--game` or `--rules`",
                );
            }
            (true, _, Some(TileGame::Pacman)) => Self::Pacman,
            (true, _, Some(TileGame::Celeste)) => Self::Celeste,
        })
    }

    /// `size` must be at least [`MIN_MAP_SIDE`] each way. Images are named after `stem`.
    pub fn make(self, size: IVec2, seed: u64, stem: &str) -> NewMap {
        let text = match self {
            Self::Level(features) => level::level(size, seed, features),
            Self::Starter => plain::starter(size),
            Self::Mandatory(files) => {
                let (text, images) = plain::mandatory(size, seed, stem, files);
                return NewMap { text, images };
            }
            Self::Classic { has_enemies } => boards::classic(size, seed, has_enemies),
            Self::Pacman => boards::pacman(size, seed),
            Self::Celeste => boards::celeste(size, seed),
        };
        NewMap {
            text,
            images: Vec::new(),
        }
    }
}
