//! Turns raw mouse events into movement.
//!
//! Virtual machines, remote desktops and tablets report where the pointer is, and systems pass that
//! on as if it were how far it moved. Positions are large, never negative, and close to one
//! another. Events that could be positions are held back until a run of them, or its end, settles
//! what they were.

use glam::DVec2;

/// A mouse seldom moves this far, both right and down, in one event.
const LARGE: f64 = 48.0;
/// This many large events in a row, each different and near the one before, are positions.
const POSITION_RUN_LENGTH: u32 = 4;
/// Positions above this are not pixels but a tablet's range of 0 to 65,535.
const LARGEST_SCREEN: f64 = 8192.0;
const TABLET_SCALE: f64 = 1920.0 / 65_535.0;
/// How many ticks an ambiguous event is held back when no other follows it.
const PATIENCE: u32 = 12;

/// Whether the mouse sends movements or positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerKind {
    Auto,
    Relative,
    Absolute,
}

impl PointerKind {
    pub const NAMED: [(&str, Self); 3] = [
        ("auto", Self::Auto),
        ("relative", Self::Relative),
        ("absolute", Self::Absolute),
    ];
}

pub(super) struct Pointer {
    kind: PointerKind,
    last: Option<DVec2>,
    run: u32,
    scale: f64,
    held_back: DVec2,
    quiet_ticks: u32,
}

impl Pointer {
    pub fn new(kind: PointerKind) -> Self {
        Self {
            kind,
            last: None,
            run: 0,
            scale: 1.0,
            held_back: DVec2::ZERO,
            quiet_ticks: 0,
        }
    }

    /// The movement that an event stands for. If `is_doubled`, every event arrives twice.
    pub fn movement(&mut self, event: DVec2, is_doubled: bool) -> DVec2 {
        let relative = if is_doubled { event / 2.0 } else { event };
        let last = self.last.replace(event);
        self.quiet_ticks = 0;
        // A real mouse soon gives itself away: it moves left or up, or hardly at all.
        let could_be_position = event.min_element() >= 0.0 && event.max_element() >= LARGE;
        match self.kind {
            PointerKind::Relative => relative,
            PointerKind::Absolute => self.difference(last, event),
            PointerKind::Auto if self.run >= POSITION_RUN_LENGTH && could_be_position => {
                self.difference(last, event)
            }
            PointerKind::Auto if event.min_element() < LARGE => {
                self.run = 0;
                relative + std::mem::take(&mut self.held_back)
            }
            PointerKind::Auto => {
                self.count_doubtful(last, event);
                if self.run >= POSITION_RUN_LENGTH {
                    self.held_back = DVec2::ZERO;
                } else {
                    self.held_back += relative;
                }
                DVec2::ZERO
            }
        }
    }

    fn difference(&mut self, last: Option<DVec2>, position: DVec2) -> DVec2 {
        if position.max_element() > LARGEST_SCREEN {
            self.scale = TABLET_SCALE;
        }
        last.map_or(DVec2::ZERO, |last| (position - last) * self.scale)
    }

    fn count_doubtful(&mut self, last: Option<DVec2>, event: DVec2) {
        match last {
            Some(last) if last == event => {}
            Some(last) if last.distance(event) < event.length() / 2.0 => self.run += 1,
            _ => self.run = 1,
        }
    }

    /// Call it once a tick. Returns what was held back and has turned out to be movement.
    pub fn tick(&mut self) -> DVec2 {
        self.quiet_ticks = self.quiet_ticks.saturating_add(1);
        if self.quiet_ticks > PATIENCE {
            std::mem::take(&mut self.held_back)
        } else {
            DVec2::ZERO
        }
    }

    /// Forgets the last position, since the pointer may be anywhere by the next event.
    pub fn forget_position(&mut self) {
        self.last = None;
        self.held_back = DVec2::ZERO;
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    fn total(
        kind: PointerKind,
        doubled: bool,
        events: impl IntoIterator<Item = (i32, i32)>,
    ) -> f64 {
        let mut pointer = Pointer::new(kind);
        let events = events
            .into_iter()
            .flat_map(|(x, y)| vec![dvec2(x.into(), y.into()); if doubled { 2 } else { 1 }]);
        let moved: f64 = events.map(|event| pointer.movement(event, doubled).x).sum();
        moved + (0..60).map(|_| pointer.tick().x).sum::<f64>()
    }

    #[test]
    fn a_mouse_moves_by_the_sum_of_its_events_doubled_or_not() {
        for doubled in [false, true] {
            assert_eq!(
                total(PointerKind::Auto, doubled, [(3, 1), (200, 0), (-5, 2)]),
                198.0
            );
            assert_eq!(total(PointerKind::Auto, doubled, [(100, 100); 10]), 1000.0);
            assert_eq!(
                total(PointerKind::Auto, doubled, [(60, 50), (90, 70), (4, 1)]),
                154.0
            );
        }
    }

    #[test]
    fn positions_are_recognised_and_move_by_their_differences() {
        let sweep = || (0..=20).map(|step| (600 + 10 * step, 400));
        assert_eq!(total(PointerKind::Auto, true, sweep()), 170.0);
        assert_eq!(total(PointerKind::Absolute, false, sweep()), 200.0);
        assert_eq!(
            total(PointerKind::Auto, false, sweep().chain([(-4, 0), (7, 0)])),
            173.0
        );
        assert_eq!(
            total(
                PointerKind::Relative,
                false,
                [(600, 400), (610, 400), (620, 400), (630, 400)]
            ),
            2460.0
        );
    }
}
