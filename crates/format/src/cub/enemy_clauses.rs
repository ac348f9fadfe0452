//! The `TILE` clauses that customise an enemy.

use super::clauses::{circuit_name, named, number, unread, whole};
use super::keys::KeyLine;
use super::mission::{MAX_TITLE_LENGTH, prose};
use super::specs::{
    ATTACKS, ENEMY_DAMAGE, ENEMY_HEALTH, ENEMY_RANGE, ENEMY_SPEED, FIREBALLS, PHASE_PERCENT,
    TACTICS,
};
use crate::breed::{Attack, Breed, Tactic};
use crate::limits::MAX_PHASES;
use crate::maze::Item;
use crate::text::{Fault, first_word};

/// A `phase` as it is written. The values of its lines are the names of circuits.
#[derive(Clone, Copy)]
pub(super) struct PhaseValue<'a> {
    pub percent: i32,
    pub tactic: Tactic,
    pub sets_off: Option<KeyLine<'a>>,
    pub ward: Option<KeyLine<'a>>,
}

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
        "hovers" => breed.hovers = true,
        "bloodless" => breed.is_bloodless = true,
        "title" => breed.title = Some(prose(value, MAX_TITLE_LENGTH)?),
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

/// Adds the phase that is the value of `entry`. The phases stay sorted in the order that they come.
pub(super) fn add_phase<'a>(
    phases: &mut Vec<PhaseValue<'a>>,
    entry: KeyLine<'a>,
) -> Result<(), Fault<'a>> {
    if phases.len() == MAX_PHASES {
        let message = format!("an enemy may have {MAX_PHASES} phases");
        return Err(Fault::new(message, entry.value));
    }
    let (percent, rest) = first_word(entry.value);
    let (tactic, rest) = first_word(rest);
    let (sets_off, ward) = first_word(rest);
    let percent = percent.strip_suffix('%').unwrap_or(percent);
    let name = |word: &'a str| {
        let name = (!word.is_empty()).then(|| circuit_name(word)).transpose()?;
        Ok(name.map(|name| entry.with_value(name)))
    };
    phases.push(PhaseValue {
        percent: whole(percent, "a phase's percentage of health", PHASE_PERCENT)?,
        tactic: named(&TACTICS, tactic)?,
        sets_off: name(sets_off)?,
        ward: name(ward)?,
    });
    phases.sort_by_key(|phase| -phase.percent);
    Ok(())
}
