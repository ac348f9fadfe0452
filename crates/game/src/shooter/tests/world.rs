//! Heights, panes, portals, moving floors and switches.

use cub3d_format::Features;
use cub3d_format::digest::Digest;
use cub3d_format::testing::worlds::{
    Population, any_random_world, random_shaped_world, random_world,
};
use cub3d_format::testing::{level_with, seeded};
use cub3d_format::zones::BODY_HEIGHT;
use glam::{dvec2, ivec2};
use proptest::prelude::*;

use crate::events::EventKind;
use crate::shooter::bestiary::Phase;
use crate::shooter::movement::{Body, WHOLE_CELL};
use crate::shooter::{Actor, RADIUS, Shooter, portals};
use crate::testing::{commands, play, world, world_with};
use crate::{Game, Outcome, Recorder, Script, Setup, State};

pub(super) fn feet(game: &Game) -> f64 {
    game.shooter().player().footing.feet
}

pub(super) fn column(game: &Game) -> i32 {
    game.shooter().player().pose.cell().x
}

pub(super) fn health(game: &Game) -> i32 {
    game.shooter().player().loadout.health
}

pub(super) fn first(game: &Game) -> &Actor {
    &game.shooter().actors.list[0]
}

pub(super) fn is_hurt(actor: &Actor) -> bool {
    actor.health < actor.species.health
}

pub(super) fn has(game: &Game, is_wanted: impl Fn(EventKind) -> bool) -> bool {
    game.events.iter().any(|event| is_wanted(event.kind))
}

pub(super) fn puffs(game: &Game) -> Vec<(f64, f64)> {
    let puff = |kind, x: f64| match kind {
        EventKind::Impact { height } => Some((x, height)),
        _ => None,
    };
    let events = game.events.iter();
    events
        .filter_map(|event| puff(event.kind, event.position.x))
        .collect()
}

/// Every enemy hunts a player who cannot die.
pub(super) fn provoked(mut game: Game) -> Game {
    let State::Shooter(shooter) = &mut game.state else {
        panic!("not a .cub map")
    };
    shooter.provoke_everyone();
    game
}

pub(super) fn is_wounded(provoked: &Game) -> bool {
    health(provoked) < i32::MAX
}

/// A corridor whose last two cells are of a zone with these clauses.
fn before(clauses: &str) -> Game {
    world(&format!("ZONE z {clauses}"), &["E000"], &["__zz"])
}

#[test]
fn a_step_of_a_quarter_is_walked_up_and_a_higher_one_is_not() {
    let mut stairs = world("", &["E0000"], &["_1234"]);
    assert_eq!(feet(play(&mut stairs, "90 forward")), 1.0);
    assert_eq!(feet(play(&mut stairs, "90 back")), 0.0);
    let mut ledge = before("height 0.3125 4");
    assert_eq!(play(&mut ledge, "90 forward").position()[0], 3.0 - RADIUS);
}

#[test]
fn a_jump_gets_onto_three_quarters_and_no_higher() {
    for (height, is_reached) in [(0.5, true), (0.75, true), (0.8125, false), (1.0, false)] {
        let mut game = before(&format!("height {height} 4"));
        play(&mut game, "40 forward; 1 forward jump; 60 forward");
        assert_eq!(feet(&game) == height, is_reached, "{height}");
    }
}

#[test]
fn a_jump_gets_through_a_window_that_is_just_tall_enough_and_stops_at_a_ceiling() {
    let mut window = before("height 0.5 1.25");
    assert_eq!(column(play(&mut window, "40 forward; 60 forward jump")), 4);
    let mut low_room = world("", &["E0"], &[".."]);
    for _ in 0..30 {
        assert!(feet(play(&mut low_room, "1 jump")) <= 0.25);
    }
}

#[test]
fn without_zones_a_jump_does_nothing() {
    assert_eq!(feet(play(&mut world("", &["E0"], &[]), "9 jump")), 0.0);
}

#[test]
fn a_gap_lower_than_a_body_cannot_be_entered() {
    assert_eq!(column(play(&mut before("height 0 0.75"), "90 forward")), 4);
    assert_eq!(
        column(play(&mut before("height 0 0.6875"), "90 forward")),
        2
    );
    // Each cell is tall enough, but the opening between them is not.
    assert_eq!(column(play(&mut before("height -1 0.5"), "90 forward")), 2);
}

