//! Playing cues through kira.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;

use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame};

use crate::platform::synth;
use crate::shell::sound::Cue;

#[cfg(target_os = "linux")]
type Speakers = super::pulse::Pulse;
#[cfg(not(target_os = "linux"))]
type Speakers = kira::DefaultBackend;

/// Below this a sound is not worth a voice.
const QUIETEST: f32 = 0.004;

struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    /// Each is synthesised when it is first needed.
    sounds: HashMap<&'static str, StaticSoundData>,
}

/// Plays until the queue's sender is dropped.
pub(super) fn run(queue: &Receiver<Cue>) -> Result<(), String> {
    let mut mixer = Mixer::<Speakers>::new().map_err(|error| error.to_string())?;
    for cue in queue {
        mixer.play(cue);
    }
    Ok(())
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    fn new() -> Result<Self, B::Error> {
        // Keeps a crowded fight from clipping.
        let main_track_builder = MainTrackBuilder::new()
            .with_effect(CompressorBuilder::new().threshold(-9.0).ratio(6.0));
        Ok(Self {
            manager: AudioManager::new(AudioManagerSettings {
                main_track_builder,
                ..Default::default()
            })?,
            sounds: HashMap::new(),
        })
    }

    fn play(&mut self, cue: Cue) {
        if cue.loudness < QUIETEST {
            return;
        }
        let (name, recipe) = synth::recipe(cue.kind);
        let sound = self.sounds.entry(name).or_insert_with(|| StaticSoundData {
            sample_rate: synth::SAMPLE_RATE,
            frames: synth::render(recipe)
                .into_iter()
                .map(Frame::from_mono)
                .collect(),
            settings: StaticSoundSettings::default(),
            slice: None,
        });
        // With every voice busy, one more would not be missed.
        _ = self.manager.play(
            sound
                .volume(Decibels(20.0 * cue.loudness.log10()))
                .panning(cue.pan),
        );
    }
}

#[cfg(test)]
mod tests {
    use kira::backend::Renderer;

    use super::*;
    use crate::Game;
    use crate::testing::{level, play};

    struct Memory(Option<Renderer>);

    impl Backend for Memory {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), synth::SAMPLE_RATE))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    /// The left and right energy of a door that is shot open so many cells to the east.
    fn heard(cells: usize, heading: f64, volume: f64) -> [f32; 2] {
        let mut game = Game::new(&level(&[
            "1".repeat(20),
            format!("1E{}D01", "0".repeat(cells - 1)),
            "1".repeat(20),
        ]));
        let mut mixer = Mixer::<Memory>::new().unwrap();
        let cues = crate::shell::sound::cues(play(&mut game, "1 attack"), Some(heading), volume);
        cues.into_iter()
            .filter(|cue| cue.kind == crate::game::events::EventKind::Door)
            .for_each(|cue| mixer.play(cue));
        let (renderer, mut samples) = (
            mixer.manager.backend_mut().0.as_mut().unwrap(),
            vec![0.0; 2 * 24_000],
        );
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        [0, 1].map(|channel| {
            samples
                .iter()
                .skip(channel)
                .step_by(2)
                .map(|sample| sample * sample)
                .sum()
        })
    }

    #[test]
    fn a_sound_comes_from_its_side_and_fades_with_distance_and_volume() {
        let [on_the_right, on_the_left, ahead] =
            [0.0, 180.0, 90.0].map(|heading| heard(3, heading, 1.0));
        assert!(on_the_right[1] > 4.0 * on_the_right[0] && on_the_left[0] > 4.0 * on_the_left[1]);
        assert!(ahead[0] > 1.0 && (ahead[0] / ahead[1] - 1.0).abs() < 0.01);
        assert!(
            heard(12, 90.0, 1.0)[0] < ahead[0] / 10.0 && heard(3, 90.0, 0.5)[0] < ahead[0] / 10.0
        );
        assert_eq!(heard(3, 90.0, 0.0), [0.0; 2]);
    }
}
