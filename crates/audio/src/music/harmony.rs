//! The names of pitches and chords. A pitch is a MIDI number: `C4`, middle C, is 60.

const OCTAVE: i32 = 12;
const FIFTH: i32 = 7;
/// B flat 1. A chord's root lies in the octave from here.
const LOWEST_ROOT: i32 = 34;
/// F3. Every triad is folded into the octave from here, so its voices move by small steps.
const LOWEST_OF_TRIAD: i32 = 53;

/// A chord's pitches: root, fifth and octave in the bass; the triad; the triad an octave higher.
pub(super) type Voicing = [i32; 9];

/// Parses a name's letter and accidental. Returns the semitones above C, and the rest of the name.
fn pitch_class(name: &str) -> Option<(i32, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = "C D EF G A B".find(letter)? as i32;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}

/// Parses a note name such as `F#4`.
pub(super) fn pitch(name: &str) -> Option<i32> {
    let (class, octave) = pitch_class(name)?;
    let octave: i32 = octave.parse().ok()?;
    Some(class + OCTAVE * (octave + 1))
}

/// Parses a chord name such as `Bb`, `Dm` or `Asus`.
pub(super) fn voicing(name: &str) -> Option<Voicing> {
    let (class, quality) = pitch_class(name)?;
    let third = match quality {
        "m" => 3,
        "" => 4,
        "sus" => 5,
        _ => return None,
    };
    let from = |lowest: i32, class: i32| lowest + (class - lowest).rem_euclid(OCTAVE);
    let root = from(LOWEST_ROOT, class);
    let bass = [root, root + FIFTH, root + OCTAVE];
    let mut triad = [0, third, FIFTH].map(|interval| from(LOWEST_OF_TRIAD, class + interval));
    triad.sort_unstable();
    let higher = triad.map(|pitch| pitch + OCTAVE);
    [bass, triad, higher].as_flattened().try_into().ok()
}

pub(super) fn hertz(pitch: i32) -> f32 {
    const A4: i32 = 69;
    440.0 * ((pitch - A4) as f32 / OCTAVE as f32).exp2()
}
