//! Pieces, ramps and decks.

use cub3d_format::testing::worlds::{Population, random_shaped_world};
use cub3d_format::testing::{level_with, seeded};
use cub3d_format::zones::BODY_HEIGHT;
use cub3d_format::{Features, Label};
use glam::{DVec2, dvec2};
use proptest::prelude::*;

use super::world::{column, feet, first, is_hurt, is_wounded, provoked, puffs};
use crate::shooter::bot::{Bot, Familiarity};
use crate::shooter::movement::Body;
use crate::shooter::{RADIUS, Shooter, portals};
use crate::testing::{commands, play, world};
use crate::{Game, Outcome, PlayerId, Setup};

const LEGEND: &str = "\
TILE d shape diagonal NE
TILE e shape hollow NE
TILE i shape pillar 0.25
TILE u enemy guard; upper
TILE y item key-red; upper
TILE L lock red
ZONE r height 0 4; ramp E 1.25
ZONE b height 0 4; deck 1 1.25";

fn shaped(rows: &[&str], zones: &[&str]) -> Game {
    world(LEGEND, rows, zones)
}

fn started_at(game: &Game, position: DVec2, height: Option<f64>) -> Game {
    let position = Some(position);
    Game::with_setup(
        &game.level,
        Setup {
            position,
            height,
            ..Setup::default()
        },
    )
    .unwrap()
}

#[test]
fn a_body_slides_along_a_diagonal_at_an_even_speed() {
    let mut game = shaped(&["Ed111", "00d11", "000d1", "0000d", "00000"], &[]);
    let mut before = DVec2::from(play(&mut game, "20 forward").position());
    for _ in 0..90 {
        let now = DVec2::from(play(&mut game, "1 forward").position());
        assert!(
            (now - before).abs_diff_eq(DVec2::splat(3.5 / 120.0), 1e-6),
            "{now}"
        );
        before = now;
    }
}

#[test]
fn a_hollow_corner_turns_a_body_and_a_pillar_lets_it_by() {
    let mut game = shaped(&["E0e", "000", "000"], &[]);
    let [x, y] = play(&mut game, "1 turn=10; 400 forward").position();
    assert!((x - 4.0 + RADIUS).abs() < 1e-6 && y > 2.0, "{x},{y}");
    let mut game = shaped(&["0000", "E0i0", "0000"], &[]);
    assert_eq!(play(&mut game, "90 forward").position()[0], 3.25 - RADIUS);
    assert_eq!(column(play(&mut game, "2 right; 90 forward")), 4);
}

#[test]
fn on_a_ramp_the_feet_are_at_the_height_under_the_centre_both_ways() {
    let mut game = shaped(&["E0000"], &["_rrb_"]);
    for (way, ticks) in [("1 forward", 50), ("1 back sprint", 25)] {
        for _ in 0..ticks {
            let [x, _] = play(&mut game, way).position();
            let expected = 1.25 * ((x - 2.0) / 2.0).clamp(0.0, 1.0);
            assert!(
                (feet(&game) - expected).abs() < 1e-9,
                "{} at {x}",
                feet(&game)
            );
        }
    }
}

#[test]
fn a_deck_is_walked_over_and_under_and_stops_a_jump() {
    let mut over = shaped(&["E00000"], &["_rrbb_"]);
    assert_eq!(
        (feet(play(&mut over, "65 forward")), column(&over)),
        (1.25, 5)
    );
    assert_eq!(feet(play(&mut over, "60 forward")), 0.0);
    assert_eq!((feet(play(&mut over, "20 back")), column(&over)), (0.0, 5));
    for _ in 0..40 {
        assert!(feet(play(&mut over, "1 jump")) <= 1.0 - BODY_HEIGHT);
    }
}

#[test]
fn a_start_is_on_the_highest_surface_at_or_below_its_height() {
    let game = shaped(&["E0"], &["_b"]);
    let feet_at = |height| feet(&started_at(&game, dvec2(2.5, 1.5), height));
    let heights = [None, Some(1.2), Some(1.25), Some(9.0)];
    assert_eq!(heights.map(feet_at), [0.0, 0.0, 1.25, 1.25]);
}

#[test]
fn a_deck_stops_sight_shots_and_blasts() {
    let mut game = shaped(&["E00u"], &["bbbb"]);
    assert_eq!(first(&game).footing.feet, 1.25);
    play(&mut game, "1 pitch=25; 1 attack; 30");
    assert_eq!(
        puffs(&game).last().map(|puff| (puff.1 * 1e6).round()),
        Some(1e6)
    );
    let mut game = shaped(&["E00uo0"], &["bbbbbb"]);
    play(&mut game, "200 attack");
    assert!(!game.shooter().actors.list[1].is_alive() && !is_hurt(first(&game)));
    assert!(!is_wounded(play(
        &mut provoked(shaped(&["E00u"], &["bbbb"])),
        "400"
    )));
}

