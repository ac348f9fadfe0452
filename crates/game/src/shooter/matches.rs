//! Co-op and deathmatch: taking and leaving seats, scores, returning from death, and rounds.
//!
//! In co-op, friends walk through each other, and an item stays for those who have not taken it.
//! A deathmatch has no enemies or exits, all have every key, and items return.

use cub3d_format::digest::Digest;
use cub3d_format::maze::Weapon;
use serde::{Deserialize, Serialize};

use super::standing::Standing;
use super::starts::Start;
use super::{Player, PlayerId, Shooter};
use crate::events::{EventKind, Events};
use crate::loadout::FULL_HEALTH;
use crate::skipped_fields::Constant;
use crate::{
    Button, Input, Loadout, MatchOptions, Mode, Outcome, SeatChange, Setup, Ticks, millis, ticks_in,
};

/// A dead player may return after the first time, and returns unasked after the second.
pub const EARLIEST_RETURN: Ticks = millis(1000);
const LATEST_RETURN: Ticks = millis(5000);
const RETURN_BUTTONS: [Button; 3] = [Button::Attack, Button::Use, Button::Jump];
/// An attack ends it sooner.
const PROTECTION_TIME: Ticks = millis(1500);
/// How long the scores stand between two rounds of a hosted deathmatch.
pub const INTERMISSION_TIME: Ticks = millis(8000);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Match {
    pub mode: Mode,
    pub options: MatchOptions,
    /// How long the round has lasted.
    pub round_time: Ticks,
    /// In a hosted deathmatch, how long ago the round ended.
    pub intermission: Option<Ticks>,
    /// Where a player arrives in co-op when nobody lives: at the start, or else where a door last
    /// shut the players in.
    pub(super) rally_point: Start,
    /// Where a player may arrive in a deathmatch.
    #[serde(skip)]
    pub(super) starts: Constant<Vec<Start>>,
}

impl Match {
    /// The ticks until a deathmatch's time limit, if it has one.
    pub fn time_left(&self) -> Option<u64> {
        let limit = ticks_in(60 * u32::from(self.options.minutes));
        let has_limit = self.mode == Mode::Deathmatch && limit > 0;
        has_limit.then(|| limit.saturating_sub(self.round_time.into()))
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let intermission = self.intermission.map_or(-1, i64::from);
        digest.ints([self.round_time.into(), intermission]);
    }
}

impl Shooter {
    pub fn mode(&self) -> Option<Mode> {
        self.match_state.as_ref().map(|state| state.mode)
    }

    pub fn is_deathmatch(&self) -> bool {
        self.mode() == Some(Mode::Deathmatch)
    }

    /// Whether the players' weapons hurt each other.
    pub(super) fn players_can_be_hit(&self) -> bool {
        let state = self.match_state.as_ref();
        self.is_deathmatch() || state.is_some_and(|state| state.options.friendly_fire)
    }

    pub fn is_in_intermission(&self) -> bool {
        (self.match_state.as_ref()).is_some_and(|state| state.intermission.is_some())
    }

    /// Runs once the players have been placed.
    pub(super) fn begin_match(&mut self, mode: Mode, options: MatchOptions) {
        let rally_point = Start::of(self.player());
        let starts = match mode {
            Mode::Coop => Vec::new(),
            Mode::Deathmatch => self.deathmatch_starts(),
        };
        self.match_state = Some(Match {
            mode,
            options,
            round_time: 0,
            intermission: None,
            rally_point,
            starts: starts.into(),
        });
        for player in self.players.iter_mut() {
            player.keys.fill(mode == Mode::Deathmatch);
            player.standing.is_absent = true;
            player.is_alive = false;
        }
        if !options.is_hosted {
            for id in self.players.ids() {
                self.change_seat(id, SeatChange::Join, &mut Events::default());
            }
        }
    }

    /// Runs before anything moves. Returns whether the rest of the tick is played.
    pub(super) fn tick_match(&mut self, inputs: &[Input], events: &mut Events) -> bool {
        if self.match_state.is_none() {
            return true;
        }
        for (id, input) in self.players.ids().zip(inputs) {
            events.subject = Some(id);
            if let Some(change) = input.command.seat_change {
                self.change_seat(id, change, events);
            }
        }
        events.subject = None;
        self.supplies.return_items(self.time);
        let Some(state) = &mut self.match_state else {
            return true;
        };
        match &mut state.intermission {
            Some(ticks) => *ticks = ticks.saturating_add(1),
            None => state.round_time = state.round_time.saturating_add(1),
        }
        state.intermission.is_none()
    }

