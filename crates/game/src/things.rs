//! Enemies, barrels and items.

use cub3d_format::maze::Role;
use cub3d_format::{EnemyKind, Item};
use glam::DVec3;

use crate::Game;
use crate::shooter::Shooter;

/// What a [`Thing`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ThingKind {
    /// An enemy, alive or dead.
    Enemy(EnemyKind),
    /// An explosive barrel.
    Barrel,
    /// An item that has not been picked up.
    Item(Item),
}

impl ThingKind {
    /// The kind's name in a map, such as `guard` or `key-gold`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Enemy(kind) => kind.name(),
            Self::Barrel => "barrel",
            Self::Item(item) => item.name(),
        }
    }
}

/// An enemy, a barrel or an item, as of one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    id: u16,
    kind: ThingKind,
    position: DVec3,
    health: u32,
    is_awake: bool,
}

impl Game {
    /// Every enemy and barrel, dead or alive, and every item that lies about, whether or not the
    /// player can see it. Those that wait for a trigger are left out. There are none in a tile
    /// game.
    ///
    /// ```
    /// # mod cub3d { pub use cub3d_format::*; pub use cub3d_game::*; }
    /// use cub3d::{Game, Level, ThingKind};
    ///
    /// let game = Game::new(&Level::built_in("01")?);
    /// for thing in game.things() {
    ///     if let ThingKind::Enemy(kind) = thing.kind() {
    ///         println!("a {} at {:?}", kind.name(), thing.position());
    ///     }
    /// }
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    pub fn things(&self) -> impl Iterator<Item = Thing> {
        let shooter = self.state.shooter().into_iter();
        shooter.flat_map(|shooter| actors(shooter).chain(items(shooter)))
    }

    /// The height of the deck that the first player is on, for a new start in the same place.
    #[doc(hidden)]
    pub fn deck_underfoot(&self) -> Option<f64> {
        let shooter = self.state.shooter()?;
        let player = shooter.player();
        let deck = shooter
            .maze
            .zone(shooter.maze.part_at(player.pose.position))
            .deck
            .as_ref()?;
        Some(deck.top).filter(|&top| top <= player.footing.feet)
    }

    /// The map's message that a player is being shown, by index in [`Game::players`].
    pub fn message(&self, player: usize) -> Option<&str> {
        self.state.shooter()?.message(self.players().get(player)?)
    }
}

fn actors(shooter: &Shooter) -> impl Iterator<Item = Thing> {
    shooter
        .actors
        .list
        .iter()
        .zip(0..)
        .filter(|(actor, _)| !actor.is_absent)
        .map(|(actor, id)| Thing {
            id,
            kind: match shooter.maze.properties[usize::from(actor.tile)].role {
                Some(Role::Enemy(kind, _)) => ThingKind::Enemy(kind),
                _ => ThingKind::Barrel,
            },
            position: actor.position.extend(actor.footing.feet),
            health: actor.health.max(0) as u32,
            is_awake: actor.is_awake(),
        })
}

fn items(shooter: &Shooter) -> impl Iterator<Item = Thing> {
    shooter.supplies.lying().map(|(_, lying)| Thing {
        id: lying.id,
        kind: ThingKind::Item(lying.item),
        position: lying
            .position
            .extend(shooter.room(lying.place, lying.position).floor),
        health: 0,
        is_awake: false,
    })
}

impl Thing {
    /// An id that is unique within the game, and stable for as long as the thing exists.
    /// [`Label::Thing`](cub3d_format::Label::Thing) holds this id.
    pub fn id(&self) -> u16 {
        self.id
    }

    /// What kind of thing this is.
    pub fn kind(&self) -> ThingKind {
        self.kind
    }

    /// The position of the thing's base, in cells: east, south and up.
    pub fn position(&self) -> [f64; 3] {
        self.position.to_array()
    }

    /// The remaining health: 0 for a dead thing, and for an item.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// Whether the thing is alive and has noticed the player.
    pub fn is_awake(&self) -> bool {
        self.is_awake
    }
}
