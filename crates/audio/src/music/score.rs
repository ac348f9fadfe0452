//! What a score is made of. [`super::harmony`] and [`super::notation`] read its text.

use super::instruments::Instrument;

pub(super) struct Composition {
    pub beats_per_minute: f32,
    pub beats_per_bar: f32,
    /// The seconds that the reverb takes to decay by 60 dB.
    pub reverb_time: f32,
    pub form: &'static [Strain],
}

/// One section of a tune.
pub(super) struct Strain {
    /// A chord for each bar, which also gives the strain its length.
    pub harmony: &'static str,
    pub calm: &'static [Staff],
    /// The staves that play on top of the calm ones in a fight.
    pub fight: &'static [Staff],
}

/// One instrument's part in a strain. Its bars repeat to fill the strain.
#[derive(Clone, Copy)]
pub(super) struct Staff {
    pub instrument: &'static Instrument,
    pub bars: &'static str,
    pub level: f32,
    pub octaves_up: i32,
}

pub(super) const fn staff(instrument: &'static Instrument, bars: &'static str) -> Staff {
    Staff {
        instrument,
        bars,
        level: 1.0,
        octaves_up: 0,
    }
}

impl Staff {
    pub const fn at(self, level: f32) -> Self {
        Self { level, ..self }
    }

    pub const fn octave(self, octaves_up: i32) -> Self {
        Self { octaves_up, ..self }
    }
}

impl Composition {
    pub fn bar_seconds(&self) -> f32 {
        60.0 * self.beats_per_bar / self.beats_per_minute
    }
}
