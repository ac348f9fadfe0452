//! One timbre of one sounding note. Its envelope starts and ends at zero, so no note clicks.

use std::f32::consts::FRAC_PI_4;

use glam::Vec4;

use super::notation::TimedNote;
use super::oscillator::Oscillator;
use super::{CONTROL_FRAMES, CONTROL_SECONDS};

/// Each frame's lanes are left, right, the reverb send, and unused.
pub(super) type Bus = [Vec4; CONTROL_FRAMES];

pub(super) struct NoteVoice {
    note: TimedNote,
    oscillator: Oscillator,
    /// The gain for each lane of the bus.
    gains: Vec4,
    periods_played: u32,
}

/// `seed` makes one note's noise differ from the next one's.
pub(super) fn voices(note: TimedNote, seed: u64) -> impl Iterator<Item = NoteVoice> {
    let instrument = note.instrument;
    let (right, left) = ((note.pan + 1.0) * FRAC_PI_4).sin_cos();
    let gains = note.level * Vec4::new(left, right, instrument.reverb, 0.0);
    instrument
        .timbres
        .iter()
        .map(move |&(level, timbre)| NoteVoice {
            note,
            oscillator: Oscillator::new(timbre, note.hertz, seed),
            gains: level * gains,
            periods_played: 0,
        })
}

impl NoteVoice {
    pub fn add_to(&mut self, bus: &mut Bus) {
        let samples = self.oscillator.next(self.age());
        let mut gains = self.envelope() * self.gains;
        self.periods_played += 1;
        let slope = (self.envelope() * self.gains - gains) / CONTROL_FRAMES as f32;
        for (frame, &sample) in bus.iter_mut().zip(&samples) {
            *frame += sample * gains;
            gains += slope;
        }
    }

    pub fn is_over(&self) -> bool {
        let end = self.note.length + self.note.instrument.release;
        self.age() >= end || self.oscillator.has_died_away()
    }

    /// In seconds.
    fn age(&self) -> f32 {
        self.periods_played as f32 * CONTROL_SECONDS
    }

    fn envelope(&self) -> f32 {
        let instrument = self.note.instrument;
        let risen = (self.age() / instrument.attack).min(1.0);
        let released = ((self.age() - self.note.length) / instrument.release).clamp(0.0, 1.0);
        risen * (2.0 - risen) * (1.0 - released).powi(2)
    }
}
