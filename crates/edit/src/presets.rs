//! What the palette offers before a map has declared anything.

use super::definitions::Layer;

/// A preset's preferred character, name and clauses. It is declared in a map when it is first
/// drawn.
pub(super) type Preset = (char, &'static str, &'static str);

pub(super) fn presets(layer: Layer) -> &'static [Preset] {
    match layer {
        Layer::Tiles => TILES,
        Layer::Zones => ZONES,
    }
}

#[rustfmt::skip]
const TILES: &[Preset] = &[
    ('b', "brick", "wall builtin:brick"),
    ('B', "banner", "wall builtin:stone-banner"),
    ('t', "torch", "sprite builtin:torch; glow; light 255,180,110 5 flicker"),
    ('l', "lamp", "sprite builtin:lamp; glow; light 255,236,200 6"),
    ('I', "column", "sprite builtin:column; solid"),
    ('p', "plant", "sprite builtin:plant"),
    ('g', "guard", "enemy guard"),
    ('h', "hound", "enemy hound"),
    ('c', "cultist", "enemy cultist"),
    ('o', "barrel", "barrel"),
    ('+', "medkit", "item medkit"),
    ('=', "bullets", "item bullets"),
    ('%', "shells", "item shells"),
    ('k', "gold key", "item key-gold"),
    ('G', "gold lock", "lock gold"),
    ('?', "secret wall", "secret"),
    ('X', "exit", "exit; glow; light 255,210,130 4"),
    (':', "glass that breaks", "pane builtin:glass; breaks"),
    ('&', "stained glass", "pane builtin:stained"),
    ('|', "bars", "pane builtin:bars"),
    ('-', "fence", "pane builtin:fence"),
    ('m', "mirror", "mirror builtin:mirror"),
    ('(', "portal", "portal builtin:portal"),
    ('!', "switch", "switch gate"),
    ('H', "door for the switch", "door; name gate"),
    ('n', "knight", "enemy knight"),
    ('y', "gargoyle", "enemy gargoyle"),
    ('a', "armour", "item armour"),
    ('$', "treasure", "item treasure"),
    ('x', "crossbow", "item crossbow"),
    ('r', "launcher", "item launcher"),
    ('i', "pillar", "shape pillar 0.25"),
    ('T', "sign", "ornament builtin:plaque 0.25 0.75; message Beware."),
    ('@', "further start", "start"),
    ('e', "cinder", "enemy cinder"),
    ('Q', "automaton", "enemy automaton"),
    ('P', "repeater", "item repeater"),
    ('U', "fury", "item fury"),
];

#[rustfmt::skip]
const ZONES: &[Preset] = &[
    ('h', "hall", "height 0 2.5"),
    ('u', "ledge", "height 1 2.5"),
    ('L', "lift", "height 0 2.5; lift 1; floor builtin:lift; side builtin:lift-side"),
    ('M', "shuttle", "height 0 2.5; moves 1; floor builtin:lift; side builtin:lift-side"),
    ('w', "pool", "height -0.25 2.5; floor builtin:water"),
    ('l', "lava", "height -0.25 2.5; floor builtin:lava; glow; hurts 20"),
];

/// The fixed brushes of a tile game. Each is a token, a name, an image strip and a frame index.
pub(super) type StockBrushes = &'static [(&'static str, &'static str, &'static str, u32)];

pub(super) const BER: StockBrushes = &[
    ("1", "wall", "classic/wall", 0),
    ("0", "floor", "classic/floor", 0),
    ("C", "collectible", "classic/gem", 0),
    ("P", "start", "classic/hero", 0),
    ("E", "exit", "classic/exit", 3),
    ("Z", "enemy", "classic/enemy", 0),
    ("G", "ghost", "pacman/ghost", 4),
    ("o", "power pellet: it needs a ghost", "pacman/dot", 0),
    ("P", "one more pacman", "pacman/muncher", 1),
];

pub(super) const HEX: StockBrushes = &[
    ("01", "rock", "celeste/rock", 0),
    ("00", "air", "", 0),
    ("xC", "strawberry", "celeste/berry", 0),
    ("xP", "start", "celeste/climber", 0),
    ("xE", "flag", "celeste/flag", 0),
    ("16", "ice", "celeste/ice", 0),
    ("2d", "background", "celeste/backrock", 4),
    ("30", "spikes up", "celeste/spikes", 0),
    ("31", "spikes right", "celeste/spikes", 1),
    ("32", "spikes left", "celeste/spikes", 2),
    ("33", "spikes down", "celeste/spikes", 3),
    ("xW", "secret wall", "celeste/secret", 0),
    ("xS", "spring", "celeste/spring", 1),
    ("xD", "dash refill", "celeste/refill", 0),
    ("xL", "platform going left", "celeste/platform", 0),
    ("xR", "platform going right", "celeste/platform", 3),
    ("34", "flower", "celeste/scenery", 0),
    ("35", "grass", "celeste/scenery", 1),
    ("37", "tree top", "celeste/scenery", 3),
    ("38", "tree trunk", "celeste/scenery", 4),
];
