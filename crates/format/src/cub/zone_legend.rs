//! `ZONE` lines, which give a name of the `ZONES` grid its meaning:
//! `ZONE h height 0 2.5; floor builtin:planks; ceiling builtin:beams`.

use std::collections::HashMap;

use glam::IVec2;

use super::clauses::{
    self, FrameStrip, OrnamentValue, circuit_name, frames, height, named, number, whole,
};
use super::color;
use super::keys::KeyLine;
use super::specs::{self, ZONE_SPECS};
use crate::finding::Code;
use crate::grid::SIDES;
use crate::limits::ZONES;
use crate::report::Findings;
use crate::text::{self, Fault, quoted};
use crate::zones::{DEFAULT_HEIGHTS, Mover, MoverKind, Rgb, ZoneId};

/// The limit for all zones together. Each frame is a texture, and the renderers use 16-bit texture
/// indices.
const MAX_FRAMES: u32 = 4096;
/// In cells per second.
const DEFAULT_SPEED: f32 = 1.0;

/// A floor or a ceiling as it is written.
#[derive(Clone, Copy)]
pub(super) enum SurfaceValue<'a> {
    Color(Rgb),
    /// An image clause, with the path as its value.
    Image(KeyLine<'a>),
    Sky(KeyLine<'a>),
}

/// A ramp as it is written. Its length follows from the zone's cells.
#[derive(Clone, Copy)]
pub(super) struct RampValue<'a> {
    pub entry: KeyLine<'a>,
    pub heading: IVec2,
    pub to: f64,
}

/// A deck as it is written.
#[derive(Clone, Copy)]
pub(super) struct DeckValue<'a> {
    entry: KeyLine<'a>,
    pub bottom: f64,
    pub top: f64,
    pub surface: Option<SurfaceValue<'a>>,
}

pub(super) struct ZoneDefinition<'a> {
    pub name: char,
    /// The line number.
    pub line: usize,
    /// The floor height and the ceiling height.
    pub heights: (f64, f64),
    pub floor: Option<SurfaceValue<'a>>,
    pub ceiling: Option<SurfaceValue<'a>>,
    pub side: Option<KeyLine<'a>>,
    /// `frames` and `glows` apply to the floor.
    pub frames: Option<FrameStrip>,
    pub glows: bool,
    /// The mover's `circuit` is not set yet.
    pub mover: Option<Mover>,
    /// The `name` clause, with the circuit's name as its value.
    pub circuit: Option<KeyLine<'a>>,
    pub ramp: Option<RampValue<'a>>,
    pub deck: Option<DeckValue<'a>>,
    pub ornaments: Vec<OrnamentValue<'a>>,
    /// The `trigger` clause, with the circuit's name as its value.
    pub trigger: Option<KeyLine<'a>>,
    pub message: Option<String>,
    pub harm: u32,
    pub ambient: Option<Rgb>,
    /// The value of the clause that gave the mover.
    travel: &'a str,
}

#[derive(Default)]
pub(super) struct ZoneLegend<'a> {
    /// In the order of their ids, from 1.
    pub definitions: Vec<ZoneDefinition<'a>>,
    /// Some line or clause has been dropped.
    pub has_faults: bool,
    ids: HashMap<char, ZoneId>,
    frame_count: u32,
}

impl<'a> ZoneLegend<'a> {
    pub fn id_of(&self, name: char) -> Option<ZoneId> {
        self.ids.get(&name).copied()
    }

