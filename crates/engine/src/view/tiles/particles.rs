//! Bursts of small squares. Each is a function of its event's age, so nothing is simulated or
//! stored.

use std::f32::consts::TAU;

use cub3d_game::events::{EventKind, Events};
use cub3d_render::scene::Color;
use glam::{Vec2, vec2};

use super::board_camera::BoardCamera;
use crate::view::noise::random;
use crate::view::pen::{Pen, Rect};

/// Salts for [`random`], one for each thing that is left to chance.
const ANGLE_SALT: u32 = 1;
const REACH_SALT: u32 = 2;

struct Burst {
    count: u32,
    /// In ticks.
    life: f32,
    /// In texels, as are the next three: how far particles fly across and down.
    spread: Vec2,
    /// How far particles sink.
    fall: f32,
    /// A particle's initial size.
    size: f32,
    /// How far below the event particles start.
    start: f32,
    color: Color,
}

fn burst(kind: EventKind) -> Option<Burst> {
    let puff = Burst {
        count: 6,
        life: 18.0,
        spread: vec2(16.0, 4.0),
        fall: -5.0,
        size: 5.0,
        start: 10.0,
        color: [255, 255, 255, 210],
    };
    let sparks = |color: Color| Burst {
        count: 12,
        life: 26.0,
        spread: Vec2::splat(26.0),
        fall: 6.0,
        size: 4.0,
        start: 0.0,
        color,
    };
    Some(match kind {
        EventKind::Jump | EventKind::Land | EventKind::Bounce => puff,
        EventKind::Dash => sparks([170, 220, 255, 230]),
        EventKind::Collect | EventKind::ExitOpens => sparks([255, 232, 130, 255]),
        EventKind::Refill => sparks([130, 255, 160, 255]),
        EventKind::Kill => Burst {
            size: 7.0,
            fall: 18.0,
            ..sparks([190, 110, 220, 255])
        },
        EventKind::Shatter => Burst {
            count: 22,
            life: 40.0,
            spread: Vec2::splat(56.0),
            fall: 60.0,
            size: 10.0,
            ..sparks([222, 230, 244, 255])
        },
        EventKind::Death => Burst {
            count: 14,
            life: 36.0,
            spread: Vec2::splat(60.0),
            fall: 0.0,
            size: 10.0,
            ..sparks([255, 110, 120, 255])
        },
        EventKind::Win => Burst {
            count: 40,
            life: 58.0,
            spread: Vec2::splat(110.0),
            fall: 50.0,
            size: 6.0,
            ..sparks([255, 214, 90, 255])
        },
        _ => return None,
    })
}

pub(super) fn draw(events: &Events, blend: f32, camera: &BoardCamera, pen: &mut Pen<'_>) {
    for event in events.iter() {
        let Some(burst) = burst(event.kind) else {
            continue;
        };
        let progress = (event.age as f32 + blend) / burst.life;
        if progress < 1.0 {
            burst.draw(camera.to_screen(event.position), progress, camera.zoom, pen);
        }
    }
}

impl Burst {
    fn draw(&self, origin: Vec2, progress: f32, zoom: f32, pen: &mut Pen<'_>) {
        let eased = 1.0 - (1.0 - progress).powi(3);
        let sunk = vec2(0.0, self.start + self.fall * progress * progress);
        let size = Vec2::splat((self.size * (1.0 - progress)).ceil() * zoom);
        for index in 0..self.count {
            let angle = TAU * (index as f32 + random(index, ANGLE_SALT)) / self.count as f32;
            let reach = 0.5 + 0.5 * random(index, REACH_SALT);
            let flown = Vec2::from_angle(angle) * self.spread * reach * eased;
            let at = origin + (flown + sunk) * zoom;
            pen.fill(Rect::around(at, size), self.color);
        }
    }
}
