//! A rifleman in a kettle hat, a gas mask and a long ochre coat.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::{bleed, boots, glare, skirt};
use super::figure::{Effect, Figure};
use super::skeleton::{Build, Pose};
use super::{Act, photograph};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, sine};
use crate::kit::flat::{polygon, polyline};
use crate::kit::material::{
    Finish, Material, Spot, blued_steel, brass, bronze, cloth, enamel, gunmetal, leather, lit,
    rubber, steel, walnut,
};
use crate::kit::model::{Part, Sample, aim, place};
use crate::kit::solid::{blend, block, cone, ellipsoid, extrude, hoop, lathe, limb, mirrored, rod};

const BUILD: Build = Build {
    leg_bone: 5.0,
    arm_bone: 3.7,
    ankle: vec3(1.8, 1.0, 0.0),
    hip_width: 1.4,
    shoulder: vec3(3.4, 6.0, 0.0),
    head: vec3(0.0, 9.2, -0.4),
    stride: 3.6,
};
const OCHRE: Color = rgb(0xa47c34);
const LENS: Vec3 = vec3(0.92, 0.05, -1.75);
/// In the space of the rifle, whose origin is at its grip.
const FOREGRIP: Vec3 = vec3(0.0, -0.1, 4.4);
const MUZZLE: Vec3 = vec3(0.0, 0.75, 10.0);
const ANGRY_LENS: Color = rgb(0xff4020);
const DEAD_LENS: Color = rgb(0x284030);
const CALM_LENS: Color = rgb(0x80ff70);
const LENS_GLARE: Color = rgb(0xff2810);
const MASK: Color = rgb(0x484440);
const FIELD_GREEN: Color = rgb(0x3c5044);
const OXBLOOD: Color = rgb(0x84201c);

pub fn strip() -> Canvas {
    photograph(96, 1.3, figure)
}

fn figure(act: Act, floor: Affine3A) -> Figure {
    let mut pose = pose(act);
    let held = hold(act);
    if let Some(rifle) = held {
        pose.hands = [Vec3::ZERO, FOREGRIP].map(|grip| rifle.transform_point3(grip));
    }
    let skeleton = BUILD.posed(&pose, floor);
    let gun = match held {
        Some(rifle) => skeleton.chest * rifle,
        None => floor * dropped(act),
    };
    let lenses: Material = if act.is_attack() {
        |_| lit(ANGRY_LENS)
    } else if act.is_down() {
        |_| lit(DEAD_LENS)
    } else {
        |_| lit(CALM_LENS)
    };

    let mut figure = Figure::default();
    figure.add([
        Part::new(skeleton.head, [[-3.6; 3], [3.6; 3]], move |p| {
            head(p, lenses)
        }),
        Part::new(skeleton.chest, [[-5.4, -1.5, -3.5], [5.4, 9.0, 5.0]], torso),
        Part::new(gun, [[-1.0, -2.5, -4.0], [1.0, 2.0, 13.0]], rifle),
        skirt(&skeleton, 6.8, 2.45, [coat_tails, leather]),
    ]);
    for arm in &skeleton.arms {
        figure.add(arm.parts(1.7, sleeve, forearm));
    }
    for leg in &skeleton.legs {
        figure.add(leg.parts(1.6, thigh, shin));
    }
    figure.add(boots(&skeleton));
    if act == Act::Strike {
        figure.flare(Effect::Flash, gun.transform_point3(MUZZLE), 4.8);
    }
    if act.is_attack() {
        glare(&mut figure, skeleton.head, LENS, LENS_GLARE);
    }
    let wound = skeleton.chest.transform_point3(vec3(0.5, 5.0, -2.5));
    bleed(&mut figure, act, wound, floor);
    figure
}

