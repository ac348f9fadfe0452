//! A rifleman in a kettle hat, a gas mask and a long ochre coat.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::{bleed, boot_leather, boots, gilt, glare, groove, skirt, studs};
use super::figure::{Effect, Figure};
use super::skeleton::{BipedPose, Rig};
use super::{Action, SIDE, sprite_sheet};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, sine};
use crate::kit::material::{
    Finish, Material, SurfacePoint, blued_steel, cloth, enamel, leather, lit, rubber, steel, walnut,
};
use crate::kit::model::{Part, Sample, aim, place};
use crate::kit::sdf2::{polygon, polyline, rect};
use crate::kit::sdf3::{
    capsule, cone, cuboid, cylinder, ellipsoid, extrude, lathe, mirrored, smooth_union, torus,
};

pub(super) const RIG: Rig = Rig {
    leg_bone: 5.0,
    arm_bone: 3.7,
    ankle: vec3(1.8, 1.0, 0.0),
    hip_width: 1.4,
    shoulder: vec3(3.4, 6.0, 0.0),
    head: vec3(0.0, 9.2, -0.4),
    stride: 3.6,
};
const OCHRE: Color = rgb(0xe8ac30);
const LENS: Vec3 = vec3(0.92, 0.05, -1.75);
/// In the space of the rifle, whose origin is at its grip.
const FOREGRIP: Vec3 = vec3(0.0, -0.1, 4.4);
const MUZZLE: Vec3 = vec3(0.0, 0.75, 10.0);
const ANGRY_LENS: Color = rgb(0xff4020);
const DEAD_LENS: Color = rgb(0x284030);
const CALM_LENS: Color = rgb(0x80ff70);
const LENS_GLARE: Color = rgb(0xff2810);
const MASK: Color = rgb(0x80786c);
const FIELD_GREEN: Color = rgb(0x588450);
const OXBLOOD: Color = rgb(0xb02420);

pub fn strip() -> Canvas {
    sprite_sheet(SIDE, 1.3, figure)
}

