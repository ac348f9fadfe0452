//! Parses the clauses of one `TILE` line into a definition of its character.
//!
//! A tile has one kind, such as wall or pane. Other clauses may come before or after the clause
//! that gives the kind.

use crate::shape::Shape;
use glam::{Vec2, vec2};

use super::cells::Cell;
use super::clauses::{
    self, FrameStrip, OrnamentValue, check_bare, circuit_name, frames, named, number,
};
use super::enemy_clauses::PhaseValue;
use super::keys::{KeyLine, MapKey};
use super::specs::{self, ClauseSpec, TILE_KINDS, TILE_SPECS};
use super::{color, enemy_clauses};
use crate::breed::Breed;
use crate::maze::{EnemyKind, Item, KeyColor, Lamp, Role, TileProperties};
use crate::text::{self, Fault, Line};

const DEFAULT_RADIUS: f32 = 6.0;
/// The modifiers that may give a tile its kind, in the order that they are read, before the others.
const KIND_MODIFIERS: [&str; 4] = ["switch", "zone", "shape", "ornament"];

/// What a wall does to a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WallKind {
    Plain,
    Mirror,
    Portal,
}

pub(super) struct Definition<'a> {
    pub character: char,
    /// The line number.
    pub line: usize,
    /// The tile's class for the layout checks.
    pub class: Cell,
    pub wall_kind: WallKind,
    /// The image clause, with the path as its value.
    pub image: Option<KeyLine<'a>>,
    pub frames: Option<FrameStrip>,
    pub glows: bool,
    pub properties: TileProperties,
    /// A sprite's size.
    pub size: Vec2,
    /// An enemy's overrides, except for its skin and its phases.
    pub breed: Breed,
    pub phases: Vec<PhaseValue<'a>>,
    /// The circuit that a wall's switch operates, or that operates a door. The value is its name.
    pub circuit: Option<KeyLine<'a>>,
    /// The circuit that shuts a door, the one that a thing or a light waits for, and the one that
    /// the tile sets off. Each value is a name.
    pub shut_by: Option<KeyLine<'a>>,
    pub awaits: Option<KeyLine<'a>>,
    pub trigger: Option<KeyLine<'a>>,
    pub shape: Option<Shape>,
    /// The value is the name of the piece's zone.
    pub piece_zone: Option<KeyLine<'a>>,
    pub ornaments: Vec<OrnamentValue<'a>>,
    pub message: Option<String>,
    /// A custom image for a wall's switch.
    pub plate: Option<KeyLine<'a>>,
    /// The clause that gives the tile's kind may have been dropped.
    pub is_kind_unknown: bool,
    /// A clause has given the tile's kind.
    has_kind: bool,
}

/// The class, for the layout checks, of a tile with these clauses.
pub fn class_of_tile(clauses: &str) -> Cell {
    let line = Line {
        number: 1,
        text: clauses,
    };
    let entry = KeyLine {
        key: MapKey::Tile,
        line,
        value: clauses,
    };
    let mut definition = Definition::new(' ', line.number);
    definition.read_clauses(entry, clauses);
    definition.class
}

impl<'a> Definition<'a> {
    pub fn new(character: char, line: usize) -> Self {
        Self {
            character,
            line,
            class: Cell::Floor,
            wall_kind: WallKind::Plain,
            image: None,
            frames: None,
            glows: false,
            properties: TileProperties::default(),
            size: Vec2::ONE,
            breed: Breed::default(),
            phases: Vec::new(),
            circuit: None,
            shut_by: None,
            awaits: None,
            trigger: None,
            shape: None,
            piece_zone: None,
            ornaments: Vec::new(),
            message: None,
            plate: None,
            is_kind_unknown: false,
            has_kind: false,
        }
    }

