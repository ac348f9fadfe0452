//! Builds a scene from a `Sight`.

use cub3d_format::Error;
use cub3d_format::maze::Pose;
use cub3d_game::{Game, Sight, Viewpoint};
use cub3d_render::scene::Scene;
use glam::{DVec3, UVec2};

use super::render_options::RenderOptions;
use crate::view::{ArtVariant, Cast, Eye, EyeMode, LevelArt, View, Viewport};

pub(super) struct Composer {
    pub options: RenderOptions,
    /// `None` before the first picture.
    view: Option<View>,
}

impl Composer {
    pub fn new(options: RenderOptions) -> Result<Self, Error> {
        options.check()?;
        Ok(Self {
            options,
            view: None,
        })
    }

    pub fn compose(&mut self, sight: Sight<'_>, size: UVec2) -> Result<&Scene, Error> {
        let game = sight
            .game
            .unwrap_or_else(|| LevelArt::start_of(sight.level));
        let variant = ArtVariant {
            hud: self.options.hud.into(),
            eyes: sight
                .viewpoint
                .map_or(EyeMode::PlayerOnly, |_| EyeMode::Any),
            cast: Cast::of(game),
        };
        let art = LevelArt::shared(sight.level, variant);
        let view = self.view.get_or_insert_with(|| View::of(art.clone(), 1.0));
        view.show(art);
        let eye = (sight.viewpoint).map(|viewpoint| eye_of(viewpoint, game, sight.game.is_some()));
        let viewport = Viewport {
            size,
            player: sight.player,
            eye: eye.transpose()?,
            ..self.options.viewport()
        };
        Ok(view.compose(game, &viewport))
    }
}

fn eye_of(viewpoint: Viewpoint, game: &Game, sees_player: bool) -> Result<Eye, Error> {
    viewpoint.check(game)?;
    let position = DVec3::from(viewpoint.position());
    Ok(Eye {
        pose: Pose {
            position: position.truncate(),
            angle: viewpoint.angle(),
        },
        height: position.z,
        pitch: viewpoint.pitch(),
        sees_player,
    })
}
