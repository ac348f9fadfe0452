//! Which autosaves a new autosave replaces.
//!
//! A map normally has one autosave, and never replaces another map's. It has more only if a second
//! run began when the user could not be asked, since a new start never replaces progress without
//! asking.

use super::save::SaveSummary;
use super::save_index::IndexEntry;
use crate::saves::{SaveSlot, Stamp};

/// Enough for the new run, the longest run from a fresh start, and the longest run carried over
/// from the previous level.
const MAX_OF_ONE_MAP: usize = 3;

/// Why a level is saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SaveReason {
    /// The level is started or left.
    Played,
    /// The level is started or left, under `--watch`.
    Watched,
    /// The previous level has been won.
    Earned,
}

/// The slot to write, followed by the slots to empty. Empty if the save is not worth making.
/// `claim` is the stamp of the run's own autosave.
pub(super) fn slots_for(
    new: &SaveSummary,
    claim: Option<Stamp>,
    reason: SaveReason,
    entries: &[IndexEntry],
) -> Vec<SaveSlot> {
    let autosaves = entries.iter().filter(|entry| entry.slot.is_automatic());
    let readable = autosaves.filter_map(|entry| Some((entry, entry.summary.as_ref()?)));
    let rivals: Vec<_> = readable.filter(|(_, old)| old.home == new.home).collect();
    let is_own = |entry: &IndexEntry| Some(entry.stamp) == claim;

    let is_bare_start = !new.is_progress() && reason != SaveReason::Earned;
    let has_progress = rivals.iter().any(|(_, old)| old.is_progress());
    if is_bare_start && has_progress && !rivals.iter().any(|(entry, _)| is_own(entry)) {
        return Vec::new();
    }
    let is_trial = new.is_trial || reason == SaveReason::Watched;
    let gives_way = |&(entry, old): &(&IndexEntry, &SaveSummary)| {
        // Both cases come from map editing: a test run from a custom position, or a run on an
        // earlier version of the map.
        let is_outdated = (is_trial && old.is_trial) || (!old.is_ours && old.map != new.map);
        is_own(entry) || !old.is_progress() || (is_outdated && !old.is_carried)
    };
    let (spent, mut kept): (Vec<_>, Vec<_>) = rivals.into_iter().partition(gives_way);
    let farthest = [false, true].map(|is_carried| {
        let alike = kept.iter().filter(|(_, old)| old.is_carried == is_carried);
        alike
            .max_by_key(|(_, old)| old.ticks)
            .map(|(entry, _)| entry.slot)
    });
    kept.sort_by_key(|(entry, old)| (farthest.contains(&Some(entry.slot)), old.ticks));
    let surplus = &kept[..(kept.len() + 1).saturating_sub(MAX_OF_ONE_MAP)];
    let mut slots = Vec::from_iter(spent.iter().chain(surplus).map(|(entry, _)| entry.slot));
    if slots.is_empty() {
        let is_free = |slot: &SaveSlot| entries.iter().all(|entry| entry.slot != *slot);
        slots.extend((1..).map(SaveSlot::Automatic).find(is_free));
    }
    slots
}
