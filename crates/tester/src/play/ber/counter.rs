//! Finding the count of moves among whatever else a so_long prints.

use std::collections::BTreeMap;

/// Identifies a printed number: its line's first three letters, and its index in the line. Three
/// letters make "move" and "moves" match.
pub(super) type NumberPlace = (String, usize);

/// The last value in each place.
pub(super) fn numbers<'a>(
    lines: impl IntoIterator<Item = &'a String>,
) -> BTreeMap<NumberPlace, u64> {
    let mut numbers = BTreeMap::new();
    for line in lines {
        let letters = line.chars().filter(|it| it.is_alphabetic());
        let label: String = letters.take(3).collect();
        let values = line
            .split(|it: char| !it.is_ascii_digit())
            .flat_map(str::parse::<u64>);
        numbers.extend(
            values
                .enumerate()
                .map(|(index, value)| ((label.clone(), index), value)),
        );
    }
    numbers
}

/// The places whose number is one higher after the later lines.
pub(super) fn counters(earlier: &[String], later: &[String]) -> Vec<NumberPlace> {
    let (before, after) = (numbers(earlier), numbers(later));
    let rises = |(place, value): &(NumberPlace, u64)| {
        before.get(place).and_then(|it| it.checked_add(1)) == Some(*value)
    };
    after
        .into_iter()
        .filter(rises)
        .map(|(place, _)| place)
        .collect()
}

/// Whether some number goes up by one between two lines.
pub(super) fn counts_up(lines: &[String]) -> bool {
    (1..lines.len()).any(|at| !counters(&lines[..at], &lines[at..=at]).is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_found_however_it_is_worded() {
        let lines = |text: &str| text.lines().map(String::from).collect::<Vec<String>>();
        for (first, second, count) in [
            ("1", "2", 1),
            ("Move: 1", "Moves: 2", 1),
            ("coins 0/3, steps 0", "coins 0/3, steps 1", 1),
            ("111\n1 step\nkey 100", "111\n2 steps\nkey 100", 1),
            ("key 100", "key 100", 0),
            ("9999999999999999999999", "18446744073709551615", 0),
            ("18446744073709551615", "0", 0),
            ("moved", "moved", 0),
        ] {
            assert_eq!(
                counters(&lines(first), &lines(second)).len(),
                count,
                "{second}"
            );
        }
    }
}
