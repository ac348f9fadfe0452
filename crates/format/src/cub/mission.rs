//! `TITLE`, `BRIEFING`, `PAR`, `ENDING`, `WEAPONS`, `MUSIC` and `AUTOMAP`.

use super::clauses::named;
use super::keys::{MapKey, MapKeys};
use crate::Features;
use crate::maze::{Arsenal, Weapon};
use crate::mission::Mission;
use crate::report::Findings;
use crate::text::{Fault, printable, quoted};
use crate::theme::Theme;

/// In characters. A longer text does not fit on its card.
pub(crate) const MAX_TITLE_LENGTH: usize = 40;
pub(crate) const MAX_BRIEFING_LENGTH: usize = 200;
pub(crate) const MAX_ENDING_LENGTH: usize = 400;

pub(super) fn read(keys: &MapKeys<'_>, features: Features, findings: &mut Findings) -> Mission {
    let mut prose = |key: MapKey, example: &str, longest: usize| {
        keys.value(key, example, findings, |value| prose(value, longest))
    };
    let title = prose(MapKey::Title, "TITLE The Gate", MAX_TITLE_LENGTH);
    let briefing = prose(
        MapKey::Briefing,
        "BRIEFING Find the key.",
        MAX_BRIEFING_LENGTH,
    );
    let ending = prose(MapKey::Ending, "ENDING You are free.", MAX_ENDING_LENGTH);
    let weapons = keys.value(MapKey::Weapons, "WEAPONS pistol", findings, arsenal);
    let theme = |value| named(&Theme::NAMED, value);
    let is_seen = |value| named(&super::specs::AUTOMAPS, value);
    Mission {
        title,
        briefing,
        par: keys.value(MapKey::Par, "PAR 2:30", findings, seconds),
        ending,
        // Without the campaign's items, the remaining weapons could never be picked up.
        weapons: weapons.filter(|_| features.campaign),
        theme: keys.value(MapKey::Music, "MUSIC keep", findings, theme),
        hides_unseen: keys.value(MapKey::Automap, "AUTOMAP seen", findings, is_seen) == Some(true),
    }
}

pub(super) fn prose(value: &str, longest: usize) -> Result<String, Fault<'_>> {
    if value.is_empty() {
        return Err(Fault::new("the text is missing", value));
    }
    match value.char_indices().nth(longest) {
        Some((end, _)) => {
            let message = format!("this text has at most {longest} characters");
            Err(Fault::new(message, &value[end..]))
        }
        None => Ok(printable(&value.replace('\t', " "))),
    }
}

/// `M:SS`, or a number of seconds.
pub fn seconds(value: &str) -> Result<u32, Fault<'_>> {
    let number = |digits: &str| digits.parse::<u16>().ok().map(u32::from);
    let seconds = match value.split_once(':') {
        Some((minutes, seconds)) => match (number(minutes), number(seconds)) {
            (Some(minutes), Some(seconds @ 0..60)) => Some(60 * minutes + seconds),
            _ => None,
        },
        None => number(value),
    };
    seconds.filter(|&seconds| seconds > 0).ok_or_else(|| {
        let message = format!("a time is minutes and seconds, not {}", quoted(value));
        Fault::new(message, value)
    })
}

pub fn arsenal(value: &str) -> Result<Arsenal, Fault<'_>> {
    if value.is_empty() {
        return Err(Fault::new("the weapons are missing", value));
    }
    let mut arsenal = Arsenal::BARE_HANDS;
    for word in value
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
    {
        arsenal = arsenal.with(named(&Weapon::NAMED, word)?);
    }
    Ok(arsenal)
}
