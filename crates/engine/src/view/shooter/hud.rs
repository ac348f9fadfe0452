//! What lies over the first-person view: the weapon, the crosshair, the minimap and the campaign's
//! status.

use std::sync::LazyLock;

use cub3d_format::Features;
use cub3d_format::grid::center;
use cub3d_format::image::builtin;
use cub3d_format::maze::{Ammunition, Item, KeyColor, Maze, Role};
use cub3d_game::events::{Event, EventKind, Events};
use cub3d_game::loadout::FULL_HEALTH;
use cub3d_game::shooter::{Count, FURY_TIME, Shooter, Usable};
use cub3d_game::weapon::Stats;
use cub3d_game::{Game, Outcome, Player, PlayerId, TICKS_PER_SECOND, Ticks, millis};
use cub3d_render::scene::{AjarDoor, BLACK, Camera, Color, WHITE, openness};
use glam::{IVec2, Vec2, vec2};

use super::players::player_color;
use super::snapshot::Snapshot;
use super::weapon::WeaponArt;
use super::{boss_bar, crosshair, death, weapon_rack};
use crate::view::Viewport;
use crate::view::caption::{Caption, caption};
use crate::view::comfort::Bob;
use crate::view::font::{ASCII, TextStyle, Typeface};
use crate::view::minimap::{self, MapDot, MapState};
use crate::view::pen::{ACCENT, Align, Pen, Rect, TEXT};
use crate::view::relief::ZoneColors;
use crate::view::sheets::{Sheet, Sheets, Strip};

pub(super) const DANGER: Color = [255, 72, 60, 255];
const VICTORY_FADE: Color = [255, 250, 230, 255];
const DEFEAT_FADE: Color = [110, 0, 0, 255];

/// The fade over a level that has ended: its opacity at first and at most, and the ticks in which
/// the opacity would rise by 1.
const FADE_START: f32 = 0.25;
const FADE_END: f32 = 0.6;
const FADE_TIME: f32 = 180.0;
/// A dead player's weapon sinks out of sight in this time.
const DROP_TIME: Ticks = millis(300);
const FURY_GLOW: Color = [255, 120, 20, 255];
const FURY_GLOW_STRENGTH: f32 = 0.6;
/// The glow fades over the last share of the fury.
const FURY_FADE_SHARE: f32 = 0.15;

/// In ticks.
const HURT_TIME: f32 = 45.0;
const EDGE_RINGS: u8 = 6;
const EDGE_RING_OPACITY: f32 = 0.7;
const HURT_ARROW_OPACITY: f32 = 0.9;

const MAX_LANDMARKS: usize = 256;

const LOW_HEALTH: i32 = FULL_HEALTH / 4;
const LOW_AMMUNITION: i32 = 2;
/// In seconds.
const LOW_FURY: i32 = 3;

// All of these are in units.
const MARGIN: f32 = 12.0;
const ICON_SIDE: f32 = 16.0;
const GAUGE_SIZE: Vec2 = vec2(76.0, 24.0);
const GAUGE_PADDING: f32 = 4.0;
const GAUGE_TEXT_SIZE: f32 = 20.0;
const GAUGE_GAP: f32 = 4.0;
const KEYS_LEFT: f32 = MARGIN + GAUGE_SIZE.x + 8.0;
const KEY_SPACING: f32 = 18.0;
const MESSAGE_BELOW_CENTER: f32 = 38.0;
/// High enough not to hide the enemy that is being aimed at.
const MESSAGE_ABOVE_CENTER: f32 = 66.0;
/// A message that would be higher up than this, beside the minimap, goes below the centre instead.
const MESSAGE_MIN_Y: f32 = 112.0;
const LANDMARK_SIDE: f32 = 12.0;
const EDGE_RING_WIDTH: u8 = 3;
const HURT_ARROW_DISTANCE: f32 = 52.0;
const HURT_ARROW_LENGTH: f32 = 20.0;
const HURT_ARROW_WIDTH: f32 = 44.0;

/// The frames of the strip of icons.
const HEART_ICON: u32 = 0;
const ARMOUR_ICON: u32 = 6;
const FURY_ICON: u32 = 16;
/// In the orders of [`Ammunition`] and [`KeyColor`].
const AMMUNITION_ICONS: [u32; Ammunition::NAMED.len()] = [1, 2, 7, 8];
const KEY_ICONS: [u32; KeyColor::NAMED.len()] = [3, 4, 5];

pub(super) struct Hud {
    weapons: Option<WeaponArt>,
    icons: Strip,
    zone_colors: ZoneColors,
    /// The locks and exits of a map that hides what has not been seen.
    landmarks: Vec<(IVec2, Role)>,
}

