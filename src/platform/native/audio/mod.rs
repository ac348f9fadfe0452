//! Playing the shell's cues and music. The mixer has a thread of its own, so a slow or missing
//! sound server never holds up the game.

#[cfg(feature = "audio")]
mod deck;
#[cfg(feature = "audio")]
mod mixer;
#[cfg(all(feature = "audio", target_os = "linux"))]
mod pulse;

use std::sync::mpsc::{self, Receiver, Sender};

use cub3d_format::theme::Music;
use cub3d_shell::sound::Cue;

#[cfg_attr(
    not(feature = "audio"),
    expect(dead_code, reason = "only the mixer reads it")
)]
enum MixerRequest {
    Cue(Cue),
    Music(Music),
}

/// Opens the sound output, and plays nothing.
pub(crate) fn try_sound() -> Result<(), String> {
    #[cfg(feature = "audio")]
    return mixer::try_speakers().map_err(|cause| {
        let fix = if cfg!(target_os = "linux") {
            "start PulseAudio, or PipeWire with pipewire-pulse, or name a server in PULSE_SERVER"
        } else {
            "choose an output device in the system's settings"
        };
        format!("{cause}\n help: {fix}")
    });
    #[cfg(not(feature = "audio"))]
    Err("this build has none\n help: build with `--features audio`".into())
}

pub(super) struct Audio {
    requests: Sender<MixerRequest>,
    /// What the mixer was last asked for.
    music: Music,
    failure: Receiver<String>,
}

impl Audio {
    pub fn start() -> Self {
        let (requests, queue) = mpsc::channel();
        let (report, failure) = mpsc::channel();
        #[cfg(feature = "audio")]
        std::thread::spawn(move || {
            if let Err(cause) = mixer::run(&queue) {
                _ = report.send(format!("playing without sound: {cause}"));
            }
        });
        #[cfg(not(feature = "audio"))]
        drop((queue, report));
        Self {
            requests,
            music: Music::default(),
            failure,
        }
    }

    /// Returns why there is no sound. Only the first call after the failure does.
    pub fn take_warning(&self) -> Option<String> {
        self.failure.try_recv().ok()
    }

    pub fn play(&self, cue: Cue) {
        self.send(MixerRequest::Cue(cue));
    }

    pub fn follow(&mut self, music: Music) {
        if music != self.music {
            self.music = music;
            self.send(MixerRequest::Music(music));
        }
    }

    fn send(&self, request: MixerRequest) {
        // Sending fails if the mixer has stopped, which has been reported already.
        _ = self.requests.send(request);
    }
}