#[test]
fn a_fall_takes_time_and_does_no_harm() {
    let mut game = before("height -16 4");
    assert!((-15.0..-0.25).contains(&feet(play(&mut game, "60 forward"))));
    assert_eq!(feet(play(&mut game, "90")), -16.0);
    assert_eq!(health(&game), 100);
    assert!(has(&game, |kind| kind == EventKind::Thud));
}

#[test]
fn under_the_sky_a_jump_has_no_roof_but_clears_no_wall_door_or_pane() {
    for (obstacle, stop) in [('1', 2), ('D', 2), ('=', 3)] {
        let legend = "SKY builtin:dusk\nZONE z height 0 0.25";
        let mut game = world(legend, &[&format!("E0{obstacle}0")], &["zzzz"]);
        assert!(feet(play(&mut game, "20 forward; 15 forward jump")) > 0.5);
        assert_eq!(column(play(&mut game, "60 forward")), stop, "{obstacle}");
    }
}

#[test]
fn a_given_position_stands_on_its_own_floor_even_against_a_ledge() {
    let level = world("", &["E00"], &["_28"]).level;
    let setup = Setup {
        position: Some(dvec2(2.9, 1.5)),
        ..Setup::default()
    };
    let mut game = Game::with_setup(&level, setup).unwrap();
    assert_eq!(feet(&game), 0.5);
    assert_eq!(feet(play(&mut game, "9; 9 forward")), 0.5);
}

#[test]
fn a_pane_stops_a_walker_at_the_middle_of_its_cell_and_hides_nobody() {
    let mut game = world("", &["E0=0g"], &[]);
    assert_ne!(first(play(&mut game, "10")).phase, Phase::Idle);
    let x = play(&mut game, "60 forward sprint").position()[0];
    assert!((3.2..3.5 - RADIUS).contains(&x), "{x}");
}

#[test]
fn a_shot_passes_a_pane_unless_it_is_solid_and_a_fist_or_a_bite_passes_none() {
    let hits = |row: &str, script: &str| is_hurt(first(play(&mut world("", &[row], &[]), script)));
    assert!(hits("E=0a", "1 attack"));
    assert!(!hits("E|0a", "1 attack"));
    assert!(!hits("E=a", "30 weapon1 forward; 20 attack"));
    let is_harmful = |row: &str| health(play(&mut world("", &[row], &[]), "400 forward")) < 100;
    assert!(is_harmful("E=0g"));
    assert!(!is_harmful("E|0g"));
    assert!(!is_harmful("E=0h"));
}

#[test]
fn glass_is_broken_by_a_shot_or_a_blast_and_can_then_be_walked_through() {
    let mut blasted = world("", &["E00o0", "111+1", "11101"], &[]);
    assert_eq!(
        play(&mut blasted, "1 attack; 20").shooter().broken.count(),
        1
    );
    let mut game = world("", &["E+0+0"], &[]);
    assert_eq!(column(play(&mut game, "30 forward; 1 use; 30 forward")), 2);
    play(&mut game, "1 attack");
    assert!(has(&game, |kind| matches!(kind, EventKind::Shards { .. })));
    assert_eq!(column(play(&mut game, "90 forward")), 5);
}

#[test]
fn solid_glass_takes_the_shot_that_breaks_it() {
    let mut game = world("TILE % pane builtin:door; solid; breaks", &["E%0a"], &[]);
    assert!(!is_hurt(first(play(&mut game, "1 attack"))));
    assert!(is_hurt(first(play(&mut game, "21 attack"))));
}

#[test]
fn without_weapons_the_use_key_breaks_glass() {
    let mut game = world_with(Features::NONE, "", &["E+0=0"], &[]);
    let script = "30 forward; 1 use; 60 forward; 1 use; 60 forward";
    assert_eq!(column(play(&mut game, script)), 4);
}

