//! A clockwork sentry of brass and verdigris, with one lens and a crank gun for a forearm.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::{gear, gilt, groove, studs};
use super::figure::{Effect, Figure};
use super::skeleton::{BipedPose, Rig, SIDES, Skeleton, on_side};
use super::{Action, SIDE, sprite_sheet};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, band, palette, rgb};
use crate::kit::curve::repeat;
use crate::kit::material::{Finish, Material, SurfacePoint, bronze, lit, walnut};
use crate::kit::model::{Part, Sample, place};
use crate::kit::sdf2::{disc, polar_repeat, polyline};
use crate::kit::sdf3::{
    capsule, cone, cuboid, ellipsoid, extrude, lathe, mirrored, smooth_subtract, smooth_union,
    torus,
};

const RIG: Rig = Rig {
    leg_bone: 4.2,
    arm_bone: 4.2,
    ankle: vec3(3.1, 1.4, 0.0),
    hip_width: 2.5,
    shoulder: vec3(6.2, 7.8, 0.0),
    head: vec3(0.0, 11.3, -0.6),
    stride: 3.0,
};
/// In the space of the head.
const LENS: Vec3 = vec3(0.0, 0.3, -2.5);
/// In the space of the chest: the window on the clockwork, and where the key goes in.
const WINDOW: Vec3 = vec3(0.0, 5.8, -3.7);
const KEYHOLE: Vec3 = vec3(0.0, 6.2, 3.6);
/// In the space of the forearm.
const MUZZLE: Vec3 = vec3(0.0, -8.2, 0.0);
const BRASS: Color = rgb(0xd09c34);
const VERDIGRIS: Color = rgb(0x38a488);
const BLOOM: Color = rgb(0x78ccac);
const IRON: Color = rgb(0x545860);
const HOLLOW: Color = rgb(0x181210);
/// From the edge of the lens to its middle.
const LENS_TONES: [Color; 4] = palette([0x0878c0, 0x18d0f8, 0x80f8ff, 0xffffff]);

pub fn strip() -> Canvas {
    sprite_sheet(SIDE, 1.5, figure)
}

fn figure(action: Action, floor: Affine3A) -> Figure {
    let mut skeleton = RIG.posed(&pose(action), floor);
    let mut figure = Figure::default();
    come_apart(&mut figure, &mut skeleton, action, floor);
    let lens: Material = if action.is_down() {
        |_| Finish::satin(LENS_TONES[0] * 0.12, 0.6)
    } else {
        |point| {
            lit(band(
                &LENS_TONES,
                1.15 - 0.9 * (point.position - LENS).xy().length(),
            ))
        }
    };
    // In degrees. The key makes half a turn in each cycle of the walk.
    let wound = match action {
        Action::Walk(step) => 45.0 * step as f32,
        _ => 20.0,
    };
    let [gun_arm, claw_arm] = skeleton.arms;
    let key_at = skeleton.chest * place(KEYHOLE, [0.0, 0.0, wound]);
    let wheel_at = skeleton.chest * place(WINDOW + vec3(-0.4, -0.3, 0.3), [0.0, 0.0, wound / 2.0]);
    figure.add([
        Part::new(
            skeleton.head,
            [[-3.2, -2.2, -3.4], [3.2, 4.4, 3.0]],
            move |p| head(p, lens),
        ),
        Part::new(
            skeleton.chest,
            [[-5.8, -0.5, -4.8], [5.8, 10.6, 4.6]],
            boiler,
        ),
        Part::new(skeleton.pelvis, [[-4.2, -3.0, -3.2], [4.2, 1.6, 3.2]], hips),
        Part::new(gun_arm.upper, [[-1.6, -5.6, -1.6], [1.6; 3]], strut),
        Part::new(gun_arm.lower, [[-4.4, -8.6, -4.4], [4.4, 2.0, 4.4]], gun),
        wheel(wheel_at, 1.7),
    ]);
    // On its back, the key would stick through the floor.
    if !action.is_down() {
        figure.add([Part::new(key_at, [[-4.2, -2.2, 0.0], [4.2, 2.2, 5.6]], key)]);
    }
    figure.add(claw_arm.parts(2.8, strut, claw));
    for side in SIDES {
        let shoulder = place(on_side(RIG.shoulder, side), [0.0, 0.0, 28.0 * side]);
        let bounds = [[-3.0, -1.4, -3.0], [3.0; 3]];
        figure.add([Part::new(skeleton.chest * shoulder, bounds, pauldron)]);
    }
    for leg in &skeleton.legs {
        figure.add(leg.parts(2.4, strut, greave));
    }
    let foot_bounds = [[-2.2, -1.6, -3.6], [2.2, 1.2, 2.2]];
    figure.add(
        skeleton
            .feet()
            .map(|ankle| Part::new(ankle, foot_bounds, foot)),
    );
    add_effects(&mut figure, action, &skeleton);
    figure
}

