//! Playing cues and music through kira.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;

use cub3d_audio::synth;
use cub3d_format::theme::{Music, Theme};
use cub3d_shell::sound::Cue;
use kira::backend::Backend;
use kira::command::CommandWriter;
use kira::effect::compressor::CompressorBuilder;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame};

use super::MixerRequest;
use super::deck::Deck;

#[cfg(target_os = "linux")]
type Speakers = super::pulse::Pulse;
#[cfg(not(target_os = "linux"))]
type Speakers = kira::DefaultBackend;

/// Below this a sound is not worth a voice.
const QUIETEST: f32 = 0.004;

struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    /// Sound effects by name, each synthesised on first use.
    sounds: HashMap<&'static str, StaticSoundData>,
    /// Each theme gets a deck when it is first asked for, and keeps it.
    decks: HashMap<Theme, CommandWriter<Music>>,
}

pub(super) fn try_speakers() -> Result<(), String> {
    let mixer = Mixer::<Speakers>::new();
    mixer.map(drop).map_err(|error| error.to_string())
}

/// Plays until the queue's sender is dropped.
pub(super) fn run(queue: &Receiver<MixerRequest>) -> Result<(), String> {
    let mut mixer = Mixer::<Speakers>::new().map_err(|error| error.to_string())?;
    for request in queue {
        match request {
            MixerRequest::Cue(cue) => mixer.play(cue),
            MixerRequest::Music(music) => mixer.follow(music),
        }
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
            decks: HashMap::new(),
        })
    }

    fn follow(&mut self, music: Music) {
        // This fails if every voice is busy. The next change of music tries again.
        if let Some(theme) = music.theme
            && !self.decks.contains_key(&theme)
            && let Ok(deck) = self.manager.play(Deck::load(theme))
        {
            self.decks.insert(theme, deck);
        }
        for deck in self.decks.values_mut() {
            deck.write(music);
        }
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
        // If every voice is busy, the sound is dropped.
        _ = self.manager.play(
            sound
                .volume(Decibels(20.0 * cue.loudness.log10()))
                .panning(cue.pan),
        );
    }
}

#[cfg(test)]
mod tests {
    use cub3d_audio::music::testing::{self, peak, worst_click};
    use cub3d_format::testing::level;
    use cub3d_game::testing::play;
    use cub3d_game::{Game, PlayerId, State};
    use cub3d_shell::sound::{Listener, cues};
    use glam::Vec2;
    use kira::backend::Renderer;

    use super::*;

    struct Memory<const RATE: u32 = { synth::SAMPLE_RATE }>(Option<Renderer>);

