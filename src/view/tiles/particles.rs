//! Bursts of small squares. Each is a function of its event's age, so nothing is simulated or stored.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::board_camera::BoardCamera;
use crate::game::events::{EventKind, Events};
use crate::render::scene::Color;
use crate::view::noise::random;
use crate::view::pen::{Pen, Rect};

struct Burst {
    count: u32,
    /// In ticks.
    life: f32,
    /// In texels: how far they fly across and down, how far they sink, how large they start, and how low.
    spread: Vec2,
    fall: f32,
    size: f32,
    start: f32,
    color: Color,
}

fn burst(what: EventKind) -> Option<Burst> {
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
    Some(match what {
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

pub(super) fn draw(events: &Events, blend: f32, board_camera: &BoardCamera, pen: &mut Pen<'_>) {
    for (event, burst) in events
        .iter()
        .filter_map(|event| Some((event, burst(event.kind)?)))
    {
        let progress = (event.age as f32 + blend) / burst.life;
        for index in (0..burst.count).filter(|_| progress < 1.0) {
            let way =
                Vec2::from_angle(TAU * (index as f32 + random(index, 1)) / burst.count as f32);
            let flown = way
                * burst.spread
                * (0.5 + 0.5 * random(index, 2))
                * (1.0 - (1.0 - progress).powi(3));
            let at = board_camera.to_screen(event.position)
                + (flown + vec2(0.0, burst.start + burst.fall * progress * progress))
                    * board_camera.zoom;
            pen.fill(
                Rect::around(
                    at,
                    Vec2::splat((burst.size * (1.0 - progress)).ceil() * board_camera.zoom),
                ),
                burst.color,
            );
        }
    }
}