/// A number in a panel, which turns red when it is down to `low`.
struct Gauge {
    icon: u32,
    value: i32,
    low: i32,
}

pub(super) fn faded([red, green, blue, _]: Color, opacity: f32) -> Color {
    [red, green, blue, (255.0 * opacity) as u8]
}

fn landmarks(maze: &Maze) -> Vec<(IVec2, Role)> {
    if !maze.mission.hides_unseen {
        return Vec::new();
    }
    let is_landmark = |(_, role): &(IVec2, Role)| matches!(role, Role::Lock(_) | Role::Exit);
    maze.roles()
        .filter(is_landmark)
        .take(MAX_LANDMARKS)
        .collect()
}

impl Hud {
    pub fn new(maze: &Maze, features: Features, sheets: &mut Sheets) -> Self {
        static ICONS: LazyLock<Sheet> = LazyLock::new(|| Sheet::new(builtin::file("ui/icons.png")));
        Self {
            weapons: features.weapons.then(|| WeaponArt::new(maze, sheets)),
            icons: Strip::of(sheets.add_shared(&ICONS), ICON_SIDE as u32),
            zone_colors: ZoneColors::of(&maze.zones),
            landmarks: landmarks(maze),
        }
    }

    pub fn draw(
        &self,
        game: &Game,
        now: Snapshot<'_>,
        viewport: &Viewport,
        camera: &Camera,
        doors: &[AjarDoor],
        pen: &mut Pen<'_>,
    ) {
        let Snapshot {
            shooter,
            player,
            blend,
        } = now;
        let comfort = viewport.comfort;
        let fade = |color| if comfort.flashes { color } else { BLACK };
        match (game.outcome(), death::ticks_dead(game, player)) {
            (Outcome::Won, _) => return draw_fade(fade(VICTORY_FADE), game.ticks_since_end, pen),
            (_, Some(ticks)) => {
                if let Some(weapons) = self.weapons.as_ref().filter(|_| ticks < DROP_TIME) {
                    weapons.draw_dropped(player, death::progress(ticks, DROP_TIME) as f32, pen);
                }
                return draw_fade(fade(DEFEAT_FADE), ticks, pen);
            }
            _ if !player.is_present() => return,
            _ => {}
        }
        if let Some(weapons) = &self.weapons {
            let swing = match comfort.bob {
                Bob::Off => Vec2::ZERO,
                Bob::Weapon | Bob::Head => now.swing(),
            };
            weapons.draw(player, blend, swing, pen);
            crosshair::draw(comfort.crosshair, &game.events, player.id, pen);
        }
        if shooter.is_dangerous() {
            if comfort.flashes {
                draw_fury_edge(player, pen);
                draw_hurt_edge(&game.events, player.id, pen);
            }
            draw_hurt_arrows(&game.events, player.id, camera, pen);
            self.draw_gauges(shooter, player, pen);
            if !shooter.is_deathmatch() {
                self.draw_keys(player, pen);
            }
            boss_bar::draw(shooter, &game.events, pen);
        }
        pen.prepare(pen.style, ASCII);
        if let Some(message) = message(shooter, player, &game.events) {
            draw_message(&message, pen);
        }
        draw_map_message(shooter, player, pen);
        if shooter.features.minimap {
            self.draw_minimap(shooter, viewport, camera, doors, pen);
        }
    }

    fn draw_minimap(
        &self,
        shooter: &Shooter,
        viewport: &Viewport,
        camera: &Camera,
        doors: &[AjarDoor],
        pen: &mut Pen<'_>,
    ) {
        let keys = shooter
            .supplies
            .items()
            .filter_map(|(cell, item)| match item {
                Item::Key(key) if shooter.has_seen(cell) => Some(MapDot {
                    position: center(cell),
                    color: minimap::key_color(key),
                }),
                _ => None,
            });
        let is_friend = |other: &&Player| other.id != viewport.player && !shooter.is_deathmatch();
        let friends = shooter
            .players
            .living()
            .filter(is_friend)
            .map(|friend| MapDot {
                position: friend.pose.position,
                color: player_color(friend.id),
            });
        let openness_of = |cell| f64::from(openness(doors, cell));
        let relief = self.zone_colors.over(&shooter.maze, camera.height.into());
        let map_state = MapState {
            maze: &shooter.maze,
            relief,
            openness: &openness_of,
            is_known: &|cell| shooter.has_seen(cell),
        };
        let map_view = minimap::draw(map_state, keys.chain(friends), camera, viewport, pen);
        let found = self
            .landmarks
            .iter()
            .filter(|(cell, _)| shooter.has_seen(*cell));
        for &(cell, role) in found {
            self.draw_landmark(role, map_view.to_screen(center(cell)), map_view.panel, pen);
        }
    }