fn figure(action: Action, floor: Affine3A) -> Figure {
    let mut pose = pose(action);
    let held = hold(action);
    if let Some(rifle) = held {
        pose.hands = [Vec3::ZERO, FOREGRIP].map(|grip| rifle.transform_point3(grip));
    }
    let skeleton = RIG.posed(&pose, floor);
    let gun = match held {
        Some(rifle) => skeleton.chest * rifle,
        None => floor * dropped(action),
    };
    let lenses: Material = if action.is_attack() {
        |_| lit(ANGRY_LENS)
    } else if action.is_down() {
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
    if action == Action::Strike {
        figure.add_effect(Effect::Flash, gun.transform_point3(MUZZLE), 4.8);
    }
    if action.is_attack() {
        glare(&mut figure, skeleton.head, LENS, LENS_GLARE);
    }
    let wound = skeleton.chest.transform_point3(vec3(1.0, 3.6, -2.5));
    bleed(&mut figure, action, wound, floor);
    figure
}

pub(super) fn pose(action: Action) -> BipedPose {
    let sprawled = BipedPose {
        pelvis: vec3(-0.8, 1.9, 0.0),
        tumble: [80.0, -88.0, 0.0],
        chest: [-22.0, 0.0, 0.0],
        head: [-42.0, 0.0, 0.0],
        hands: [vec3(-6.0, 11.0, 0.5), vec3(4.2, -0.8, -1.5)],
        feet: [vec3(-8.5, 1.0, 1.5), vec3(-10.5, 1.1, -3.2)],
    };
    match action {
        Action::Walk(step) => RIG.walking(step),
        Action::Threaten => BipedPose {
            chest: [0.0, -3.0, -3.0],
            ..RIG.braced()
        },
        Action::Aim => BipedPose {
            chest: [22.0, 7.0, 0.0],
            head: [-22.0, -6.0, -9.0],
            ..RIG.braced()
        },
        Action::Strike => BipedPose {
            chest: [22.0, -2.0, 0.0],
            head: [-22.0, -3.0, -6.0],
            ..RIG.braced()
        },
        Action::Flinch => RIG.recoiling(-1.0),
        Action::Stagger => BipedPose {
            hands: RIG.struck(1.2).hands,
            ..RIG.recoiling(1.0)
        },
        Action::Buckle => BipedPose {
            pelvis: vec3(-0.5, 8.0, 0.0),
            tumble: [25.0, -16.0, 6.0],
            feet: [vec3(-4.5, 1.0, -1.0), vec3(0.0, 1.0, -2.5)],
            ..RIG.struck(0.9)
        },
        Action::Fall => BipedPose {
            pelvis: vec3(-0.8, 5.2, 0.0),
            tumble: [58.0, -50.0, 0.0],
            chest: [-15.0, -5.0, 0.0],
            feet: [vec3(-7.5, 1.2, 0.0), vec3(-7.5, 3.5, -4.0)],
            ..RIG.struck(1.0)
        },
        Action::Land => BipedPose {
            chest: [-15.0, 14.0, 0.0],
            hands: [vec3(-5.0, 9.0, -5.5), vec3(6.5, 5.0, -4.0)],
            feet: [vec3(-9.0, 5.5, 0.5), vec3(-10.0, 3.0, -3.0)],
            ..sprawled
        },
        Action::Corpse => sprawled,
    }
}

/// Where the rifle is in the space of the chest, for as long as he holds it.
fn hold(action: Action) -> Option<Affine3A> {
    let (grip, heading) = match action {
        Action::Walk(_) => (vec3(-2.0, 1.8, -3.0), vec3(1.0, 0.5, -0.62)),
        Action::Threaten => (vec3(-3.4, 4.2, -3.8), vec3(-0.1, 1.0, -0.1)),
        Action::Aim | Action::Strike => (vec3(-0.9, 5.2, -3.2), vec3(0.4, -0.02, -1.0)),
        Action::Flinch => (vec3(-2.8, 1.2, -3.0), vec3(1.0, 0.3, -0.3)),
        _ => return None,
    };
    Some(aim(grip, grip + heading))
}

fn dropped(action: Action) -> Affine3A {
    match action {
        Action::Stagger => place(vec3(-6.5, 13.0, -4.0), [-70.0, 62.0, 0.0]),
        Action::Buckle => place(vec3(-4.0, 7.5, -5.0), [-80.0, 30.0, 0.0]),
        Action::Fall => place(vec3(-1.0, 3.5, -5.0), [-85.0, -8.0, 20.0]),
        _ => place(vec3(2.0, 1.2, -4.8), [-95.0, 0.0, 55.0]),
    }
}

fn head(p: Vec3, lenses: Material) -> Sample {
    let q = mirrored(p);
    let skull = ellipsoid(p, vec3(1.85, 2.1, 1.9));
    let snout = capsule(p, vec3(0.0, -0.7, -1.0), vec3(0.0, -1.4, -2.2), [1.1, 0.7]);
    let filter = cylinder(p, -1.5, 0.85, [-3.2, -2.3]);
    let grille = cylinder(p, -1.5, 0.45, [-3.25, -2.3]);
    let lens = q - LENS;
    // The hat is pushed back, or its brim would keep the mask in shadow.
    let hat = vec3(p.x, p.y + 0.16 * p.z, p.z);
    let dome = ellipsoid(hat - Vec3::Y * 1.0, vec3(2.2, 2.0, 2.3)).max(1.0 - hat.y);
    let brim = polyline(lathe(hat), &[[2.0, 1.4], [3.15, 0.9]]) - 0.2;
    let comb = ellipsoid(hat - Vec3::Y * 1.3, vec3(0.35, 2.1, 2.5)).max(1.3 - hat.y);
    let mask = smooth_union(skull, snout, 0.5);
    let lens_rim = cylinder(lens, 0.0, 0.8, [-0.15, 0.8]);
    let glass = cylinder(lens, 0.0, 0.56, [-0.25, 0.5]);
    let gleam =
        (p.with_x(repeat(p.x - LENS.x, 2.0 * LENS.x)) - vec3(-0.2, 0.25, -1.92)).length() - 0.17;
    let hose = capsule(q, vec3(0.7, -1.6, -2.2), vec3(1.9, -2.0, 0.4), [0.38; 2]);
    let is_slot = groove(p.x, 0.42) > 0.7;
    Sample::new(mask, |point| enamel(point, MASK))
        .union(filter, steel)
        .union(grille, if is_slot { rubber } else { steel })
        .union(hose + 0.08 * groove(p.z, 0.5), rubber)
        .union(glass, lenses)
        .union(gleam.max(q.x - 2.0), |_| lit(Color::ONE))
        .union(dome, if hat.y < 1.85 { facings } else { field_green })
        .union(brim, field_green)
        .union(comb.min(lens_rim).min(studs(hat, 2.1, 1.9, 10, 0.2)), gilt)
}

fn torso(p: Vec3) -> Sample {
    let q = mirrored(p);
    let ribs = ellipsoid(p - vec3(0.0, 4.6, 0.0), vec3(3.2, 3.0, 2.3));
    let waist = cuboid(p, [-2.4, -0.5, -1.8], [2.4, 4.0, 1.8], 1.4);
    let trunk = smooth_union(ribs, waist, 0.8);
    let belt = extrude(trunk - 0.3, p.y, [0.5, 1.6], 0.1);
    let crossing = (q.x - 0.5 * (p.y - 4.2).abs()).abs() - 0.42;
    let straps = (trunk - 0.16).max(crossing).max(1.0 - p.y);
    let pouches = cuboid(q, [1.3, -0.3, -2.7], [2.7, 1.5, -1.0], 0.3);
    let buckle = cuboid(p, [-0.6, 0.45, -2.4], [0.6, 1.65, -1.0], 0.15);
    let collar = cone(p - Vec3::Z * 0.2, [6.6, 8.0], [1.7, 2.2], 0.2);
    let pauldrons = ellipsoid(q - vec3(3.3, 6.2, 0.0), vec3(1.8, 1.4, 1.7)).max(5.7 - p.y);
    let tank = q - vec3(1.15, 0.0, 3.2);
    let tanks = capsule(tank, Vec3::Y * 2.8, Vec3::Y * 6.2, [1.15; 2]);
    let tank_band = torus(tank, 4.5, 1.1, 0.25);
    let valve = cone(tank, [7.0, 8.1], [0.4; 2], 0.1);
    let fittings = tank_band.min(valve);
    // One strap is a bandolier.
    let across_strap = p.x + 0.5 * (p.y - 4.2);
    let rounds = vec2(trunk - 0.2, repeat(p.y - 0.5 * p.x, 0.72)).length() - 0.24;
    let cartridges = rounds
        .max(across_strap.abs() - 0.62)
        .max(1.8 - p.y)
        .max(p.z);
    let flaps = cuboid(q, [1.2, 0.7, -2.85], [2.8, 1.6, -1.0], 0.15);
    let snaps = q.distance(vec3(2.0, 0.85, -2.85)) - 0.22;
    let shoulder = q - vec3(3.3, 0.0, 0.0);
    let edging = torus(shoulder, 5.8, 1.65, 0.2).min(studs(shoulder, 6.7, 1.6, 7, 0.2));
    Sample::new(trunk, coat)
        .union(belt.min(straps).min(pouches).min(flaps), leather)
        .union(
            buckle.min(fittings).min(cartridges).min(snaps).min(edging),
            gilt,
        )
        .union(collar, facings)
        .union(tanks, field_green)
        .union(pauldrons, field_green)
}

fn sleeve(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.arm_bone, [1.25, 1.1]);
    Sample::new(arm + 0.09 * sine(p.y * 2.6 + p.x * 1.5), coat)
}

