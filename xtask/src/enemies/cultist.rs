//! A priest of the machine in violet robes, with a cogwheel for a halo. His own fire consumes him.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::{bleed, boots, folds, gilt, glare, pool, skirt};
use super::figure::{Effect, Figure};
use super::skeleton::{BipedPose, Rig, Skeleton, pair};
use super::{Action, SIDE, sprite_sheet};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, sine, smoothstep};
use crate::kit::material::{Finish, Material, SurfacePoint, cloth, embers, enamel, ivory, lit};
use crate::kit::model::{Part, Sample, place, upright};
use crate::kit::noise::Noise;
use crate::kit::sdf2::{polar_repeat, rect};
use crate::kit::sdf3::{
    capsule, cone, ellipsoid, extrude, mirrored, smooth_subtract, smooth_union,
};

const RIG: Rig = Rig {
    leg_bone: 5.0,
    arm_bone: 3.8,
    ankle: vec3(1.6, 1.0, 0.0),
    hip_width: 1.2,
    shoulder: vec3(2.9, 6.0, 0.0),
    head: vec3(0.0, 8.8, -0.7),
    stride: 3.0,
};
const EYE: Vec3 = vec3(0.75, 0.1, -1.5);
const VIOLET: Color = rgb(0x8834b8);
const GOLD: Color = rgb(0xe8b03c);
const EYES: Color = rgb(0xffd840);
const EYE_GLARE: Color = rgb(0xff7010);
const HOOD_LINING: Color = rgb(0x100814);
const AMULET_STONE: Color = rgb(0xff7018);
const SKIN: Color = rgb(0xb4c094);
const DARK_VIOLET: Color = rgb(0x542080);

pub fn strip() -> Canvas {
    sprite_sheet(SIDE, 1.3, figure)
}

fn figure(action: Action, floor: Affine3A) -> Figure {
    let mut figure = Figure::default();
    let skeleton = RIG.posed(&pose(action), floor);
    if action.is_down() {
        let height = if action == Action::Land { 5.5 } else { 2.8 };
        let sunken = floor * place(Vec3::NEG_Y, [0.0; 3]);
        remains(&mut figure, sunken, height);
        figure.add([pool(sunken * place(Vec3::Z * 1.5, [0.0; 3]), 14.0 - height)]);
    } else {
        robed_body(&mut figure, action, &skeleton);
    }
    fire(&mut figure, action, &skeleton, floor);
    figure
}

fn robed_body(figure: &mut Figure, action: Action, skeleton: &Skeleton) {
    let behind_head = skeleton.chest * place(vec3(0.0, 9.0, 2.2), [0.0; 3]);
    let is_kneeling = matches!(action, Action::Buckle | Action::Fall);
    let robe_length = if is_kneeling { 4.4 } else { 9.3 };
    figure.add([
        hooded_head(skeleton.head, |_| lit(EYES)),
        halo(behind_head),
        Part::new(skeleton.chest, [[-5.0, -2.0, -4.0], [5.0, 9.0, 4.0]], torso),
        skirt(skeleton, robe_length, 3.2, [stole, trim]),
    ]);
    for arm in &skeleton.arms {
        figure.add(arm.parts(2.6, sleeve, forearm));
    }
    figure.add(boots(skeleton));
}

fn pose(action: Action) -> BipedPose {
    let overhead = pair(vec3(3.6, 13.0, -1.5));
    match action {
        Action::Walk(step) => RIG.walking(step),
        Action::Threaten => BipedPose {
            hands: pair(vec3(7.6, 7.0, -2.5)),
            ..RIG.braced()
        },
        Action::Aim => BipedPose {
            chest: [0.0, -6.0, 0.0],
            head: [0.0, 4.0, 0.0],
            hands: overhead,
            ..RIG.braced()
        },
        Action::Strike => BipedPose {
            chest: [-18.0, 16.0, 0.0],
            head: [18.0, -14.0, 0.0],
            hands: [vec3(-5.5, 5.0, -6.0), vec3(7.5, 3.0, 2.0)],
            ..RIG.braced()
        },
        Action::Flinch => RIG.recoiling(1.0),
        Action::Stagger => BipedPose {
            hands: RIG.struck(-1.2).hands,
            ..RIG.recoiling(-1.0)
        },
        Action::Buckle => BipedPose {
            chest: [0.0, -12.0, -6.0],
            head: [0.0, -20.0, 0.0],
            hands: pair(vec3(6.5, 11.0, -1.5)),
            ..RIG.kneeling()
        },
        Action::Fall | Action::Land | Action::Corpse => BipedPose {
            pelvis: Vec3::Y * 4.9,
            hands: pair(vec3(6.5, 0.5, -3.0)),
            ..RIG.kneeling()
        },
    }
}

