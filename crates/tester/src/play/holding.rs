//! Holding keys down, in a way that moves any program a little at a time.
//!
//! Some programs move once for each press, some for each release, and some in each frame while a
//! key is down. So a key repeats as X11's would, with a release and a press. If the program has
//! turned auto-repeat off, a key is pressed again only when the picture has stopped changing.

use std::time::Duration;
use std::{mem, thread};

use super::session::{Session, Stop};
use super::window::{KeyState, Keysym};

/// A hold starts with short taps, since a program at a thousand frames a second moves far even in
/// these.
const FIRST_TAPS: [Duration; 3] = [
    Duration::from_millis(3),
    Duration::from_millis(8),
    Duration::from_millis(20),
];
const FASTEST_REPEAT: Duration = Duration::from_millis(20);
/// The repeat interval while the picture does not change. A slow program must not fall far behind
/// its keys.
const SLOWEST_REPEAT: Duration = Duration::from_millis(100);

impl Session<'_> {
    /// As [`Self::until`], with the keys held meanwhile.
    pub fn hold<T>(
        &mut self,
        keys: &[Keysym],
        time: Duration,
        mut probe: impl FnMut(&mut Self) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut taps = FIRST_TAPS.into_iter();
        let mut pressed = None;
        let repeats = self.with_window(|window| window.repeats_keys())?;
        let found = self.until(time, |session| {
            if let Some(tap) = taps.next() {
                session.send_keys(keys, KeyState::Down)?;
                thread::sleep(tap);
                session.send_keys(keys, KeyState::Up)?;
                return probe(session);
            }
            if !repeats && pressed.is_some() && mem::take(&mut session.has_new_picture) {
                pressed = Some(session.now());
            }
            let interval = if session.has_new_picture {
                FASTEST_REPEAT
            } else {
                SLOWEST_REPEAT
            };
            if pressed.is_none_or(|pressed| session.since(pressed) >= interval) {
                if pressed.is_some() {
                    session.send_keys(keys, KeyState::Up)?;
                }
                session.send_keys(keys, KeyState::Down)?;
                session.has_new_picture = false;
                pressed = Some(session.now());
            }
            probe(session)
        })?;
        if pressed.is_some() {
            self.send_keys(keys, KeyState::Up)?;
        }
        Ok(found)
    }

    /// Holds the keys for the whole of `time`.
    pub fn keep_holding(&mut self, keys: &[Keysym], time: Duration) -> Result<(), Stop> {
        let watch = |session: &mut Self| session.picture().map(|_| None::<()>);
        self.hold(keys, time, watch).map(drop)
    }
}
