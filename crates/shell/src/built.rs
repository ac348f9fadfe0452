//! What the program was built with, which decides the rows of menus and the shortcuts.

use cub3d_format::Features;

#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub features: Features,
    pub has_audio: bool,
    pub has_editor: bool,
    pub has_multiplayer: bool,
}