    /// Marks a lock or an exit on the minimap. A lock shows its key's icon.
    fn draw_landmark(&self, role: Role, at: Vec2, panel: Rect, pen: &mut Pen<'_>) {
        let plate = Rect::around(at, Vec2::splat(LANDMARK_SIDE * pen.unit));
        if !panel.contains(at) {
            return;
        }
        pen.fill(plate, BLACK);
        if let Role::Lock(key) = role {
            pen.outline(plate, minimap::key_color(key));
            pen.image(self.icons.frame(KEY_ICONS[key as usize]), plate, WHITE);
        } else {
            pen.outline(plate, minimap::EXIT);
            pen.text("X", at, Align::Center, minimap::EXIT);
        }
    }

    fn draw_gauges(&self, shooter: &Shooter, player: &Player, pen: &mut Pen<'_>) {
        let loadout = &player.loadout;
        let far_corner = pen.screen.max - (MARGIN + GAUGE_SIZE) * pen.unit;
        let near_corner = far_corner.with_x(MARGIN * pen.unit);
        let health = Gauge {
            icon: HEART_ICON,
            value: loadout.health,
            low: LOW_HEALTH,
        };
        self.draw_gauge(health, near_corner, pen);

        let rise = Vec2::Y * (GAUGE_SIZE.y + GAUGE_GAP) * pen.unit;
        let mut next_corner = near_corner - rise;
        if loadout.armour > 0 {
            let armour = Gauge {
                icon: ARMOUR_ICON,
                value: loadout.armour,
                low: 0,
            };
            self.draw_gauge(armour, next_corner, pen);
            next_corner -= rise;
        }
        if player.fury > 0 {
            let fury = Gauge {
                icon: FURY_ICON,
                value: player.fury.div_ceil(TICKS_PER_SECOND) as i32,
                low: LOW_FURY,
            };
            self.draw_gauge(fury, next_corner, pen);
        }
        if shooter.is_campaign && self.weapons.is_some() {
            let corner = far_corner + vec2(GAUGE_SIZE.x, -GAUGE_GAP) * pen.unit;
            weapon_rack::draw(player, self.icons, corner, pen);
        }

        if shooter.is_campaign
            && let Some(kind) = Stats::of(player.weapon_state.chosen).ammunition
        {
            let ammunition = Gauge {
                icon: AMMUNITION_ICONS[kind as usize],
                value: loadout.rounds(kind),
                low: LOW_AMMUNITION,
            };
            self.draw_gauge(ammunition, far_corner, pen);
        }
    }

    fn draw_gauge(&self, gauge: Gauge, corner: Vec2, pen: &mut Pen<'_>) {
        let frame = Rect::at(corner, GAUGE_SIZE * pen.unit);
        pen.panel(frame);
        self.draw_icon(gauge.icon, frame.min + GAUGE_PADDING * pen.unit, pen);
        let text = caption(format_args!("{}", gauge.value));
        let at = frame
            .center()
            .with_x(frame.max.x - GAUGE_PADDING * pen.unit);
        let color = if gauge.value <= gauge.low {
            DANGER
        } else {
            TEXT
        };
        let style = TextStyle::new(Typeface::Bold, GAUGE_TEXT_SIZE * pen.unit);
        pen.prepare(style, '0'..='9');
        pen.styled_text(&text, at, Align::Right, color, style);
    }

    fn draw_keys(&self, player: &Player, pen: &mut Pen<'_>) {
        let top = pen.screen.max.y - (MARGIN + GAUGE_PADDING + ICON_SIDE) * pen.unit;
        let mut left = KEYS_LEFT;
        for (_, key) in KeyColor::NAMED {
            if player.has_key(key) {
                self.draw_icon(KEY_ICONS[key as usize], vec2(left * pen.unit, top), pen);
                left += KEY_SPACING;
            }
        }
    }

    fn draw_icon(&self, icon: u32, corner: Vec2, pen: &mut Pen<'_>) {
        let rect = Rect::at(corner, Vec2::splat(ICON_SIDE * pen.unit));
        pen.image(self.icons.frame(icon), rect, WHITE);
    }
}

fn draw_fade(color: Color, ticks: Ticks, pen: &mut Pen<'_>) {
    let opacity = (FADE_START + ticks as f32 / FADE_TIME).min(FADE_END);
    pen.fill(pen.screen, faded(color, opacity));
}

fn draw_message(message: &str, pen: &mut Pen<'_>) {
    let above = pen.screen.center() - Vec2::Y * MESSAGE_ABOVE_CENTER * pen.unit;
    let has_room = above.y >= MESSAGE_MIN_Y * pen.unit;
    let at = if has_room {
        above
    } else {
        pen.screen.center() + Vec2::Y * MESSAGE_BELOW_CENTER * pen.unit
    };
    pen.banner(message, at, ACCENT);
}