fn pose(action: Action) -> BipedPose {
    let aiming = BipedPose {
        chest: [-10.0, 3.0, 0.0],
        head: [10.0, -2.0, 0.0],
        hands: [vec3(-7.8, 5.2, -5.2), vec3(8.6, 1.6, -2.0)],
        ..RIG.braced()
    };
    let wrecked = BipedPose {
        pelvis: vec3(-3.5, 2.4, 3.0),
        tumble: [38.0, -62.0, 34.0],
        chest: [0.0, -10.0, 12.0],
        head: [0.0; 3],
        hands: [vec3(-4.0, 1.0, -4.5), vec3(5.0, 9.0, -6.5)],
        feet: [vec3(-11.0, 2.4, 0.0), vec3(-7.5, 1.8, -3.0)],
    };
    match action {
        Action::Walk(step) => {
            let walking = RIG.walking(step);
            BipedPose {
                hands: [vec3(-7.8, 1.4, -2.4), walking.hands[1]],
                ..walking
            }
        }
        Action::Threaten => BipedPose {
            chest: [0.0, -4.0, 3.0],
            hands: [vec3(-9.4, 9.6, -4.2), aiming.hands[1]],
            ..aiming
        },
        Action::Aim => aiming,
        Action::Strike => BipedPose {
            chest: [-5.0, -3.0, 2.0],
            ..aiming
        },
        Action::Flinch => BipedPose {
            hands: [vec3(-7.5, 2.5, -4.0), vec3(9.0, 5.0, -4.0)],
            ..RIG.recoiling(1.0)
        },
        Action::Stagger => BipedPose {
            hands: [vec3(-6.5, 10.0, -5.0), vec3(9.5, 5.0, -4.0)],
            ..RIG.recoiling(-1.0)
        },
        Action::Buckle => BipedPose {
            hands: [vec3(-7.5, 1.5, -4.0), vec3(8.0, 2.0, -3.0)],
            ..RIG.kneeling()
        },
        Action::Fall => BipedPose {
            pelvis: vec3(-2.5, 4.0, 1.0),
            tumble: [12.0, -16.0, 26.0],
            ..wrecked
        },
        Action::Land => BipedPose {
            tumble: [28.0, -44.0, 32.0],
            ..wrecked
        },
        Action::Corpse => wrecked,
    }
}

/// As it falls, the head flies off, the gun drops and wheels spill out.
fn come_apart(figure: &mut Figure, skeleton: &mut Skeleton, action: Action, floor: Affine3A) {
    /// Where each wheel comes to rest, and its radius.
    const WHEELS: [[f32; 3]; 4] = [
        [-11.0, -5.0, 1.8],
        [1.5, -5.5, 1.5],
        [12.5, 1.0, 2.0],
        [4.6, -6.0, 1.0],
    ];
    let drop = match action {
        Action::Fall => 11.0,
        Action::Land => 2.5,
        Action::Corpse => 0.0,
        _ => return,
    };
    let rolled = [18.0, -12.0, 28.0 + 3.0 * drop];
    skeleton.head = floor * place(vec3(8.5, 2.6 + 1.5 * drop, -4.2), rolled);
    let dropped = [-12.0, 0.0, 88.0 - 4.0 * drop];
    skeleton.arms[0].lower = floor * place(vec3(-1.5, 2.2 + 0.5 * drop, -3.8), dropped);
    for [x, z, radius] in WHEELS {
        let spot = vec3(x, 0.7 * radius + drop * radius * 0.8, z);
        figure.add([wheel(
            floor * place(spot, [2.0 * x, -40.0, 9.0 * drop]),
            radius,
        )]);
    }
}

fn add_effects(figure: &mut Figure, action: Action, skeleton: &Skeleton) {
    let muzzle = skeleton.arms[0].lower.transform_point3(MUZZLE);
    let lens = skeleton.head.transform_point3(LENS);
    let on_chest = |x, y| skeleton.chest.transform_point3(WINDOW + vec3(x, y, 0.0));
    let sparks = |age| Effect::Sparks { age };
    match action {
        Action::Aim => {
            figure.add_effect(Effect::Glow(LENS_TONES[3]), lens, 2.0);
            figure.add_effect(Effect::Flare(LENS_TONES[2]), lens, 8.0);
            figure.add_effect(Effect::Glow(LENS_TONES[1]), lens, 4.2);
        }
        Action::Strike => {
            figure.add_effect(Effect::Flash, muzzle, 6.4);
            figure.add_effect(Effect::Glow(LENS_TONES[2]), lens, 2.8);
        }
        Action::Flinch => figure.add_effect(sparks(0.2), on_chest(2.0, 1.5), 7.0),
        Action::Stagger => {
            figure.add_effect(sparks(0.15), on_chest(0.0, 0.0), 11.0);
            figure.add_effect(sparks(0.35), lens, 7.5);
        }
        Action::Buckle => {
            figure.add_effect(sparks(0.12), on_chest(3.0, 4.0), 9.0);
            figure.add_effect(sparks(0.45), on_chest(0.0, 1.0), 12.0);
        }
        Action::Fall => figure.add_effect(sparks(0.3), on_chest(0.0, 5.0), 10.0),
        Action::Land => {
            figure.add_effect(sparks(0.6), on_chest(0.0, 0.0) + Vec3::Y * 4.0, 11.0);
            figure.add_effect(Effect::Smoke, on_chest(0.0, 0.0) + Vec3::Y * 7.0, 4.5);
        }
        Action::Walk(_) | Action::Threaten | Action::Corpse => {}
    }
}

