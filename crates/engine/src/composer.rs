//! Builds a scene from a `Sight`, and caches the last level's images.

use cub3d_format::Error;
use cub3d_format::maze::Pose;
use cub3d_game::{Game, Sight, Viewpoint};
use cub3d_render::scene::Scene;
use glam::{DVec3, UVec2};

use super::render_options::RenderOptions;
use crate::view::{Eye, View, Viewport};

pub(super) struct Composer {
    pub options: RenderOptions,
    prepared: Option<Prepared>,
}

struct Prepared {
    /// The level at its start, for a `Sight` that has no game.
    start: Game,
    view: View,
    /// Whether `view` supports any camera. Once set it stays set, or alternating between two
    /// cameras would reload the level for each picture.
    suits_any_eye: bool,
}

impl Composer {
    pub fn new(options: RenderOptions) -> Result<Self, Error> {
        RenderOptions::check_size(options.size()).map_err(Error::Input)?;
        if let Some(fov) = options.fov {
            RenderOptions::check_fov(fov).map_err(Error::Input)?;
        }
        Ok(Self {
            options,
            prepared: None,
        })
    }

    pub fn compose(&mut self, sight: Sight<'_>, size: UVec2) -> Result<&Scene, Error> {
        let suits_any_eye = sight.viewpoint.is_some();
        self.prepared.take_if(|prepared| {
            !prepared.start.level.is(sight.level) || (suits_any_eye && !prepared.suits_any_eye)
        });
        let hud = self.options.hud;
        let Prepared { start, view, .. } = self.prepared.get_or_insert_with(|| Prepared {
            start: Game::new(sight.level),
            view: if suits_any_eye {
                View::for_any_eye(sight.level, hud)
            } else {
                View::new(sight.level, hud)
            },
            suits_any_eye,
        });
        let game = sight.game.unwrap_or(start);
        let eye = (sight.viewpoint).map(|viewpoint| eye_of(viewpoint, game, sight.game.is_some()));
        let viewport = Viewport {
            size,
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