#[test]
fn a_mirror_is_a_wall() {
    let mut game = world("", &["E0m0"], &[]);
    assert_eq!(column(play(&mut game, "1 attack; 60 forward")), 2);
    assert_eq!(puffs(&game), [(3.0, 0.5)]);
}

/// East into one mouth, and south out of the other, towards `thing`.
fn portal_to(thing: char) -> Game {
    let last = format!("11111{thing}");
    world("", &["E0p11p", "111110", "111110", &last], &[])
}

#[test]
fn a_portal_turns_the_player_and_loses_no_ground() {
    let mut game = portal_to('0');
    let [x, y] = play(&mut game, "2 left; 40 forward").position();
    assert_eq!(game.angle(), 180.0);
    assert!((x - 6.5 - 7.0 / 60.0).abs() < 1e-9, "{x}");
    assert!((y - 2.0 - (3.5 * 40.0 / 60.0 - 1.5)).abs() < 1e-9, "{y}");
    assert_eq!(
        play(&mut game, "40 back").shooter().player().pose.cell(),
        ivec2(1, 1)
    );
    assert_eq!(game.angle(), 90.0);
}

#[test]
fn two_portals_side_by_side_are_one_gate() {
    let mut game = world("", &["E0p1p00", "00q1q00"], &[]);
    let [x, y] = play(&mut game, "9 right; 40 forward").position();
    assert!(x > 6.5 && (y - 2.025).abs() < 1e-9, "{x},{y}");
}

#[test]
fn shots_and_their_noise_go_through_a_portal() {
    assert!(is_hurt(first(play(&mut portal_to('o'), "1 attack"))));
    let mut round_a_corner = world("", &["W0p1p0", "111110", "11111a"], &[]);
    assert_eq!(first(play(&mut round_a_corner, "30")).phase, Phase::Idle);
    assert_ne!(
        first(play(&mut round_a_corner, "1 attack")).phase,
        Phase::Idle
    );
}

#[test]
fn enemies_see_shoot_throw_and_run_through_a_portal() {
    for enemy in ['g', 'c', 'h'] {
        let mut game = portal_to(enemy);
        while health(&game) == 100 {
            assert!(play(&mut game, "1").ticks() < 180, "{enemy}");
        }
        let source = game.events.latest(EventKind::Hurt).unwrap().position;
        assert!(
            source.x > 1.5 && (source.y - 1.5).abs() < 1.0,
            "{enemy}: {source}"
        );
    }
}

#[test]
fn an_enemy_finds_a_portal_from_the_far_end_of_a_large_map() {
    let gap = "1".repeat(90);
    let rows = [format!("W0p{gap}p00"), format!("111{gap}11h")];
    let mut game = provoked(world("", &[&rows[0], &rows[1]], &[]));
    assert!(is_wounded(play(&mut game, "200")));
}

#[test]
fn what_stands_just_beyond_a_portal_blocks_it_and_a_door_there_can_be_opened() {
    let mut door = world("", &["E0p1pD0"], &[]);
    assert_eq!(column(play(&mut door, "60 forward")), 2);
    assert_eq!(column(play(&mut door, "1 use; 90 forward")), 7);
    let mut boss = world("TILE B enemy warden E", &["E0p1pB0"], &[]);
    assert_eq!(column(play(&mut boss, "27 forward")), 2);
}

#[test]
fn between_two_portals_that_face_each_other_a_shot_comes_to_an_end() {
    let mut game = world("", &["pEp"], &[]);
    play(&mut game, "1 attack use; 600 forward sprint");
    assert_eq!(column(&game), 2);
    assert_eq!(puffs(&game), []);
}

#[test]
fn an_enemy_takes_the_stairs_but_no_ledge_and_no_low_gap() {
    let reaches = |zones: &str| {
        let game = world("ZONE z height 0 0.5", &["E0000h"], &[zones]);
        is_wounded(play(&mut provoked(game), "300"))
    };
    assert!(reaches("4321__"));
    assert!(reaches("__1234"));
    assert!(!reaches("222___"));
    assert!(!reaches("___222"));
    assert!(!reaches("___z__"));
    let roundabout = world("", &["E0h", "000"], &["44_", "321"]);
    assert!(is_wounded(play(&mut provoked(roundabout), "300")));
}