#[test]
fn a_bullet_hole_lies_on_a_cut_face() {
    let mut game = shaped(&["E0d"], &[]);
    let decal = play(&mut game, "1 attack").shooter().decals[0];
    assert!(decal.position.abs_diff_eq(dvec2(3.5, 1.5), 1e-9));
    assert!(decal.normal.abs_diff_eq(dvec2(-1.0, 1.0).normalize(), 1e-9));
}

#[test]
fn a_cast_ray_meets_pieces_ramps_and_both_sides_of_a_deck() {
    let game = shaped(&["E0000i"], &["_rrb__"]);
    for (from, way, distance, label) in [
        ([5.5, 1.5, 0.5], [1.0, 0.0, 0.0], 0.75, Label::Wall),
        ([1.5, 1.5, 0.625], [1.0, 0.0, 0.0], 1.5, Label::Floor),
        ([4.5, 1.5, 0.5], [0.0, 0.0, 1.0], 0.5, Label::Ceiling),
        ([4.5, 1.5, 2.0], [0.0, 0.0, -1.0], 0.75, Label::Floor),
        ([5.5, 1.5, 1.1], [-1.0, 0.0, 0.0], 0.5, Label::Wall),
    ] {
        let hit = game.cast_ray(from, way).unwrap();
        assert!(
            (hit.distance() - distance).abs() < 1e-5,
            "{from:?}: {}",
            hit.distance()
        );
        assert_eq!(hit.label(), label, "{from:?}");
    }
}

#[test]
fn a_hound_goes_round_by_the_ramp_to_a_player_right_over_it() {
    let level = shaped(&["E000h", "00000"], &["_rrbb", "_____"]);
    let mut game = provoked(started_at(&level, dvec2(5.5, 1.5), Some(2.0)));
    assert!(is_wounded(play(&mut game, "400")));
    assert_eq!(first(&game).footing.feet, 1.25);
}

/// The map must have no findings.
pub(super) fn assert_bot_wins(mut game: Game) {
    assert!(
        game.level.warnings().findings().is_empty(),
        "{}",
        game.level.warnings()
    );
    let mut bot = Bot::new(game.shooter(), PlayerId::FIRST, Familiarity::KnowsTheWay, 1);
    while game.outcome() == Outcome::Playing && game.ticks() < 2000 {
        game.step(bot.command(game.shooter(), &game.events));
    }
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn the_bot_fetches_a_key_from_a_deck_and_leaves_under_it() {
    let game = shaped(&["E000yL0x", "0i000111"], &["_rrbb___", "________"]);
    assert_bot_wins(game);
}

/// What solid thing a body is in, judged from the map at points all over its disc.
fn trespass(shooter: &Shooter, body: Body) -> Option<String> {
    let maze = &shooter.maze;
    let ring = (0..24).map(|step| libm::sincos(f64::from(step) * std::f64::consts::TAU / 24.0));
    let offsets = ring.map(|(sin, cos)| dvec2(cos, sin) * (body.radius - 1e-4));
    // On a ramp the feet are at the height under the centre, so the rim dips into the slope.
    let slope = |point| {
        maze.zone(maze.part_at(point))
            .ramp
            .map_or(0.0, |ramp| ramp.gradient().length())
    };
    offsets.chain([DVec2::ZERO]).find_map(|offset| {
        let point = body.position + offset;
        let part = maze.part_at(point);
        if portals::at(maze, part.cell).is_some() {
            return None;
        }
        let zone = maze.zone(part);
        let dip = offset.length() * (slope(body.position) + slope(point));
        let (low, high) = (body.feet + dip + 1e-6, body.feet + BODY_HEIGHT - 1e-6);
        let is_in_deck =
            (zone.deck.as_ref()).is_some_and(|deck| low < deck.top && high > deck.bottom);
        let faults = [
            (maze.is_wall(part), "wall"),
            (low < shooter.field().room(part, point).floor, "floor"),
            (high > zone.roof(), "ceiling"),
            (is_in_deck, "deck"),
        ];
        let (_, what) = faults.into_iter().find(|&(is_in, _)| is_in)?;
        Some(format!("{body:?} is in the {what} at {point}"))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(150) })]

    #[test]
    fn no_input_puts_a_body_in_a_piece_a_ramp_or_a_deck(seed: u64, commands in commands()) {
        let text = random_shaped_world(seed, Population::Hostile);
        let mut game = provoked(Game::new(&level_with(Features::ALL, &text)));
        // A map may put an enemy where it does not fit.
        let actors = game.shooter().actors.list.iter();
        let fitting = Vec::from_iter(actors.map(|it| trespass(game.shooter(), it.body()).is_none()));
        for command in commands {
            game.step(command);
            let shooter = game.shooter();
            let actors = shooter.actors.list.iter().zip(&fitting);
            let bodies = actors.filter(|&(it, &fits)| fits && it.is_alive()).map(|(it, _)| it.body());
            for body in bodies.chain([shooter.player().body()]) {
                if let Some(fault) = trespass(shooter, body) {
                    panic!("seed {seed}, tick {}: {fault}\n{text}", game.ticks());
                }
            }
        }
    }
}
