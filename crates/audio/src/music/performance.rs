//! Playing a score in a loop, a block at a time.

use glam::{Vec2, Vec4};

use super::notation::{self, TimedNote};
use super::reverb::Reverb;
use super::score::Composition;
use super::voice::{self, NoteVoice};
use super::{CONTROL_FRAMES, CONTROL_SECONDS};

/// 21 ms.
pub const BLOCK_FRAMES: usize = 1024;
/// More voices than any layer uses at once, so that playing allocates nothing.
const MAX_VOICES: usize = 48;

/// One block of each layer, in stereo.
pub struct Stems {
    pub calm: [Vec2; BLOCK_FRAMES],
    pub fight: [Vec2; BLOCK_FRAMES],
}

impl Stems {
    pub const SILENT: Self = Self {
        calm: [Vec2::ZERO; BLOCK_FRAMES],
        fight: [Vec2::ZERO; BLOCK_FRAMES],
    };
}

pub struct Performance {
    calm: Ensemble,
    fight: Ensemble,
}

impl Performance {
    pub(super) fn new(composition: &Composition) -> Self {
        let calm = notation::notes(composition, |strain| strain.calm);
        let fight = notation::notes(composition, |strain| strain.fight);
        Self {
            calm: Ensemble::new(composition, calm),
            fight: Ensemble::new(composition, fight),
        }
    }

    pub fn next_block(&mut self) -> Stems {
        let mut stems = Stems::SILENT;
        self.calm.play(&mut stems.calm);
        self.fight.play(&mut stems.fight);
        stems
    }

    /// Goes back to the first bar and clears the reverb, without allocating.
    pub fn rewind(&mut self) {
        for ensemble in [&mut self.calm, &mut self.fight] {
            ensemble.next_note = 0;
            ensemble.position = 0;
            ensemble.voices.clear();
            ensemble.reverb.silence();
        }
    }
}

/// One layer's notes, voices and reverb.
struct Ensemble {
    notes: Vec<TimedNote>,
    next_note: usize,
    /// In control periods.
    position: usize,
    loop_length: usize,
    voices: Vec<NoteVoice>,
    reverb: Reverb,
}

/// The nearest whole number of control periods.
fn periods(seconds: f32) -> usize {
    (seconds / CONTROL_SECONDS).round() as usize
}

impl Ensemble {
    fn new(composition: &Composition, notes: Vec<TimedNote>) -> Self {
        Self {
            notes,
            next_note: 0,
            position: 0,
            loop_length: periods(notation::seconds(composition)),
            voices: Vec::with_capacity(MAX_VOICES),
            reverb: Reverb::new(composition.reverb_time),
        }
    }

    fn play(&mut self, block: &mut [Vec2]) {
        for output in block.as_chunks_mut().0 {
            self.start_notes();
            let mut bus = [Vec4::ZERO; CONTROL_FRAMES];
            for voice in &mut self.voices {
                voice.add_to(&mut bus);
            }
            self.voices.retain(|voice| !voice.is_over());
            self.reverb.mix(&bus, output);

            self.position += 1;
            if self.position == self.loop_length {
                self.position = 0;
                self.next_note = 0;
            }
        }
    }

    fn start_notes(&mut self) {
        while let Some(&note) = self.notes.get(self.next_note)
            && periods(note.start) <= self.position
        {
            self.voices
                .extend(voice::voices(note, self.next_note as u64));
            self.next_note += 1;
        }
    }
}
