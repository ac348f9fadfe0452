//! What goes into the state hash, in an order that every recording depends on.
//!
//! A game without some feature adds nothing for it. That is how the hash has stayed the same for
//! old games as features were added.

use cub3d_format::digest::Digest;
use cub3d_format::maze::{Ammunition, Arsenal, Weapon};
use rand_pcg::rand_core::Rng;

use super::{Player, Shooter};

impl Shooter {
    /// Motion and decals are only drawn, so they are left out.
    pub(crate) fn digest(&self, digest: &mut Digest) {
        for player in self.players.iter() {
            player.digest_pose(digest);
        }
        let next_random = self.random.clone().next_u32();
        digest.ints([
            self.kills.done.into(),
            self.secrets.done.into(),
            self.difficulty as i64,
            next_random.into(),
        ]);
        for missile in &self.missiles {
            digest.floats(missile.position.truncate().to_array());
        }
        self.doors.digest(digest);
        for player in self.players.iter() {
            player.weapon_state.digest(digest);
            self.digest_supplies(player, digest);
        }
        self.actors.digest(digest);
        self.floors.digest(digest);
        self.switches.digest(digest);
        digest.cells(self.broken.cells());
        if self.maze.zones.has_grid() {
            self.digest_heights(digest);
        }
        if self.players.len() > 1 {
            for actor in &self.actors.list {
                digest.ints([actor.target.0.into()]);
            }
        }
        if let Some(state) = &self.match_state {
            state.digest(digest);
            self.supplies.digest_takers(digest);
            for player in self.players.iter() {
                player.standing.digest(digest);
            }
        }
    }

    fn digest_supplies(&self, player: &Player, digest: &mut Digest) {
        let loadout = &player.loadout;
        let [bullets, shells, bolts, rockets] =
            Ammunition::NAMED.map(|(_, kind)| i64::from(loadout.rounds(kind)));
        digest.ints([loadout.health.into(), bullets, shells]);
        digest.ints(player.keys.map(i64::from));
        digest.cells(self.supplies.items().map(|(cell, _)| cell));
        let more = [
            loadout.armour.into(),
            bolts,
            rockets,
            self.supplies.treasure.done.into(),
        ];
        if more != [0; 4] || loadout.arsenal != Arsenal::DEFAULT {
            digest.ints(more);
            let [first @ .., repeater] =
                Weapon::NAMED.map(|(_, it)| i64::from(loadout.arsenal.has(it)));
            digest.ints(first);
            if repeater != 0 {
                digest.ints([repeater]);
            }
        }
        if player.fury > 0 {
            digest.ints([player.fury.into()]);
        }
    }

    fn digest_heights(&self, digest: &mut Digest) {
        for player in self.players.iter() {
            player.digest_height(digest);
        }
        for actor in &self.actors.list {
            actor.footing.digest(digest);
        }
        for missile in &self.missiles {
            digest.floats([missile.position.z]);
        }
    }
}
