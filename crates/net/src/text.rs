//! Names and chat. Both ends clean them, since neither trusts the other.

use cub3d_format::text::is_printable;

use crate::limits::{MAX_CHAT_LENGTH, MAX_NAME_LENGTH};

/// In characters: the longest reason or notice that a guest takes from a host.
const MAX_NOTICE_LENGTH: usize = 300;

/// One line of at most `length` visible characters, with single spaces.
fn clean(text: &str, length: usize) -> String {
    let visible = text
        .chars()
        .filter(|&it| is_printable(it) || it.is_whitespace());
    let start = String::from_iter(visible.skip_while(|it| it.is_whitespace()).take(length));
    Vec::from_iter(start.split_whitespace()).join(" ")
}

pub fn clean_name(text: &str) -> String {
    clean(text, MAX_NAME_LENGTH)
}

pub fn clean_chat(text: &str) -> String {
    clean(text, MAX_CHAT_LENGTH)
}

pub(crate) fn clean_notice(text: &str) -> String {
    clean(text, MAX_NOTICE_LENGTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line_of_visible_text() {
        assert_eq!(
            clean_name("  Zo\u{eb}\n\t<b>\u{1b}[2J\u{202e} "),
            "Zo\u{eb} <b>[2J"
        );
        assert_eq!(clean_name(&"\u{e9}".repeat(99)), "\u{e9}".repeat(16));
    }
}