fn pose(act: Act) -> Pose {
    let sprawled = Pose {
        pelvis: vec3(-0.8, 1.9, 0.0),
        tumble: [80.0, -88.0, 0.0],
        chest: [-22.0, 0.0, 0.0],
        head: [-42.0, 0.0, 0.0],
        hands: [vec3(-6.0, 11.0, 0.5), vec3(4.2, -0.8, -1.5)],
        feet: [vec3(-8.5, 1.0, 1.5), vec3(-10.5, 1.1, -3.2)],
    };
    match act {
        Act::Walk(step) => BUILD.walking(step),
        Act::Threaten => Pose {
            chest: [0.0, -3.0, -3.0],
            ..BUILD.braced()
        },
        Act::Aim => Pose {
            chest: [22.0, 7.0, 0.0],
            head: [-22.0, -6.0, -9.0],
            ..BUILD.braced()
        },
        Act::Strike => Pose {
            chest: [22.0, -2.0, 0.0],
            head: [-22.0, -3.0, -6.0],
            ..BUILD.braced()
        },
        Act::Flinch => BUILD.struck(-0.7),
        Act::Reel => BUILD.struck(1.0),
        Act::Buckle => Pose {
            pelvis: vec3(-0.5, 8.0, 0.0),
            tumble: [25.0, -16.0, 6.0],
            feet: [vec3(-4.5, 1.0, -1.0), vec3(0.0, 1.0, -2.5)],
            ..BUILD.struck(0.9)
        },
        Act::Fall => Pose {
            pelvis: vec3(-0.8, 5.2, 0.0),
            tumble: [58.0, -50.0, 0.0],
            chest: [-15.0, -5.0, 0.0],
            feet: [vec3(-7.5, 1.2, 0.0), vec3(-7.5, 3.5, -4.0)],
            ..BUILD.struck(1.0)
        },
        Act::Land => Pose {
            chest: [-15.0, 14.0, 0.0],
            hands: [vec3(-5.0, 9.0, -5.5), vec3(6.5, 5.0, -4.0)],
            feet: [vec3(-9.0, 5.5, 0.5), vec3(-10.0, 3.0, -3.0)],
            ..sprawled
        },
        Act::Corpse => sprawled,
    }
}

/// Where the rifle is in the space of the chest, for as long as he holds it.
fn hold(act: Act) -> Option<Affine3A> {
    let (grip, heading) = match act {
        Act::Walk(_) => (vec3(-2.0, 1.8, -3.0), vec3(1.0, 0.5, -0.62)),
        Act::Threaten => (vec3(-3.4, 4.2, -3.8), vec3(-0.1, 1.0, -0.1)),
        Act::Aim | Act::Strike => (vec3(-0.9, 5.2, -3.2), vec3(0.4, -0.02, -1.0)),
        Act::Flinch => (vec3(-2.6, 1.6, -3.0), vec3(1.0, 0.15, -0.3)),
        _ => return None,
    };
    Some(aim(grip, grip + heading))
}

fn dropped(act: Act) -> Affine3A {
    match act {
        Act::Reel => place(vec3(-6.5, 13.0, -4.0), [-70.0, 62.0, 0.0]),
        Act::Buckle => place(vec3(-4.0, 7.5, -5.0), [-80.0, 30.0, 0.0]),
        Act::Fall => place(vec3(-1.0, 3.5, -5.0), [-85.0, -8.0, 20.0]),
        _ => place(vec3(2.0, 1.2, -4.8), [-95.0, 0.0, 55.0]),
    }
}

fn head(p: Vec3, lenses: Material) -> Sample {
    let q = mirrored(p);
    let skull = ellipsoid(p, vec3(1.85, 2.1, 1.9));
    let snout = limb(p, vec3(0.0, -0.7, -1.0), vec3(0.0, -1.4, -2.2), [1.1, 0.7]);
    let filter = rod(p, -1.5, 0.85, [-3.2, -2.3]);
    let grille = rod(p, -1.5, 0.45, [-3.25, -2.3]);
    let lens = q - LENS;
    // The hat is pushed back, or its brim would keep the mask in shadow.
    let hat = vec3(p.x, p.y + 0.16 * p.z, p.z);
    let dome = ellipsoid(hat - Vec3::Y * 1.0, vec3(2.2, 2.0, 2.3)).max(1.0 - hat.y);
    let brim = polyline(lathe(hat), &[[2.0, 1.4], [3.15, 0.9]]) - 0.2;
    let comb = ellipsoid(hat - Vec3::Y * 1.3, vec3(0.35, 2.1, 2.5)).max(1.3 - hat.y);
    let mask = blend(skull, snout, 0.5);
    let lens_rim = rod(lens, 0.0, 0.8, [-0.15, 0.8]);
    let glass = rod(lens, 0.0, 0.56, [-0.25, 0.5]);
    Sample::new(mask, |spot| enamel(spot, MASK))
        .with(lens_rim.min(filter), steel)
        .with(grille, rubber)
        .with(glass, lenses)
        .with(dome.min(brim), field_green)
        .with(comb, bronze)
}