fn fire(figure: &mut Figure, action: Action, skeleton: &Skeleton, floor: Affine3A) {
    let [left, right] = skeleton.arms.map(|arm| arm.end);
    let mut burn = |hearths: &[[f32; 3]]| {
        for &[x, y, radius] in hearths {
            let hearth = floor.transform_point3(vec3(x, y, -2.0));
            figure.add_effect(Effect::Flame, hearth, radius);
        }
    };
    match action {
        Action::Threaten => {
            figure.add_effect(Effect::Fireball, left + Vec3::Y * 2.0, 2.9);
            figure.add_effect(Effect::Fireball, right + Vec3::Y * 2.0, 3.0);
        }
        Action::Aim => {
            let overhead = left.midpoint(right) + Vec3::Y * 2.8;
            figure.add_effect(Effect::Fireball, overhead, 4.8)
        }
        Action::Strike => figure.add_effect(Effect::Flash, left, 5.5),
        Action::Flinch | Action::Stagger => {
            let wound = skeleton.chest.transform_point3(vec3(0.0, 4.5, -2.5));
            bleed(figure, action, wound, floor)
        }
        Action::Buckle => burn(&[[-2.0, 2.0, 4.4], [2.5, 2.0, 3.4]]),
        Action::Fall => burn(&[[-3.0, 2.0, 5.5], [3.5, 2.0, 4.6], [0.5, 12.0, 5.0]]),
        Action::Land => burn(&[[-3.0, 3.0, 4.2], [3.5, 3.0, 3.1]]),
        Action::Walk(_) | Action::Corpse => {}
    }
    if action.is_attack() {
        glare(figure, skeleton.head, EYE, EYE_GLARE);
    }
}

/// An empty robe, slumped to `height`.
fn remains(figure: &mut Figure, floor: Affine3A, height: f32) {
    let heap = upright(floor, 10.0, 7.0, move |p| {
        let creases = 0.3 * folds(p) * smoothstep(0.5, 4.0, p.xz().length());
        let mound = ellipsoid(p, vec3(6.2, height, 4.2)) + creases;
        let sleeves = capsule(
            mirrored(p),
            vec3(3.0, 0.8, 0.0),
            vec3(7.8, 0.2, -2.5),
            [1.2, 1.4],
        );
        let is_burnt = Noise(740).fbm_3d(p * 0.5) > 0.36;
        let material = if is_burnt {
            embers
        } else if p.y < 0.45 {
            trim
        } else {
            robe
        };
        Sample::new(smooth_union(mound, sleeves, 0.8).max(-p.y) * 0.8, material)
    });
    let on_heap = floor * place(vec3(-1.0, height * 0.9, -2.8), [-14.0, -12.0, -28.0]);
    let leaning = floor * place(vec3(3.6, height + 0.4, 1.5), [20.0, -42.0, 0.0]);
    figure.add([
        heap,
        hooded_head(on_heap, |_| lit(Color::ZERO)),
        halo(leaning),
    ]);
}

fn hooded_head(placement: Affine3A, eyes: Material) -> Part {
    Part::new(placement, [[-3.0, -3.6, -3.4], [3.0, 3.6, 4.0]], move |p| {
        let q = mirrored(p);
        let crown = capsule(p, vec3(0.0, 0.6, 0.2), vec3(0.0, 1.9, -1.7), [1.8, 0.6]);
        let tail = capsule(p, Vec3::Z * 0.6, vec3(0.0, -2.2, 2.8), [1.7, 0.6]);
        let skull = ellipsoid(p + Vec3::Y * 0.3, vec3(2.35, 2.4, 2.4));
        let cowl = smooth_union(skull, crown.min(tail), 0.7);
        let opening = ellipsoid(p - vec3(0.0, -0.35, -1.9), vec3(1.6, 1.95, 2.0));
        let lining: Material = if opening < 0.2 && cowl < -0.3 {
            |_| lit(HOOD_LINING)
        } else if opening < 0.3 {
            trim
        } else {
            mantle
        };
        let beak = capsule(
            p,
            vec3(0.0, -1.0, -0.9),
            vec3(0.0, -2.0, -2.7),
            [0.55, 0.15],
        );
        let slanted = q - EYE - Vec3::Y * 0.4 * (q.x - EYE.x);
        let slits = ellipsoid(slanted, vec3(0.4, 0.28, 0.4));
        let mask = ellipsoid(p - vec3(0.0, -0.4, -0.7), vec3(1.25, 1.5, 1.15));
        Sample::new(smooth_subtract(cowl, opening, 0.2), lining)
            .union(mask.max(0.2 - slits), ivory)
            .union(slits, eyes)
            .union(beak, gilt)
    })
}

