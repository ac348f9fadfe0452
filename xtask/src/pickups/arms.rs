//! Weapons waiting to be picked up. They are stouter than the ones in the player's hands, whose
//! detail would be lost in so few pixels. Each is drawn in the xy plane and points along +x.
//!
//! Other players are seen holding the same shapes.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{STAGE, sprite};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, SurfacePoint, blued_steel, brass, enamel, gunmetal};
use crate::kit::model::{Part, Sample, place};
use crate::kit::sdf2::{polar_repeat, polygon, polyline, rect, segment};
use crate::kit::sdf3::{cone, cuboid, ellipsoid, extrude, torus};

const WOOD: Color = rgb(0x985428);
const SILVER: Color = rgb(0xa8b0bc);
const CORD: Color = rgb(0xe8dcb8);
const RED: Color = rgb(0xd82820);

/// Whether the bolt or the rocket is still in its weapon.
#[derive(Clone, Copy)]
pub enum Load {
    Loaded,
    Fired,
}

impl Load {
    /// The distance to a piece of the missile, which is infinite once it has left.
    fn missile(self, distance: f32) -> f32 {
        match self {
            Self::Loaded => distance,
            Self::Fired => f32::INFINITY,
        }
    }
}

pub fn pistol() -> Canvas {
    propped(5.4, [10.0, -8.0, -8.0], pistol_shape)
}

pub fn pistol_shape(p: Vec3) -> Sample {
    const GRIP: [[f32; 2]; 4] = [[-4.0, 0.0], [-1.5, 0.0], [-2.4, -4.4], [-5.0, -4.4]];
    let serrations = 0.15 * ribs(p.x) * smoothstep(-1.8, -2.0, p.x);
    let slide = cuboid(p, [-4.4, 0.0, -0.7], [4.8, 1.7, 0.7], 0.25) + serrations;
    let frame = cuboid(p, [-4.8, -0.8, -0.6], [3.8, 0.2, 0.6], 0.2);
    let sights = rect(vec2((p.x - 0.2).abs(), p.y), [3.5, 1.0], [4.2, 2.2]);
    let barrel = cone(along_x(p, 0.85), [0.0, 5.5], [0.5; 2], 0.1);
    let fittings = slab(p, sights.min(trigger_guard(p.xy() + vec2(1.8, 0.6))), 0.3);
    Sample::new(slide, silver)
        .union(frame.min(barrel).min(fittings), gunmetal)
        .union(slab(p, polygon(p.xy(), &GRIP), 0.75), wood)
}

pub fn shotgun() -> Canvas {
    propped(5.2, [8.0, -8.0, -7.0], shotgun_shape)
}

pub fn shotgun_shape(p: Vec3) -> Sample {
    #[rustfmt::skip]
    const STOCK: &[[f32; 2]] = &[
        [-3.5, 0.7], [-5.5, 0.0], [-6.2, 0.4], [-10.2, 0.1],
        [-10.2, -3.2], [-5.6, -1.4], [-3.5, -1.1],
    ];
    let receiver = cuboid(p, [-3.8, -1.2, -0.7], [0.8, 1.1, 0.7], 0.3);
    let plate = cuboid(p, [-3.0, -0.7, -0.85], [0.0, 0.1, 0.85], 0.1);
    let barrel = cone(along_x(p, 0.55), [0.0, 10.6], [0.55; 2], 0.1);
    let magazine = cone(along_x(p, -0.6), [0.0, 9.0], [0.48; 2], 0.1);
    let forend = cone(along_x(p, -0.8), [2.2, 7.0], [0.95; 2], 0.3) + 0.12 * ribs(p.x);
    let bead = p.distance(vec3(9.9, 1.25, 0.0)) - 0.35;
    let guard = slab(p, trigger_guard(p.xy() + vec2(3.8, 0.8)), 0.3);
    Sample::new(receiver.min(magazine).min(guard), gunmetal)
        .union(barrel, silver)
        .union(plate.min(bead), brass)
        .union(slab(p, polygon(p.xy(), STOCK), 0.65).min(forend), wood)
}

/// Seen from above, because from the side the bow would be a dot.
pub fn crossbow() -> Canvas {
    propped(6.2, [0.0, -28.0, -22.0], |p| {
        crossbow_shape(p, Load::Loaded)
    })
}

pub fn crossbow_shape(p: Vec3, load: Load) -> Sample {
    const STOCK: [[f32; 2]; 5] = [
        [5.0, -1.0],
        [5.0, 0.8],
        [-3.5, 0.7],
        [-8.0, 1.35],
        [-8.0, -1.0],
    ];
    const LIMB: [[f32; 2]; 4] = [[4.4, 0.0], [4.0, 2.2], [2.9, 4.3], [1.3, 6.0]];
    let half = vec2(p.x, p.y.abs());
    let bow = slab(p, polyline(half, &LIMB) - 0.62 + 0.04 * half.y, 0.5);
    let nock = match load {
        Load::Loaded => [-2.6, 0.0],
        Load::Fired => [LIMB[3][0], 0.0],
    };
    let string = vec2(segment(half, LIMB[3], nock), p.z + 0.6).length() - 0.22;
    let lock = cuboid(p, [-3.8, -0.95, -1.0], [-2.4, 0.95, 0.8], 0.2);
    let tips = half.extend(p.z).distance(Vec2::from(LIMB[3]).extend(0.0)) - 0.6;
    let on_top = along_x(p + Vec3::Z, 0.0);
    let shaft = cone(on_top, [-2.4, 6.0], [0.25; 2], 0.1);
    let head = cone(on_top, [5.6, 8.0], [0.9, 0.05], 0.0);
    let vanes = cone(on_top, [-2.2, 0.0], [0.8, 0.3], 0.0);
    Sample::new(slab(p, polygon(half, &STOCK), 0.7), wood)
        .union(bow.min(load.missile(head)), silver)
        .union(string.min(load.missile(shaft)), |point| enamel(point, CORD))
        .union(load.missile(vanes), |point| enamel(point, RED))
        .union(lock.min(tips), brass)
}