#[test]
fn a_player_who_hangs_over_a_ledge_is_still_hunted_on_top_of_it() {
    let mut game = world(
        "",
        &["h0000E0", "0111110", "0000000"],
        &["444444_", "3______", "21_____"],
    );
    assert_eq!(column(play(&mut game, "11 forward")), 7);
    assert!(health(play(&mut game, "120")) < 100);
}

#[test]
fn enemies_and_the_player_hit_each_other_up_and_down() {
    for zones in ["_____8", "8_____"] {
        for enemy in ['g', 'c'] {
            let mut game = world("", &[&format!("E0000{enemy}")], &[zones]);
            assert!(health(play(&mut game, "200")) < 100, "{zones} {enemy}");
            assert!(
                is_hurt(first(play(&mut game, "1 attack"))),
                "{zones} {enemy}"
            );
        }
    }
}

#[test]
fn a_raised_floor_is_cover_from_sight_and_shots() {
    let mut game = world("", &["E000g"], &["__4__"]);
    assert_eq!(first(play(&mut game, "60")).phase, Phase::Idle);
    assert!(!is_hurt(first(play(&mut game, "1 attack"))));
}

#[test]
fn a_shot_goes_to_whom_the_player_looks_at_before_anyone_nearer() {
    let mut game = world("", &["E0a00a"], &["_____8"]);
    let actors = &play(&mut game, "1 pitch=21 attack").shooter().actors.list;
    assert_eq!([&actors[0], &actors[1]].map(is_hurt), [false, true]);
}

#[test]
fn a_shot_stops_at_a_step_a_lintel_a_floor_or_a_ceiling_and_leaves_no_puff_in_the_sky() {
    let shot =
        |mut game: Game, pitch: i32| puffs(play(&mut game, &format!("1 pitch={pitch} attack")));
    assert_eq!(shot(before("height 1 4"), 0), [(3.0, 0.5)]);
    assert_eq!(shot(before("height -1 0.25"), 0), [(3.0, 0.5)]);
    assert!((shot(before("height -0.5 4"), -17)[0].1 + 0.5).abs() < 1e-9);
    assert!((shot(before("height 0 2"), 25)[0].1 - 2.0).abs() < 1e-9);
    assert_eq!(shot(world("SKY builtin:dusk", &["E000"], &[]), 25), []);
}

