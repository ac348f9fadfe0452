//! The classic game and the maze chase through the raycaster.

use std::collections::BTreeMap;

use cub3d_format::board::{Board, Marker, TileGame};
use cub3d_format::grid::{Grid, center, positions};
use cub3d_format::image::{Clip, builtin};
use cub3d_format::maze::{Atmosphere, Maze, Pose, Surface, Tile, TileProperties};
use cub3d_format::mission::Mission;
use cub3d_format::zones::Zones;
use cub3d_game::State;
use cub3d_game::classic::{Classic, FIRE_TIME, FUSE_TIME};
use cub3d_game::collectibles::Collectibles;
use cub3d_game::pacman::Pacman;
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::scene::{Billboard, Camera, Color, Scene, TextureId, WHITE};
use glam::{DVec2, IVec2};

use super::pacman::GhostFrame;
use super::{TileFrame, classic, pacman};
use crate::view::minimap::{self, MapDot, MapState};
use crate::view::pen::Pen;
use crate::view::sheets::{Brightness, load_sprite_frames};
use crate::view::ui_art::UiArt;

/// In cells: how far away collectibles are drawn.
const DRAW_DISTANCE: i32 = 28;
/// How far the camera is behind the player, in cells. From the very middle of a cell, a wall ahead
/// would fill the whole view.
const STEP_BACK: f64 = 0.3;

/// In ticks per frame.
const MUNCHER_PACE: f32 = 3.0;
/// The number of frames of a bomb, and of its fire.
const BOMB_FRAMES: u32 = 4;

/// The colours of the minimap's dots.
const PRIZE: Color = [255, 226, 130, 255];
const DANGER: Color = [255, 70, 80, 255];
const EXIT: Color = [96, 230, 130, 255];
const BOMB: Color = [20, 20, 20, 255];
const FIRE: Color = [255, 150, 40, 255];

/// How a kind of thing is shown.
#[derive(Clone, Copy)]
struct PropStyle {
    name: &'static str,
    /// In cells.
    side: f32,
    /// The height of the billboard's middle.
    height: f32,
    on_minimap: Color,
}

const fn style(name: &'static str, side: f32, height: f32, on_minimap: Color) -> PropStyle {
    PropStyle {
        name,
        side,
        height,
        on_minimap,
    }
}

struct Prop {
    frames: Vec<TextureId>,
    style: PropStyle,
}

struct ClassicProps {
    gem: Prop,
    exit: Prop,
    enemy: Prop,
    bomb: Prop,
    fire: Prop,
}

struct PacmanProps {
    dot: Prop,
    pellet: Prop,
    exit: Prop,
    ghost: Prop,
    flashing_ghost: Prop,
    muncher: Prop,
}

enum Props {
    Classic(ClassicProps),
    Pacman(PacmanProps),
}

/// Puts props into a scene, and keeps their dots for the minimap.
struct PropPlacer<'a> {
    billboards: &'a mut Vec<Billboard>,
    dots: Vec<MapDot>,
}

impl PropPlacer<'_> {
    fn place(&mut self, prop: &Prop, position: DVec2, frame: u32) {
        let style = prop.style;
        let texture = prop.frames[frame as usize % prop.frames.len()];
        let billboard = Billboard::floating(position, style.height, style.side, texture);
        self.billboards.push(billboard);
        self.dots.push(MapDot {
            position,
            color: style.on_minimap,
        });
    }

    /// Places the collectibles and exits within draw distance of `player`.
    fn place_goals(&mut self, goals: Goals<'_>, player: DVec2, clock: f32) {
        let prize_frame = (clock / classic::GEM_PACE) as u32;
        for offset in positions(IVec2::splat(2 * DRAW_DISTANCE + 1)) {
            let cell = player.as_ivec2() - DRAW_DISTANCE + offset;
            if goals.collectibles.lies_at(cell) {
                self.place((goals.prize)(cell), center(cell), prize_frame);
            } else if goals.board.at(cell).marker == Marker::Exit {
                self.place(goals.exit, center(cell), goals.exit_frame);
            }
        }
    }
}

