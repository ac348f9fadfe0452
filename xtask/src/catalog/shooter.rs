//! The first-person game's own pictures: who fights, and with what.

use super::Asset;
use crate::effects::{arrival, explosion, mark, puff, rocket, shards};
use crate::enemies::{
    cultist, gargoyle, guard, hound, knight, lich, player, player_weapons, warden,
};
use crate::keys::Key;
use crate::pickups::{armour, arms, fuel, key, missiles, supplies, treasure};
use crate::weapons::{crossbow, fist, launcher, pistol, shotgun};
use crate::{effects, icons, logo};

pub const ASSETS: &[Asset] = &[
    Asset::new("weapons", "fist", fist::strip),
    Asset::new("weapons", "pistol", pistol::strip),
    Asset::new("weapons", "shotgun", shotgun::strip),
    Asset::new("weapons", "crossbow", crossbow::strip),
    Asset::new("weapons", "launcher", launcher::strip),
    Asset::new("effects", "puff", puff::strip),
    Asset::new("effects", "mark", mark::bullet_hole),
    Asset::new("effects", "fireball", effects::fireball),
    Asset::new("effects", "rocket", rocket::strip),
    Asset::new("effects", "explosion", explosion::strip),
    Asset::new("effects", "blood", effects::blood),
    Asset::new("effects", "arrival", arrival::strip),
    Asset::new("effects", "shards", shards::strip),
    Asset::new("enemies", "guard", guard::strip),
    Asset::new("enemies", "hound", hound::strip),
    Asset::new("enemies", "cultist", cultist::strip),
    Asset::new("enemies", "warden", warden::strip),
    Asset::new("enemies", "knight", knight::strip),
    Asset::new("enemies", "gargoyle", gargoyle::strip),
    Asset::new("enemies", "lich", lich::strip),
    Asset::new("enemies", "player", player::strip),
    Asset::new("enemies", "player-pistol", player_weapons::pistol),
    Asset::new("enemies", "player-shotgun", player_weapons::shotgun),
    Asset::new("enemies", "player-crossbow", player_weapons::crossbow),
    Asset::new("enemies", "player-launcher", player_weapons::launcher),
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
    Asset::new("pickups", "key-gold", || key::hovering(Key::Gold)),
    Asset::new("pickups", "key-silver", || key::hovering(Key::Silver)),
    Asset::new("pickups", "key-red", || key::hovering(Key::Red)),
    Asset::new("pickups", "barrel", fuel::barrel),
    Asset::new("ui", "icons", icons::strip),
    Asset::new("ui", "logo", logo::sprite),
];