/// Draws the map's own message, below the crosshair and any caption.
fn draw_map_message(shooter: &Shooter, player: &Player, pen: &mut Pen<'_>) {
    if let Some(text) = shooter.message(player) {
        let offset = MESSAGE_BELOW_CENTER * pen.unit + 2.0 * pen.style.line_height();
        pen.banner(text, pen.screen.center() + Vec2::Y * offset, TEXT);
    }
}

/// Falls from 1 at the moment of the hit to 0.
fn hurt_strength(age: u32) -> f32 {
    (1.0 - age as f32 / HURT_TIME).max(0.0)
}

fn draw_fury_edge(player: &Player, pen: &mut Pen<'_>) {
    if player.fury > 0 {
        let strength = player.fury as f32 / FURY_TIME as f32 / FURY_FADE_SHARE;
        draw_edge(FURY_GLOW, FURY_GLOW_STRENGTH * strength.min(1.0), pen);
    }
}

fn draw_hurt_edge(events: &Events, id: PlayerId, pen: &mut Pen<'_>) {
    let is_harm = |event: &Event| matches!(event.kind, EventKind::Hurt | EventKind::Scald);
    if let Some(wound) = events.about(id).rfind(is_harm) {
        draw_edge(DANGER, hurt_strength(wound.age), pen);
    }
}

/// A coloured edge round the screen, in rings that fade inwards.
fn draw_edge(color: Color, strength: f32, pen: &mut Pen<'_>) {
    for ring in 0..EDGE_RINGS {
        let opacity = strength * EDGE_RING_OPACITY / f32::from(ring + 1);
        for line in 1..=EDGE_RING_WIDTH {
            let inset = f32::from(EDGE_RING_WIDTH * ring + line) * pen.unit;
            pen.outline(pen.screen.grown(-inset), faded(color, opacity));
        }
    }
}

/// An arrow towards each source of damage, with ahead at the top.
fn draw_hurt_arrows(events: &Events, id: PlayerId, camera: &Camera, pen: &mut Pen<'_>) {
    let forward = camera.forward;
    for wound in events
        .about(id)
        .filter(|event| event.kind == EventKind::Hurt)
    {
        let offset = (wound.position - camera.position).as_vec2();
        let source = offset.normalize_or(forward);
        let way = vec2(source.dot(forward.perp()), -source.dot(forward));
        pen.directed_quad(
            pen.ui_art.arrow,
            pen.screen.center() + way * HURT_ARROW_DISTANCE * pen.unit,
            way * HURT_ARROW_LENGTH * pen.unit,
            HURT_ARROW_WIDTH * pen.unit,
            faded(DANGER, HURT_ARROW_OPACITY * hurt_strength(wound.age)),
        );
    }
}

/// The HUD message for the latest event that has one, or else for a locked door or a sign in reach.
fn message(shooter: &Shooter, player: &Player, events: &Events) -> Option<Caption> {
    let latest = events.about(player.id).rev().find_map(|event| {
        let text = match event.kind {
            EventKind::Pickup(Item::Key(key)) => {
                return Some(caption(format_args!("You have the {} key", key.name())));
            }
            EventKind::NewWeapon(weapon) => {
                return Some(caption(format_args!("You have the {}", weapon.name())));
            }
            EventKind::Pickup(Item::Treasure) => {
                let Count { done, total } = shooter.supplies.treasure;
                return Some(caption(format_args!("Treasure: {done} of {total}")));
            }
            EventKind::Parry => "Shielded: wait for its attack, or get round it",
            EventKind::Pickup(Item::Fury) => "Fury: double damage, and no ammunition spent",
            EventKind::Warded => "Warded: find what feeds the ward",
            EventKind::WardFalls => "The ward has fallen",
            EventKind::Secret => "You found a secret",
            EventKind::Sealed => "The exit is sealed while its keeper lives",
            EventKind::NeedsSwitch => "This door is opened from elsewhere",
            EventKind::Empty => "Out of ammunition",
            _ => return None,
        };
        Some(caption(format_args!("{text}")))
    });
    latest.or_else(|| use_hint(shooter, player))
}

fn use_hint(shooter: &Shooter, player: &Player) -> Option<Caption> {
    let door = match shooter.usable(player)? {
        Usable::Door(door) => door,
        Usable::Sign if shooter.message(player).is_none() => {
            return Some(caption(format_args!("Use it to read")));
        }
        _ => return None,
    };
    match shooter.maze.properties(door).role? {
        Role::Lock(key) if !player.has_key(key) => Some(caption(format_args!(
            "This door needs the {} key",
            key.name()
        ))),
        _ => None,
    }
}
