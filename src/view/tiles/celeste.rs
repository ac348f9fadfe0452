//! The platformer on screen.

use glam::{DVec2, IVec2, Vec2, dvec2, vec2};

use super::board_camera::BoardCamera;
use super::weather::Weather;
use super::{clock, particles};
use crate::Game;
use crate::format::board::{Marker, Material};
use crate::game::celeste::{Celeste, Course, TILE};
use crate::grid::center;
use crate::render::scene::{Color, WHITE};
use crate::view::pen::{Align, MUTED, Pen, Rect, TEXT};
use crate::view::sheets::{Sheets, Strip};
use crate::view::{Framing, stopwatch};

const BACKDROP: Color = [10, 10, 22, 255];
/// With no dash left, one, and more.
const HAIR: [Color; 3] = [[84, 170, 255, 255], [240, 62, 72, 255], [84, 226, 110, 255]];
/// In units.
const BAR_HEIGHT: f32 = 20.0;

pub(super) struct CelesteArt {
    weather: Weather,
    rock: Strip,
    ice: Strip,
    back_rock: Strip,
    spikes: Strip,
    scenery: Strip,
    climber: Strip,
    hair: Strip,
    tuft: Strip,
    berry: Strip,
    flag: Strip,
    secret: Strip,
    spring: Strip,
    refill: Strip,
    platform: Strip,
}

/// The middle, in cells, of a 32x32 picture whose top left corner is at a pixel.
fn middle_of(corner: DVec2) -> DVec2 {
    corner / f64::from(TILE) + 0.5
}

impl CelesteArt {
    pub fn new(sheets: &mut Sheets) -> Self {
        let weather = Weather::new(sheets);
        let mut strip =
            |name: &str, width: u32| sheets.strip(&format!("celeste/{name}.png"), width);
        let [rock, ice, back_rock, spikes, scenery] =
            ["rock", "ice", "backrock", "spikes", "scenery"].map(|name| strip(name, 32));
        let [climber, hair, berry, flag, spring, refill] =
            ["climber", "hair", "berry", "flag", "spring", "refill"].map(|name| strip(name, 32));
        let (tuft, secret, platform) = (
            strip("tuft", 16),
            strip("secret", 64),
            strip("platform", 64),
        );
        Self {
            weather,
            rock,
            ice,
            back_rock,
            spikes,
            scenery,
            climber,
            hair,
            tuft,
            berry,
            flag,
            secret,
            spring,
            refill,
            platform,
        }
    }

    /// Returns the colour behind it all.
    pub fn draw(
        &self,
        game: &Game,
        celeste: &Celeste,
        framing: &Framing,
        hud: bool,
        pen: &mut Pen<'_>,
    ) -> Color {
        let (course, clock) = (&celeste.course, clock(game, framing));
        let blend = if game.overtime > 0 {
            1.0
        } else {
            framing.blend
        };
        let climber = middle_of(
            celeste.trail[0]
                .as_dvec2()
                .lerp(celeste.climber.at.as_dvec2(), blend.into()),
        );
        let bar = vec2(0.0, if hud { BAR_HEIGHT * pen.unit } else { 0.0 });
        let board_camera = BoardCamera::new(
            course.board.squares.size(),
            Rect {
                max: pen.screen.max - bar,
                ..pen.screen
            },
            climber,
        );

        self.weather.draw_sky(clock, &board_camera, pen);
        board_camera
            .visible()
            .for_each(|cell| self.draw_terrain(course, cell, &board_camera, pen));
        board_camera
            .visible()
            .for_each(|cell| self.draw_marker(course, cell, clock, &board_camera, pen));
        course.freed_berries().for_each(|corner| {
            board_camera.sprite(pen, self.berry.looped(clock / 10.0), middle_of(corner))
        });
        for corner in course.platforms() {
            board_camera.sprite(
                pen,
                self.platform.frame(0),
                corner.as_dvec2() / f64::from(TILE) + dvec2(1.0, 0.25),
            );
        }
        self.draw_climber(celeste, climber, clock, &board_camera, pen);
        particles::draw(&game.events, framing.blend, &board_camera, pen);
        Weather::draw_snow(clock, &board_camera, pen);
        board_camera.mask(pen, BACKDROP);
        if hud {
            self.draw_bar(
                celeste,
                vec2(pen.screen.center().x, board_camera.window.max.y) + bar / 2.0,
                pen,
            );
        }
        BACKDROP
    }

