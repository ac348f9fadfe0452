//! What lies over the first-person view: the weapon, the crosshair, the minimap and the campaign's status.

use glam::{Vec2, vec2};

use super::weapon::WeaponArt;
use crate::features::Features;
use crate::format::maze::{Item, KeyColor, Role};
use crate::game::events::{EventKind, Events};
use crate::game::shooter::Shooter;
use crate::game::shooter::bestiary::Phase;
use crate::game::shooter::supplies::FULL_HEALTH;
use crate::render::scene::{Camera, Color, WHITE};
use crate::view::pen::{ACCENT, Align, PANEL, Pen, Rect, TEXT};
use crate::view::sheets::{Sheets, Strip};
use crate::view::{Framing, minimap};
use crate::{Game, Outcome};

const DANGER: Color = [255, 72, 60, 255];
/// In ticks.
const HURT_TIME: f32 = 45.0;
/// In units.
const MARGIN: f32 = 12.0;

pub(super) struct Hud {
    weapons: Option<WeaponArt>,
    /// A heart, a bullet, a shell, and the three keys.
    icons: Strip,
}

fn faded([red, green, blue, _]: Color, opacity: f32) -> Color {
    [red, green, blue, (255.0 * opacity) as u8]
}

impl Hud {
    pub fn new(features: Features, sheets: &mut Sheets) -> Self {
        Self {
            weapons: features.weapons.then(|| WeaponArt::new(sheets)),
            icons: sheets.strip("ui/icons.png", 16),
        }
    }

    pub fn draw(
        &self,
        game: &Game,
        shooter: &Shooter,
        framing: &Framing,
        camera: &Camera,
        pen: &mut Pen<'_>,
    ) {
        if game.outcome() != Outcome::Playing {
            let color = if game.outcome() == Outcome::Won {
                [255, 250, 230, 0]
            } else {
                [110, 0, 0, 0]
            };
            return pen.fill(
                pen.screen,
                faded(color, (0.25 + game.overtime as f32 / 90.0).min(0.6)),
            );
        }
        if let Some(weapons) = &self.weapons {
            weapons.draw(shooter, framing.blend, pen);
            draw_crosshair(pen);
        }
        if shooter.is_campaign {
            draw_wounds(&game.events, camera, pen);
            self.draw_status(shooter, pen);
        }
        if let Some(news) = news(shooter, &game.events) {
            pen.text(
                &news,
                pen.screen.center() + vec2(0.0, -42.0 * pen.unit),
                Align::Center,
                ACCENT,
            );
        }
        if shooter.features.minimap {
            let marks = shooter.supplies.items().filter_map(|(cell, item)| {
                if let Item::Key(key) = item {
                    Some((crate::grid::center(cell), minimap::key_color(key)))
                } else {
                    None
                }
            });
            minimap::draw(
                &shooter.maze,
                |cell| shooter.doors.openness(cell),
                marks,
                camera,
                framing.whole_map,
                pen,
            );
        }
    }

