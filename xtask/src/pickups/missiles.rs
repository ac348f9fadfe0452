//! Bolts for the crossbow and rockets for the launcher.

use glam::{Vec3, Vec3Swizzles, vec3};

use super::STAGE;
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::material::{Material, brass, enamel, steel};
use crate::kit::model::{Sample, place, upright};
use crate::kit::raymarch::Scene;
use crate::kit::sdf2::{polar_repeat, polygon};
use crate::kit::sdf3::{cone, ellipsoid, extrude, mirrored, torus};

const TAN: Color = rgb(0x9c5828);
const STRAP: Color = rgb(0x583018);
const ASH_WOOD: Color = rgb(0xd8b878);
const RED: Color = rgb(0xd82820);
const WHITE: Color = rgb(0xe8e8e0);
const CASING: Color = rgb(0x8c949c);

pub fn bolts() -> Canvas {
    let leaning = STAGE.floor(1.3, 6.0) * place(Vec3::X * -3.2, [0.0, 0.0, 32.0]);
    let mut parts = vec![upright(leaning, 5.0, 9.0, quiver)];
    let feathers: [(f32, Material); 3] = [
        (-1.0, |point| enamel(point, RED)),
        (0.0, |point| enamel(point, WHITE)),
        (1.0, |point| enamel(point, RED)),
    ];
    for (side, feather) in feathers {
        let nock = vec3(0.3 * side, 5.0 - 0.7 * side.abs(), 0.4 * side.abs());
        let fanned = leaning * place(nock, [0.0, 0.0, 15.0 * side]);
        parts.push(upright(fanned, 2.0, 9.0, move |p| bolt(p, feather)));
    }
    Scene::new(parts).sprite(&STAGE.camera)
}

fn quiver(p: Vec3) -> Sample {
    let case = cone(p, [0.0, 7.6], [1.5, 1.95], 0.5);
    let shoe = cone(p, [-0.1, 1.1], [1.65; 2], 0.4);
    let mouth = torus(p, 7.4, 1.85, 0.4);
    let band = cone(p, [3.8, 4.8], [1.95; 2], 0.1);
    let sling = torus((p - vec3(-1.2, 4.3, 0.0)).xzy(), 0.0, 2.5, 0.32).max(p.x);
    Sample::new(case, |point| enamel(point, TAN))
        .union(band.min(sling), |point| enamel(point, STRAP))
        .union(shoe.min(mouth), brass)
}

/// Head down, as it stands in the quiver.
fn bolt(p: Vec3, feather: Material) -> Sample {
    const VANE: [[f32; 2]; 4] = [[-0.1, 4.4], [0.9, 5.8], [0.9, 8.0], [-0.1, 7.2]];
    let shaft = cone(p, [0.0, 7.0], [0.3; 2], 0.1);
    let vanes = extrude(polygon(mirrored(p).xy(), &VANE), p.z, [-0.15, 0.15], 0.05);
    Sample::new(shaft, |point| enamel(point, ASH_WOOD)).union(vanes, feather)
}

pub fn rockets() -> Canvas {
    let floor = STAGE.floor(1.0, 5.0);
    let parts = [vec3(-2.7, 0.0, -0.8), vec3(2.7, 0.0, 1.2)]
        .map(|foot| upright(floor * place(foot, [12.0, 0.0, 0.0]), 3.2, 12.0, rocket));
    Scene::new(parts.into()).sprite(&STAGE.camera)
}

fn rocket(p: Vec3) -> Sample {
    const FIN: [[f32; 2]; 4] = [[1.0, 1.2], [2.5, 0.0], [2.5, 2.2], [1.0, 4.2]];
    let body = cone(p, [1.3, 7.0], [1.25, 1.45], 0.2);
    let warhead = ellipsoid(p - Vec3::Y * 7.0, vec3(1.55, 3.7, 1.55)).max(7.0 - p.y);
    let nozzle = cone(p, [0.4, 1.5], [1.05, 0.7], 0.1);
    let band = cone(p, [6.0, 7.0], [1.62; 2], 0.1);
    let spoke = polar_repeat(p.xz(), 4);
    let fins = extrude(polygon(spoke.with_y(p.y), &FIN), spoke.y, [-0.2, 0.2], 0.1);
    Sample::new(body, |point| enamel(point, CASING))
        .union(warhead.min(fins), |point| enamel(point, RED))
        .union(nozzle, steel)
        .union(band, brass)
}