    /// Edges follow from the neighbours, whichever of its material's ids a cell has.
    fn draw_terrain(
        &self,
        course: &Course,
        cell: IVec2,
        board_camera: &BoardCamera,
        pen: &mut Pen<'_>,
    ) {
        let board = &course.board;
        let at = |cell: IVec2| board.at(cell.clamp(IVec2::ZERO, board.squares.size() - 1));
        let material = |cell: IVec2| at(cell).terrain.material();
        let is_cave = |cell: IVec2| {
            let is_back = |side: IVec2| material(cell + side) == Material::BackRock;
            // Spikes and markers have no background of their own, so they take that of the cave that they stand in.
            is_back(IVec2::ZERO)
                || (at(cell).marker != Marker::None || material(cell) != Material::Empty)
                    && crate::grid::SIDES
                        .into_iter()
                        .filter(|&side| is_back(side))
                        .count()
                        >= 2
        };
        if is_cave(cell) {
            board_camera.autotile(pen, &self.back_rock, cell, |other| {
                is_cave(other) || at(other).terrain.is_solid()
            });
        }
        match material(cell) {
            own @ (Material::Rock | Material::Ice) => {
                board_camera.autotile(
                    pen,
                    if own == Material::Ice {
                        &self.ice
                    } else {
                        &self.rock
                    },
                    cell,
                    |other| material(other) == own,
                );
            }
            Material::Spikes(_) => board_camera.sprite(
                pen,
                self.spikes.frame(u32::from(at(cell).terrain.0 % 4)),
                center(cell),
            ),
            Material::Scenery(frame) => {
                board_camera.sprite(pen, self.scenery.frame(frame.into()), center(cell))
            }
            Material::Empty | Material::BackRock => {}
        }
    }

    fn draw_marker(
        &self,
        course: &Course,
        cell: IVec2,
        clock: f32,
        board_camera: &BoardCamera,
        pen: &mut Pen<'_>,
    ) {
        let (middle, is_present) = (center(cell), course.is_present(cell));
        let faded = |clear: bool| if clear { WHITE } else { [255, 255, 255, 70] };
        match course.board.at(cell).marker {
            Marker::Exit => {
                let works = course.board.hex || course.collected == course.berry_count;
                board_camera.turned(
                    pen,
                    self.flag.looped(clock / 8.0),
                    middle,
                    IVec2::X,
                    faded(works),
                );
            }
            Marker::Collectible if is_present => board_camera.sprite(
                pen,
                self.berry.looped(clock / 10.0),
                middle_of(course.berry(cell)),
            ),
            Marker::SecretWall if is_present => {
                board_camera.sprite(pen, self.secret.frame(0), middle + 0.5)
            }
            Marker::Spring => {
                board_camera.sprite(pen, self.spring.frame(u32::from(!is_present)), middle)
            }
            Marker::Refill => {
                let bob = dvec2(0.0, f64::from((clock / 32.0).sin()) / 12.0);
                board_camera.turned(
                    pen,
                    self.refill.looped(clock / 8.0),
                    middle + bob,
                    IVec2::X,
                    faded(is_present),
                );
            }
            _ => {}
        }
    }

    fn draw_climber(
        &self,
        celeste: &Celeste,
        middle: DVec2,
        clock: f32,
        board_camera: &BoardCamera,
        pen: &mut Pen<'_>,
    ) {
        let climber = &celeste.climber;
        let (way, hair) = (
            IVec2::X * climber.facing,
            HAIR[climber.dashes.min(2) as usize],
        );
        let frame = match (climber.grounded, climber.steering) {
            (false, _) if climber.is_sliding(&celeste.course) && climber.speed.y > 0.0 => 7,
            (false, _) => 5 + u32::from(climber.speed.y > 0.0),
            (true, IVec2 { x: 0, y }) => [8, 0, 9][(y + 1) as usize],
            (true, _) => 1 + (clock / 5.0) as u32 % 4,
        };
        let lag =
            |ticks: usize| (celeste.trail[ticks] - celeste.trail[0]).as_dvec2() / f64::from(TILE);
        for ticks in [5, 3, 1].into_iter().filter(|_| climber.dash_timer > 0) {
            board_camera.turned(
                pen,
                self.climber.frame(frame),
                middle + lag(ticks),
                way,
                [120, 190, 255, 130 - 20 * ticks as u8],
            );
        }
        for lock in (1..5u8).rev() {
            let hang = dvec2(
                -f64::from(climber.facing) * (0.24 + 0.04 * f64::from(lock)),
                -0.16 + 0.075 * f64::from(lock),
            );
            let at = board_camera.to_screen(
                middle + hang + lag(lock.into()).clamp_length_max(0.13 * f64::from(lock)),
            );
            pen.image(
                self.tuft.frame(0),
                Rect::around(
                    at,
                    Vec2::splat(f32::from(15 - 2 * lock) * board_camera.zoom),
                ),
                hair,
            );
        }
        board_camera.turned(pen, self.climber.frame(frame), middle, way, WHITE);
        board_camera.turned(pen, self.hair.frame(frame), middle, way, hair);
    }

    fn draw_bar(&self, celeste: &Celeste, middle: Vec2, pen: &mut Pen<'_>) {
        let (unit, course) = (pen.unit, &celeste.course);
        let at = |x: f32| middle + vec2(x, -4.0) * unit;
        pen.image(
            self.berry.frame(0),
            Rect::around(middle - vec2(150.0 * unit, 0.0), Vec2::splat(16.0 * unit)),
            WHITE,
        );
        pen.text(
            &format!("{}/{}", course.collected, course.berry_count),
            at(-140.0),
            Align::Left,
            TEXT,
        );
        pen.text(
            &stopwatch(celeste.time.into()),
            at(-92.0),
            Align::Left,
            TEXT,
        );
        pen.text(
            &format!("Deaths {}", celeste.deaths),
            at(-12.0),
            Align::Left,
            MUTED,
        );
        pen.text(
            &format!("Moves {}", celeste.climber.distance),
            at(72.0),
            Align::Left,
            MUTED,
        );
    }
}
