//! The classic game and the maze chase through the raycaster.

use glam::{DVec2, IVec2, Vec2};

use super::pacman::GhostFrame;
use super::{classic, clock, pacman};
use crate::Game;
use crate::format::board::{Board, Marker, TileGame};
use crate::format::image::{Clip, builtin};
use crate::format::maze::{Atmosphere, Maze, Pose, Surface, Tile, TileProperties};
use crate::game::State;
use crate::game::classic::{FIRE_TIME, FUSE_TIME};
use crate::game::collectibles::Collectibles;
use crate::grid::{Grid, center, positions};
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::{Billboard, Color, Scene, TextureId};
use crate::view::pen::Pen;
use crate::view::sheets::{Kit, cutouts};
use crate::view::{Framing, minimap};

/// In cells: how far collectibles are looked for.
const SIGHT: i32 = 28;
/// In cells. From the very middle of a cell, a wall ahead would fill the whole view.
const STEP_BACK: f64 = 0.3;

const PRIZE: Color = [255, 226, 130, 255];
const DANGER: Color = [255, 70, 80, 255];
const EXIT: Color = [96, 230, 130, 255];

/// How a kind of thing is shown: its frames, its side in cells, and the height of its middle.
struct Prop(Vec<TextureId>, f32, f32);

impl Prop {
    fn at(&self, position: DVec2, frame: u32) -> Billboard {
        let Self(frames, side, height) = self;
        Billboard {
            position,
            base: height - side / 2.0,
            size: Vec2::splat(*side),
            texture: frames[frame as usize % frames.len()],
            on_wall: None,
        }
    }
}

pub(super) struct FirstPerson {
    maze: Maze,
    prize: Prop,
    exit: Prop,
    enemy: Prop,
    /// The bomb and its fire, or a flashing ghost and a fellow pacman.
    extras: [Prop; 2],
}

impl FirstPerson {
    pub fn new(board: &Board) -> (Self, PackedMaze) {
        let (wall, floor, ceiling) = match board.game {
            TileGame::Classic => (
                "hedge",
                Surface::Image(builtin::image("grass")),
                Surface::Sky(builtin::image("dusk")),
            ),
            _ => (
                "neon",
                Surface::Color([14, 14, 30]),
                Surface::Color([2, 2, 8]),
            ),
        };
        let walls = Tile::Wall([wall; 4].map(builtin::image).map(Clip::still));
        let cells = Grid::from_fn(board.squares.size(), |cell| {
            if board.is_solid(cell) { 1 } else { 2 }
        });
        let start = Pose {
            position: DVec2::ZERO,
            angle: 0.0,
        };
        let maze = Maze {
            cells,
            tiles: vec![walls.clone(), walls, Tile::Floor],
            properties: vec![TileProperties::default(); 3],
            atmosphere: Atmosphere::default(),
            floor,
            ceiling,
            start,
        };
        let mut world = PackedMaze::new(&maze);
        let props = match board.game {
            TileGame::Classic => [
                ("gem", 0.45, 0.28),
                ("exit", 0.9, 0.45),
                ("enemy", 0.7, 0.33),
                ("bomb", 0.5, 0.23),
                ("fire", 0.8, 0.38),
            ],
            _ => [
                ("dot", 0.4, 0.22),
                ("exit", 0.9, 0.47),
                ("ghost", 0.75, 0.45),
                ("panic", 0.75, 0.45),
                ("muncher", 0.6, 0.32),
            ],
        };
        let [prize, exit, enemy, first, second] = props.map(|(name, side, height)| {
            Prop(
                cutouts(
                    &mut world,
                    &format!("{}/{name}.png", board.game.name()),
                    false,
                ),
                side,
                height,
            )
        });
        (
            Self {
                maze,
                prize,
                exit,
                enemy,
                extras: [first, second],
            },
            world,
        )
    }

    pub fn compose(&self, game: &Game, framing: &Framing, hud: bool, kit: &Kit, scene: &mut Scene) {
        let clock = clock(game, framing);
        let mut marks: Vec<(DVec2, Color)> = Vec::new();
        let mut show = |billboard: Billboard, color: Color| {
            scene.billboards.push(billboard);
            marks.push((billboard.position, color));
        };
        let (board, collectibles, exit_frame, player): (&Board, &Collectibles, u32, DVec2) =
            match &game.state {
                State::Classic(state) => {
                    let glide = |walker| classic::glide(walker, game, state, framing.blend);
                    let [bomb, fire] = &self.extras;
                    state.enemies.iter().for_each(|enemy| {
                        show(self.enemy.at(glide(enemy), (clock / 9.0) as u32), DANGER)
                    });
                    state.bomb.into_iter().for_each(|(cell, age)| {
                        show(
                            bomb.at(center(cell), age * 4 / FUSE_TIME),
                            [20, 20, 20, 255],
                        )
                    });
                    state.flames().for_each(|(cell, age)| {
                        show(
                            fire.at(center(cell), age * 4 / FIRE_TIME),
                            [255, 150, 40, 255],
                        )
                    });
                    (
                        &state.board,
                        &state.collectibles,
                        classic::exit_frame(game, state),
                        glide(&state.player),
                    )
                }
                State::Pacman(state) => {
                    let ([flashing, fellow], blend) =
                        (&self.extras, pacman::motion_blend(game, state, framing));
                    for (index, ghost) in state.ghosts.iter().enumerate() {
                        let (prop, frame) = match pacman::ghost_frame(state, index, IVec2::Y, clock)
                        {
                            GhostFrame::Calm(frame) => (&self.enemy, frame),
                            GhostFrame::Flashing(frame) => (flashing, frame),
                        };
                        show(prop.at(ghost.position(blend), frame), DANGER);
                    }
                    state.pacmen.iter().skip(1).for_each(|other| {
                        show(
                            fellow.at(other.position(blend), (clock / 3.0) as u32),
                            [255; 4],
                        )
                    });
                    state
                        .pacmen
                        .iter()
                        .filter(|actor| actor.eating)
                        .for_each(|actor| show(self.prize.at(center(actor.cell), 0), PRIZE));
                    (
                        &state.board,
                        &state.collectibles,
                        pacman::exit_frame(state, clock),
                        state.leader().position(blend),
                    )
                }
                State::Shooter(_) | State::Celeste(_) => return,
            };
        for cell in
            positions(IVec2::splat(2 * SIGHT + 1)).map(|offset| player.as_ivec2() - SIGHT + offset)
        {
            if collectibles.lies_at(cell) {
                show(self.prize.at(center(cell), (clock / 7.0) as u32), PRIZE);
            } else if board.at(cell).marker == Marker::Exit {
                show(self.exit.at(center(cell), exit_frame), EXIT);
            }
        }

        let angle = framing
            .heading
            .or(game.setup.angle.filter(|_| game.ticks() == 0))
            .unwrap_or(game.angle());
        let pose = Pose {
            position: player,
            angle: angle + framing.unconsumed_turn,
        };
        let eye = Some(player - pose.forward() * STEP_BACK)
            .filter(|eye| !board.is_solid(eye.floor().as_ivec2()));
        scene.camera = framing.camera(Pose {
            position: eye.unwrap_or(player),
            ..pose
        });
        if hud && game.level.features.minimap {
            let pen = &mut Pen::new(&mut scene.overlay, kit, framing.size);
            minimap::draw(
                &self.maze,
                |_| 0.0,
                marks.into_iter().rev(),
                &scene.camera,
                framing.whole_map,
                pen,
            );
        }
    }
}