fn wheel(placement: Affine3A, radius: f32) -> Part {
    Part::new(placement, [[-2.2, -2.2, -0.4], [2.2, 2.2, 0.4]], move |p| {
        Sample::new(
            extrude(gear(p.xy(), radius, 8), p.z, [-0.25, 0.25], 0.05),
            gilt,
        )
    })
}

fn head(p: Vec3, lens: Material) -> Sample {
    let dome = capsule(p, Vec3::NEG_Y * 1.5, Vec3::Y * 0.4, [2.45; 2]).max(-1.8 - p.y);
    // Lying on its back, so that the shapes that turn about y serve for the lens.
    let eye = (p - LENS).xzy();
    let bezel = extrude((lathe(eye).x - 1.4).abs() - 0.25, eye.y, [-0.4, 1.5], 0.1);
    let glass = ellipsoid(eye, vec3(1.25, 0.85, 1.25));
    let visor = extrude((lathe(eye).x - 1.75).abs() - 0.14, eye.y, [-0.8, 1.5], 0.05);
    let ears = cone(mirrored(p).yxz(), [2.0, 2.95], [0.95, 0.7], 0.15);
    let spike = cone(p, [2.6, 4.2], [0.65, 0.08], 0.0);
    Sample::new(dome, brass)
        .union(bezel, iron)
        .union(glass, lens)
        .union(visor.max(0.7 - eye.z).min(ears), verdigris)
        .union(spike.min(torus(p, -1.5, 2.45, 0.3)), gilt)
}

fn boiler(p: Vec3) -> Sample {
    let barrel = ellipsoid(p - Vec3::Y * 6.0, vec3(5.3, 4.2, 3.9));
    let shell = smooth_union(barrel, cone(p, [2.0, 5.0], [2.7, 3.4], 0.3), 0.8);
    let waist = cone(p, [0.0, 3.0], [2.2; 2], 0.1) + 0.4 * repeat(p.y, 0.7).abs();
    let window = (p - WINDOW).xzy();
    let recess = cone(window, [-2.0, 1.0], [2.0; 2], 0.05);
    let frame = extrude(
        (lathe(window).x - 2.25).abs() - 0.35,
        window.y,
        [-0.4, 1.4],
        0.15,
    );
    let pinion = extrude(
        gear((p - WINDOW).xy() - 1.1, 1.1, 6),
        window.y,
        [0.4, 0.8],
        0.05,
    );
    let from_band = (p.y - 8.5).abs().min((p.y - 3.0).abs());
    let bands = (shell - 0.2).max(from_band - 0.5);
    let rivets = vec3(
        shell - 0.2,
        from_band,
        repeat(p.xz().to_angle(), 0.35) * 3.8,
    )
    .length()
        - 0.24;
    let seams = 0.1 * groove(p.x.abs() - 3.6, 3.6);
    let material: Material = if recess < 0.1 {
        |_| lit(HOLLOW)
    } else {
        verdigris
    };
    Sample::new(smooth_subtract(shell + seams, recess, 0.05), material)
        .union(waist, iron)
        .union(bands.min(frame).min(pinion), brass)
        .union(rivets.min(studs(window, -0.4, 2.25, 8, 0.22)), gilt)
}

fn hips(p: Vec3) -> Sample {
    let axle = capsule(mirrored(p), Vec3::ZERO, Vec3::X * 2.6, [1.3; 2]);
    let tapered = mirrored(p) - Vec3::X * 0.25 * p.y;
    let apron = cuboid(tapered, [-2.0, -2.6, -2.4], [1.8, 0.8, 2.4], 0.4);
    let rivets = p.abs().with_y(p.y).distance(vec3(0.9, -0.1, 2.4)) - 0.26;
    Sample::new(axle, iron)
        .union(apron, brass)
        .union(rivets, gilt)
}

