//! The materials that furniture shares. Those that take a colour take it as `0xRRGGBB`.

use glam::{Vec3Swizzles, vec3};

use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, SurfacePoint, cloth, enamel, lit};
use crate::kit::noise::Noise;

pub const CRIMSON: u32 = 0xa82428;
pub const AZURE: u32 = 0x30509c;
pub const LINEN: u32 = 0xe0d4b8;
pub const STRAW: u32 = 0xd0a848;
pub const LEAF: u32 = 0x4c8438;
pub const SOOT: u32 = 0x181414;
pub const OAK: u32 = 0x94683c;
pub const DARK_OAK: u32 = 0x68422a;
pub const GRANITE: u32 = 0x8c8a84;
pub const LIMESTONE: u32 = 0xbcb6a6;
pub const FLAME: u32 = 0xffb848;

pub fn dyed<const HEX: u32>(point: SurfacePoint) -> Finish {
    cloth(point, rgb(HEX))
}

pub fn painted<const HEX: u32>(point: SurfacePoint) -> Finish {
    enamel(point, rgb(HEX))
}

pub fn shining<const HEX: u32>(point: SurfacePoint) -> Finish {
    let color = rgb(HEX) * (0.65 + 0.3 * point.mottle(1.2));
    Finish::satin(color * 0.5, 0.3).glowing(color)
}

pub fn candlelight(_: SurfacePoint) -> Finish {
    lit(rgb(0xffdc70))
}

pub fn molten(point: SurfacePoint) -> Finish {
    const HEATS: [Color; 3] = palette([0xf05010, 0xffa828, 0xfff0a0]);
    lit(gradient(&HEATS, 0.55 + 0.6 * point.mottle(0.7)))
}

/// The grain runs along x.
pub fn wood<const HEX: u32>(point: SurfacePoint) -> Finish {
    let grain = Noise(1200).fbm_3d(point.position * vec3(0.15, 1.8, 1.8));
    let color = rgb(HEX) * (1.0 + 0.45 * grain + 0.35 * point.wear());
    Finish::satin(color, 0.05).glowing(color * 0.1)
}

/// Level boards with dark gaps.
pub fn boards(point: SurfacePoint) -> Finish {
    let gap = smoothstep(0.3, 0.1, repeat(point.position.y, 2.0).abs());
    let finish = wood::<OAK>(point);
    Finish {
        color: finish.color * (1.0 - 0.8 * gap),
        ..finish
    }
}

pub fn stone<const HEX: u32>(point: SurfacePoint) -> Finish {
    let color =
        rgb(HEX) * (1.0 + 0.3 * point.mottle(0.6) + 0.15 * point.mottle(2.4) + 0.2 * point.wear());
    Finish::matte(color).glowing(color * 0.06)
}

/// For a point on a round wall or roof of `count` pieces to a course, each `height` tall: the
/// piece's seed, the distance to an upright joint in pieces, and the share of the way up it.
pub fn coursed(point: SurfacePoint, count: f32, height: f32) -> (Noise, f32, f32) {
    let rise = point.position.y / height;
    let along = point.position.xz().to_angle() / std::f32::consts::TAU * count + 0.5 * rise.floor();
    let seed = Noise(1201)
        .fork(rise.floor() as i32)
        .fork(along.floor() as i32);
    (seed, repeat(along, 1.0).abs(), rise - rise.floor())
}
