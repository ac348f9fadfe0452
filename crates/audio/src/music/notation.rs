//! A score's text to timed notes. `|` ends a bar, and a bar's words share its time equally.
//!
//! | Word | Means |
//! | --- | --- |
//! | `F#4` | That pitch. |
//! | `1` to `9` | That note of the bar's [`Voicing`]. `456` is three at once. |
//! | `x` | A stroke on an instrument that has no pitch. |
//! | `-` | The last word goes on, even from the bar before. |
//! | `.` | A rest. |
//!
//! `!` after a word is an accent, and `?` makes it soft.

use super::harmony::{self, Voicing};
use super::instruments::Instrument;
use super::score::{Composition, Staff, Strain};

const ACCENT: f32 = 1.35;
const SOFT: f32 = 0.55;

#[derive(Clone, Copy)]
pub(super) struct TimedNote {
    pub instrument: &'static Instrument,
    /// In seconds.
    pub start: f32,
    pub length: f32,
    /// 1 for an unpitched hit, so that its instrument's ratios are in hertz.
    pub hertz: f32,
    pub level: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

fn bars(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('|').map(str::trim)
}

/// The length of one loop.
pub(super) fn seconds(composition: &Composition) -> f32 {
    let strains = composition.form.iter();
    let count: usize = strains.map(|strain| bars(strain.harmony).count()).sum();
    count as f32 * composition.bar_seconds()
}

/// The notes of one layer, in the order that they start.
///
/// # Panics
///
/// If a score has a mistake. Scores are constants, and the tests read every one.
pub(super) fn notes(
    composition: &Composition,
    layer: impl Fn(&Strain) -> &[Staff],
) -> Vec<TimedNote> {
    let bar_seconds = composition.bar_seconds();
    let mut notes = Vec::new();
    let mut start = 0.0;
    for strain in composition.form {
        let chord = |name| harmony::voicing(name).unwrap_or_else(|| panic!("no chord is {name}"));
        let chords: Vec<Voicing> = bars(strain.harmony).map(chord).collect();
        for staff in layer(strain) {
            read_staff(staff, &chords, start, bar_seconds, &mut notes);
        }
        start += chords.len() as f32 * bar_seconds;
    }
    notes.sort_by(|one, other| one.start.total_cmp(&other.start));
    notes
}

fn read_staff(
    staff: &Staff,
    chords: &[Voicing],
    start: f32,
    bar_seconds: f32,
    notes: &mut Vec<TimedNote>,
) {
    let fits = chords.len().is_multiple_of(bars(staff.bars).count());
    assert!(fits, "these bars do not fill their strain: {}", staff.bars);
    let mut first_held = notes.len();
    for (bar_index, (chord, bar)) in chords.iter().zip(bars(staff.bars).cycle()).enumerate() {
        let bar_start = start + bar_index as f32 * bar_seconds;
        let length = bar_seconds / bar.split_whitespace().count() as f32;
        for (index, word) in bar.split_whitespace().enumerate() {
            if word == "-" {
                for note in &mut notes[first_held..] {
                    note.length += length;
                }
                continue;
            }
            first_held = notes.len();
            let start = bar_start + index as f32 * length;
            read_word(word, staff, chord, [start, length], notes);
        }
    }
}

fn read_word(
    word: &str,
    staff: &Staff,
    chord: &Voicing,
    [start, length]: [f32; 2],
    notes: &mut Vec<TimedNote>,
) {
    let (name, stress) = match word.split_at(word.len() - 1) {
        (name, "!") => (name, ACCENT),
        (name, "?") => (name, SOFT),
        _ => (word, 1.0),
    };
    let stroke = TimedNote {
        instrument: staff.instrument,
        start,
        length,
        hertz: 1.0,
        level: staff.level * stress,
        pan: staff.instrument.pan,
    };
    let pitched = |pitch: i32| TimedNote {
        hertz: harmony::hertz(pitch + 12 * staff.octaves_up),
        ..stroke
    };
    match (name, harmony::pitch(name)) {
        (".", _) => {}
        ("x", _) => notes.push(stroke),
        (_, Some(pitch)) => notes.push(pitched(pitch)),
        (_, None) => {
            for digit in name.chars() {
                let place = "123456789".find(digit);
                let place = place.unwrap_or_else(|| panic!("no note is {word}"));
                // The three notes of a triad are panned left, centre and right.
                let side = (place % 3) as f32 - 1.0;
                notes.push(TimedNote {
                    pan: stroke.pan + side * staff.instrument.spread,
                    ..pitched(chord[place])
                });
            }
        }
    }
}
