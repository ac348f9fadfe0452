use cub3d_game::events::EventKind;
use cub3d_game::shooter::weapons::Weapon;
use glam::Vec2;

use super::testing::{level, peak, worst_click};
use super::*;
use crate::synth;

const SECOND: usize = SAMPLE_RATE as usize;

/// The calm layer and the fight layer.
fn record(performance: &mut Performance, seconds: f32) -> [Vec<Vec2>; 2] {
    let blocks = (seconds * RATE) as usize / BLOCK_FRAMES;
    let mut calm = Vec::with_capacity(blocks * BLOCK_FRAMES);
    let mut fight = Vec::with_capacity(blocks * BLOCK_FRAMES);
    let memory = allocation_counter::measure(|| {
        for _ in 0..blocks {
            let stems = performance.next_block();
            calm.extend_from_slice(&stems.calm);
            fight.extend_from_slice(&stems.fight);
        }
    });
    assert_eq!(memory.count_total, 0, "playing must not allocate");
    [calm, fight]
}

fn together(one: &[Vec2], other: &[Vec2]) -> Vec<Vec2> {
    one.iter()
        .zip(other)
        .map(|(one, other)| one + other)
        .collect()
}

/// From -1 to 1.
fn likeness(one: &[Vec2], other: &[Vec2]) -> f32 {
    let product = |one: &[Vec2], other: &[Vec2]| -> f32 {
        one.iter()
            .zip(other)
            .map(|(one, other)| one.dot(*other))
            .sum()
    };
    product(one, other) / (product(one, one) * product(other, other)).sqrt()
}

fn pistol_level() -> f32 {
    let (_, voices) = synth::recipe(EventKind::Attack(Weapon::Pistol));
    let shot: Vec<Vec2> = synth::render(voices).into_iter().map(Vec2::splat).collect();
    level(&shot)
}

/// Plays once round the theme and on past its seam. That takes a while, so one pass checks all.
fn check_a_round_of(theme: Theme) {
    let round = notation::seconds(composition(theme));
    let [calm, fight] = record(&mut perform(theme), round + 4.0);
    let both = together(&calm, &fight);

    assert!(peak(&both) < 0.4, "it peaks at {}", peak(&both));
    let click = worst_click(&both);
    assert!(click < 0.003, "it clicks by {click}");
    let offset = both.iter().sum::<Vec2>() / both.len() as f32;
    assert!(offset.length() < 0.001, "it is off centre by {offset}");

    let pistol = pistol_level();
    let stretches = calm.chunks_exact(4 * SECOND).zip(both.chunks(4 * SECOND));
    for (index, (calm, both)) in stretches.enumerate() {
        let [calm, both] = [calm, both].map(level);
        let levels = format!("{calm} and {both} dB after {} s", 4 * index);
        assert!(calm > -36.0, "it has a hole: {levels}");
        assert!(both > calm + 2.0, "it does not rise in a fight: {levels}");
        assert!(both < pistol - 6.0, "it rivals a shot's {pistol}: {levels}");
    }

    // Once the last bar has rung out, the second time round is the first.
    let seam = (round / CONTROL_SECONDS).round() as usize * CONTROL_FRAMES;
    let again = &both[seam + 2 * SECOND..][..SECOND];
    assert!(likeness(again, &both[2 * SECOND..][..SECOND]) > 0.99);
}

#[test]
fn the_title_loops_cleanly_below_the_effects_and_rises_in_a_fight() {
    check_a_round_of(Theme::Title);
}

#[test]
fn the_keep_loops_cleanly_below_the_effects_and_rises_in_a_fight() {
    check_a_round_of(Theme::Keep);
}

#[test]
fn the_works_loop_cleanly_below_the_effects_and_rise_in_a_fight() {
    check_a_round_of(Theme::Works);
}

#[test]
fn a_jump_is_measured_as_a_click_and_a_high_note_is_not() {
    let note = |frame: usize| Vec2::splat(0.3 * (frame as f32).sin());
    let mut sound: Vec<Vec2> = (0..1000).map(note).collect();
    assert!(worst_click(&sound) < 0.000_1);
    for frame in &mut sound[500..] {
        frame.y += 0.01;
    }
    assert!((worst_click(&sound) - 0.01).abs() < 0.001);
}

#[test]
fn a_fight_more_than_doubles_the_notes() {
    for (name, theme) in Theme::NAMED {
        let calm = notation::notes(composition(theme), |strain| strain.calm);
        let fight = notation::notes(composition(theme), |strain| strain.fight);
        assert!(fight.len() > calm.len(), "{name}");
    }
}

#[test]
fn the_themes_differ() {
    let openings = Theme::NAMED.map(|(_, theme)| record(&mut perform(theme), 2.0));
    for (index, [calm, _]) in openings.iter().enumerate() {
        for [other, _] in &openings[..index] {
            assert!(likeness(calm, other).abs() < 0.2);
        }
    }
}

#[test]
fn a_rewound_performance_plays_as_a_new_one() {
    let mut performance = perform(Theme::Works);
    let first = record(&mut performance, 1.0);
    performance.rewind();
    assert!(record(&mut performance, 1.0) == first);
}

#[test]
fn a_staff_is_read_as_pitches_holds_rests_and_notes_of_the_chord() {
    use super::score::{Strain, staff};
    const SCORE: Composition = Composition {
        beats_per_minute: 60.0,
        beats_per_bar: 4.0,
        reverb_time: 1.0,
        form: &[Strain {
            harmony: "C | Am",
            calm: &[staff(&instruments::LUTE, "A4 - . C#5 | - 13")],
            fight: &[],
        }],
    };
    let notes = notation::notes(&SCORE, |strain| strain.calm);
    let summary = |note: &notation::TimedNote| [note.start, note.length, note.hertz.round()];
    let read: Vec<[f32; 3]> = notes.iter().map(summary).collect();
    let written = [
        [0.0, 2.0, 440.0],
        [3.0, 3.0, 554.0],
        [6.0, 2.0, 110.0],
        [6.0, 2.0, 220.0],
    ];
    assert_eq!(read, written);
}
