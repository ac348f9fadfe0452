//! A level's art is shared by every renderer and thread, by the public API alone.

use std::sync::{Mutex, MutexGuard, PoisonError};

use cub3d::*;
use cub3d_format::testing::left_out;
use rayon::prelude::*;

const MIB: i64 = 1 << 20;

/// Levels share textures with those of other tests, which would upset the counts of bytes.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn options(renderer: RendererKind, look: Look) -> RenderOptions {
    let mut options = RenderOptions::default();
    (options.width, options.height) = (160, 120);
    options.renderer = renderer;
    options.look = look;
    options
}

fn on_cpu(look: Look) -> Renderer {
    Renderer::new(options(RendererKind::Cpu, look)).unwrap()
}

fn game(name: &str) -> Game {
    Game::new(&Level::built_in(name).unwrap())
}

fn flat_game() -> Game {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/bench/maze-textured.cub");
    Game::new(&Level::load(map, Rules::Normal).unwrap())
}

/// Allocations are counted by thread, so all the work has to be on one.
fn on_one_thread(work: impl FnOnce() + Send) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.unwrap().install(work);
}

#[test]
fn levels_in_turn_look_as_each_does_alone() {
    let _turn = take_turn();
    for kind in [RendererKind::Cpu, RendererKind::Gpu] {
        for look in [Look::Classic, Look::Modern] {
            let Ok(mut shared) = Renderer::new(options(kind, look)) else {
                return left_out("a graphics driver");
            };
            let mut games = [
                flat_game(),
                game("01"),
                game("pacman/1-warm-up"),
                game("05"),
            ];
            let mut own = games
                .each_ref()
                .map(|_| Renderer::new(options(kind, look)).unwrap());
            let command = Command::default()
                .hold(Button::Forward)
                .hold(Button::Attack);
            for round in 0..3 {
                for (game, own) in games.iter_mut().zip(&mut own) {
                    (0..21).for_each(|_| game.step(command.turn(2.0)));
                    let [shared, own] = [&mut shared, own].map(|it| it.draw(game).unwrap());
                    assert!(
                        shared.rgba() == own.rgba(),
                        "{kind:?} {look:?} {round} {game:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn levels_and_cameras_in_turn_allocate_nothing() {
    let _turn = take_turn();
    on_one_thread(|| {
        let games = [game("01"), game("02")];
        let mut rgba = vec![0; 4 * 160 * 120];
        for look in [Look::Classic, Look::Modern] {
            let mut renderer = on_cpu(look);
            let mut round = || {
                for game in &games {
                    let camera = game.player().unwrap().eye().in_level(game.level());
                    renderer.draw_into(game, &mut rgba).unwrap();
                    renderer.draw_into(camera, &mut rgba).unwrap();
                }
            };
            round();
            round();
            assert_eq!(
                allocation_counter::measure(round).count_total,
                0,
                "{look:?}"
            );
        }
    });
}

#[test]
fn a_further_renderer_is_small_and_the_art_goes_with_the_level() {
    let _turn = take_turn();
    on_one_thread(|| {
        // The fonts and the built-in images are decoded once, for good.
        let earlier = game("01");
        let camera = earlier.player().unwrap().eye().in_level(earlier.level());
        on_cpu(Look::Classic).draw(&earlier).unwrap();
        on_cpu(Look::Classic).picture(camera).unwrap();
        drop(earlier);
        let all = allocation_counter::measure(|| {
            let game = game("01");
            let first = allocation_counter::measure(|| drop(on_cpu(Look::Classic).draw(&game)));
            assert!(first.bytes_current > 4 * MIB, "{first:?}");
            let further = allocation_counter::measure(|| drop(on_cpu(Look::Classic).draw(&game)));
            assert!(further.bytes_max < 2 * MIB as u64, "{further:?}");
            let camera = game.player().unwrap().eye().in_level(game.level());
            on_cpu(Look::Modern).picture(camera).unwrap();
        });
        assert!(all.bytes_current < MIB / 8, "{all:?}");
    });
}

/// The walls are in the order in which they are given, and so are their textures.
fn hall(floor: &str, walls: &str) -> Game {
    let map = format!(
        "NO builtin:stone\nSO builtin:stone\nWE builtin:stone\nEA builtin:stone\n\
         F {floor}\nC 120,170,220\nTILE g enemy guard\n\
         TILE a wall builtin:brick\nTILE b wall builtin:lavafall\nTILE c wall builtin:hedge\n\n\
         1{walls}1\n10g01\n10001\n10001\n10N01\n11111\n"
    );
    Game::new(&Level::from_memory("a.cub", &map, &[], Rules::Normal).unwrap())
}

#[test]
fn a_new_map_with_known_images_is_small_and_looks_as_it_does_alone() {
    let _turn = take_turn();
    on_one_thread(|| {
        for look in [Look::Classic, Look::Modern] {
            let others = [("90,80,70", "cba"), ("90,80,70", "c11"), ("9,9,9", "abc")];
            let alone =
                others.map(|(floor, walls)| on_cpu(look).draw(&hall(floor, walls)).unwrap());
            let mut renderer = on_cpu(look);
            renderer.draw(&hall("90,80,70", "abc")).unwrap();
            for ((floor, walls), alone) in others.into_iter().zip(alone) {
                let mut rgba = vec![0; 4 * 160 * 120];
                let cost = allocation_counter::measure(|| {
                    renderer.draw_into(&hall(floor, walls), &mut rgba).unwrap();
                });
                assert!(rgba == alone.rgba(), "{look:?} {floor} {walls}");
                // A plain floor is an image too.
                let is_shared = floor == "90,80,70";
                assert_eq!(cost.bytes_total < MIB as u64, is_shared, "{cost:?}");
            }
        }
    });
}

#[test]
fn a_renderer_lets_go_of_a_level_that_is_gone() {
    let _turn = take_turn();
    on_one_thread(|| {
        let kept = game("01");
        let mut renderer = on_cpu(Look::Modern);
        // Another load of the same map, so that the renderer's own buffers are large enough for it.
        renderer.draw(&game("02")).unwrap();
        renderer.draw(&kept).unwrap();
        let visit = allocation_counter::measure(|| {
            let other = game("02");
            renderer.draw(&other).unwrap();
            renderer.draw(&kept).unwrap();
            drop(other);
            renderer.draw(&kept).unwrap();
        });
        assert!(visit.bytes_current < MIB, "{visit:?}");
    });
}

#[test]
fn the_jobs_of_one_pool_can_all_draw_a_new_level_at_once() {
    let _turn = take_turn();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(6)
        .build()
        .unwrap();
    let game = game("01");
    let draw = |_| on_cpu(Look::Modern).draw(&game).unwrap();
    let pictures: Vec<Picture> = pool.install(|| (0..12).into_par_iter().map(draw).collect());
    assert!(pictures.iter().all(|it| it.rgba() == pictures[0].rgba()));
}

#[test]
fn each_player_has_a_view_with_the_other_in_it() {
    let _turn = take_turn();
    let map = "NO builtin:stone\nSO builtin:stone\nWE builtin:brick\nEA builtin:brick\n\
               F 90,80,70\nC 120,170,220\n\n111111\n1E0001\n111111\n";
    let level = Level::from_memory("a.cub", map, &[], Rules::Normal).unwrap();
    let mut options = GameOptions::default();
    options.players = 2;
    let mut game = Game::with_options(&level, options).unwrap();
    let mut renderer = on_cpu(Look::Classic);
    let mut middle = |game: &Game, player: usize| {
        let (mut depths, mut labels) = (vec![0.0; 160 * 120], vec![Label::Sky; 160 * 120]);
        renderer
            .trace(game.seen_by(player).unwrap(), &mut depths, &mut labels)
            .unwrap();
        (labels[70 * 160 + 80], depths[70 * 160 + 80])
    };
    assert_eq!(middle(&game, 0), (Label::Player, 1.0));
    assert_eq!(middle(&game, 1), (Label::Wall, 2.5));
    game.step_all(&[Command::default(), Command::default().turn(180.0)]);
    assert_eq!(middle(&game, 1), (Label::Player, 1.0));
    assert!(game.seen_by(2).is_none());
}
