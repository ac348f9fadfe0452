//! One theme as a sound for kira, synthesised in the audio thread.
//!
//! Every deck gets the same [`Music`], and fades in if the theme is its own and out if not. A
//! silent deck does no work. A deck is built before it reaches the audio thread and never leaves
//! it, and commands come through a triple buffer, so that thread neither allocates nor waits.

use std::convert::Infallible;

use cub3d_audio::music::{self, BLOCK_FRAMES, Performance, Stems};
use cub3d_audio::synth::SAMPLE_RATE;
use cub3d_format::theme::{Music, Theme};
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, interpolate_frame};

/// A value that ramps linearly to its goal.
#[derive(Default)]
struct Fader {
    value: f32,
    goal: f32,
    /// The change per frame.
    step: f32,
}

impl Fader {
    /// `seconds` is the time for a full fade between 0 and 1.
    fn fade_to(&mut self, goal: f32, seconds: f32) {
        self.goal = goal;
        self.step = 1.0 / (seconds * SAMPLE_RATE as f32);
    }

    fn advance(&mut self) -> f32 {
        self.value += (self.goal - self.value).clamp(-self.step, self.step);
        self.value
    }

    fn snap_to_goal(&mut self) {
        self.value = self.goal;
    }

    fn is_silent(&self) -> bool {
        self.value == 0.0 && self.goal == 0.0
    }
}

pub(super) struct Deck {
    theme: Theme,
    commands: CommandReader<Music>,
    crossfade: Fader,
    fight: Fader,
    loudness: Fader,
    performance: Performance,
    is_rewound: bool,
    block: Stems,
    next_in_block: usize,
    /// The last four frames, for resampling to the output's rate. The output position is `fraction`
    /// of the way between the middle two.
    recent: [Frame; 4],
    fraction: f64,
}

/// A deck to hand to kira, and the writer that controls it.
pub(super) struct LoadedDeck(Box<Deck>, CommandWriter<Music>);

impl SoundData for LoadedDeck {
    type Error = Infallible;
    type Handle = CommandWriter<Music>;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Self::Handle), Infallible> {
        Ok((self.0, self.1))
    }
}

impl Deck {
    pub fn load(theme: Theme) -> LoadedDeck {
        let (writer, commands) = command_writer_and_reader();
        let deck = Self {
            theme,
            commands,
            crossfade: Fader::default(),
            fight: Fader::default(),
            loudness: Fader::default(),
            performance: music::perform(theme),
            is_rewound: true,
            block: Stems::SILENT,
            next_in_block: BLOCK_FRAMES,
            recent: [Frame::ZERO; 4],
            fraction: 0.0,
        };
        LoadedDeck(Box::new(deck), writer)
    }

    fn follow(&mut self, wanted: Music) {
        let crossfade = f32::from(wanted.theme == Some(self.theme));
        self.crossfade.fade_to(crossfade, music::THEME_FADE);
        let (fight, seconds) = music::fight_fade(wanted);
        self.fight.fade_to(fight, seconds);
        self.loudness.fade_to(wanted.loudness, music::LOUDNESS_FADE);
    }

    /// Idles a silent deck: fades jump to their goals, and a theme that has faded out is rewound.
    fn rest(&mut self) {
        self.crossfade.snap_to_goal();
        self.fight.snap_to_goal();
        self.loudness.snap_to_goal();
        self.recent = [Frame::ZERO; 4];
        if self.crossfade.is_silent() && !self.is_rewound {
            self.performance.rewind();
            self.next_in_block = BLOCK_FRAMES;
            self.is_rewound = true;
        }
    }

    fn next_frame(&mut self) -> Frame {
        if self.next_in_block == BLOCK_FRAMES {
            self.block = self.performance.next_block();
            self.next_in_block = 0;
            self.is_rewound = false;
        }
        let calm = self.block.calm[self.next_in_block];
        let fight = self.block.fight[self.next_in_block];
        self.next_in_block += 1;

        // With this curve, a crossfade keeps nearly constant power.
        let crossfade = self.crossfade.advance();
        let gain = crossfade * (2.0 - crossfade) * self.loudness.advance();
        let mixed = gain * (calm + self.fight.advance() * fight);
        Frame::new(mixed.x, mixed.y)
    }
}

impl Sound for Deck {
    fn on_start_processing(&mut self) {
        if let Some(wanted) = self.commands.read() {
            self.follow(wanted);
        }
    }

    fn process(&mut self, out: &mut [Frame], seconds_per_frame: f64, _: &Info) {
        if self.crossfade.is_silent() || self.loudness.is_silent() {
            self.rest();
            out.fill(Frame::ZERO);
            return;
        }
        for frame in out {
            self.fraction += seconds_per_frame * f64::from(SAMPLE_RATE);
            while self.fraction >= 1.0 {
                self.fraction -= 1.0;
                let [_, before, after, last] = self.recent;
                self.recent = [before, after, last, self.next_frame()];
            }
            let [first, before, after, last] = self.recent;
            *frame = interpolate_frame(first, before, after, last, self.fraction as f32);
        }
    }

    fn finished(&self) -> bool {
        false
    }
}
