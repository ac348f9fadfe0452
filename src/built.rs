//! The Cargo features of this build, as values. The other crates are handed them.

use cub3d_format::Features;
use cub3d_game::GameKind;
use cub3d_input::Control;
use cub3d_shell::Build;

pub(crate) const FEATURES: Features = {
    let mut features = Features::NONE;
    features.doors = cfg!(feature = "doors");
    features.minimap = cfg!(feature = "minimap");
    features.weapons = cfg!(feature = "weapons");
    features.sprint = cfg!(feature = "sprint");
    features.mouse_look = cfg!(feature = "mouse-look");
    features.so_long = cfg!(feature = "so-long");
    features.campaign = cfg!(feature = "campaign");
    features
};

pub(crate) const BUILD: Build = Build {
    features: FEATURES,
    has_audio: cfg!(feature = "audio"),
    has_editor: cfg!(feature = "editor"),
    has_multiplayer: cfg!(feature = "multiplayer"),
};

/// What a control always does in play, so that no setting may bind it.
pub(crate) fn fixed_use(control: Control, game: GameKind) -> Option<&'static str> {
    cub3d_shell::fixed_use(control, game, BUILD)
}