fn halo(placement: Affine3A) -> Part {
    Part::new(placement, [[-4.8, -4.8, -0.6], [4.8, 4.8, 0.6]], |p| {
        let wheel = extrude(cog(p.xy(), 3.3), p.z, [-0.35, 0.35], 0.15);
        let gems = polar_repeat(p.xy(), 10)
            .extend(p.z.abs())
            .distance(vec3(3.35, 0.0, 0.25));
        Sample::new(wheel, gilt).union(gems - 0.27, |_| lit(AMULET_STONE))
    })
}

/// The sign of the cult.
fn cog(p: Vec2, radius: f32) -> f32 {
    let teeth = rect(polar_repeat(p / radius, 10), [1.0, -0.14], [1.33, 0.14]) * radius;
    let ring = (p.length() - radius).abs() - 0.4;
    teeth.min(ring)
}

fn torso(p: Vec3) -> Sample {
    let slim = p * vec3(1.0, 1.0, 1.2);
    let trunk = capsule(slim, Vec3::Y, Vec3::Y * 5.0, [2.2, 2.7]) / 1.2;
    let hem = 4.6 - 1.5 * smoothstep(3.5, 0.0, p.x.abs());
    let shoulders = ellipsoid(p - Vec3::Y * 4.6, vec3(4.5, 3.2, 2.9));
    let cape = (shoulders + 0.08 * folds(p)).max(hem - p.y);
    let sash = extrude(trunk - 0.25, p.y, [0.4, 1.5], 0.1);

    let amulet = p - vec3(0.0, 4.7, -2.8);
    let setting = extrude(amulet.xy().length() - 0.95, amulet.z, [-0.3, 0.3], 0.1);
    let stone = amulet.length() - 0.58;
    let zigzag = hem + 0.85 + repeat(p.x, 1.0).abs();
    let is_braid = p.y < hem + 0.45 || (p.y - zigzag).abs() < 0.13;
    let links = vec2(shoulders, p.y - 4.9 - 1.3 * p.x.abs()).length() - 0.2;
    let chain = links.max(p.z) + 0.05 * sine(p.y * 12.0);
    let twist = 0.08 * sine(7.0 * (p.x + p.y));
    Sample::new(trunk + 0.08 * folds(p), robe)
        .union(cape, if is_braid { trim } else { mantle })
        .union(sash + twist, trim)
        .union(setting.min(chain), gilt)
        .union(stone, |_| lit(AMULET_STONE))
}

fn sleeve(p: Vec3) -> Sample {
    let elbow = Vec3::NEG_Y * RIG.arm_bone;
    let arm = capsule(p, Vec3::NEG_Y * 0.5, elbow, [1.0, 1.15]);
    Sample::new(arm, robe)
}

fn forearm(p: Vec3) -> Sample {
    let bell = cone(p, [-3.0, 0.0], [1.75, 1.1], 0.2) + 0.07 * folds(p);
    let q = p.abs().with_y(p.y);
    let palm = ellipsoid(p + Vec3::Y * 3.7, vec3(0.7, 0.9, 0.7));
    let claws = capsule(q, vec3(0.3, -4.0, 0.3), vec3(0.6, -5.4, 0.6), [0.32, 0.2]);
    Sample::new(bell, if p.y < -2.4 { trim } else { robe })
        .union(palm.min(claws), |point| enamel(point, SKIN))
}

fn robe(point: SurfacePoint) -> Finish {
    cloth(point, VIOLET)
}

/// The robe below the waist, with an embroidered panel down the front.
fn stole(point: SurfacePoint) -> Finish {
    let p = point.position;
    // A band of lozenges runs round above the hem.
    let lozenge = repeat(p.xz().to_angle() * 3.8, 1.5).abs() + (p.y + 7.3).abs();
    if (0.25..0.6).contains(&lozenge) && (p.z > 0.0 || p.x.abs() > 1.7) {
        return trim(point);
    }
    if p.z > 0.0 {
        return robe(point);
    }
    let across = p.x.abs() + 0.07 * p.y;
    let embroidery = 0.4 * sine(p.y * 2.6) - 0.2;
    match across {
        _ if across < embroidery => trim(point),
        ..0.65 => mantle(point),
        ..1.0 => trim(point),
        _ => robe(point),
    }
}

fn mantle(point: SurfacePoint) -> Finish {
    cloth(point, DARK_VIOLET)
}

fn trim(point: SurfacePoint) -> Finish {
    cloth(point, GOLD)
}