    /// The first clause that says `ceiling sky`.
    pub fn first_sky(&self) -> Option<KeyLine<'a>> {
        let sky = |definition: &ZoneDefinition<'a>| match definition.ceiling {
            Some(SurfaceValue::Sky(entry)) => Some(entry),
            _ => None,
        };
        self.definitions.iter().find_map(sky)
    }

    /// Reads a `ZONE` line. `None` if it exceeds a limit.
    pub fn declare(&mut self, entry: KeyLine<'a>, findings: &mut Findings) -> Option<()> {
        let mut report = |code: Code, fault: Fault<'_>| {
            let hint = "for example `ZONE h height 0 2.5; floor builtin:planks; ceiling 60,50,40`";
            findings.add(code, || entry.note_fault(fault, hint));
            self.has_faults = true;
        };
        let (word, clauses) = text::first_word(entry.value);
        let parsed = word.parse::<char>().ok();
        let Some(name) = parsed.filter(|name| name.is_alphanumeric()) else {
            report(Code::BadValue, bad_name(word));
            return Some(());
        };
        if self.ids.contains_key(&name) {
            let message = format!("`{name}` already has a ZONE line; join the two with `;`");
            report(Code::DuplicateKey, Fault::new(message, word));
            return Some(());
        }

        let mut definition = ZoneDefinition::plain(name, entry.line.number);
        let faults = clauses::read_each(clauses, |word, rest| {
            definition.read_clause(entry, word, rest)
        });
        // If a clause was dropped, a conflict among the others may be only a consequence of that.
        let checks = [
            definition.check_mover(),
            definition.check_ramp(),
            definition.check_deck(),
        ];
        let disagreement = checks
            .into_iter()
            .find_map(Result::err)
            .filter(|_| faults.is_empty());
        for fault in faults.into_iter().chain(disagreement) {
            report(Code::BadValue, fault);
        }
        self.frame_count += definition.frames.map_or(0, |frames| frames.count);
        self.definitions.push(definition);
        self.ids.insert(name, ZoneId(self.definitions.len() as u16));
        if self.definitions.len() > ZONES || self.frame_count > MAX_FRAMES {
            let message =
                format!("a map may have {ZONES} zones, with {MAX_FRAMES} frames among them");
            findings.add(Code::TooLarge, || entry.note(message, "remove some"));
            return None;
        }
        Some(())
    }
}

impl<'a> ZoneDefinition<'a> {
    fn plain(name: char, line: usize) -> Self {
        Self {
            name,
            line,
            heights: DEFAULT_HEIGHTS,
            floor: None,
            ceiling: None,
            side: None,
            frames: None,
            glows: false,
            mover: None,
            circuit: None,
            ramp: None,
            deck: None,
            ornaments: Vec::new(),
            trigger: None,
            message: None,
            harm: 0,
            ambient: None,
            travel: "",
        }
    }

    fn read_clause(
        &mut self,
        entry: KeyLine<'a>,
        word: &'a str,
        rest: &'a str,
    ) -> Result<(), Fault<'a>> {
        if word.is_empty() {
            return Ok(());
        }
        clauses::check_bare(clauses::look_up(&[ZONE_SPECS], word)?, rest)?;
        let value = entry.with_value(rest);
        match word {
            "height" => self.heights = heights(rest)?,
            "floor" => self.floor = Some(surface(value)?),
            "ceiling" if rest == "sky" => self.ceiling = Some(SurfaceValue::Sky(value)),
            "ceiling" => self.ceiling = Some(surface(value)?),
            "side" if rest.is_empty() => return Err(Fault::new("`side` names no image", rest)),
            "side" => self.side = Some(value),
            "lift" | "moves" if self.mover.is_some() => {
                return Err(Fault::new("a floor can move in one way only", word));
            }
            "lift" => self.read_mover(MoverKind::Lift, rest)?,
            "moves" => self.read_mover(MoverKind::Shuttle, rest)?,
            "name" => self.circuit = Some(entry.with_value(circuit_name(rest)?)),
            "ramp" => self.ramp = Some(ramp(value)?),
            "deck" if self.deck.is_some() => {
                return Err(Fault::new("a zone has one deck", word));
            }
            "deck" => self.deck = Some(deck(value)?),
            "ornament" => clauses::add_ornament(&mut self.ornaments, value)?,
            "trigger" => self.trigger = Some(entry.with_value(circuit_name(rest)?)),
            "message" => self.message = Some(clauses::message(rest)?),
            "hurts" => {
                self.harm = whole(rest, "the health lost in a second", specs::FLOOR_HARM)? as u32
            }
            "frames" => self.frames = Some(frames(rest)?),
            "glow" => self.glows = true,
            "ambient" => self.ambient = Some(color::parse(rest)?),
            _ => return Err(clauses::unread(word)),
        }
        Ok(())
    }

    fn read_mover(&mut self, kind: MoverKind, value: &'a str) -> Result<(), Fault<'a>> {
        let (to, speed) = text::first_word(value);
        let speed = if speed.is_empty() {
            DEFAULT_SPEED
        } else {
            number(speed, "a floor's speed", specs::FLOOR_SPEED)?
        };
        self.mover = Some(Mover {
            kind,
            to: height(to)?,
            speed: speed.into(),
            circuit: None,
        });
        self.travel = value;
        Ok(())
    }

    /// Drops a mover that does not suit the heights, and a name that has no mover.
    fn check_mover(&mut self) -> Result<(), Fault<'a>> {
        let (floor, ceiling) = self.heights;
        let fault = match (self.mover, self.circuit) {
            (Some(mover), _) if mover.to > ceiling => {
                let message = format!("the floor would pass the ceiling, which is at {ceiling}");
                Fault::new(message, self.travel)
            }
            (Some(mover), _) if mover.to == floor => {
                Fault::new("the floor is at that height already", self.travel)
            }
            (None, Some(name)) => Fault::new(
                "only a zone with `lift` or `moves` can have a name",
                name.value,
            ),
            _ => return Ok(()),
        };
        self.mover = None;
        self.circuit = None;
        Err(fault)
    }

    /// Drops a ramp that does not suit the zone's other clauses.
    fn check_ramp(&mut self) -> Result<(), Fault<'a>> {
        let (floor, ceiling) = self.heights;
        let Some(ramp) = self.ramp else {
            return Ok(());
        };
        let message = if self.mover.is_some() {
            "a ramp cannot move".into()
        } else if ramp.to >= ceiling {
            format!("the ramp must stay under the ceiling, which is at {ceiling}")
        } else if ramp.to == floor {
            format!("the ramp ends where it starts, at {floor}")
        } else {
            return Ok(());
        };
        self.ramp = None;
        Err(Fault::new(message, ramp.entry.value))
    }

    /// Drops a deck that does not suit the zone's other clauses.
    fn check_deck(&mut self) -> Result<(), Fault<'a>> {
        let (floor, ceiling) = self.heights;
        let Some(deck) = self.deck else {
            return Ok(());
        };
        let message = if self.mover.is_some() || self.ramp.is_some() {
            "a zone with a deck neither moves nor is a ramp".into()
        } else if deck.bottom <= floor {
            format!("the deck must lie above the floor, which is at {floor}")
        } else if deck.top > ceiling {
            format!("the deck would pass the ceiling, which is at {ceiling}")
        } else {
            return Ok(());
        };
        self.deck = None;
        Err(Fault::new(message, deck.entry.value))
    }
}

