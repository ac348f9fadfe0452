//! Waiting for a cub3D's view to appear, to change, and to stand still.

use std::time::Duration;

use super::reading::Reading;
use crate::play::session::{Session, Stop};

/// The time allowed for a view to come to rest, on top of its quiet time.
const SETTLING_TIME: Duration = Duration::from_secs(3);

impl Session<'_> {
    pub(super) fn view(&mut self) -> Result<Option<Reading>, Stop> {
        Ok(Reading::of(self.picture()?))
    }

    /// Waits for a view that has not changed for the time `quiet`.
    pub(super) fn still_view(&mut self, quiet: Duration) -> Result<Option<Reading>, Stop> {
        let mut last: Option<Reading> = None;
        let mut since = self.now();
        self.until(SETTLING_TIME + quiet, |session| {
            let was_quiet = session.has_passed(quiet, since);
            let Some(view) = session.view()? else {
                return Ok(None);
            };
            if last.as_ref().is_none_or(|last| view.differs_from(last)) {
                (last, since) = (Some(view), session.now());
                return Ok(None);
            }
            Ok(last.take_if(|_| was_quiet))
        })
    }
}
