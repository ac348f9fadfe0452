//! The classic so_long: a key stroke is a step, enemies wander, and a bomb can be dropped behind.
//!
//! Take every collectible, then the exit. Walls, the bomb, fire and the shut exit block a step,
//! which is then not counted. Stepping into an enemy loses, and so does standing beside one that
//! turns that way. Where a collectible lies only beyond the exit, the shut exit is floor.

use std::sync::Arc;

use cub3d_format::board::{Board, Marker};
use cub3d_format::digest::Digest;
use cub3d_format::grid::{Grid, SIDES, center};
use glam::IVec2;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::collectibles::{Collectibles, ShutExit};
use super::events::{EventKind, Events};
use super::{Button, Input, Outcome, Ticks, millis};
use crate::skipped_fields::Constant;
use crate::snapshot::is_step;

/// Every enemy takes one turn this often.
const BEAT: Ticks = millis(600);
pub const FUSE_TIME: Ticks = millis(800);
pub const FIRE_TIME: Ticks = millis(300);
/// In cells. A blast goes north, east, south and west, and through walls.
const BLAST_REACH: i32 = 2;

/// The player or an enemy, which moves a whole cell at once. `last_step` and `stepped_at` let the
/// view animate the step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Walker {
    pub cell: IVec2,
    /// Zero before the first step.
    pub last_step: IVec2,
    pub stepped_at: Ticks,
}

impl Walker {
    fn new(cell: IVec2) -> Self {
        Self {
            cell,
            last_step: IVec2::ZERO,
            stepped_at: 0,
        }
    }

    fn step(&mut self, step: IVec2, now: Ticks) {
        *self = Self {
            cell: self.cell + step,
            last_step: step,
            stepped_at: now,
        };
    }
}

/// A bomb or a fire, and how long it has been there.
pub(crate) type Timed = Option<(IVec2, Ticks)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Classic {
    #[serde(skip)]
    pub board: Constant<Board>,
    pub player: Walker,
    pub enemies: Vec<Walker>,
    pub collectibles: Collectibles,
    pub bomb: Timed,
    fire: Timed,
    pub moves: u32,
    pub time: Ticks,
    pub outcome: Outcome,
    shut_exit: ShutExit,
    has_enemy: Grid<bool>,
    random: Pcg32,
}

impl Classic {
    pub(super) fn new(board: Arc<Board>, start: IVec2, shut_exit: ShutExit, seed: u64) -> Self {
        Self {
            player: Walker::new(start),
            enemies: board.find(Marker::Enemy).map(Walker::new).collect(),
            collectibles: Collectibles::new(&board),
            bomb: None,
            fire: None,
            moves: 0,
            time: 0,
            outcome: Outcome::Playing,
            shut_exit,
            has_enemy: Grid::from_fn(board.squares.size(), |cell| {
                board.at(cell).marker == Marker::Enemy
            }),
            random: Pcg32::seed_from_u64(seed),
            board: board.into(),
        }
    }

    pub(super) fn tick(&mut self, input: Input, events: &mut Events) {
        self.time += 1;
        self.burn(events);
        if let Some(step) = input.pressed_direction() {
            self.walk(step, events);
        }
        if input.pressed(Button::Bomb) {
            self.drop_bomb(events);
        }
        if self.time.is_multiple_of(BEAT) && self.outcome == Outcome::Playing {
            for enemy in 0..self.enemies.len() {
                self.wander(enemy);
            }
        }
    }

    fn is_bare_floor(&self, cell: IVec2) -> bool {
        !self.board.is_solid(cell)
            && self.board.at(cell).marker != Marker::Exit
            && !self.collectibles.lies_at(cell)
    }

    /// The burning cells, each with the fire's age.
    pub fn flames(&self) -> impl Iterator<Item = (IVec2, Ticks)> {
        let cells = self
            .fire
            .into_iter()
            .flat_map(|(middle, age)| blast(middle).map(move |cell| (cell, age)));
        cells.filter(|&(cell, _)| self.is_bare_floor(cell))
    }

