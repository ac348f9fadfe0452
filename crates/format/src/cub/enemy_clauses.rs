//! The `TILE` clauses that customise an enemy.

use super::clauses::{named, number, unread, whole};
use super::specs::{ATTACKS, ENEMY_DAMAGE, ENEMY_HEALTH, ENEMY_RANGE, ENEMY_SPEED, FIREBALLS};
use crate::breed::{Attack, Breed};
use crate::maze::Item;
use crate::text::{Fault, first_word};

/// `skin` and `size` are not read here, but with the other images and sizes.
pub(super) fn read<'a>(breed: &mut Breed, word: &'a str, value: &'a str) -> Result<(), Fault<'a>> {
    match word {
        "health" => breed.health = Some(whole(value, "an enemy's health", ENEMY_HEALTH)?),
        "speed" => breed.speed = Some(number(value, "an enemy's speed", ENEMY_SPEED)?.into()),
        "attack" => breed.attack = Some(attack(value)?),
        "damage" => breed.damage = Some(whole(value, "an enemy's damage", ENEMY_DAMAGE)?),
        "range" => breed.range = Some(number(value, "an enemy's range", ENEMY_RANGE)?.into()),
        "drops" => breed.drops = Some(named(&Item::NAMED, value)?),
        "flies" => breed.flies = true,
        "shield" => breed.has_shield = true,
        "boss" => breed.is_boss = true,
        _ => return Err(unread(word)),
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
    Ok(match named(&ATTACKS, kind)? {
        Attack::Hurl(_) => Attack::Hurl(count),
        attack => attack,
    })
}
