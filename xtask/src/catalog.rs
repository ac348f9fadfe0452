//! The list of every picture and the function that paints it.

use crate::effects::{arrival, explosion, mark, puff, rocket, shards};
use crate::enemies::{
    cultist, gargoyle, guard, hound, knight, lich, player, player_weapons, warden,
};
use crate::keys::Key;
use crate::kit::canvas::Canvas;
use crate::kit::height_field::{looping_tile, tile};
use crate::panes::{glass, grilles, mirror, portal, stained};
use crate::pickups::{armour, arms, fuel, key, missiles, supplies, treasure};
use crate::things::{
    barrel, clutter, foundry, fountain, furniture, greenery, lights, stonework, switch,
};
use crate::walls::{
    basalt, cave, concrete, console, door, exit, furnace, girder, ivy, library, lift, lock,
    machinery, masonry, neon, ornaments, plaster, sandstone, steel, temple, timber, wallpaper,
    window,
};
use crate::weapons::{crossbow, fist, launcher, pistol, shotgun};
use crate::{celeste, classic, effects, floors, hangings, icons, logo, pacman, skies};

pub struct Asset {
    group: &'static str,
    pub name: &'static str,
    pub paint: fn() -> Canvas,
}

impl Asset {
    const fn new(group: &'static str, name: &'static str, paint: fn() -> Canvas) -> Self {
        Self { group, name, paint }
    }

    pub fn answers_to(&self, name: &str) -> bool {
        name == self.name
            || name == self.group
            || name.split_once('/') == Some((self.group, self.name))
    }

    /// The path below `textures/`.
    pub fn file(&self) -> String {
        format!("{}/{}.png", self.group, self.name)
    }
}