    fn is_hazard(&self, cell: IVec2) -> bool {
        let has_bomb = self.bomb.is_some_and(|(bomb, _)| bomb == cell);
        has_bomb || self.flames().any(|(flame, _)| flame == cell)
    }

    fn walk(&mut self, step: IVec2, events: &mut Events) {
        let to = self.player.cell + step;
        let is_exit = self.board.at(to).marker == Marker::Exit;
        let is_shut_exit = is_exit && self.collectibles.left > 0;
        let is_barred = is_shut_exit && self.shut_exit == ShutExit::Wall;
        if self.board.is_solid(to) || self.is_hazard(to) || is_barred {
            return;
        }
        self.player.step(step, self.time);
        self.moves += 1;
        events.report(EventKind::Step, center(to));
        self.collectibles.take(to, events);
        if self.has_enemy[to] {
            self.outcome = Outcome::Lost;
        } else if is_exit && !is_shut_exit {
            self.outcome = Outcome::Won;
        }
    }

    fn drop_bomb(&mut self, events: &mut Events) {
        let ahead = if self.moves == 0 {
            IVec2::X
        } else {
            self.player.last_step
        };
        let cell = self.player.cell - ahead;
        if self.bomb.is_none() && self.is_bare_floor(cell) && !self.has_enemy[cell] {
            self.bomb = Some((cell, 0));
            events.report(EventKind::BombPlaced, center(cell));
        }
    }

    fn burn(&mut self, events: &mut Events) {
        if let Some((_, age)) = &mut self.fire {
            *age += 1;
            if *age >= FIRE_TIME {
                self.fire = None;
            }
        }
        if let Some((cell, age)) = self.bomb {
            if age + 1 < FUSE_TIME {
                self.bomb = Some((cell, age + 1));
            } else {
                self.explode(cell, events);
            }
        }
    }

    fn explode(&mut self, middle: IVec2, events: &mut Events) {
        self.bomb = None;
        self.fire = Some((middle, 0));
        events.report(EventKind::Blast, center(middle));
        let is_caught = |enemy: &mut Walker| blast(middle).any(|cell| cell == enemy.cell);
        for killed in self.enemies.extract_if(.., is_caught) {
            self.has_enemy[killed.cell] = false;
            events.report(EventKind::Kill, center(killed.cell));
        }
    }

    /// Half the time the enemy rests. Otherwise it picks a direction, and catches a player who is
    /// next to it on either side along that axis.
    fn wander(&mut self, enemy: usize) {
        let choice = self.random.next_u32() as usize % (2 * SIDES.len());
        let Some(&step) = SIDES.get(choice) else {
            return;
        };
        let from = self.enemies[enemy].cell;
        let to = from + step;
        if [to, from - step].contains(&self.player.cell) {
            self.outcome = Outcome::Lost;
        } else if self.is_bare_floor(to) && !self.has_enemy[to] && !self.is_hazard(to) {
            self.has_enemy[from] = false;
            self.has_enemy[to] = true;
            self.enemies[enemy].step(step, self.time);
        }
    }

    /// Takes the board from `other`, a game of the same level. Returns whether the result is valid.
    pub(super) fn attach(&mut self, other: &Self) -> bool {
        self.board = other.board.clone();
        let mut walkers = self.enemies.iter().chain([&self.player]);
        walkers.all(|walker| self.board.squares.contains(walker.cell) && is_step(walker.last_step))
            && self.has_enemy.has_shape_of(&other.has_enemy)
            && self.collectibles.fits(&other.collectibles)
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let next_random = self.random.clone().next_u32();
        digest.ints([self.moves, self.time, next_random].map(i64::from));
        digest.cells(self.enemies.iter().map(|enemy| enemy.cell));
        digest.cells([self.player.cell, self.player.last_step]);
        for timed in [self.bomb, self.fire] {
            let (cell, age) = timed.unwrap_or((IVec2::NEG_ONE, 0));
            digest.ints([cell.x.into(), cell.y.into(), age.into()]);
        }
        self.collectibles.digest(digest);
    }
}

fn blast(middle: IVec2) -> impl Iterator<Item = IVec2> {
    SIDES
        .into_iter()
        .flat_map(move |side| (1..=BLAST_REACH).map(move |distance| middle + side * distance))
}

