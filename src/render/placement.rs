//! Billboards and quads, worked out down to pixels and texels.

use glam::{IVec2, Mat2, UVec2, Vec2, vec2};

use super::scene::{Billboard, Camera, Quad, TextureId};

/// In cells. Nearer than this, a billboard would only be a few huge texels.
const NEAREST_BILLBOARD: f32 = 0.1;
/// In cells: how far in front of its wall a mark counts as lying, and takes its light from.
const MARK_LIFT: f32 = 0.01;
const MARK_LIGHT_STANDOFF: f32 = 0.3;
/// In texels. At scales such as 1.5, pixel centres fall exactly between texels; this tips them all
/// the same way.
const TIE_BREAK: f32 = 1.0 / 512.0;

/// The pixels whose centres lie in a rectangle: from `min`, up to but without `max`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub min: IVec2,
    pub max: IVec2,
}

impl Bounds {
    fn covering(min: Vec2, max: Vec2, screen: UVec2) -> Option<Self> {
        let [min, max] = [min, max].map(|corner| {
            (corner - 0.5)
                .ceil()
                .clamp(Vec2::ZERO, screen.as_vec2())
                .as_ivec2()
        });
        min.cmplt(max).all().then_some(Self { min, max })
    }

    pub fn to_array(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y].map(|edge| edge as f32)
    }
}

/// A billboard on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sprite {
    pub bounds: Bounds,
    /// Its top left corner and its size, in pixels.
    pub corner: Vec2,
    pub size: Vec2,
    pub depth: f32,
    /// Where it takes its light from, in cells from the camera.
    pub offset: Vec2,
    pub texture: TextureId,
}

impl Sprite {
    fn project(billboard: &Billboard, camera: &Camera, screen: UVec2) -> Option<Self> {
        let offset = (billboard.position - camera.position).as_vec2();
        let depth = offset.dot(camera.forward);
        let aside = offset.dot(camera.forward.perp());
        let beside_the_view =
            (aside.abs() - billboard.size.x) * camera.focal > depth * screen.x as f32 / 2.0;
        if depth < NEAREST_BILLBOARD || beside_the_view {
            return None;
        }
        let mut width = billboard.size.x;
        let mut hidden_beyond = depth;
        let mut lit_from = offset;
        if let Some(normal) = billboard.on_wall {
            // It narrows with the wall's slant. Its nearer end decides what hides it, or its own
            // wall would.
            width *= -normal.dot(offset) / depth;
            let slant = normal.perp_dot(camera.forward).abs();
            hidden_beyond -= MARK_LIFT + 0.5 * billboard.size.x * slant;
            lit_from += normal * MARK_LIGHT_STANDOFF;
        }
        let scale = camera.focal / depth;
        let vanishing_point = vec2(screen.x as f32 / 2.0, camera.horizon(screen));
        let top_left = vec2(aside - width / 2.0, 0.5 - billboard.base - billboard.size.y);
        let corner = vanishing_point + top_left * scale;
        let size = billboard.size.with_x(width) * scale;
        let bounds = Bounds::covering(corner, corner + size, screen)?;
        Some(Self {
            bounds,
            corner,
            size,
            depth: hidden_beyond,
            offset: lit_from,
            texture: billboard.texture,
        })
    }

    /// Fills `sprites` with the billboards that are in view and that `may_show`, farthest first.
    pub fn project_all(
        billboards: &[Billboard],
        camera: &Camera,
        screen: UVec2,
        may_show: impl Fn(&Self) -> bool,
        sprites: &mut Vec<Self>,
    ) {
        sprites.clear();
        for billboard in billboards {
            if let Some(sprite) = Self::project(billboard, camera, screen)
                && may_show(&sprite)
            {
                sprites.push(sprite);
            }
        }
        // Position settles ties, so that equally distant sprites do not flicker.
        sprites.sort_unstable_by(|a, b| {
            b.depth
                .total_cmp(&a.depth)
                .then(a.corner.x.total_cmp(&b.corner.x))
        });
    }
}

/// A quad on the screen. The pixel `bounds.min + p` shows the patch's texel `first + steps * p`, if
/// it has one there.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedQuad {
    pub bounds: Bounds,
    pub first: Vec2,
    pub steps: Mat2,
    pub quad: Quad,
}

impl PlacedQuad {
    pub fn of(quad: &Quad, screen: UVec2) -> Option<Self> {
        let across = quad.axes.x_axis;
        let down = quad.axes.y_axis;
        let min = quad.origin + across.min(Vec2::ZERO) + down.min(Vec2::ZERO);
        let bounds = Bounds::covering(min, min + across.abs() + down.abs(), screen)?;
        let steps = Mat2::from_diagonal(quad.patch.size.as_vec2()) * quad.axes.try_inverse()?;
        // Scaled with the step, so that a one-texel patch stretched over the screen keeps its last
        // pixels.
        let tie_break = (steps.x_axis.abs() + steps.y_axis.abs()).min(Vec2::ONE) * TIE_BREAK;
        Some(Self {
            bounds,
            first: steps * (bounds.min.as_vec2() + 0.5 - quad.origin) + tie_break,
            steps,
            quad: *quad,
        })
    }
}
