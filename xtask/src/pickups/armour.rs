//! A steel breastplate, edged with brass.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::{STAGE, sprite};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::material::{Finish, Material, SurfacePoint, brass, leather, rubber};
use crate::kit::model::{Sample, upright};
use crate::kit::sdf2::polygon;
use crate::kit::sdf3::{cone, ellipsoid, extrude, mirrored, smooth_union, torus};

const BRIGHT_STEEL: Color = rgb(0x98b0d0);

pub fn breastplate() -> Canvas {
    sprite(upright(STAGE.floor(1.2, 8.0), 7.5, 13.0, cuirass))
}

fn cuirass(p: Vec3) -> Sample {
    let q = mirrored(p);
    // Pushing the sides back leaves a keel down the middle.
    let keeled = p.with_z(p.z - 0.25 * q.x + 0.5);
    let chest = ellipsoid(keeled - Vec3::Y * 7.2, vec3(4.3, 4.0, 3.0));
    let oval = p * vec3(1.0, 1.0, 1.35);
    let waist = cone(oval, [2.0, 6.0], [2.8, 3.4], 0.2) / 1.35;
    let plate = smooth_union(chest, waist, 0.8);
    let lames = 0.3 * p.y.rem_euclid(1.2);
    let fauld = (cone(oval, [0.0, 2.6], [4.2, 3.1], 0.1) + lames) / 1.5;
    let belt = cone(oval, [2.4, 3.4], [3.2; 2], 0.1) / 1.35;

    let neck = p.distance(vec3(0.0, 11.4, -1.0)) - 2.0;
    let collar = vec2(plate, neck).length() - 0.42;
    let dome = ellipsoid(q - vec3(4.1, 8.8, 0.0), vec3(2.1, 2.0, 2.2));
    let below_rim = 8.3 - 0.45 * (q.x - 4.1) - p.y;
    let pauldrons = dome.max(below_rim);
    let rims = vec2(dome, below_rim).length() - 0.34;
    let hem = torus(oval, 0.2, 3.9, 0.36) / 1.35;
    let lozenge = polygon(q.xy(), &[[-0.1, 4.7], [1.4, 6.7], [-0.1, 8.5]]);
    let badge = extrude(lozenge, plate, [-1.0, 0.25], 0.1);

    let shell: Material = if neck < 0.1 { rubber } else { polished };
    Sample::new(plate.max(-neck), shell)
        .union(fauld.min(pauldrons), polished)
        .union(belt, leather)
        .union(collar.min(rims).min(hem).min(badge), brass)
}

fn polished(point: SurfacePoint) -> Finish {
    let color = BRIGHT_STEEL * (1.0 + 0.12 * point.mottle(0.8));
    Finish::metallic(color).glowing(color * 0.12)
}