pub const ASSETS: &[Asset] = &[
    Asset::new("walls", "stone", || tile(masonry::stone)),
    Asset::new("walls", "stone-moss", || tile(masonry::mossy_stone)),
    Asset::new("walls", "stone-banner", || tile(ornaments::banner)),
    Asset::new("walls", "stone-arch", || tile(ornaments::arch)),
    Asset::new("walls", "brick", || tile(masonry::brick)),
    Asset::new("walls", "wood", || tile(timber::planks)),
    Asset::new("walls", "metal", || tile(steel::plates)),
    Asset::new("walls", "metal-vent", || tile(|p| machinery::vent(p, 0.0))),
    Asset::new("walls", "metal-pipes", || tile(machinery::pipes)),
    Asset::new("walls", "metal-console", || tile(console::console)),
    Asset::new("walls", "concrete", || tile(concrete::striped)),
    Asset::new("walls", "rust", || tile(steel::corrugated)),
    Asset::new("walls", "door", || tile(door::leaf)),
    Asset::new("walls", "door-gold", || {
        tile(|p| lock::locked_door(p, Key::Gold))
    }),
    Asset::new("walls", "door-silver", || {
        tile(|p| lock::locked_door(p, Key::Silver))
    }),
    Asset::new("walls", "door-red", || {
        tile(|p| lock::locked_door(p, Key::Red))
    }),
    Asset::new("walls", "exit", || tile(exit::lift)),
    Asset::new("walls", "jamb", || tile(door::jamb)),
    Asset::new("walls", "missing", || tile(concrete::panelled)),
    Asset::new("walls", "hedge", || tile(ivy::overgrown)),
    Asset::new("walls", "neon", || tile(neon::panels)),
    Asset::new("walls", "marble", || tile(temple::frieze)),
    Asset::new("walls", "cave", || tile(cave::rock)),
    Asset::new("walls", "bookcase", || tile(library::bookcase)),
    Asset::new("walls", "stone-window", || tile(window::stained_glass)),
    Asset::new("walls", "metal-fan", || looping_tile(machinery::vent)),
    Asset::new("walls", "lavafall", || looping_tile(cave::lavafall)),
    Asset::new("walls", "sandstone", || tile(sandstone::ashlar)),
    Asset::new("walls", "plaster", || tile(plaster::half_timbered)),
    Asset::new("walls", "lift-side", || tile(lift::side)),
    Asset::new("walls", "furnace", || looping_tile(furnace::mouth)),
    Asset::new("walls", "girder", || tile(girder::braced)),
    Asset::new("walls", "basalt", || tile(basalt::columns)),
    Asset::new("walls", "wallpaper", || tile(wallpaper::damask)),
    Asset::new("panes", "glass", glass::pane),
    Asset::new("panes", "stained", stained::pane),
    Asset::new("panes", "bars", || tile(grilles::bars)),
    Asset::new("panes", "fence", || tile(grilles::lattice)),
    Asset::new("panes", "mirror", mirror::pane),
    Asset::new("panes", "portal", portal::strip),
    Asset::new("ornaments", "pennant", || tile(hangings::pennant)),
    Asset::new("ornaments", "lancet", || tile(hangings::lancet)),
    Asset::new("ornaments", "plaque", || tile(hangings::plaque)),
    Asset::new("ornaments", "plinth", || tile(hangings::plinth)),
    Asset::new("ornaments", "cornice", || tile(hangings::cornice)),
    Asset::new("floors", "flagstone", || tile(floors::flagstone)),
    Asset::new("floors", "cobble", || tile(floors::cobble)),
    Asset::new("floors", "planks", || tile(floors::planks)),
    Asset::new("floors", "tread", || tile(floors::tread)),
    Asset::new("floors", "tiles", || tile(floors::tiles)),
    Asset::new("floors", "grass", || tile(floors::grass)),
    Asset::new("floors", "beams", || tile(floors::beams)),
    Asset::new("floors", "panels", || tile(floors::panels)),
    Asset::new("floors", "lava", floors::liquids::lava),
    Asset::new("floors", "water", floors::liquids::water),
    Asset::new("floors", "lift", || tile(floors::lift::platform)),
    Asset::new("floors", "carpet", || tile(floors::carpet::woven)),
    Asset::new("floors", "slate", || tile(floors::slate::slabs)),
    Asset::new("floors", "grating", || tile(floors::grating::panels)),
    Asset::new("floors", "ash", || tile(floors::ash::drifts)),
    Asset::new("skies", "day", skies::day),
    Asset::new("skies", "dusk", skies::dusk),
    Asset::new("skies", "night", skies::night),
    Asset::new("skies", "ember", skies::ember),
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
    Asset::new("things", "barrel", barrel::sprite),
    Asset::new("things", "brazier", lights::brazier),
    Asset::new("things", "torch", lights::torch),
    Asset::new("things", "lamp", lights::lamp),
    Asset::new("things", "crystal", lights::crystal),
    Asset::new("things", "column", stonework::column),
    Asset::new("things", "statue", stonework::statue),
    Asset::new("things", "plant", greenery::plant),
    Asset::new("things", "tree", greenery::tree),
    Asset::new("things", "crates", clutter::crates),
    Asset::new("things", "bones", clutter::bones),
    Asset::new("things", "switch", switch::strip),
    Asset::new("things", "chandelier", furniture::chandelier),
    Asset::new("things", "banner", furniture::banner),
    Asset::new("things", "armchair", furniture::armchair),
    Asset::new("things", "anvil", foundry::anvil),
    Asset::new("things", "tank", foundry::tank),
    Asset::new("things", "fountain", fountain::strip),
    Asset::new("ui", "icons", icons::strip),
    Asset::new("ui", "logo", logo::sprite),
    Asset::new("classic", "floor", classic::garden::floor),
    Asset::new("classic", "wall", classic::garden::wall),
    Asset::new("classic", "exit", classic::garden::gate),
    Asset::new("classic", "hero", classic::hero::strip),
    Asset::new("classic", "enemy", classic::slime::strip),
    Asset::new("classic", "gem", classic::items::gem),
    Asset::new("classic", "bomb", classic::items::bomb),
    Asset::new("classic", "fire", classic::items::fire),
    Asset::new("pacman", "wall", pacman::maze::wall),
    Asset::new("pacman", "dot", pacman::maze::dot),
    Asset::new("pacman", "exit", pacman::maze::portal),
    Asset::new("pacman", "muncher", pacman::muncher::chomp),
    Asset::new("pacman", "death", pacman::muncher::death),
    Asset::new("pacman", "ghost", pacman::ghost::chasing),
    Asset::new("pacman", "panic", pacman::ghost::panicking),
    Asset::new("pacman", "digits", pacman::lettering::digits),
    Asset::new("pacman", "logo", pacman::lettering::marquee),
    Asset::new("celeste", "rock", celeste::terrain::rock),
    Asset::new("celeste", "ice", celeste::terrain::ice),
    Asset::new("celeste", "backrock", celeste::terrain::backrock),
    Asset::new("celeste", "spikes", celeste::terrain::spikes),
    Asset::new("celeste", "secret", celeste::terrain::cracked_block),
    Asset::new("celeste", "scenery", celeste::scenery::strip),
    Asset::new("celeste", "climber", celeste::climber::body),
    Asset::new("celeste", "hair", celeste::climber::hair),
    Asset::new("celeste", "tuft", celeste::climber::tuft),
    Asset::new("celeste", "berry", celeste::items::berry),
    Asset::new("celeste", "flag", celeste::items::flag),
    Asset::new("celeste", "spring", celeste::items::spring),
    Asset::new("celeste", "refill", celeste::items::refill),
    Asset::new("celeste", "platform", celeste::items::platform),
    Asset::new("celeste", "cloud", celeste::backdrop::clouds),
    Asset::new("celeste", "mountains", celeste::backdrop::mountains),
];
