//! The `TILE` clauses that customise an enemy.

use std::ops::RangeInclusive;

use super::clauses::{named, no_value, number};
use crate::breed::{Attack, Breed};
use crate::maze::Item;
use crate::text::{Fault, first_word, quoted};

/// `skin` and `size` are read with the other images and sizes.
pub(super) const CLAUSES: [&str; 9] = [
    "health", "speed", "attack", "damage", "range", "drops", "flies", "shield", "boss",
];

const HEALTH: RangeInclusive<i32> = 1..=10_000;
const DAMAGE: RangeInclusive<i32> = 1..=200;
const FIREBALLS: RangeInclusive<i32> = 1..=9;
/// In cells per second. At a higher speed, one step would exceed a small body's width.
const SPEED: RangeInclusive<f32> = 0.0..=7.0;
/// In cells. The maximum is the enemies' sight range.
const RANGE: RangeInclusive<f32> = 1.0..=20.0;

/// `word` is one of [`CLAUSES`].
pub(super) fn read<'a>(breed: &mut Breed, word: &'a str, value: &'a str) -> Result<(), Fault<'a>> {
    match word {
        "health" => breed.health = Some(whole(value, "an enemy's health", HEALTH)?),
        "speed" => breed.speed = Some(number(value, "an enemy's speed", SPEED)?.into()),
        "attack" => breed.attack = Some(attack(value)?),
        "damage" => breed.damage = Some(whole(value, "an enemy's damage", DAMAGE)?),
        "range" => breed.range = Some(number(value, "an enemy's range", RANGE)?.into()),
        "drops" => breed.drops = Some(named(&Item::NAMED, value)?),
        _ => {
            no_value(word, value)?;
            breed.flies |= word == "flies";
            breed.has_shield |= word == "shield";
            breed.is_boss |= word == "boss";
        }
    }
    Ok(())
}

fn attack(value: &str) -> Result<Attack, Fault<'_>> {
    let (kind, count) = first_word(value);
    let count = if count.is_empty() {
        1
    } else {
        whole(count, "the number of fireballs", FIREBALLS)?
    };
    let attacks = [
        ("shoot", Attack::Shoot),
        ("bite", Attack::Bite),
        ("hurl", Attack::Hurl(count)),
    ];
    named(&attacks, kind)
}

fn whole<'a>(word: &'a str, what: &str, range: RangeInclusive<i32>) -> Result<i32, Fault<'a>> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        let (least, most) = range.into_inner();
        let message = format!(
            "{what} is a whole number from {least} to {most}, not {}",
            quoted(word)
        );
        Fault::new(message, word)
    })
}
