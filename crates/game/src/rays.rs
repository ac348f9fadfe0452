//! Ray casts against the map.

use cub3d_format::Label;
use glam::{DVec3, IVec2};

use crate::Game;
use crate::shooter::ray_query::SurfaceKind;

/// Where a ray ends. See [`Game::cast_ray`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    distance: f64,
    point: DVec3,
    cell: IVec2,
    label: Label,
}

impl Game {
    /// The first wall, door, floor or ceiling along a ray, which is the one that the renderer shows
    /// in that direction. The ray passes panes, sprites and things, goes through portals, and is
    /// reflected by mirrors. Both vectors are in cells east, south and up, and `direction` need not
    /// be normalised.
    ///
    /// Returns `None` for the sky, from outside the map, for a zero direction, and in a tile game.
    ///
    /// ```
    /// # mod cub3d { pub use cub3d_format::*; pub use cub3d_game::*; }
    /// use cub3d::{Game, Label, Level};
    ///
    /// let game = Game::new(&Level::built_in("01")?);
    /// let eye = game.player().unwrap().eye().position();
    /// let below = game.cast_ray(eye, [0.0, 0.0, -1.0]).unwrap();
    /// assert_eq!(below.label(), Label::Floor);
    /// assert!((below.distance() - 0.5).abs() < 1e-6);
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    pub fn cast_ray(&self, from: [f64; 3], direction: [f64; 3]) -> Option<RayHit> {
        let shooter = self.state.shooter()?;
        let from = DVec3::from(from);
        let direction = DVec3::from(direction).try_normalize()?;
        if !from.is_finite()
            || !shooter
                .maze
                .cells
                .contains(from.truncate().floor().as_ivec2())
        {
            return None;
        }
        let hit = shooter.first_surface(from, direction)?;
        Some(RayHit {
            distance: hit.distance,
            point: hit.point,
            cell: hit.part.cell,
            label: match hit.kind {
                SurfaceKind::Wall => Label::Wall,
                SurfaceKind::Door => Label::Door,
                SurfaceKind::Floor => Label::Floor,
                SurfaceKind::Ceiling => Label::Ceiling,
            },
        })
    }
}

impl RayHit {
    /// The length of the ray's whole path, in cells.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The hit point in map coordinates, whatever portals and mirrors lie between.
    pub fn point(&self) -> [f64; 3] {
        self.point.to_array()
    }

    /// The column and the row of the cell that was hit.
    pub fn cell(&self) -> [i32; 2] {
        self.cell.to_array()
    }

    /// [`Label::Wall`], [`Label::Door`], [`Label::Floor`] or [`Label::Ceiling`].
    pub fn label(&self) -> Label {
        self.label
    }
}
