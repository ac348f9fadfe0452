//! The pictures that a map can name.

use super::Asset;
use crate::hangings::{carving, decay, finery, hung, windows, works};
use crate::keys::Key;
use crate::kit::canvas::Canvas;
use crate::kit::height_field::{looping_tile, tile};
use crate::panes::{glass, grilles, mirror, portal, stained};
use crate::things::{
    barrel, chapel, clutter, foundry, fountain, furniture, garrison, greenery, household, lights,
    mine, stonework, switch, village, wilds,
};
use crate::walls::{
    basalt, cave, concrete, console, door, exit, furnace, girder, ivy, library, lift, lock,
    machinery, masonry, neon, ornaments, palette, plain, plaster, sandstone, steel, temple, timber,
    wallpaper, window,
};
use crate::{floors, hangings, skies};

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
    Asset::new("walls", "door", || lean(tile(door::leaf))),
    Asset::new("walls", "door-gold", || {
        lean(tile(|p| lock::locked_door(p, Key::Gold)))
    }),
    Asset::new("walls", "door-silver", || {
        lean(tile(|p| lock::locked_door(p, Key::Silver)))
    }),
    Asset::new("walls", "door-red", || {
        lean(tile(|p| lock::locked_door(p, Key::Red)))
    }),
    Asset::new("walls", "exit", || lean(tile(exit::stairway))),
    Asset::new("walls", "jamb", || lean(tile(door::jamb))),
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
    Asset::new("walls", "ashlar", || lean(tile(plain::ashlar))),
    Asset::new("walls", "alabaster", || lean(tile(plain::alabaster))),
    Asset::new("walls", "limewash", || lean(tile(plain::limewash))),
    Asset::new("walls", "panelling", || lean(tile(plain::panelling))),
    Asset::new("walls", "brass", || lean(tile(plain::brass_plates))),
    Asset::new("walls", "obsidian", || lean(tile(plain::obsidian))),
    Asset::new("walls", "firebrick", || lean(tile(plain::firebrick))),
    Asset::new("walls", "rock", || lean(tile(plain::rock))),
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
    Asset::new("ornaments", "slit", || lean(hung(0.75, windows::slit))),
    Asset::new("ornaments", "casement", || {
        lean(hung(0.75, windows::casement))
    }),
    Asset::new("ornaments", "casement-lit", || {
        lean(hung(0.75, windows::casement_lit))
    }),
    Asset::new("ornaments", "rose", || lean(hung(1.0, windows::rose))),
    Asset::new("ornaments", "arms", || lean(hung(0.75, finery::arms))),
    Asset::new("ornaments", "tapestry", || {
        lean(hung(1.5, finery::tapestry))
    }),
    Asset::new("ornaments", "portrait", || {
        lean(hung(1.0, finery::portrait))
    }),
    Asset::new("ornaments", "dado", || lean(hung(0.5, finery::dado))),
    Asset::new("ornaments", "niche", || lean(hung(1.25, carving::niche))),
    Asset::new("ornaments", "archway", || lean(hung(1.5, carving::archway))),
    Asset::new("ornaments", "pilaster", || {
        lean(hung(2.0, carving::pilaster))
    }),
    Asset::new("ornaments", "hearth", || lean(hung(1.0, carving::hearth))),
    Asset::new("ornaments", "corbels", || lean(hung(0.5, carving::corbels))),
    Asset::new("ornaments", "runes", || lean(hung(1.0, carving::runes))),
    Asset::new("ornaments", "ivy", || lean(hung(1.5, decay::ivy))),
    Asset::new("ornaments", "chains", || lean(hung(1.5, decay::chains))),
    Asset::new("ornaments", "drain", || lean(hung(1.0, decay::drain))),
    Asset::new("ornaments", "waterline", || {
        lean(hung(0.5, decay::waterline))
    }),
    Asset::new("ornaments", "timbers", || lean(hung(1.5, works::timbers))),
    Asset::new("ornaments", "gear", || lean(hung(1.0, works::gear))),
    Asset::new("ornaments", "gauges", || lean(hung(1.0, works::gauges))),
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
    Asset::new("floors", "shingles", || lean(tile(floors::roofs::shingles))),
    Asset::new("floors", "vault", || lean(tile(floors::roofs::vault))),
    Asset::new("floors", "dirt", || lean(tile(floors::earth::dirt))),
    Asset::new("floors", "rails", || lean(tile(floors::earth::rails))),
    Asset::new("floors", "rails-across", || {
        lean(tile(floors::earth::rails_across))
    }),
    Asset::new("floors", "parquet", || lean(tile(floors::inlay::parquet))),
    Asset::new("floors", "mosaic", || lean(tile(floors::inlay::mosaic))),
    Asset::new("skies", "day", skies::day),
    Asset::new("skies", "dusk", skies::dusk),
    Asset::new("skies", "night", skies::night),
    Asset::new("skies", "ember", skies::ember),
    Asset::new("things", "barrel", || lean(barrel::sprite())),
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
    Asset::new("things", "switch", || lean(switch::strip())),
    Asset::new("things", "chandelier", furniture::chandelier),
    Asset::new("things", "banner", furniture::banner),
    Asset::new("things", "armchair", furniture::armchair),
    Asset::new("things", "anvil", foundry::anvil),
    Asset::new("things", "tank", foundry::tank),
    Asset::new("things", "fountain", fountain::strip),
    Asset::new("things", "table", || lean(household::table())),
    Asset::new("things", "bed", || lean(household::bed())),
    Asset::new("things", "throne", || lean(household::throne())),
    Asset::new("things", "cauldron", || lean(household::cauldron())),
    Asset::new("things", "vases", || lean(household::vases())),
    Asset::new("things", "altar", || lean(chapel::altar())),
    Asset::new("things", "candles", || lean(chapel::candles())),
    Asset::new("things", "pew", || lean(chapel::pew())),
    Asset::new("things", "tomb", || lean(chapel::tomb())),
    Asset::new("things", "lectern", || lean(chapel::lectern())),
    Asset::new("things", "rack", || lean(garrison::rack())),
    Asset::new("things", "cannon", || lean(garrison::cannon())),
    Asset::new("things", "suit", || lean(garrison::suit())),
    Asset::new("things", "spire", || lean(garrison::spire())),
    Asset::new("things", "cart", || lean(village::cart())),
    Asset::new("things", "well", || lean(village::well())),
    Asset::new("things", "stall", || lean(village::stall())),
    Asset::new("things", "signpost", || lean(village::signpost())),
    Asset::new("things", "lantern", || lean(village::lantern())),
    Asset::new("things", "minecart", || lean(mine::minecart())),
    Asset::new("things", "stalagmite", || lean(mine::stalagmite())),
    Asset::new("things", "mushrooms", || lean(mine::mushrooms())),
    Asset::new("things", "crucible", || lean(mine::crucible())),
    Asset::new("things", "pine", || lean(wilds::pine())),
    Asset::new("things", "flowers", || lean(wilds::flowers())),
    Asset::new("things", "boulder", || lean(wilds::boulder())),
];

/// Keeps few enough colours for a small file, and enough that the loss does not show.
fn lean(picture: Canvas) -> Canvas {
    const COLORS: usize = 56;
    palette::indexed(&picture, COLORS)
}
