//! Playing the shell's cues. The mixer has a thread of its own, so a slow or missing sound server
//! never holds up the game.

#[cfg(feature = "audio")]
mod mixer;
#[cfg(all(feature = "audio", target_os = "linux"))]
mod pulse;

use std::sync::mpsc::{self, Receiver, Sender};

use crate::shell::sound::Cue;

pub(super) struct Audio {
    cues: Sender<Cue>,
    failure: Receiver<String>,
}

impl Audio {
    pub fn start() -> Self {
        let (cues, queue) = mpsc::channel();
        let (report, failure) = mpsc::channel();
        #[cfg(feature = "audio")]
        std::thread::spawn(move || {
            if let Err(cause) = mixer::run(&queue) {
                _ = report.send(format!("playing without sound: {cause}"));
            }
        });
        #[cfg(not(feature = "audio"))]
        drop((queue, report));
        Self { cues, failure }
    }

    /// Why there is no sound, once.
    pub fn take_warning(&self) -> Option<String> {
        self.failure.try_recv().ok()
    }

    pub fn play(&self, cue: Cue) {
        // With nobody listening, sending fails, and that has been reported.
        _ = self.cues.send(cue);
    }
}