    /// Returns the faults of the clauses that are dropped.
    pub fn read_clauses(&mut self, entry: KeyLine<'a>, clauses: &'a str) -> Vec<Fault<'a>> {
        // Modifiers apply to certain kinds only, and a later clause may give the kind, so they are
        // read last.
        let mut modifiers: Vec<(&ClauseSpec, &str, &str)> = Vec::new();
        let mut faults = clauses::read_each(clauses, |word, rest| {
            let spec = clauses::look_up(&[TILE_KINDS, TILE_SPECS], word)?;
            if !spec.is_modifier {
                check_bare(spec, rest)?;
                return self.read_clause(entry, word, rest);
            }
            // One too many is kept, to be refused.
            let earlier = modifiers
                .iter()
                .filter(|&&(other, ..)| other == spec)
                .count();
            if spec.most == 1 {
                modifiers.retain(|&(other, ..)| other != spec);
            }
            if earlier <= spec.most {
                modifiers.push((spec, word, rest));
            }
            Ok(())
        });
        // A lock alone implies its door.
        if matches!(self.properties.role, Some(Role::Lock(_))) && !self.has_kind {
            self.class = Cell::Door;
            self.has_kind = true;
        }
        // The dropped clause may have given the kind that the modifiers need.
        let may_lack_kind = !self.has_kind && !faults.is_empty();
        let rank = |word: &str| KIND_MODIFIERS.iter().position(|&other| other == word);
        modifiers.sort_by_key(|&(_, word, _)| rank(word).unwrap_or(KIND_MODIFIERS.len()));
        for (spec, word, rest) in modifiers {
            let read = check_bare(spec, rest).and_then(|()| self.read_modifier(entry, word, rest));
            let fault = read.err();
            faults.extend(fault.filter(|_| !may_lack_kind));
        }
        if self.shape.is_none()
            && let Some(zone) = self.piece_zone.take()
            && faults.is_empty()
        {
            faults.push(Fault::new(
                "only a tile with a `shape` can have a zone",
                zone.value,
            ));
        }
        self.is_kind_unknown = may_lack_kind && !self.has_kind;
        faults
    }

    fn read_modifier(
        &mut self,
        entry: KeyLine<'a>,
        word: &'a str,
        rest: &'a str,
    ) -> Result<(), Fault<'a>> {
        let misfit = |message: &str| Err(Fault::new(message, word));
        let is_locked = matches!(self.properties.role, Some(Role::Lock(_)));
        let is_plain = self.properties.role.is_none() && self.wall_kind == WallKind::Plain;
        let is_enemy = matches!(self.properties.role, Some(Role::Enemy(..)));
        let is_actor = self.properties.role.is_some_and(Role::is_actor);
        match word {
            "size" if self.class == Cell::Sprite => self.size = size(rest)?,
            "size" if is_enemy => self.breed.size = Some(size(rest)?),
            "size" => return misfit("only a sprite or an enemy can have a size"),
            "breaks" if self.class == Cell::Pane => self.properties.breaks = true,
            "breaks" => return misfit("only a pane can break"),
            "switch" if !self.has_kind || (self.class == Cell::Wall && is_plain) => {
                // A switch alone implies its wall.
                self.class = Cell::Wall;
                self.has_kind = true;
                let (name, plate) = text::first_word(rest);
                self.circuit = Some(entry.with_value(circuit_name(name)?));
                self.plate = (!plate.is_empty()).then(|| entry.with_value(plate));
            }
            "switch" => return misfit("only a plain wall can have a switch"),
            "name" if self.class == Cell::Door && !is_locked => {
                self.circuit = Some(entry.with_value(circuit_name(rest)?));
            }
            "name" if self.class != Cell::Door && (is_actor || self.properties.lamp.is_some()) => {
                self.awaits = Some(entry.with_value(circuit_name(rest)?));
            }
            "name" => {
                return misfit(
                    "only a secret, a door with no lock, a light, an enemy or an item can have a name",
                );
            }
            "shuts" if self.class == Cell::Door && self.properties.role.is_none() => {
                self.shut_by = Some(entry.with_value(circuit_name(rest)?));
            }
            "shuts" => return misfit("only a door with no lock can be shut by a name"),
            "trigger" if self.class.is_open() && !self.properties.solid => {
                self.trigger = Some(entry.with_value(circuit_name(rest)?));
            }
            "trigger" => return misfit("this tile cannot be entered; a wall takes a `switch`"),
            "message" if is_enemy => return misfit("an enemy cannot have a message"),
            "message" => self.message = Some(clauses::message(rest)?),
            "zone" => self.piece_zone = Some(entry.with_value(rest)),
            "shape" => self.read_shape(word, rest)?,
            "ornament" => self.read_ornament(entry, word, rest)?,
            "upper" => self.properties.is_upper = true,
            _ if !is_enemy => return misfit(&format!("`{word}` is only for an enemy")),
            "skin" => self.image = Some(entry.with_value(rest)),
            "phase" => enemy_clauses::add_phase(&mut self.phases, entry.with_value(rest))?,
            _ => enemy_clauses::read(&mut self.breed, word, rest)?,
        }
        Ok(())
    }

    fn read_shape(&mut self, word: &'a str, rest: &'a str) -> Result<(), Fault<'a>> {
        let shape = clauses::shape_of(rest)?;
        let is_plain_wall = self.class == Cell::Wall
            && self.wall_kind == WallKind::Plain
            && self.properties.role.is_none()
            && self.circuit.is_none();
        match self.piece_zone {
            None if is_plain_wall || !self.has_kind => {
                self.class = Cell::Piece(shape.corner());
                self.has_kind = true;
            }
            Some(_) if matches!(self.class, Cell::Floor | Cell::Sprite) => self.has_kind = true,
            Some(_) if is_plain_wall => {
                let message = "a piece is either a `wall` or of a `zone`; give the zone a `side`";
                return Err(Fault::new(message, word));
            }
            _ => {
                let message = "only a plain wall, or an open tile with a `zone`, can have a shape";
                return Err(Fault::new(message, word));
            }
        }
        self.shape = Some(shape);
        Ok(())
    }

    fn read_ornament(
        &mut self,
        entry: KeyLine<'a>,
        word: &'a str,
        rest: &'a str,
    ) -> Result<(), Fault<'a>> {
        // An ornament alone implies its wall.
        if !self.has_kind {
            self.class = Cell::Wall;
            self.has_kind = true;
        }
        let has_faces = matches!(self.class, Cell::Wall | Cell::Piece(_) | Cell::Door);
        if !has_faces || self.wall_kind != WallKind::Plain {
            let message = "only a wall, a door or a zone can have an ornament";
            return Err(Fault::new(message, word));
        }
        clauses::add_ornament(&mut self.ornaments, entry.with_value(rest))
    }

    fn read_clause(
        &mut self,
        entry: KeyLine<'a>,
        word: &'a str,
        rest: &'a str,
    ) -> Result<(), Fault<'a>> {
        match word {
            "lock" => {
                let may_be_door = !self.has_kind || self.class == Cell::Door;
                if self.properties.role.is_some() || !may_be_door {
                    return Err(Fault::new("only a door can have a lock", word));
                }
                self.properties.role = Some(Role::Lock(named(&KeyColor::NAMED, rest)?));
            }
            "light" => self.properties.lamp = Some(lamp(rest)?),
            "frames" => self.frames = Some(frames(rest)?),
            "solid" => self.properties.solid = true,
            "glow" => self.glows = true,
            _ => self.read_kind(entry, word, rest)?,
        }
        Ok(())
    }

    /// Reads a clause that gives the tile's kind.
    fn read_kind(
        &mut self,
        entry: KeyLine<'a>,
        word: &'a str,
        rest: &'a str,
    ) -> Result<(), Fault<'a>> {
        let image = Some(entry.with_value(rest));
        let optional_image = if rest.is_empty() { None } else { image };
        let (class, image, role) = match word {
            "wall" => (Cell::Wall, image, None),
            "sprite" => (Cell::Sprite, image, None),
            "door" => (Cell::Door, optional_image, None),
            "secret" => (Cell::Door, optional_image, Some(Role::Secret)),
            "exit" => (Cell::Wall, optional_image, Some(Role::Exit)),
            "pane" => (Cell::Pane, image, None),
            "mirror" | "portal" => (Cell::Wall, optional_image, None),
            "enemy" => (Cell::Floor, None, Some(enemy(rest)?)),
            "item" => {
                let item = named(&Item::NAMED, rest)?;
                (Cell::Floor, None, Some(Role::Item(item)))
            }
            "barrel" => (Cell::Floor, None, Some(Role::Barrel)),
            "start" => (Cell::Floor, None, Some(Role::Start(heading(rest)?))),
            _ => return Err(clauses::unread(word)),
        };
        let clashes = self.has_kind || (self.properties.role.is_some() && word != "door");
        self.has_kind = true;
        if clashes {
            let message = format!("a tile is one thing, so it cannot be `{word}` as well");
            return Err(Fault::new(message, word));
        }
        self.class = class;
        self.wall_kind = match word {
            "mirror" => WallKind::Mirror,
            "portal" => WallKind::Portal,
            _ => WallKind::Plain,
        };
        self.image = image;
        self.properties.role = role.or(self.properties.role);
        Ok(())
    }
}

fn enemy(value: &str) -> Result<Role, Fault<'_>> {
    let (kind, facing) = text::first_word(value);
    let facing = heading(facing)?;
    Ok(Role::Enemy(named(&EnemyKind::NAMED, kind)?, facing))
}

fn heading(value: &str) -> Result<Option<u8>, Fault<'_>> {
    let heading = (!value.is_empty()).then(|| named(&specs::HEADINGS, value));
    heading.transpose()
}

fn lamp(value: &str) -> Result<Lamp, Fault<'_>> {
    let (color, rest) = color::parse_leading(value)?;
    let flickers = rest.ends_with("flicker");
    let radius = rest.strip_suffix("flicker").unwrap_or(rest).trim_end();
    let radius = if radius.is_empty() {
        DEFAULT_RADIUS
    } else {
        number(radius, "a light's radius", specs::LIGHT_RADIUS)?
    };
    Ok(Lamp {
        color,
        radius,
        flickers,
    })
}

fn size(value: &str) -> Result<Vec2, Fault<'_>> {
    let side = |word| number(word, "a sprite's size", specs::SPRITE_SIDE);
    let (width, height) = text::first_word(value);
    let height = if height.is_empty() { width } else { height };
    Ok(vec2(side(width)?, side(height)?))
}
