//! The first-person game's own pictures: who fights, and with what.

use super::Asset;
use crate::effects::{arrival, blood, explosion, mark, puff, rocket, shards, sparks, ward};
use crate::enemies::{
    automaton, cinder, cultist, gargoyle, guard, hound, knight, lich, player, player_weapons,
    warden,
};
use crate::keys::Key;
use crate::kit::canvas::Canvas;
use crate::pickups::{armour, arms, fuel, fury, key, missiles, supplies, treasure};
use crate::weapons::{crossbow, fist, launcher, pistol, repeater, shotgun};
use crate::{effects, icons, logo};

/// The sizes of palettes. A weapon fills much of the screen, so its shading must stay smooth.
const WEAPON_COLORS: usize = 256;
const EFFECT_COLORS: usize = 128;
const ENEMY_COLORS: usize = 96;
const HELD_COLORS: usize = 48;

pub const ASSETS: &[Asset] = &[
    weapon("fist", fist::strip),
    weapon("pistol", pistol::strip),
    weapon("shotgun", shotgun::strip),
    weapon("crossbow", crossbow::strip),
    weapon("launcher", launcher::strip),
    weapon("repeater", repeater::strip),
    effect("puff", puff::strip),
    effect("mark", mark::bullet_hole),
    effect("fireball", effects::fireball),
    effect("rocket", rocket::strip),
    effect("explosion", explosion::strip),
    effect("blood", blood::wound_strip),
    effect("gore", blood::gore_strip),
    effect("sparks", sparks::strip),
    effect("ward", ward::strip),
    effect("arrival", arrival::strip),
    effect("shards", shards::strip),
    enemy("guard", guard::strip),
    enemy("hound", hound::strip),
    enemy("cultist", cultist::strip),
    enemy("warden", warden::strip),
    enemy("knight", knight::strip),
    enemy("gargoyle", gargoyle::strip),
    enemy("lich", lich::strip),
    enemy("cinder", cinder::strip),
    enemy("automaton", automaton::strip),
    enemy("player", player::strip),
    held("player-pistol", player_weapons::pistol),
    held("player-shotgun", player_weapons::shotgun),
    held("player-crossbow", player_weapons::crossbow),
    held("player-launcher", player_weapons::launcher),
    held("player-repeater", player_weapons::repeater),
    Asset::new("pickups", "medkit", supplies::medkit),
    Asset::new("pickups", "bullets", supplies::bullets),
    Asset::new("pickups", "shells", supplies::shells),
    Asset::new("pickups", "bolts", missiles::bolts),
    Asset::new("pickups", "rockets", missiles::rockets),
    Asset::new("pickups", "armour", armour::breastplate),
    Asset::new("pickups", "treasure", treasure::hoard),
    Asset::new("pickups", "pistol", arms::pistol),
    Asset::new("pickups", "shotgun", arms::shotgun),
    Asset::new("pickups", "crossbow", arms::crossbow),
    Asset::new("pickups", "launcher", arms::launcher),
    Asset::new("pickups", "repeater", arms::repeater),
    Asset::new("pickups", "fury", fury::flask),
    Asset::new("pickups", "key-gold", || key::hovering(Key::Gold)),
    Asset::new("pickups", "key-silver", || key::hovering(Key::Silver)),
    Asset::new("pickups", "key-red", || key::hovering(Key::Red)),
    Asset::new("pickups", "barrel", fuel::barrel),
    Asset::new("ui", "icons", icons::strip),
    Asset::new("ui", "logo", logo::sprite),
];

const fn weapon(name: &'static str, paint: fn() -> Canvas) -> Asset {
    Asset::new("weapons", name, paint).indexed(WEAPON_COLORS)
}

const fn effect(name: &'static str, paint: fn() -> Canvas) -> Asset {
    Asset::new("effects", name, paint).indexed(EFFECT_COLORS)
}

const fn enemy(name: &'static str, paint: fn() -> Canvas) -> Asset {
    Asset::new("enemies", name, paint).indexed(ENEMY_COLORS)
}

/// A weapon in another player's hands.
const fn held(name: &'static str, paint: fn() -> Canvas) -> Asset {
    Asset::new("enemies", name, paint).indexed(HELD_COLORS)
}
