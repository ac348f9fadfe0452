//! The weapon in a player's hands, as a strip to lay over his body's.
//!
//! Each direction has a frame for each step of the walk, then one of firing that goes over the
//! first step. Whatever the body hides is cut away. The shapes are those of the pickups.

use glam::{Affine3A, Vec3, vec3};

use super::figure::{Effect, Figure};
use super::player::{self, MARGIN, STAGE, fists, without_blue};
use super::{Action, STEPS, turned_floors};
use crate::kit::canvas::Canvas;
use crate::kit::model::{Part, Sample, place};
use crate::pickups::arms::{
    Load, crossbow_shape, launcher_shape, pistol_shape, repeater_shape, shotgun_shape,
};

/// Points are in the space of the pickup's shape, which aims along +x.
struct Weapon {
    shape: fn(Vec3, Load) -> Sample,
    /// Long weapons are shortened to fit in the frame, but stay stout enough to read from afar.
    scale: Vec3,
    /// The point that his right fist closes on.
    grip: Vec3,
    /// Degrees to his left, upwards and about the bore. Aimed dead ahead, it would be a mere dot.
    angles: [f32; 3],
    /// The centre and the radius of each burst of fire.
    flashes: &'static [(Vec3, f32)],
}

pub fn pistol() -> Canvas {
    strip(&Weapon {
        shape: |p, _| pistol_shape(p),
        scale: vec3(0.68, 0.75, 0.95),
        grip: vec3(-3.2, -2.2, 0.0),
        angles: [-20.0, 12.0, 0.0],
        flashes: const { &[(vec3(7.5, 0.85, 0.0), 3.4)] },
    })
}

pub fn shotgun() -> Canvas {
    strip(&Weapon {
        shape: |p, _| shotgun_shape(p),
        scale: vec3(0.7, 0.95, 1.2),
        grip: vec3(-3.6, -1.2, 0.0),
        angles: [32.0, 3.0, 0.0],
        flashes: const { &[(vec3(11.2, 0.55, 0.0), 4.2)] },
    })
}

pub fn crossbow() -> Canvas {
    strip(&Weapon {
        shape: crossbow_shape,
        scale: vec3(0.85, 1.1, 1.1),
        grip: vec3(-4.0, 0.0, 0.6),
        // The pickup lies on its side. Rolled back all the way, the bow would be seen edge on.
        angles: [13.0, 0.0, -52.0],
        flashes: &[],
    })
}

pub fn launcher() -> Canvas {
    strip(&Weapon {
        shape: launcher_shape,
        scale: vec3(0.95, 0.95, 0.95),
        grip: vec3(0.5, -3.6, 0.0),
        angles: [10.0, 3.0, 0.0],
        flashes: const { &[(vec3(8.0, 0.0, 0.0), 4.8), (vec3(-9.5, 0.0, 0.0), 3.0)] },
    })
}

pub fn repeater() -> Canvas {
    strip(&Weapon {
        shape: |p, _| repeater_shape(p),
        scale: vec3(0.72, 0.75, 0.8),
        grip: vec3(-3.0, -1.0, 0.0),
        angles: [26.0, 2.0, 0.0],
        flashes: const { &[(vec3(10.8, 0.6, 0.0), 4.4)] },
    })
}

fn strip(weapon: &Weapon) -> Canvas {
    let mut frames = Vec::new();
    for floor in turned_floors(&STAGE, MARGIN) {
        for step in 0..STEPS {
            frames.push(frame(weapon, Load::Loaded, step, floor));
        }
        frames.push(frame(weapon, Load::Fired, 0, floor));
    }
    Canvas::strip(&frames).map(without_blue)
}

fn frame(weapon: &Weapon, load: Load, step: usize, floor: Affine3A) -> Canvas {
    let &Weapon {
        shape,
        scale,
        grip,
        angles: [left, up, roll],
        flashes,
    } = weapon;
    let [right_fist, _] = fists(step);
    let aimed = place(right_fist, [180.0 - left, up, roll]);
    let x_to_z = place(Vec3::ZERO, [-90.0, 0.0, 0.0]);
    let placement = floor * aimed * x_to_z * Affine3A::from_translation(-grip * scale);

    let mut figure = Figure::default();
    let bounds = [[-11.0, -7.0, -3.0], [11.0, 7.0, 3.0]];
    figure.add([Part::new(placement, bounds, move |p| {
        let sample = shape(p / scale, load);
        Sample::new(sample.distance * scale.min_element(), sample.material)
    })]);
    if let Load::Fired = load {
        for &(centre, radius) in flashes {
            figure.add_effect(
                Effect::Flash,
                placement.transform_point3(centre * scale),
                radius,
            );
        }
    }
    figure.render_behind(&STAGE, player::figure(Action::Walk(step), floor))
}
