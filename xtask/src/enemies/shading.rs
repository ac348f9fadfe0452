//! Draws a model as a sprite that reads from afar: flat bands of tone, a line wherever one form
//! overlaps another, a rim light on the shaded side, and a heavy outline.
//!
//! There is one sample to a pixel. Hard edges stay crisp when magnified, and compress well.

use std::ptr;

use glam::{IVec2, UVec2, Vec3, Vec4, ivec2, uvec2, vec3};
use rayon::prelude::*;

use crate::kit::canvas::{Canvas, NEIGHBOURS};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{smoothstep, specular};
use crate::kit::material::SurfacePoint;
use crate::kit::model::Part;
use crate::kit::raymarch::{Camera, Scene, normal_and_convexity, reflection};

/// Towards the key light. It is lower than the scenery's, so that it reaches under a brim.
const KEY: Vec3 = vec3(-0.52, 0.6, -0.608);
const KEY_STRENGTH: f32 = 1.0;
/// Light from the eye, which keeps a shadow's colour.
const FILL_STRENGTH: f32 = 0.27;
const AMBIENT: f32 = 0.12;
/// How many steps of tone there are from black to white.
const BANDS: f32 = 11.0;
const SHADOW_TINT: Color = vec3(1.0, 0.78, 1.12);
const HIGHLIGHT: Color = rgb(0xfff4d8);
/// A highlight is drawn, at full strength, wherever it would be stronger than this.
const GLINT_THRESHOLD: f32 = 0.19;

const INK: Color = rgb(0x120a0a);
/// The square of the outline's width, in pixels.
const OUTLINE_REACH: i32 = 4;
/// A step in depth that is drawn as a line: within one part, and between two.
const FOLD_DEPTH: f32 = 0.8;
const SEAM_DEPTH: f32 = 0.12;
const CONTOUR_SHADE: f32 = 0.2;
/// A pixel is rim lit if what shows at this offset is at least `RIM_DEPTH` farther away.
const RIM_OFFSET: IVec2 = ivec2(2, -1);
const RIM_DEPTH: f32 = 6.0;

/// What the ray through a pixel meets.
struct Hit<'a> {
    part: &'a Part,
    depth: f32,
    /// Whether the cover is in front of it.
    is_hidden: bool,
    color: Color,
    rim_color: Color,
}

struct Hits<'a> {
    size: UVec2,
    pixels: Vec<Option<Hit<'a>>>,
}

/// Renders a sprite to lay over that of `cover`, without the parts that `cover` hides.
pub fn sprite(scene: &Scene, camera: &Camera, cover: &Scene) -> Canvas {
    let size = camera.size;
    let pixels = (0..size.element_product()).into_par_iter().map(|index| {
        let pixel = uvec2(index % size.x, index / size.x).as_vec2() + 0.5;
        cast(scene, cover, camera.unproject(pixel, 1.0).normalize())
    });
    let pixels = pixels.collect();
    let hits = Hits { size, pixels };
    Canvas::from_fn(size, |pixel| match hits.at(pixel) {
        Some(hit) if !hit.is_hidden => hits.inked(pixel, hit).extend(1.0),
        None if hits.is_outline(pixel) => INK.extend(1.0),
        _ => Vec4::ZERO,
    })
}

impl Hits<'_> {
    fn at(&self, pixel: IVec2) -> Option<&Hit<'_>> {
        let pixel = UVec2::try_from(pixel).ok()?;
        if pixel.cmpge(self.size).any() {
            return None;
        }
        self.pixels[(pixel.y * self.size.x + pixel.x) as usize].as_ref()
    }

    fn is_outline(&self, pixel: IVec2) -> bool {
        let width = OUTLINE_REACH.isqrt();
        (-width..=width)
            .flat_map(|y| (-width..=width).map(move |x| ivec2(x, y)))
            .filter(|step| step.length_squared() <= OUTLINE_REACH)
            .any(|step| self.at(pixel + step).is_some_and(|hit| !hit.is_hidden))
    }

    /// The colour of `hit`, with its contour or its rim light.
    fn inked(&self, pixel: IVec2, hit: &Hit) -> Color {
        let overlaps = |other: &Hit| {
            let is_same_part = ptr::eq(other.part, hit.part);
            hit.depth - other.depth > if is_same_part { FOLD_DEPTH } else { SEAM_DEPTH }
        };
        let is_overlapped = |&step| self.at(pixel + step).is_some_and(overlaps);
        let beyond = self.at(pixel + RIM_OFFSET);
        if beyond.is_none_or(|other| other.depth - hit.depth > RIM_DEPTH) {
            hit.rim_color
        } else if NEIGHBOURS.iter().any(is_overlapped) {
            banded(hit.color * CONTOUR_SHADE)
        } else {
            hit.color
        }
    }
}

fn cast<'a>(scene: &'a Scene, cover: &Scene, view: Vec3) -> Option<Hit<'a>> {
    let (part, depth) = scene.trace(view)?;
    let p = view * depth;
    let (normal, convexity) = normal_and_convexity(part, p);
    let finish = (part.sample(p).material)(SurfacePoint {
        position: part.local(p),
        convexity,
    });
    let openness = scene.ambient_occlusion(p, normal);
    let sunlit = 0.25 + 0.75 * scene.soft_shadow(p + normal * 0.12, KEY);

    let key = KEY_STRENGTH * normal.dot(KEY).max(0.0) * sunlit;
    let scattered = AMBIENT + FILL_STRENGTH * -normal.dot(view) + key;
    let mirrored = reflection(normal, view).y * (0.7 + 0.7 * sunlit);
    let light = scattered + (mirrored - scattered) * finish.metal;
    let crease = 0.5 + 0.5 * smoothstep(-5.0, -1.0, convexity);
    let mut color = finish.color * light * (0.36 + 0.64 * openness) * crease + finish.glow;
    if let Some(fire) = &scene.light {
        color += fire.shine_on(&finish, p, normal) * openness * 0.6;
    }
    let halfway = (KEY - view).normalize();
    let glint = specular(normal.dot(halfway), finish.polish) * finish.gloss * sunlit;
    if glint > GLINT_THRESHOLD {
        color = color * 1.4 + HIGHLIGHT * (0.08 + 0.3 * finish.metal);
    }
    let sheen = 0.14 * smoothstep(0.0, 0.02, finish.color.max_element());
    Some(Hit {
        part,
        depth,
        is_hidden: cover.hides(view, depth),
        color: banded(color),
        rim_color: banded(finish.color * 1.35 + finish.glow + sheen),
    })
}

/// Rounds a colour's brightness to a band. Dark bands lean to violet, and overexposure to cream.
fn banded(color: Color) -> Color {
    let brightness = color.max_element().max(f32::EPSILON);
    let tone = (brightness.sqrt() * BANDS).round().max(1.0) / BANDS;
    let hue = color / brightness;
    if tone > 1.0 {
        return hue.lerp(HIGHLIGHT, (0.8 * (tone - 1.0)).min(0.3));
    }
    hue * tone * tone * SHADOW_TINT.lerp(Color::ONE, smoothstep(0.1, 0.7, tone))
}
