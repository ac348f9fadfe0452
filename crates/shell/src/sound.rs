//! What a game's events sound like from where the player is.

use std::mem::discriminant;

use cub3d_format::maze::Pose;
use cub3d_game::events::{Event, EventKind};
use cub3d_game::shooter::portals;
use cub3d_game::{Game, PlayerId, State};
use glam::DVec2;

/// The distance in cells at which a sound is half as loud.
const HALF_LOUD_IN_FIRST_PERSON: f64 = 5.0;
const HALF_LOUD_FROM_ABOVE: f64 = 24.0;
/// Below 1, so that no sound reaches one ear only.
const WIDEST_PAN: f64 = 0.85;

/// One sound to play.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub kind: EventKind,
    /// From 0 to 1.
    pub loudness: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

/// How the player hears the game.
#[derive(Clone, Copy)]
pub struct Listener {
    /// The way that a tile game's player looks in first person. `None` if it is seen from above.
    pub tile_heading: Option<f64>,
    pub volume: f64,
}

/// The sounds of the game's last tick, as one player hears them.
pub fn cues(game: &Game, id: PlayerId, listener: Listener) -> Vec<Cue> {
    cues_of(game.events(), game, id, listener)
}

/// The sounds of some events, as one player of the game hears them.
pub(crate) fn cues_of(
    events: impl Iterator<Item = Event>,
    game: &Game,
    id: PlayerId,
    listener: Listener,
) -> Vec<Cue> {
    let Listener {
        tile_heading,
        volume,
    } = listener;
    let player = game.players().get(id.index());
    let ear = player.map_or_else(
        || Pose {
            position: DVec2::from(game.position()),
            angle: tile_heading.unwrap_or(0.0),
        },
        |player| player.pose,
    );
    let half_loud = if player.is_some() || tile_heading.is_some() {
        HALF_LOUD_IN_FIRST_PERSON
    } else {
        HALF_LOUD_FROM_ABOVE
    };
    let portals = match &game.state {
        State::Shooter(shooter) => &shooter.portals[..],
        _ => &[],
    };
    let cue_of = |event: Event| {
        let offset = portals::apparent(portals, ear.position, event.position) - ear.position;
        let is_own_wound = event.kind == EventKind::Hurt && event.subject() == Some(id);
        let is_everywhere = matches!(
            event.kind,
            EventKind::Win | EventKind::Entrance | EventKind::Rage | EventKind::WardFalls
        );
        let distance = if is_own_wound || is_everywhere {
            0.0
        } else {
            offset.length()
        };
        let loudness = volume * volume / (1.0 + (distance / half_loud).powi(2));
        // Very close sounds pan towards the centre.
        let side = offset.dot(ear.forward().perp()) / offset.length().max(half_loud / 3.0);
        Cue {
            kind: event.kind,
            loudness: loudness as f32,
            pan: (WIDEST_PAN * side) as f32,
        }
    };
    let mut cues: Vec<Cue> = Vec::new();
    // These two only tell a player about their own play.
    let is_audible = |event: &Event| {
        !matches!(event.kind, EventKind::HitLands | EventKind::Message)
            || event.subject() == Some(id)
    };
    for event in events.filter(is_audible) {
        // Seven pellets on a wall are one sound, not one that is seven times as loud.
        let cue = cue_of(event);
        let is_alike = |other: &&mut Cue| discriminant(&other.kind) == discriminant(&cue.kind);
        match cues.iter_mut().find(is_alike) {
            Some(other) if other.loudness < cue.loudness => *other = cue,
            Some(_) => {}
            None => cues.push(cue),
        }
    }
    cues
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_beyond_a_portal_comes_from_its_mouth() {
        use cub3d_game::testing::{play, world};
        // The barrel is far to the east on the map, and three cells to the west by the portal.
        let row = format!("p0W{}0o0p", "1".repeat(40));
        let mut game = world("", &[&row], &[]);
        let listener = Listener {
            tile_heading: None,
            volume: 1.0,
        };
        let heard = cues(
            play(&mut game, "1 attack; 5; 1 turn=90"),
            PlayerId::FIRST,
            listener,
        );
        let blast = heard
            .iter()
            .find(|cue| cue.kind == EventKind::Blast)
            .unwrap();
        assert!(blast.loudness > 0.5 && blast.pan < -0.5, "{blast:?}");
    }
}