fn forearm(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::ZERO, Vec3::NEG_Y * 2.0, [1.1, 0.95]);
    let cuff = cone(p, [-2.9, -2.0], [1.1; 2], 0.2);
    let glove = cuboid(p, [-0.8, -4.5, -0.85], [0.8, -2.7, 0.85], 0.6);
    let fingers = if p.y < -3.6 {
        0.1 * groove(p.z, 0.5)
    } else {
        0.0
    };
    Sample::new(arm + 0.06 * sine(p.y * 4.0 + p.z * 2.0), coat)
        .union(cuff, facings)
        .union(studs(p, -2.45, 1.1, 4, 0.2), gilt)
        .union(glove + fingers, leather)
}

fn thigh(p: Vec3) -> Sample {
    let knee = Vec3::NEG_Y * RIG.leg_bone;
    let breeches = capsule(p, Vec3::NEG_Y * 3.0, knee, [0.9, 1.0]);
    Sample::new(breeches, coat)
}

fn shin(p: Vec3) -> Sample {
    let ankle = Vec3::NEG_Y * RIG.leg_bone;
    let boot = capsule(p, Vec3::NEG_Y * 1.4, ankle, [1.15, 0.9]);
    let strap = extrude(boot - 0.12, p.y, [-3.4, -2.9], 0.05);
    Sample::new(boot, boot_leather).union(strap, if p.x.abs() < 0.35 { gilt } else { rubber })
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
    let receiver = cuboid(p, [-0.5, 0.2, 0.0], [0.5, 1.3, 3.2], 0.2);
    let magazine = cuboid(p, [-0.35, -2.0, 1.7], [0.35, 0.0, 2.8], 0.1);
    let jacket = cylinder(p, MUZZLE.y, 0.5, [3.0, MUZZLE.z]) + 0.15 * repeat(p.z, 0.9).abs();
    let blade = [[8.5, 0.3], [12.6, 0.2], [11.0, -0.4], [8.5, -0.3]];
    let bayonet = extrude(polygon(p.zy(), &blade), p.x, [-0.15, 0.15], 0.1);
    let from_crown = p.xy().distance(MUZZLE.xy()) - 0.55;
    let muzzle = vec2(from_crown, p.z - MUZZLE.z).length() - 0.22;
    let stock = extrude(polygon(p.zy(), &STOCK), p.x, [-0.5, 0.5], 0.25);
    let bands = cuboid(
        p.with_z((p.z - 5.0).abs()),
        [-0.6, -0.35, 0.8],
        [0.6, 1.3, 1.2],
        0.15,
    );
    Sample::new(stock, walnut)
        .union(bands, gilt)
        .union(receiver.min(magazine).min(jacket), blued_steel)
        .union(bayonet.min(muzzle), steel)
}

fn coat(point: SurfacePoint) -> Finish {
    cloth(point, OCHRE)
}

/// The skirt of the coat, which parts in front and is muddy towards the hem.
fn coat_tails(point: SurfacePoint) -> Finish {
    let p = point.position;
    let parting = if p.z < 0.0 {
        p.x.abs() + 0.13 * p.y
    } else {
        p.x.abs() - 0.2
    };
    let pocket = rect(
        vec2(p.x.abs(), p.y + 0.2 * p.x.abs()),
        [1.7, -2.2],
        [3.2, -1.6],
    );
    let button = vec2(parting - 0.75, repeat(p.y, 1.5)).length() - 0.22;
    if parting < 0.0 {
        rubber(point)
    } else if parting < 0.32 {
        facings(point)
    } else if p.z < 0.0 && pocket.min(button) < 0.0 {
        leather(point)
    } else {
        cloth(point, OCHRE * (1.0 + 0.03 * p.y))
    }
}

fn field_green(point: SurfacePoint) -> Finish {
    enamel(point, FIELD_GREEN)
}

fn facings(point: SurfacePoint) -> Finish {
    cloth(point, OXBLOOD)
}
