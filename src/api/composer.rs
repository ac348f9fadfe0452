//! From a sight to a scene, with the last level's pictures kept at hand.

use glam::UVec2;

use super::render_options::RenderOptions;
use super::sight::Sight;
use crate::render::scene::Scene;
use crate::view::{Framing, ShellUi, View};
use crate::{Error, Game};

pub(super) struct Composer {
    pub options: RenderOptions,
    prepared: Option<Prepared>,
}

struct Prepared {
    /// For sights that have no game.
    start: Game,
    view: View,
    /// It stays so, or two cameras in turn would load the level for each picture.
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
        let eye = (sight.viewpoint).map(|viewpoint| viewpoint.eye(game, sight.game.is_some()));
        let framing = Framing {
            size,
            eye: eye.transpose()?,
            ..self.options.framing()
        };
        Ok(view.compose(game, &framing, &ShellUi::default()))
    }
}