    fn change_seat(&mut self, id: PlayerId, change: SeatChange, events: &mut Events) {
        // Co-op's players have been placed and armed for the level's start already.
        let is_placed = self.mode() == Some(Mode::Coop) && self.time <= 1;
        let player = &mut self.players[id];
        player.is_alive = false;
        match change {
            SeatChange::Leave => player.standing.is_absent = true,
            SeatChange::Join | SeatChange::Rejoin if is_placed => {
                player.standing.is_absent = false;
                player.is_alive = true;
            }
            SeatChange::Join => {
                player.standing = Standing::default();
                self.supplies.restock_for(id);
                self.arrive(id, self.fresh_loadout(), events);
            }
            SeatChange::Rejoin if player.loadout.health > 0 => {
                let loadout = player.loadout;
                self.arrive(id, loadout, events);
            }
            SeatChange::Rejoin => self.return_from_death(id, events),
        }
    }

    /// Brings a dead player back, when asked or when the time is up.
    pub(super) fn tick_dead_player(&mut self, id: PlayerId, input: Input, events: &mut Events) {
        let standing = &mut self.players[id].standing;
        standing.ticks_dead = standing.ticks_dead.saturating_add(1);
        let asks = RETURN_BUTTONS.into_iter().any(|it| input.pressed(it));
        let wait = if asks { EARLIEST_RETURN } else { LATEST_RETURN };
        if standing.ticks_dead >= wait && !standing.is_absent && self.match_state.is_some() {
            self.return_from_death(id, events);
        }
    }

    /// In co-op a player keeps all weapons, since each can be picked up only once.
    fn return_from_death(&mut self, id: PlayerId, events: &mut Events) {
        let mut loadout = self.fresh_loadout();
        if !self.is_deathmatch() {
            loadout = self.players[id].loadout.entering(loadout);
            loadout.health = FULL_HEALTH;
            loadout.armour = 0;
        }
        self.arrive(id, loadout, events);
    }

    fn arrive(&mut self, id: PlayerId, loadout: Loadout, events: &mut Events) {
        let Start { pose, feet } = self.start_for_arrival();
        let before = self.players[id];
        let mut player = Player {
            keys: before.keys,
            standing: Standing {
                is_absent: false,
                protection: PROTECTION_TIME,
                ..before.standing
            },
            ..Player::new(id, pose, feet, loadout, self.features)
        };
        // A held button would fire the launcher at once.
        let weapon = before.weapon();
        if loadout.arsenal.has(weapon) && !matches!(weapon, Weapon::Fist | Weapon::Launcher) {
            player.weapon_state.held = weapon;
            player.weapon_state.chosen = weapon;
        }
        player.weapon_state.start_raising();
        self.players[id] = player;
        events.report_at(EventKind::Arrival, pose.position, feet);
    }

    /// Scores the death of a player.
    pub(super) fn count_frag(&mut self, victim: PlayerId) {
        let killer = self.players[victim].standing.cause.player();
        let (scorer, gain) = match (self.mode(), killer.filter(|&killer| killer != victim)) {
            (Some(Mode::Deathmatch), Some(rival)) => (rival, 1),
            (Some(Mode::Deathmatch), None) => (victim, -1),
            (Some(Mode::Coop), Some(friend)) => (friend, -1),
            _ => return,
        };
        let frags = &mut self.players[scorer].standing.frags;
        *frags = frags.saturating_add(gain);
    }

    /// Ends a deathmatch, or a round of a hosted one, that has reached a limit.
    pub(super) fn check_limits(&mut self, events: &mut Events) {
        let Some(state) = (self.match_state.as_mut()).filter(|it| it.mode == Mode::Deathmatch)
        else {
            return;
        };
        let Some(leader) = self.players.present().max_by_key(|it| it.frags()) else {
            return;
        };
        let frags = i32::from(state.options.frags);
        if !(frags > 0 && leader.frags() >= frags || state.time_left() == Some(0)) {
            return;
        }
        events.report_about(leader.id, EventKind::Win, leader.pose.position);
        if state.options.is_hosted {
            state.intermission = Some(0);
        } else {
            self.outcome = Outcome::Won;
        }
    }

    pub(crate) fn is_new_round_due(&self) -> bool {
        let intermission = self.match_state.as_ref().and_then(|it| it.intermission);
        intermission.is_some_and(|ticks| ticks >= INTERMISSION_TIME)
    }

    /// Starts the level afresh, with the same players.
    pub(crate) fn start_new_round(&mut self, setup: Setup, events: &mut Events) {
        let mut next = Self::new(self.maze.shared().clone(), self.features, setup);
        next.time = self.time;
        next.random = self.random.clone();
        for player in self.players.present() {
            events.subject = Some(player.id);
            next.change_seat(player.id, SeatChange::Join, events);
        }
        *self = next;
    }
}