fn torso(p: Vec3) -> Sample {
    let q = mirrored(p);
    let ribs = ellipsoid(p - vec3(0.0, 4.6, 0.0), vec3(3.2, 3.0, 2.3));
    let waist = block(p, [-2.4, -0.5, -1.8], [2.4, 4.0, 1.8], 1.4);
    let trunk = blend(ribs, waist, 0.8);
    let belt = extrude(trunk - 0.3, p.y, [0.5, 1.6], 0.1);
    let crossing = (q.x - 0.5 * (p.y - 4.2).abs()).abs() - 0.42;
    let straps = (trunk - 0.16).max(crossing).max(1.0 - p.y);
    let pouches = block(q, [1.3, -0.3, -2.7], [2.7, 1.5, -1.0], 0.3);
    let buckle = block(p, [-0.6, 0.45, -2.4], [0.6, 1.65, -1.0], 0.15);
    let collar = cone(p - Vec3::Z * 0.2, [6.6, 8.0], [1.7, 2.2], 0.2);
    let pauldrons = ellipsoid(q - vec3(3.3, 6.2, 0.0), vec3(1.8, 1.4, 1.7)).max(5.7 - p.y);
    let tank = q - vec3(1.15, 0.0, 3.2);
    let tanks = limb(tank, Vec3::Y * 2.8, Vec3::Y * 6.2, [1.15; 2]);
    let tank_band = hoop(tank, 4.5, 1.1, 0.25);
    let valve = cone(tank, [7.0, 8.1], [0.4; 2], 0.1);
    let fittings = tank_band.min(valve);
    Sample::new(trunk, coat)
        .with(belt.min(straps).min(pouches), leather)
        .with(buckle.min(fittings), brass)
        .with(collar, facings)
        .with(tanks, field_green)
        .with(pauldrons, gunmetal)
}

fn sleeve(p: Vec3) -> Sample {
    let arm = limb(p, Vec3::ZERO, Vec3::NEG_Y * BUILD.arm_bone, [1.25, 1.1]);
    Sample::new(arm + 0.05 * sine(p.y * 2.6 + p.x * 1.5), coat)
}

fn forearm(p: Vec3) -> Sample {
    let arm = limb(p, Vec3::ZERO, Vec3::NEG_Y * 2.0, [1.1, 0.95]);
    let cuff = cone(p, [-2.9, -2.0], [1.1; 2], 0.2);
    let glove = block(p, [-0.8, -4.5, -0.85], [0.8, -2.7, 0.85], 0.6);
    Sample::new(arm, coat)
        .with(cuff, facings)
        .with(glove, leather)
}

fn thigh(p: Vec3) -> Sample {
    let knee = Vec3::NEG_Y * BUILD.leg_bone;
    let breeches = limb(p, Vec3::NEG_Y * 3.0, knee, [0.9, 1.0]);
    Sample::new(breeches, coat)
}

fn shin(p: Vec3) -> Sample {
    let ankle = Vec3::NEG_Y * BUILD.leg_bone;
    let boot = limb(p, Vec3::NEG_Y * 1.4, ankle, [1.15, 0.9]);
    Sample::new(boot, rubber)
}

fn rifle(p: Vec3) -> Sample {
    const STOCK: [[f32; 2]; 7] = [
        [-3.6, 0.7],
        [6.4, 0.6],
        [6.4, -0.1],
        [0.6, -0.5],
        [-0.6, -0.4],
        [-3.3, -1.3],
        [-3.6, -1.2],
    ];
    let receiver = block(p, [-0.5, 0.2, 0.0], [0.5, 1.3, 3.2], 0.2);
    let magazine = block(p, [-0.35, -2.0, 1.7], [0.35, 0.0, 2.8], 0.1);
    let jacket = rod(p, MUZZLE.y, 0.5, [3.0, MUZZLE.z]) + 0.15 * repeat(p.z, 0.9).abs();
    let blade = [[8.5, 0.3], [12.6, 0.2], [11.0, -0.4], [8.5, -0.3]];
    let bayonet = extrude(polygon(p.zy(), &blade), p.x, [-0.15, 0.15], 0.1);
    let from_crown = p.xy().distance(MUZZLE.xy()) - 0.55;
    let muzzle = vec2(from_crown, p.z - MUZZLE.z).length() - 0.22;
    let stock = extrude(polygon(p.zy(), &STOCK), p.x, [-0.5, 0.5], 0.25);
    Sample::new(stock, walnut)
        .with(receiver.min(magazine).min(jacket), blued_steel)
        .with(bayonet.min(muzzle), steel)
}

fn coat(spot: Spot) -> Finish {
    cloth(spot, OCHRE)
}

/// The skirt of the coat, which parts in front and is muddy towards the hem.
fn coat_tails(spot: Spot) -> Finish {
    let p = spot.position;
    let parting = if p.z < 0.0 {
        p.x.abs() + 0.13 * p.y
    } else {
        p.x.abs() - 0.2
    };
    if parting < 0.0 {
        rubber(spot)
    } else {
        cloth(spot, OCHRE * (1.0 + 0.05 * p.y))
    }
}

fn field_green(spot: Spot) -> Finish {
    enamel(spot, FIELD_GREEN)
}

fn facings(spot: Spot) -> Finish {
    cloth(spot, OXBLOOD)
}