    fn draw_status(&self, shooter: &Shooter, pen: &mut Pen<'_>) {
        let (unit, supplies) = (pen.unit, &shooter.supplies);
        let gauge = |pen: &mut Pen<'_>, x: f32, icon: u32, value: i32, is_low: bool| {
            let frame = Rect::at(
                vec2(x, pen.screen.max.y - (MARGIN + 24.0) * unit),
                vec2(76.0, 24.0) * unit,
            );
            pen.panel(frame);
            pen.image(
                self.icons.frame(icon),
                Rect::at(frame.min + 4.0 * unit, Vec2::splat(16.0 * unit)),
                WHITE,
            );
            pen.large_text(
                &value.to_string(),
                vec2(frame.max.x - 3.0 * unit, frame.min.y + 5.0 * unit),
                Align::Right,
                if is_low { DANGER } else { TEXT },
                2.0,
            );
        };
        gauge(
            pen,
            MARGIN * unit,
            0,
            supplies.health,
            supplies.health <= FULL_HEALTH / 4,
        );
        if let Some(ammunition) = supplies.ammunition(shooter.hands.chosen) {
            gauge(
                pen,
                pen.screen.max.x - (MARGIN + 76.0) * unit,
                shooter.hands.chosen as u32,
                ammunition,
                ammunition <= 2,
            );
        }
        for (key, place) in KeyColor::NAMED
            .into_iter()
            .map(|(_, key)| key)
            .filter(|&key| supplies.keys[key as usize])
            .zip(0u8..)
        {
            let corner = vec2(
                (MARGIN + 84.0 + 18.0 * f32::from(place)) * unit,
                pen.screen.max.y - (MARGIN + 20.0) * unit,
            );
            pen.image(
                self.icons.frame(3 + key as u32),
                Rect::at(corner, Vec2::splat(16.0 * unit)),
                WHITE,
            );
        }
        if let Some(boss) = shooter
            .horde
            .boss()
            .filter(|boss| boss.phase != Phase::Idle)
        {
            let bar = Rect::around(
                vec2(pen.screen.center().x, 14.0 * unit),
                vec2(200.0, 5.0) * unit,
            );
            pen.fill(bar.grown(unit), PANEL);
            pen.fill(
                Rect::at(
                    bar.min,
                    bar.size() * vec2(boss.health as f32 / boss.species.health as f32, 1.0),
                ),
                DANGER,
            );
        }
    }
}

fn draw_crosshair(pen: &mut Pen<'_>) {
    let thickness = (pen.unit / 2.0).ceil() * 2.0;
    for (margin, color) in [(1.0, [0, 0, 0, 110]), (0.0, [255, 250, 235, 235])] {
        for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let size = if direction.x == 0.0 {
                vec2(thickness, 3.0 * pen.unit)
            } else {
                vec2(3.0 * pen.unit, thickness)
            };
            pen.fill(
                Rect::around(pen.screen.center() + direction * 3.5 * pen.unit, size).grown(margin),
                color,
            );
        }
    }
}

/// A red edge round the screen, and an arrow towards each source of damage, with ahead at the top.
fn draw_wounds(events: &Events, camera: &Camera, pen: &mut Pen<'_>) {
    let strength = |age: u32| (1.0 - age as f32 / HURT_TIME).max(0.0);
    for ring in (0..6u8).filter(|_| events.latest(EventKind::Hurt).is_some()) {
        let opacity = events
            .latest(EventKind::Hurt)
            .map_or(0.0, |wound| strength(wound.age))
            * 0.7
            / f32::from(ring + 1);
        for width in 0..3u8 {
            pen.outline(
                pen.screen
                    .grown(-f32::from(3 * ring + width + 1) * pen.unit),
                faded(DANGER, opacity),
            );
        }
    }
    for wound in events.iter().filter(|event| event.kind == EventKind::Hurt) {
        let source = (wound.position - camera.position)
            .as_vec2()
            .normalize_or(camera.forward);
        let way = vec2(
            source.dot(camera.forward.perp()),
            -source.dot(camera.forward),
        );
        pen.pointing(
            pen.kit.arrow,
            pen.screen.center() + way * 52.0 * pen.unit,
            way * 20.0 * pen.unit,
            44.0 * pen.unit,
            faded(DANGER, 0.9 * strength(wound.age)),
        );
    }
}

/// What has just happened, or else a lock that is in reach.
fn news(shooter: &Shooter, events: &Events) -> Option<String> {
    let latest = events.iter().rev().find_map(|event| match event.kind {
        EventKind::Pickup(Item::Key(key)) => Some(format!("You have the {} key", key.name())),
        EventKind::Secret => Some("You found a secret".into()),
        EventKind::Sealed => Some("The exit is sealed while the warden lives".into()),
        EventKind::Empty => Some("Out of ammunition".into()),
        _ => None,
    });
    latest.or_else(
        || match shooter.maze.properties(shooter.door_in_reach()?).role? {
            Role::Lock(key) if !shooter.supplies.keys[key as usize] => {
                Some(format!("This door needs the {} key", key.name()))
            }
            _ => None,
        },
    )
}
