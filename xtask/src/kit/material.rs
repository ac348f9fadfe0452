//! What solid things are made of.

use glam::{Vec3, vec3};

use super::color::{Color, gradient, palette, rgb};
use super::curve::{sine, smoothstep};
use super::noise::Noise;

pub type Material = fn(SurfacePoint) -> Finish;

/// A point on a surface.
#[derive(Clone, Copy)]
pub struct SurfacePoint {
    /// In the space of its part, so that patterns move with the part.
    pub position: Vec3,
    /// About one over the radius of curvature: high on edges and negative in creases.
    pub convexity: f32,
}

impl SurfacePoint {
    /// Blotches from about -1 to 1, with `frequency` of them to the unit.
    pub fn mottle(self, frequency: f32) -> f32 {
        Noise(200).fbm_3d(self.position * frequency)
    }

    /// How much of a coating has rubbed off here, from 0 to 1.
    pub fn wear(self) -> f32 {
        smoothstep(0.9, 2.4, self.convexity * (1.0 + 0.7 * self.mottle(1.3)))
    }
}

/// How a point answers to light.
#[derive(Clone, Copy)]
pub struct Finish {
    pub color: Color,
    /// The strength of highlights.
    pub gloss: f32,
    /// The higher, the smaller the highlights.
    pub polish: f32,
    /// From 0 to 1: how far it mirrors its surroundings instead of scattering light.
    pub metal: f32,
    /// The light it gives off.
    pub glow: Color,
}

impl Finish {
    pub const fn matte(color: Color) -> Self {
        Self {
            color,
            gloss: 0.0,
            polish: 1.0,
            metal: 0.0,
            glow: Color::ZERO,
        }
    }

    pub const fn satin(color: Color, gloss: f32) -> Self {
        Self {
            color,
            gloss,
            polish: 9.0,
            metal: 0.0,
            glow: Color::ZERO,
        }
    }

    pub const fn metallic(color: Color) -> Self {
        Self {
            color,
            gloss: 0.35,
            polish: 18.0,
            metal: 0.7,
            glow: Color::ZERO,
        }
    }

    pub const fn glowing(self, glow: Color) -> Self {
        Self { glow, ..self }
    }
}

fn worn_metal(point: SurfacePoint, coating: Color, bare: Color) -> Finish {
    let brushing = Noise(203).value_3d(point.position * vec3(7.0, 7.0, 0.8));
    let scratches = smoothstep(0.62, 0.85, brushing);
    let patina = 1.0 + 0.3 * point.mottle(0.45) + 0.18 * point.mottle(3.0);
    let exposed = point.wear().max(0.3 * scratches);
    Finish::metallic((coating * patina).lerp(bare, exposed))
}

pub fn steel(point: SurfacePoint) -> Finish {
    worn_metal(point, rgb(0x7c8088), rgb(0xc4c6ca))
}

pub fn gunmetal(point: SurfacePoint) -> Finish {
    worn_metal(point, rgb(0x5c5f66), rgb(0xa4a8ac))
}

pub fn blued_steel(point: SurfacePoint) -> Finish {
    worn_metal(point, rgb(0x3a3d46), rgb(0x7c8088))
}

pub fn bronze(point: SurfacePoint) -> Finish {
    worn_metal(point, rgb(0x84602c), rgb(0xa88040))
}

pub fn brass(point: SurfacePoint) -> Finish {
    worn_metal(point, rgb(0xe0ac48), rgb(0xf8dc8c))
}

/// The grain runs along z.
pub fn walnut(point: SurfacePoint) -> Finish {
    const TONES: [Color; 3] = palette([0x40200e, 0x7a4420, 0xa86c38]);
    let stretched = point.position * vec3(1.0, 1.0, 0.12);
    let rings = sine(point.position.y * 7.0 + 7.0 * Noise(201).value_3d(stretched));
    let tone = 0.45 + 0.13 * rings + 0.25 * Noise(202).fbm_3d(stretched * 4.0);
    Finish::satin(gradient(&TONES, tone + 0.3 * point.wear()), 0.18)
}

pub fn embers(point: SurfacePoint) -> Finish {
    const HEATS: [Color; 4] = palette([0x180404, 0x901808, 0xf06010, 0xffc040]);
    const CHARCOAL: Color = rgb(0x201818);
    let heat = 0.5 + 0.8 * point.mottle(1.6);
    Finish::matte(CHARCOAL).glowing(gradient(&HEATS, heat))
}

pub fn ivory(point: SurfacePoint) -> Finish {
    const CLEAN: Color = rgb(0xdcd0b0);
    const STAINED: Color = rgb(0x8c7450);
    let age = smoothstep(-0.1, 0.9, point.mottle(0.9));
    Finish::satin(CLEAN.lerp(STAINED, age), 0.1)
}

/// Dyed cloth. It glows a little, so that its colour carries even in shadow.
pub fn cloth(point: SurfacePoint, dye: Color) -> Finish {
    let fading = 0.22 * point.convexity.clamp(-2.0, 1.0);
    let color = dye * (1.0 + 0.25 * point.mottle(0.8) + fading);
    Finish::matte(color).glowing(color * 0.1)
}

pub fn leather(point: SurfacePoint) -> Finish {
    const HIDE: Color = rgb(0x4c3020);
    const SCUFFED: Color = rgb(0x74502c);
    Finish::satin(HIDE.lerp(SCUFFED, 0.6 * point.wear()), 0.2)
}

pub fn rubber(_: SurfacePoint) -> Finish {
    Finish::satin(rgb(0x303034), 0.25)
}

/// Glossy paint, which glows a little as [`cloth`] does.
pub fn enamel(point: SurfacePoint, paint: Color) -> Finish {
    let color = paint * (1.0 + 0.2 * point.mottle(0.9) + 0.3 * point.wear());
    Finish::satin(color, 0.3).glowing(color * 0.16)
}

pub fn lit(color: Color) -> Finish {
    Finish::matte(Color::ZERO).glowing(color)
}