/// The winding key. Its wings are swept back, so that it shows from the side too.
fn key(p: Vec3) -> Sample {
    let shaft = capsule(p, Vec3::ZERO, Vec3::Z * 2.6, [0.6; 2]);
    let ring = disc(mirrored(p).xy(), [2.1, 0.0], 1.35).abs() - 0.5;
    let wings = extrude(ring, p.z - 2.4 - 0.6 * p.x.abs(), [-0.3, 0.3], 0.15) * 0.8;
    Sample::new(shaft.min(wings), gilt)
}

fn pauldron(p: Vec3) -> Sample {
    let dome = ellipsoid(p, vec3(2.5, 2.3, 2.6)).max(-0.6 - p.y);
    Sample::new(dome, brass)
        .union(torus(p, -0.6, 2.5, 0.36), verdigris)
        .union(studs(p, 0.5, 2.5, 10, 0.24), gilt)
}

/// An upper arm or a thigh: a rod in a spring.
fn strut(p: Vec3) -> Sample {
    let rod = cone(p, [-4.2, 0.0], [0.85; 2], 0.1);
    let coil = vec2(lathe(p).x - 1.05, repeat(p.y, 0.8)).length() - 0.26;
    Sample::new(rod, iron).union(coil.max((p.y + 2.0).abs() - 1.8), brass)
}

fn gun(p: Vec3) -> Sample {
    const CRANK: [[f32; 2]; 4] = [[1.5, -0.8], [2.7, -0.8], [2.7, 1.0], [3.2, 1.0]];
    let breech = cone(p, [-3.0, 1.4], [2.0, 1.8], 0.6);
    let around = polar_repeat(p.xz(), 6) - vec2(1.25, 0.0);
    let barrels = extrude(around.length() - 0.55, p.y, [MUZZLE.y, -2.0], 0.08);
    let is_bore = around.length() < 0.36 && p.y < MUZZLE.y + 0.2;
    let clamps = cone(p, [-7.7, -7.0], [1.98; 2], 0.1).min(cone(p, [-3.6, -2.7], [2.15; 2], 0.1));
    let crank = vec2(polyline(p.xy(), &CRANK), p.z).length() - 0.26;
    let knob = capsule(p, vec3(3.2, 1.0, 0.0), vec3(3.8, 1.0, 0.0), [0.45; 2]);
    Sample::new(barrels, if is_bore { |_| lit(HOLLOW) } else { steel })
        .union(breech, verdigris)
        .union(clamps, bronze)
        .union(crank.min(studs(p, -1.8, 1.95, 8, 0.22)), gilt)
        .union(knob, walnut)
}

fn claw(p: Vec3) -> Sample {
    const FINGER: [[f32; 2]; 3] = [[0.8, -3.6], [1.7, -5.0], [0.7, -6.5]];
    let vambrace = cone(p, [-3.6, 0.9], [1.7, 1.3], 0.5);
    let around = polar_repeat(p.xz(), 3);
    let fingers = vec2(polyline(vec2(around.x, p.y), &FINGER), around.y).length() - 0.42;
    Sample::new(vambrace, verdigris)
        .union(torus(p, -3.3, 1.6, 0.32).min(fingers), brass)
        .union(studs(p, -2.2, 1.6, 7, 0.22), gilt)
}

fn greave(p: Vec3) -> Sample {
    let shin = cone(p, [-4.2, -0.6], [2.0, 1.45], 0.3);
    Sample::new(shin, verdigris)
        .union(
            (p.distance(Vec3::NEG_Z * 0.5) - 1.4).min(torus(p, -3.7, 1.9, 0.28)),
            brass,
        )
        .union(studs(p, -2.7, 1.8, 8, 0.22), gilt)
}

fn foot(p: Vec3) -> Sample {
    let instep = (p.y - 0.45 * p.z - 1.0) * 0.9;
    let block = cuboid(p, [-1.9, -1.4, -3.3], [1.9, 0.6, 1.8], 0.4).max(instep);
    let toes = 0.15 * groove(p.x - 0.65, 1.3);
    Sample::new((block + toes) * 0.8, if p.y < -0.9 { iron } else { brass })
}

fn brass(_: SurfacePoint) -> Finish {
    Finish::metallic(BRASS).glowing(BRASS * 0.08)
}

/// The green of old copper, in streaks that run downwards.
fn verdigris(point: SurfacePoint) -> Finish {
    let position = point.position * vec3(1.0, 0.4, 1.0);
    let color = match (SurfacePoint { position, ..point }).mottle(0.9) {
        0.4.. => BLOOM,
        ..-0.5 => BRASS * 0.55,
        _ => VERDIGRIS,
    };
    Finish::satin(color, 0.2).glowing(color * 0.1)
}

fn iron(_: SurfacePoint) -> Finish {
    Finish::metallic(IRON)
}

fn steel(_: SurfacePoint) -> Finish {
    Finish::metallic(IRON * 2.6)
}