#[test]
fn an_item_and_an_exit_are_reached_only_at_their_own_height() {
    let mut game = world("", &["E0kx"], &["88__"]);
    let shooter = play(&mut game, "33 forward").shooter();
    assert_eq!(shooter.supplies.items().count(), 1);
    assert_eq!(play(&mut game, "15 forward").outcome(), Outcome::Playing);
    let shooter = play(&mut game, "60").shooter();
    assert_eq!(shooter.supplies.items().count(), 0);
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn a_lift_takes_whoever_steps_on_it_to_the_other_end_and_rests_there() {
    let mut game = world("ZONE z height 0 4; lift 2", &["E00"], &["_z8"]);
    assert_eq!(feet(play(&mut game, "17 forward; 150")), 2.0);
    assert_eq!(feet(play(&mut game, "300")), 2.0);
    assert_eq!(feet(play(&mut game, "20 forward; 20 back; 150")), 0.0);
    assert_eq!(feet(play(&mut game, "1 use; 150")), 2.0);
}

#[test]
fn a_lift_comes_to_one_who_is_near_or_uses_it() {
    let lift = |game: &Game| game.shooter().field().floor(ivec2(3, 1));
    let mut game = world("ZONE z height 2 4; lift 0 2", &["E00"], &["__z"]);
    assert_eq!(lift(play(&mut game, "100")), 2.0);
    assert_eq!(lift(play(&mut game.clone(), "6 forward; 70")), 2.0);
    assert_eq!(lift(play(&mut game.clone(), "6 forward; 1 use; 70")), 0.0);
    assert_eq!(lift(play(&mut game, "12 forward; 70")), 0.0);
}

#[test]
fn a_shuttle_goes_to_and_fro_with_the_player_and_whatever_else_is_on_it() {
    let mut game = world("ZONE z height 0 4; moves 1", &["E0o"], &["zzz"]);
    for (script, height) in [("60", 0.0), ("90", 1.0), ("120", 0.0), ("120", 1.0)] {
        play(&mut game, script);
        assert!((feet(&game) - height).abs() < 0.02, "{}", game.ticks());
        assert_eq!(first(&game).footing.feet, feet(&game));
    }
}

#[test]
fn a_floor_turns_back_before_it_squeezes_anyone() {
    for (row, zones) in [("E0o", "z__"), ("E0o", "__z")] {
        let mut game = world("ZONE z height 0 2; moves 2", &[row], &[zones]);
        let cell = ivec2(1 + zones.find('z').unwrap() as i32, 1);
        let heights: Vec<f64> = (0..240)
            .map(|_| play(&mut game, "1").shooter().field().floor(cell))
            .collect();
        let highest = heights.iter().copied().fold(0.0, f64::max);
        assert!((1.2..=2.0 - BODY_HEIGHT).contains(&highest), "{highest}");
        assert_eq!(heights.last(), Some(&0.0));
    }
}

#[test]
fn a_named_door_says_so_and_is_open_just_while_its_switch_is_on() {
    let mut game = world("TILE d door; name power", &["!Ed0"], &[]);
    let openness = |game: &Game| game.shooter().doors.openness(ivec2(3, 1));
    assert_eq!(openness(play(&mut game, "1 use; 1 attack; 40")), 0.0);
    assert!(has(&game, |kind| kind == EventKind::NeedsSwitch));
    assert_eq!(openness(play(&mut game, "1 turn=180 use; 900")), 1.0);
    assert_eq!(openness(play(&mut game, "1 use; 40")), 0.0);
}

#[test]
fn an_enemy_does_not_open_a_named_door() {
    let game = world("TILE d door; name power", &["!Edh"], &[]);
    assert!(!is_wounded(play(&mut provoked(game), "300")));
}

#[test]
fn a_named_secret_opens_only_by_its_switch_and_stays_open() {
    let mut game = world("TILE ? secret; name power", &["!E?0"], &[]);
    assert_eq!(play(&mut game, "1 use; 9").shooter().secrets.done, 0);
    play(&mut game, "1 turn=180 use; 9; 1 use; 200 back");
    assert_eq!((column(&game), game.shooter().secrets.done), (4, 1));
}

#[test]
fn only_its_switch_works_a_named_lift_or_shuttle() {
    let mut lift = world("ZONE z height 0 4; lift 2; name power", &["!W"], &["_z"]);
    assert_eq!(feet(play(&mut lift, "200")), 0.0);
    assert_eq!(feet(play(&mut lift, "1 use; 400")), 2.0);
    assert_eq!(feet(play(&mut lift, "1 use; 400")), 0.0);
    let mut shuttle = world("ZONE z height 0 4; moves 2; name power", &["!W"], &["_z"]);
    assert_eq!(feet(play(&mut shuttle, "200")), 0.0);
    assert_eq!(feet(play(&mut shuttle, "1 use; 59; 1 use; 400")), 1.0);
}

#[test]
fn a_floor_hurts_by_the_second_but_not_in_the_air_and_can_kill() {
    let lava = || world_with(Features::NONE, "ZONE z height 0 4; hurts 7", &["E"], &["z"]);
    assert_eq!(health(play(&mut lava(), "180")), 79);
    assert_eq!(health(play(&mut lava(), "30 jump")), 100);
    assert_eq!(play(&mut lava(), "900").outcome(), Outcome::Lost);
}

#[test]
fn in_random_worlds_a_hound_that_has_a_way_to_the_player_gets_there() {
    let mut hunts = 0;
    for seed in 0..600 {
        let text = any_random_world(seed, Population::Hostile);
        let mut game = provoked(Game::new(&level_with(Features::ALL, &text)));
        let State::Shooter(shooter) = &mut game.state else {
            panic!("not a .cub map")
        };
        let actors = &mut shooter.actors.list;
        actors.retain(|actor| actor.species.bites());
        actors.truncate(1);
        shooter.actors.sort();
        let has_way = |game: &Game| {
            let shooter = game.shooter();
            let present = shooter.actors.list.iter().filter(|actor| actor.is_alive());
            let mut places = present.map(|actor| shooter.field().place_of(actor.body()));
            places.any(|place| shooter.routes[0].on_foot.steps_from(place).is_some())
        };
        let is_bitten = |game: &Game| game.events.latest(EventKind::Hurt).is_some();
        while has_way(play(&mut game, "1")) && !is_bitten(&game) {
            assert!(game.ticks() < 1200, "seed {seed}");
        }
        hunts += u32::from(is_bitten(&game));
    }
    assert!(hunts > 100, "{hunts}");
}

/// Checks a body against the map itself, not against the cells that the rules believe it is in.
fn assert_free(shooter: &Shooter, body: Body) {
    let field = shooter.field();
    let shrunk = Body {
        radius: body.radius - 1e-5,
        ..body
    };
    assert!(!shooter.maze.tile(body.cell()).is_wall(), "{body:?}");
    for mut cell in body.around() {
        let mut body = shrunk;
        if let Some(portal) = portals::at(&shooter.maze, cell) {
            body.position = portal.carry(body.position);
            cell = portal.exit.front();
        }
        if let Some(inset) = field.obstacle(cell).map(|it| it.inset()) {
            assert!(!body.overlaps(cell, inset), "{body:?} is in {cell}");
        }
        let room = field.headroom(cell);
        let fits = body.feet > room.floor - 1e-6 && body.feet + BODY_HEIGHT < room.roof + 1e-6;
        let is_over = body.overlaps(cell, WHOLE_CELL);
        assert!(fits || !is_over, "{body:?} is in {room:?} of {cell}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(150) })]

    #[test]
    fn no_input_puts_a_body_in_a_wall_floor_ceiling_or_pane(seed: u64, commands in commands()) {
        let level = level_with(Features::ALL, &random_world(seed, Population::Hostile));
        let mut game = provoked(Game::new(&level));
        // A map may put an enemy where it does not fit.
        let fits = |actor: &Actor| game.shooter().field().room_under(actor.body()).fits_body();
        let fitting: Vec<bool> = game.shooter().actors.list.iter().map(fits).collect();
        for command in commands {
            game.step(command);
            let shooter = game.shooter();
            assert_free(shooter, shooter.player().body());
            for (actor, &fits) in shooter.actors.list.iter().zip(&fitting) {
                if fits && actor.is_alive() {
                    assert_free(shooter, actor.body());
                }
            }
            for missile in &shooter.missiles {
                let cell = missile.position.truncate().as_ivec2();
                prop_assert!(!shooter.maze.tile(cell).is_wall(), "{missile:?}");
            }
        }
    }
}

/// The expected hash is from x86-64, and `scripts/test-arm` checks it on aarch64.
#[test]
fn worlds_end_on_the_same_hashes_on_every_machine() {
    let hash_of = |make: fn(u64, Population) -> String| {
        let mut digest = Digest::default();
        for seed in 0..20 {
            let level = level_with(Features::ALL, &make(seed, Population::Hostile));
            let mut game = provoked(Game::new(&level));
            for _ in 0..10 {
                play(
                    &mut game,
                    "23 forward turn=2.7 attack; 1 use; 31 forward jump right pitch=0.1",
                );
            }
            digest.ints([game.state_hash() as i64]);
        }
        digest.finish()
    };
    assert_eq!(hash_of(random_world), 5_741_592_506_614_562_447);
    assert_eq!(hash_of(random_shaped_world), 12_715_974_970_071_263_563);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_recording_of_a_world_replays_to_the_same_hash(seed: u64, commands in commands()) {
        let text = any_random_world(seed, Population::Hostile);
        let mut live = Game::new(&level_with(Features::ALL, &text));
        let mut recording = live.header().to_string().into_bytes();
        let mut recorder = Recorder::new(&mut recording);
        for &command in &commands {
            live.step(command);
            recorder.record(&[command]).unwrap();
        }
        recorder.flush().unwrap();

        let script = Script::parse(&recording).unwrap();
        let replayed = script.play(Game::new(&level_with(Features::ALL, &text)));
        prop_assert_eq!(replayed.state_hash(), live.state_hash());
    }
}