#[cfg(test)]
mod tests {
    use cub3d_format::testing::board;
    use glam::ivec2;

    use super::*;
    use crate::testing::play;
    use crate::{Game, Setup, State};

    fn after(rows: &[&str], script: &str) -> Classic {
        let mut game = Game::new(&board(None, rows));
        play(&mut game, script);
        let State::Classic(classic) = game.state else {
            panic!("not the classic game")
        };
        classic
    }

    #[test]
    fn a_stroke_is_one_step_and_a_blocked_one_is_not_counted() {
        let game = after(&["111111", "1EP0C1", "111111"], "1 left; 1 up; 50 right");
        assert_eq!((game.player.cell, game.moves), (ivec2(3, 1), 1));
    }

    #[test]
    fn the_exit_opens_with_the_last_collectible_and_the_replay_stops_there() {
        let mut game = Game::new(&board(None, &["11111", "1EPC1", "11111"]));
        play(&mut game, "1 right; 1 left; 1; 1 left; 99 right");
        assert_eq!(
            (game.outcome(), game.ticks(), game.position()),
            (Outcome::Won, 4, [1.5, 1.5])
        );
    }

    #[test]
    fn stepping_into_an_enemy_or_standing_beside_one_loses() {
        let rows = ["111111", "1ECPZ1", "111111"];
        assert_eq!(after(&rows, "1 right").outcome, Outcome::Lost);
        assert_eq!(after(&rows, "3600").outcome, Outcome::Lost);
        assert_eq!(after(&rows, "35").outcome, Outcome::Playing);
    }

    #[test]
    fn the_bomb_falls_behind_but_never_on_the_exit_or_a_collectible() {
        let rows = ["1111111", "10P00E1", "1C11111", "1111111"];
        let bomb = |script| after(&rows, script).bomb.map(|(cell, _)| cell);
        assert_eq!(bomb("1 bomb; 1 right; 1 bomb"), Some(ivec2(1, 1)));
        assert_eq!(bomb("1 right; 1 left; 1 bomb"), Some(ivec2(3, 1)));
        assert_eq!(after(&["11111", "1EPC1", "11111"], "1 bomb").bomb, None);
        assert_eq!(after(&rows, "1 bomb; 1 left").moves, 0);
    }

    #[test]
    fn the_blast_comes_after_the_fuse_kills_through_walls_and_its_fire_only_blocks() {
        let rows = [
            "11111111", "1Z10P0C1", "111011E1", "11111111", "111Z1111", "11111111",
        ];
        assert_eq!(after(&rows, "1 bomb; 47").enemies.len(), 2);
        let blasted = after(&rows, "1 bomb; 48; 1 right");
        assert_eq!(
            (blasted.enemies.len(), blasted.moves, blasted.outcome),
            (1, 0, Outcome::Playing)
        );
        assert_eq!(after(&rows, "1 bomb; 65; 1 right").moves, 1);
    }

    #[test]
    fn enemies_wander_without_a_drift_and_by_the_seed() {
        let hall = |middle: &str| format!("1{0}{middle}{0}1", "0".repeat(12));
        let rows = [
            vec!["1PCE".to_owned() + &"1".repeat(23)],
            vec![hall("0"); 12],
            vec![hall("Z")],
            vec![hall("0"); 12],
        ]
        .concat();
        let level = board(None, &rows);
        let end = |seed| {
            let setup = Setup {
                seed,
                ..Setup::default()
            };
            let mut game = Game::with_setup(&level, setup).unwrap();
            let State::Classic(classic) = &play(&mut game, "360").state else {
                panic!("not the classic game")
            };
            classic.enemies[0].cell - 13
        };
        assert_eq!(end(1), end(1), "two runs with one seed");
        let ends: Vec<IVec2> = (0..400).map(end).collect();
        let drift: IVec2 = ends.iter().sum();
        let spread: i32 = ends.iter().map(|end| end.length_squared()).sum();
        assert!(drift.abs().max_element() < 120, "{drift}");
        assert!(spread > 1200, "{spread}");
    }
}