/// The collectibles and the exit, in either game.
struct Goals<'a> {
    board: &'a Board,
    collectibles: &'a Collectibles,
    prize: &'a dyn Fn(IVec2) -> &'a Prop,
    exit: &'a Prop,
    exit_frame: u32,
}

impl ClassicProps {
    /// Returns the camera.
    fn place(
        &self,
        state: &Classic,
        moment: &TileFrame<'_>,
        placer: &mut PropPlacer<'_>,
    ) -> Camera {
        let enemy_frame = (moment.clock / classic::ENEMY_PACE) as u32;
        for enemy in &state.enemies {
            let position = classic::drawn_position(enemy, state, moment);
            placer.place(&self.enemy, position, enemy_frame);
        }
        if let Some((cell, age)) = state.bomb {
            placer.place(&self.bomb, center(cell), age * BOMB_FRAMES / FUSE_TIME);
        }
        for (cell, age) in state.flames() {
            placer.place(&self.fire, center(cell), age * BOMB_FRAMES / FIRE_TIME);
        }
        let player = classic::drawn_position(&state.player, state, moment);
        let goals = Goals {
            board: &state.board,
            collectibles: &state.collectibles,
            prize: &|_| &self.gem,
            exit: &self.exit,
            exit_frame: classic::exit_frame(moment.game, state),
        };
        placer.place_goals(goals, player, moment.clock);
        camera_behind(player, &state.board, moment)
    }
}

impl PacmanProps {
    /// Returns the camera.
    fn place(&self, state: &Pacman, moment: &TileFrame<'_>, placer: &mut PropPlacer<'_>) -> Camera {
        let clock = moment.clock;
        let blend = pacman::motion_blend(state, moment);
        for (index, ghost) in state.ghosts.iter().enumerate() {
            let position = ghost.position(blend);
            match pacman::ghost_frame(state, index, IVec2::Y, clock) {
                GhostFrame::Calm(frame) => placer.place(&self.ghost, position, frame),
                GhostFrame::Flashing(frame) => placer.place(&self.flashing_ghost, position, frame),
                GhostFrame::Gone => {}
            }
        }
        let muncher_frame = (clock / MUNCHER_PACE) as u32;
        for fellow in state.pacmen.iter().skip(1) {
            placer.place(&self.muncher, fellow.position(blend), muncher_frame);
        }
        let prize = |cell| match &state.arcade {
            Some(arcade) if arcade.is_pellet(cell) => &self.pellet,
            _ => &self.dot,
        };
        for eater in state.pacmen.iter().filter(|muncher| muncher.eating) {
            placer.place(prize(eater.cell), center(eater.cell), 0);
        }
        let player = state.leader().position(blend);
        let goals = Goals {
            board: &state.board,
            collectibles: &state.collectibles,
            prize: &prize,
            exit: &self.exit,
            exit_frame: pacman::exit_frame(state, clock),
        };
        placer.place_goals(goals, player, clock);
        camera_behind(player, &state.board, moment)
    }
}

pub(super) struct FirstPerson {
    maze: Maze,
    props: Props,
}