pub fn launcher() -> Canvas {
    propped(5.9, [14.0, -6.0, -5.0], |p| launcher_shape(p, Load::Loaded))
}

pub fn launcher_shape(p: Vec3, load: Load) -> Sample {
    let q = along_x(p, 0.0);
    let tube = cone(q, [-5.5, 5.0], [1.9; 2], 0.2);
    let exhaust = cone(q, [-8.0, -5.5], [2.1, 1.3], 0.1);
    let bell = cone(q, [3.8, 6.4], [2.0, 2.6], 0.15);
    let jacket = cone(q, [-3.2, 0.0], [2.1; 2], 0.15);
    let hoops = torus(q, -5.2, 1.9, 0.35).min(torus(q, 1.9, 1.85, 0.35));
    let warhead = ellipsoid(q - Vec3::Y * 6.0, vec3(1.6, 3.0, 1.6));
    let grip = segment(p.xy(), [-2.6, -1.5], [-3.4, -4.0]);
    let foregrip = segment(p.xy(), [2.9, -1.5], [2.9, -3.7]);
    let sight = (p.xy().distance(vec2(-1.6, 2.9)) - 0.8).abs() - 0.25;
    let guard = trigger_guard(p.xy() + vec2(2.4, 1.5));
    Sample::new(tube, gunmetal)
        .union(exhaust.min(slab(p, guard, 0.3)), blued_steel)
        .union(bell.min(jacket).min(hoops).min(slab(p, sight, 0.3)), brass)
        .union(load.missile(warhead), |point| enamel(point, RED))
        .union(slab(p, grip.min(foregrip) - 0.8, 0.7), wood)
}

pub fn repeater() -> Canvas {
    propped(5.6, [16.0, -6.0, -6.0], repeater_shape)
}

pub fn repeater_shape(p: Vec3) -> Sample {
    const STOCK: [[f32; 2]; 4] = [[-4.5, 0.9], [-9.6, 0.3], [-9.6, -2.9], [-4.5, -0.9]];
    let q = along_x(p, 0.0);
    let around = polar_repeat(q.xz(), 6) - Vec2::X * 1.35;
    let barrels = extrude(around.length() - 0.5, q.y, [0.0, 9.8], 0.1);
    let drum = cone(q, [-4.6, 1.0], [2.1; 2], 0.3);
    let hoop = |x: f32, radius: f32| cone(q, [x - 0.5, x + 0.5], [radius; 2], 0.15);
    let hoops = hoop(-4.4, 2.35).min(hoop(0.8, 2.35));
    let clamps = hoop(4.6, 2.0).min(hoop(8.4, 2.0));
    let hopper = cuboid(p, [-2.9, 1.5, -0.6], [-0.5, 5.2, 0.6], 0.15) + 0.15 * ribs(p.y);
    let grip = slab(p, segment(p.xy(), [-2.8, -1.8], [-3.5, -4.0]) - 0.75, 0.7);
    let arm = segment(p.xy(), [-1.8, 0.0], [-0.4, -2.4]) - 0.4;
    let crank = extrude(arm, p.z, [-2.6, -2.0], 0.1);
    let knob = p.distance(vec3(-0.4, -2.6, -2.2)) - 0.75;
    Sample::new(barrels.min(crank), silver)
        .union(hoops.min(clamps).min(hopper).min(knob), brass)
        .union(
            drum.min(grip).min(slab(p, polygon(p.xy(), &STOCK), 0.7)),
            wood,
        )
}

/// A weapon whose origin is `height` above the floor, turned by `angles`.
fn propped(height: f32, angles: [f32; 3], shape: fn(Vec3) -> Sample) -> Canvas {
    let placement = STAGE.floor(height, 0.0) * place(Vec3::ZERO, angles);
    let bounds = [[-11.0, -7.0, -3.0], [11.0, 7.0, 3.0]];
    sprite(Part::new(placement, bounds, shape))
}

/// A space whose upright axis runs along x at height `y`, for the shapes that turn about it.
fn along_x(p: Vec3, y: f32) -> Vec3 {
    vec3(p.y - y, p.x, p.z)
}

fn slab(p: Vec3, outline: f32, half_thickness: f32) -> f32 {
    let span = [-half_thickness, half_thickness];
    extrude(outline, p.z, span, half_thickness * 0.4)
}

fn trigger_guard(q: Vec2) -> f32 {
    polyline(q, &[[0.0, -1.6], [2.0, -1.6], [2.5, 0.0]]) - 0.22
}

fn ribs(x: f32) -> f32 {
    smoothstep(0.3, 0.1, repeat(x, 0.9).abs())
}

fn wood(point: SurfacePoint) -> Finish {
    enamel(point, WOOD)
}

fn silver(_: SurfacePoint) -> Finish {
    Finish::metallic(SILVER).glowing(SILVER * 0.12)
}