fn ramp(entry: KeyLine<'_>) -> Result<RampValue<'_>, Fault<'_>> {
    let (heading, to) = text::first_word(entry.value);
    Ok(RampValue {
        entry,
        heading: SIDES[usize::from(named(&specs::HEADINGS, heading)?)],
        to: height(to)?,
    })
}

fn deck(entry: KeyLine<'_>) -> Result<DeckValue<'_>, Fault<'_>> {
    let (bottom_word, rest) = text::first_word(entry.value);
    let (top_word, image) = text::first_word(rest);
    if top_word.is_empty() {
        let message = "`deck` takes two numbers: the heights of its bottom and its top";
        return Err(Fault::new(message, entry.value));
    }
    let (bottom, top) = (height(bottom_word)?, height(top_word)?);
    if top <= bottom {
        let message = format!("the deck's top, at {top}, is not above its bottom, at {bottom}");
        return Err(Fault::new(message, top_word));
    }
    let own = (!image.is_empty()).then(|| surface(entry.with_value(image)));
    Ok(DeckValue {
        entry,
        bottom,
        top,
        surface: own.transpose()?,
    })
}

fn bad_name(word: &str) -> Fault<'_> {
    // A letter with a combining accent looks like one character.
    let has_loose_accent = word.chars().nth(1).is_some_and(text::is_combining);
    let aside = if has_loose_accent {
        ", whose accent is a character of its own"
    } else {
        ""
    };
    let word_shown = quoted(word);
    let message = format!("a zone's name is one letter or digit, not {word_shown}{aside}");
    Fault::new(message, word)
}

/// The floor and ceiling heights, given the values of a zone's `height` clauses.
pub fn zone_heights<'a>(values: impl Iterator<Item = &'a str>) -> (f64, f64) {
    let sound = values.filter_map(|value| heights(value).ok());
    sound.last().unwrap_or(DEFAULT_HEIGHTS)
}

fn heights(value: &str) -> Result<(f64, f64), Fault<'_>> {
    let (floor_word, ceiling_word) = text::first_word(value);
    if ceiling_word.is_empty() || ceiling_word.contains(char::is_whitespace) {
        let message = "`height` takes two numbers: the floor's and the ceiling's";
        return Err(Fault::new(message, value));
    }
    let floor = height(floor_word)?;
    let ceiling = height(ceiling_word)?;
    if ceiling <= floor {
        let message = format!("the ceiling, at {ceiling}, is not above the floor, at {floor}");
        return Err(Fault::new(message, ceiling_word));
    }
    Ok((floor, ceiling))
}

fn surface(entry: KeyLine<'_>) -> Result<SurfaceValue<'_>, Fault<'_>> {
    if color::names_an_image(entry.value) {
        Ok(SurfaceValue::Image(entry))
    } else {
        color::parse(entry.value).map(SurfaceValue::Color)
    }
}