impl FirstPerson {
    /// Replaces `packed` with the board's walls and the props' textures.
    pub fn new(board: &Board, packed: &mut PackedMaze) -> Self {
        let maze = match board.game {
            TileGame::Classic => {
                let grass = Surface::Image(Clip::still(builtin::image("grass")));
                let dusk = Surface::Sky(builtin::image("dusk"));
                maze_of(board, "hedge", grass, dusk)
            }
            _ => {
                let floor = Surface::Color([14, 14, 30]);
                let ceiling = Surface::Color([2, 2, 8]);
                maze_of(board, "neon", floor, ceiling)
            }
        };
        *packed = PackedMaze::new(&maze);
        let mut load = |style: PropStyle| {
            let path = format!("{}/{}.png", board.game.name(), style.name);
            let frames = load_sprite_frames(packed, &path, Brightness::Lit);
            Prop { frames, style }
        };
        let props = match board.game {
            TileGame::Classic => Props::Classic(ClassicProps {
                gem: load(style("gem", 0.45, 0.28, PRIZE)),
                exit: load(style("exit", 0.9, 0.45, EXIT)),
                enemy: load(style("enemy", 0.7, 0.33, DANGER)),
                bomb: load(style("bomb", 0.5, 0.23, BOMB)),
                fire: load(style("fire", 0.8, 0.38, FIRE)),
            }),
            _ => Props::Pacman(PacmanProps {
                dot: load(style("dot", 0.4, 0.22, PRIZE)),
                pellet: load(style("dot", 0.4 * pacman::PELLET_SCALE, 0.3, WHITE)),
                exit: load(style("exit", 0.9, 0.47, EXIT)),
                ghost: load(style("ghost", 0.75, 0.45, DANGER)),
                flashing_ghost: load(style("panic", 0.75, 0.45, DANGER)),
                muncher: load(style("muncher", 0.6, 0.32, WHITE)),
            }),
        };
        Self { maze, props }
    }

    pub fn compose(&self, moment: &TileFrame<'_>, ui_art: &UiArt, scene: &mut Scene) {
        let mut placer = PropPlacer {
            billboards: &mut scene.billboards,
            dots: Vec::new(),
        };
        scene.camera = match (&self.props, &moment.game.state) {
            (Props::Classic(props), State::Classic(state)) => {
                props.place(state, moment, &mut placer)
            }
            (Props::Pacman(props), State::Pacman(state)) => props.place(state, moment, &mut placer),
            _ => unreachable!("a view is of one level"),
        };
        if moment.shows_hud() && moment.game.level.features.minimap {
            let pen = &mut Pen::new(
                &mut scene.overlay,
                ui_art,
                moment.viewport.size,
                moment.viewport.scale_factor,
            );
            // Reversed, so that enemies are on top.
            let dots = placer.dots.into_iter().rev();
            let map_state = MapState {
                maze: &self.maze,
                relief: None,
                openness: &|_| 0.0,
                is_known: &|_| true,
            };
            minimap::draw(map_state, dots, &scene.camera, moment.viewport, pen);
        }
    }
}

fn maze_of(board: &Board, wall_image: &str, floor: Surface, ceiling: Surface) -> Maze {
    // Indices into `tiles`, whose first is for outside the map.
    const WALL: u8 = 1;
    const FLOOR: u8 = 2;
    let wall = Tile::Wall([wall_image; 4].map(builtin::image).map(Clip::still));
    let tiles = vec![wall.clone(), wall, Tile::Floor];
    let tile_at = |cell: IVec2| if board.is_solid(cell) { WALL } else { FLOOR };
    Maze {
        cells: Grid::from_fn(board.squares.size(), tile_at),
        properties: vec![TileProperties::default(); tiles.len()],
        tiles,
        breeds: BTreeMap::new(),
        ornaments: BTreeMap::new(),
        messages: BTreeMap::new(),
        circuit_count: 0,
        has_shapes: false,
        atmosphere: Atmosphere::default(),
        mission: Mission::NONE,
        zones: Zones::none(floor, ceiling),
        start: Pose {
            position: DVec2::ZERO,
            angle: 0.0,
        },
    }
}

fn camera_behind(player: DVec2, board: &Board, moment: &TileFrame<'_>) -> Camera {
    let TileFrame { game, viewport, .. } = moment;
    let angle = match (viewport.heading, game.setup.angle) {
        (Some(heading), _) => heading,
        (None, Some(starting)) if game.ticks() == 0 => starting,
        (None, _) => game.angle(),
    };
    let mut pose = Pose {
        position: player,
        angle: angle + viewport.unconsumed_turn,
    };
    let behind = player - pose.forward() * STEP_BACK;
    if !board.is_solid(behind.floor().as_ivec2()) {
        pose.position = behind;
    }
    viewport.camera(pose)
}