    impl<const RATE: u32> Backend for Memory<RATE> {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), RATE))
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
        if let State::Shooter(shooter) = &mut play(&mut game, "1 attack").state {
            shooter.players[PlayerId::FIRST].pose.angle = heading;
        }
        let listener = Listener {
            tile_heading: None,
            volume,
        };
        let cues = cues(&game, PlayerId::FIRST, listener);
        cues.into_iter()
            .filter(|cue| cue.kind == cub3d_game::events::EventKind::Door)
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

    const CALM: Music = Music {
        theme: Some(Theme::Keep),
        is_fight: false,
        loudness: 1.0,
    };
    const FIGHT: Music = Music {
        is_fight: true,
        ..CALM
    };
    const MUTED: Music = Music {
        loudness: 0.0,
        ..CALM
    };
    const ELSEWHERE: Music = Music {
        theme: Some(Theme::Works),
        ..CALM
    };
    const NO_THEME: Music = Music {
        theme: None,
        ..CALM
    };
    const SECOND: usize = synth::SAMPLE_RATE as usize;

    /// What the speakers get while each music is asked for in turn, for so many seconds.
    fn listen_at<const RATE: u32>(programme: &[(Music, f32)]) -> Vec<Vec2> {
        let mut mixer = Mixer::<Memory<RATE>>::new().unwrap();
        let mut sound = Vec::new();
        for &(music, seconds) in programme {
            mixer.follow(music);
            let mut part = vec![Vec2::ZERO; (seconds * RATE as f32).round() as usize];
            let renderer = mixer.manager.backend_mut().0.as_mut().unwrap();
            let memory = allocation_counter::measure(|| {
                renderer.on_start_processing();
                renderer.process(bytemuck::cast_slice_mut(&mut part), 2);
            });
            assert_eq!(memory.count_total, 0, "the audio thread must not allocate");
            sound.extend(part);
        }
        sound
    }

    fn listen(programme: &[(Music, f32)]) -> Vec<Vec2> {
        listen_at::<{ synth::SAMPLE_RATE }>(programme)
    }

    /// The largest difference in the last half second.
    fn gap_at_the_end(one: &[Vec2], other: &[Vec2]) -> f32 {
        let pairs = one.iter().rev().zip(other.iter().rev()).take(SECOND / 2);
        let gaps: Vec<Vec2> = pairs.map(|(one, other)| one - other).collect();
        peak(&gaps)
    }

    #[test]
    fn no_change_of_music_clicks_or_clips() {
        let changes = [FIGHT, CALM, MUTED, FIGHT, ELSEWHERE, FIGHT, NO_THEME, CALM];
        let mut programme = vec![(CALM, 1.6)];
        // The short ones interrupt each other's fades.
        for seconds in [0.93, 0.31, 0.03] {
            programme.extend(changes.map(|music| (music, seconds)));
        }
        let sound = listen(&programme);
        assert!((0.1..0.5).contains(&peak(&sound)), "{}", peak(&sound));
        assert!(worst_click(&sound) < 0.003, "{}", worst_click(&sound));
    }

    #[test]
    fn the_music_rises_in_a_fight_and_sinks_slowly_after_it() {
        let calm = listen(&[(CALM, 9.0)]);
        let fought = listen(&[(CALM, 1.0), (FIGHT, 2.0), (CALM, 6.0)]);
        let rise_after = |seconds: usize| {
            let span = seconds * SECOND..(seconds + 1) * SECOND;
            testing::level(&fought[span.clone()]) - testing::level(&calm[span])
        };
        assert!(rise_after(2) > 2.0, "{}", rise_after(2));
        assert!(rise_after(4) > 0.5, "{}", rise_after(4));
        assert!(gap_at_the_end(&calm, &fought) < 1e-4);
    }

    #[test]
    fn loudness_scales_the_music() {
        let half = Music {
            loudness: 0.5,
            ..CALM
        };
        let [full, half] = [CALM, half].map(|music| testing::level(&listen(&[(music, 1.0)])));
        assert!((full - half - 6.0).abs() < 0.1);
    }

    #[test]
    fn one_theme_gives_way_to_another_and_then_starts_afresh() {
        let changed = listen(&[(CALM, 2.0), (ELSEWHERE, 2.1)]);
        assert!(gap_at_the_end(&changed, &listen(&[(ELSEWHERE, 2.1)])) < 1e-4);
        let returned = listen(&[(CALM, 2.0), (ELSEWHERE, 2.0), (CALM, 2.1)]);
        assert!(gap_at_the_end(&returned, &listen(&[(CALM, 2.1)])) < 1e-4);
    }

    #[test]
    fn no_theme_or_no_loudness_is_silence() {
        for silence in [NO_THEME, MUTED] {
            assert_eq!(peak(&listen(&[(silence, 0.2)])), 0.0);
            let sound = listen(&[(CALM, 1.0), (silence, 2.0)]);
            assert_eq!(peak(&sound[5 * SECOND / 2..]), 0.0);
        }
    }

    #[test]
    fn muted_music_stands_still() {
        let [short, long] =
            [0.2, 1.0].map(|pause| listen(&[(CALM, 1.0), (MUTED, pause), (CALM, 1.0)]));
        assert!(peak(&long[2 * SECOND..]) > 0.02);
        assert!(gap_at_the_end(&short, &long) < 1e-4);
    }

    #[test]
    fn speakers_at_another_rate_get_the_same_pitch_and_pace() {
        let ours = listen(&[(CALM, 2.0)]);
        let theirs = listen_at::<44_100>(&[(CALM, 2.0)]);
        // The two rates meet 300 times a second.
        let pairs = ours.chunks(160).zip(theirs.chunks(147));
        let gaps: Vec<Vec2> = pairs
            .map(|(ours, theirs)| ours[159] - theirs[146])
            .collect();
        assert!(peak(&gaps) < 1e-4, "{}", peak(&gaps));
    }
}
