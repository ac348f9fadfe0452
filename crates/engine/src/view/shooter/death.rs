//! A dead player's view: it turns to the killer, and falls to the floor.

use cub3d_format::maze::Pose;
use cub3d_format::zones::{BODY_HEIGHT, EYE_HEIGHT};
use cub3d_game::shooter::{Cause, STEEPEST_PITCH, portals};
use cub3d_game::{Game, Player, Ticks, millis};
use glam::DVec3;

use super::snapshot::Snapshot;
use crate::view::Eye;

const TURN_TIME: Ticks = millis(700);
const FALL_TIME: Ticks = millis(550);
const BOUNCE_TIME: Ticks = millis(250);
/// In cells.
const FALL: f64 = EYE_HEIGHT - 0.12;
/// In degrees. A flat maze is drawn only from half the height of its walls, so there the head sinks
/// forward instead.
const DROOP: f64 = 16.0;
const BOUNCE_SHARE: f64 = 0.1;

/// `None` for a player who lives, or is absent.
pub(super) fn ticks_dead(game: &Game, player: &Player) -> Option<Ticks> {
    // The rules stop counting when the last player dies.
    let since_loss = if game.has_ended_in_death() {
        game.ticks_since_end
    } else {
        0
    };
    let is_dead = player.is_present() && !player.is_alive();
    is_dead.then(|| player.standing.ticks_dead.saturating_add(since_loss))
}

/// From 0 to 1 over `length`.
pub(super) fn progress(ticks: Ticks, length: Ticks) -> f64 {
    f64::from(ticks.min(length)) / f64::from(length)
}

/// The eye of a player who has been dead for `ticks`, from the one that they would have alive.
pub(super) fn eye(alive: Eye, now: Snapshot<'_>, ticks: Ticks) -> Eye {
    let (drop, droop) = if now.shooter.maze.is_flat() {
        (0.0, DROOP * fallen_share(ticks))
    } else {
        (FALL * fallen_share(ticks), 0.0)
    };
    let height = alive.height - drop;
    let turned = turned_to_killer(Eye { height, ..alive }, now, ticks);
    Eye {
        pitch: (turned.pitch - droop).max(-STEEPEST_PITCH),
        ..turned
    }
}

fn turned_to_killer(fallen: Eye, now: Snapshot<'_>, ticks: Ticks) -> Eye {
    let Some(killer) = killer(now) else {
        return fallen;
    };
    let Pose { position, angle } = fallen.pose;
    let offset = portals::apparent(&now.shooter.portals, position, killer.truncate()) - position;
    let turn = (offset.x.atan2(-offset.y).to_degrees() - angle + 180.0).rem_euclid(360.0) - 180.0;
    let pitch = (killer.z - fallen.height)
        .atan2(offset.length())
        .to_degrees();
    let pitch = pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    let time = progress(ticks, TURN_TIME);
    let share = time * time * (3.0 - 2.0 * time);
    Eye {
        pose: Pose {
            position,
            angle: angle + turn * share,
        },
        pitch: fallen.pitch + (pitch - fallen.pitch) * share,
        ..fallen
    }
}

/// From 0 to 1, with a bounce at the end.
fn fallen_share(ticks: Ticks) -> f64 {
    let fall = progress(ticks, FALL_TIME);
    let bounce = progress(ticks.saturating_sub(FALL_TIME), BOUNCE_TIME);
    fall * fall - 4.0 * BOUNCE_SHARE * bounce * (1.0 - bounce)
}

/// The middle of the body of whoever killed the player, if that was somebody else.
fn killer(now: Snapshot<'_>) -> Option<DVec3> {
    let (feet, height) = match now.player.standing.cause {
        Cause::Enemy(index) => {
            let actor = &now.shooter.actors.list[index];
            let feet = actor.position.extend(actor.footing.shown(now.blend));
            (feet, f64::from(actor.species.size.y))
        }
        Cause::Weapon(id, _) if id != now.player.id => {
            (now.shooter.players[id].position().into(), BODY_HEIGHT)
        }
        _ => return None,
    };
    Some(feet + DVec3::Z * height / 2.0)
}
