//! Billboards and quads, worked out down to pixels and texels.

use cub3d_format::Label;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::{IVec2, Mat2, UVec2, Vec2, vec2};

use super::scene::{Billboard, Camera, Quad, Scene, TextureId};
use super::simd::{Bounded, Lanes, counting};
use super::terrain::PortalView;
use super::texture::Texture;

/// In cells. Nearer than this, a billboard would only be a few huge texels.
const NEAREST_BILLBOARD: f32 = 0.1;
/// In cells: how far in front of its wall a decal is depth-tested, and how far in front it samples
/// light.
const MARK_LIFT: f32 = 0.01;
const MARK_LIGHT_STANDOFF: f32 = 0.3;
/// In texels. At scales such as 1.5, pixel centres fall exactly between texels; this tips them all
/// the same way.
const TIE_BREAK: f32 = 1.0 / 512.0;

/// The pixels whose centres lie in a rectangle, from `min` (inclusive) to `max` (exclusive).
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

    #[cfg(feature = "gpu")]
    pub fn to_array(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y].map(|edge| edge as f32)
    }
}

/// A billboard on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sprite {
    pub bounds: Bounds,
    /// The image's top left corner and size, in pixels. In a mirror the width is negative.
    pub corner: Vec2,
    pub size: Vec2,
    pub depth: f32,
    /// In cells: how far the billboard is to the right of the view's middle.
    aside: f32,
    /// The light sample point: its offset from the camera in cells, and its height.
    pub offset: Vec2,
    pub height: f32,
    pub texture: TextureId,
    pub label: Label,
    /// The bounce count and key of the sprite's portal view.
    pub bounces: u32,
    pub key: u32,
}

impl Sprite {
    #[inline(always)]
    fn project(
        billboard: &Billboard,
        textures: &[Texture],
        portal_view: &PortalView,
        camera: &Camera,
        screen: UVec2,
    ) -> Option<Self> {
        let offset = portal_view.offset_of(billboard.position);
        let depth = offset.dot(camera.forward);
        let aside = offset.dot(camera.forward.perp());
        let beside_the_view = !camera.may_show(offset, billboard.size.x, screen);
        let beyond_the_portal_view = depth + billboard.size.x < portal_view.depths.start
            || depth - billboard.size.x > portal_view.depths.end;
        let is_own_body = billboard.is_viewer && portal_view.bounces == 0;
        if depth < NEAREST_BILLBOARD || beside_the_view || beyond_the_portal_view || is_own_body {
            return None;
        }
        let mut width = billboard.size.x;
        let mut hidden_beyond = depth;
        let mut lit_from = (billboard.position - camera.position).as_vec2();
        if let Some(normal) = billboard.on_wall {
            lit_from += normal * MARK_LIGHT_STANDOFF;
            let normal = portal_view.apparent_direction(normal);
            // A decal narrows with its wall's slant. It is depth-tested at its nearer end, or its
            // own wall would hide it.
            width *= -normal.dot(offset) / depth;
            let slant = normal.perp_dot(camera.forward).abs();
            hidden_beyond -= MARK_LIFT + 0.5 * billboard.size.x * slant;
        }
        let scale = vec2(camera.focal_across(), camera.focal) / depth;
        let vanishing_point = vec2(screen.x as f32 / 2.0, camera.horizon(screen));
        let top_left = vec2(
            aside - width / 2.0,
            camera.height - billboard.base - billboard.size.y,
        );
        let texture = billboard.texture_from(portal_view.position);
        let (mut part_corner, part_size) = textures[texture.0 as usize].part();
        if portal_view.orientation.is_mirrored() {
            part_corner.x = 1.0 - part_size.x - part_corner.x;
        }
        let whole_size = billboard.size.with_x(width) * scale;
        let mut corner = vanishing_point + top_left * scale + part_corner * whole_size;
        let mut size = part_size * whole_size;
        let min = corner.with_x(corner.x.max(portal_view.columns.start));
        let max = (corner + size).with_x((corner.x + size.x).min(portal_view.columns.end));
        let bounds = Bounds::covering(min, max, screen)?;
        if portal_view.orientation.is_mirrored() {
            corner.x += size.x;
            size.x = -size.x;
        }
        Some(Self {
            bounds,
            corner,
            size,
            depth: hidden_beyond,
            aside,
            offset: lit_from,
            height: billboard.base + billboard.size.y / 2.0,
            texture,
            label: billboard.label,
            bounces: portal_view.bounces,
            key: portal_view.key,
        })
    }

    /// How far across the sprite's image screen column `x` is, from 0 to 1.
    #[inline(always)]
    pub fn across(&self, x: usize) -> f32 {
        (x as f32 + 0.5 - self.corner.x) / self.size.x
    }

    /// The texel column at screen column `x`, for an image `width` texels wide.
    #[inline(always)]
    pub fn column(&self, x: usize, width: u32) -> u32 {
        let column = (x as f32 + 0.5 - self.corner.x) * (width as f32 / self.size.x);
        (column as u32).min(width - 1)
    }

    /// Which of the sixteen screen columns from `x` on the sprite touches.
    #[inline(always)]
    pub fn lanes_from(&self, x: usize) -> Lanes {
        let lane = |edge: i32| (edge as usize).saturating_sub(x);
        Lanes::range(lane(self.bounds.min.x)..lane(self.bounds.max.x))
    }

    /// As [`Self::across`], for the sixteen screen columns from `x` on.
    #[inline(always)]
    pub fn acrosses<S: Simd>(&self, simd: S, x: usize) -> f32x16<S> {
        (counting(simd) + (x as f32 + 0.5) - self.corner.x) / self.size.x
    }

    /// As [`Self::column`], for the sixteen screen columns from `x` on.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, simd: S, x: usize, width: u32) -> u32x16<S> {
        let columns =
            (counting(simd) + (x as f32 + 0.5) - self.corner.x) * (width as f32 / self.size.x);
        columns
            .at_least(0.0)
            .at_most((width - 1) as f32)
            .truncated()
            .bitcast()
    }

    /// Fills `sprites` with the scene's billboards that are in view and that `may_show`, farthest first.
    pub fn project_all(
        scene: &Scene,
        portal_views: &[PortalView],
        camera: &Camera,
        screen: UVec2,
        may_show: impl Fn(&Self) -> bool,
        sprites: &mut Vec<Self>,
    ) {
        let (billboards, textures) = (&scene.billboards, &scene.assets.maze.textures);
        sprites.clear();
        for portal_view in portal_views {
            let project =
                |billboard| Self::project(billboard, textures, portal_view, camera, screen);
            sprites.extend(billboards.iter().filter_map(project).filter(&may_show));
        }
        // Position settles ties, so that equally distant sprites do not flicker. In one place, the
        // later texture lies on top, as a weapon does on the player who holds it.
        sprites.sort_unstable_by(|a, b| {
            b.depth
                .total_cmp(&a.depth)
                .then(a.aside.total_cmp(&b.aside))
                .then(a.texture.0.cmp(&b.texture.0))
        });
    }
}

/// A quad on the screen. The pixel `bounds.min + p` shows texel `first + steps * p`, if that is
/// inside the patch.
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
