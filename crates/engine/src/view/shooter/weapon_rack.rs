//! The weapons that a player owns, as a row of icons with their numbers.

use cub3d_format::maze::Weapon;
use cub3d_game::Player;
use cub3d_render::scene::{Color, WHITE};
use glam::{Vec2, vec2};

use crate::view::caption::caption;
use crate::view::font::{TextStyle, Typeface};
use crate::view::pen::{ACCENT, Align, MUTED, PANEL, Pen, Rect};
use crate::view::sheets::Strip;

/// The fist's frame in the strip of icons. The rest follow in the order of [`Weapon`].
const FIRST_ICON: u32 = 10;
const EMPTY: Color = [110, 70, 70, 255];
/// In points. A lower screen has no room for the row beside a phone's controls, which
/// `web/site/style.css` moves up from this height on.
const MIN_SCREEN_HEIGHT: f32 = 360.0;

// All of these are in units.
const SLOT_SIZE: Vec2 = vec2(20.0, 30.0);
const SLOT_GAP: f32 = 3.0;
const ICON_SIDE: f32 = 16.0;
const ICON_INSET: f32 = 2.0;
const NUMBER_SIZE: f32 = 11.0;

/// `corner` is the row's bottom right one.
pub(super) fn draw(player: &Player, icons: Strip, corner: Vec2, pen: &mut Pen<'_>) {
    if pen.screen.size().y < MIN_SCREEN_HEIGHT * pen.scale_factor {
        return;
    }
    let style = TextStyle::new(Typeface::Bold, NUMBER_SIZE * pen.unit);
    pen.prepare(style, '1'..='9');
    let owned = Weapon::NAMED
        .into_iter()
        .filter(|&(_, it)| player.has_weapon(it));
    let mut slot = Rect::at(corner - SLOT_SIZE * pen.unit, SLOT_SIZE * pen.unit);
    for (_, weapon) in owned.rev() {
        let is_chosen = weapon == player.weapon();
        pen.fill(slot, PANEL);
        if is_chosen {
            pen.outline(slot, ACCENT);
        }
        let icon = Rect::at(
            slot.min + ICON_INSET * pen.unit,
            Vec2::splat(ICON_SIDE * pen.unit),
        );
        let tint = if player.ammunition(weapon) == Some(0) {
            EMPTY
        } else {
            WHITE
        };
        pen.image(icons.frame(FIRST_ICON + weapon as u32), icon, tint);
        let number = caption(format_args!("{}", weapon as u32 + 1));
        let at = vec2(slot.center().x, icon.max.y.midpoint(slot.max.y));
        pen.styled_text(
            &number,
            at,
            Align::Center,
            if is_chosen { ACCENT } else { MUTED },
            style,
        );
        slot = slot.moved(Vec2::NEG_X * (SLOT_SIZE.x + SLOT_GAP) * pen.unit);
    }
}
