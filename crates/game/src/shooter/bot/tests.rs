use super::Familiarity::{self, FirstVisit, KnowsTheWay};
use crate::attempt::Attempt;
use crate::testing::world;
use crate::{Button, Game, Outcome};

fn outcome(game: Game, familiarity: Familiarity) -> Outcome {
    Attempt::at(game, familiarity).end.outcome()
}

#[test]
fn it_gets_past_each_kind_of_obstacle() {
    let legend = "TILE L lock red\nTILE H door; name power\nTILE s sprite builtin:statue; solid\n\
                  ZONE l height 0 4; lift 2 4\nZONE s height 0 4; moves 2 4";
    let courses: [(&[&str], &[&str]); 12] = [
        (&["E00o00x"], &[]),
        (&["00Eo0x"], &[]),
        (&["00s001", "E0s00x"], &[]),
        (&["0s0001", "E0s00x", "000s01"], &[]),
        (&["E0D00x"], &[]),
        (&["k000E0L0x"], &[]),
        (&["!000E0H0x"], &[]),
        (&["E0+00x"], &[]),
        (&["E00p1p00x"], &[]),
        (&["E00000x"], &["_13_3__"]),
        (&["E00000x"], &["__l888_"]),
        (&["E00000x"], &["__s888_"]),
    ];
    for (rows, zones) in courses {
        for familiarity in [FirstVisit, KnowsTheWay] {
            let outcome = outcome(world(legend, rows, zones), familiarity);
            assert_eq!(outcome, Outcome::Won, "{rows:?} {zones:?} {familiarity:?}");
        }
    }
}

#[test]
fn on_a_first_visit_it_does_not_know_which_way_the_exit_is() {
    // The two maps look alike from the start, so the bot must begin alike in both.
    let openings = |familiarity| {
        ["x1111111110", "0111111111x"].map(|ends| {
            let game = world(
                "",
                &["00000S00000", "01111111110", "01111111110", ends],
                &[],
            );
            let attempt = Attempt::at(game, familiarity);
            assert_eq!(attempt.end.outcome(), Outcome::Won);
            attempt.script.commands().take(40).collect::<Vec<_>>()
        })
    };
    let [west, east] = openings(FirstVisit);
    assert_eq!(west, east);
    let [west, east] = openings(KnowsTheWay);
    assert_ne!(west, east);
}

#[test]
fn it_takes_a_quarter_of_a_second_to_fire_at_what_is_right_ahead() {
    let script = Attempt::at(world("", &["E0000a00x"], &[]), FirstVisit).script;
    let first_shot = script.commands().position(|it| it.holds(Button::Attack));
    assert!(matches!(first_shot, Some(15..40)), "{first_shot:?}");
}

#[test]
fn it_misses_now_and_then() {
    let legend = "WEAPONS pistol\nTILE d enemy hound; speed 0; range 1; health 140; boss";
    let boss = world(legend, &["E0000000000000d", "1x1111111111111"], &[]);
    let end = Attempt::at(boss, FirstVisit).end;
    let bullets = cub3d_format::maze::Ammunition::Bullets;
    assert_eq!(end.outcome(), Outcome::Won);
    // Ten hits kill the enemy, and the player starts with 24 bullets.
    assert!(end.shooter().player().loadout.rounds(bullets) < 14);
}

#[test]
fn its_script_replays_to_the_same_end() {
    let start = world("", &["E00g00h", "0000000", "c0o000x"], &[]);
    let Attempt { end, script, .. } = Attempt::at(start.clone(), FirstVisit);
    let written = crate::Script::parse(script.to_string().as_bytes()).unwrap();
    assert_eq!(written.play(start).state_hash(), end.state_hash());
    assert!(end.shooter().kills.done > 0);
}
