//! Bytes to numbered lines, whatever editor saved them.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_width::UnicodeWidthChar;

/// One line of a file, without its line end or trailing blanks.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// The column, from 1 and in characters, at which `part` starts. `part` must be a slice of this
    /// line.
    pub fn column_of(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.text[..offset].chars().count() + 1
    }
}

/// What is wrong with a part of a line.
pub struct Fault<'a> {
    pub message: String,
    /// A slice of the line.
    pub part: &'a str,
}

impl<'a> Fault<'a> {
    pub fn new(message: impl Into<String>, part: &'a str) -> Self {
        Self {
            message: message.into(),
            part,
        }
    }
}

/// Decodes a file's bytes. The error text completes "the file ...".
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    let (text, _) = Encoding::of(bytes).charset.decode_with_bom_removal(bytes);
    if text.contains('\0') {
        return Err("holds NUL bytes, so it is binary, or UTF-16 without a byte-order mark");
    }
    Ok(text)
}

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_bom: bool,
}

impl Encoding {
    #[cfg(any(test, feature = "testing"))]
    pub fn all() -> [Self; 5] {
        let starts: [&[u8]; 5] = [b"a", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"\xe9"];
        starts.map(Self::of)
    }

    /// Detects the encoding. The fallback is Windows-1252, which has all of Latin-1's letters and
    /// round-trips any bytes. A charset detector would not work: it takes a zone grid with accents
    /// for Cyrillic.
    pub fn of(bytes: &[u8]) -> Self {
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(charset, _)| charset);
        let unmarked = str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8);
        Self {
            charset: marked.unwrap_or(unmarked),
            has_bom: marked.is_some(),
        }
    }

    /// The encoded size of an ASCII character.
    pub fn bytes_per_character(self) -> usize {
        self.encode("aa").len() - self.encode("a").len()
    }

    /// A text that Windows-1252 cannot hold becomes UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mark = if self.has_bom { "\u{feff}" } else { "" };
        let text = format!("{mark}{text}");
        // encoding_rs writes no UTF-16.
        if self.charset == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.charset == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        match self.charset.encode(&text) {
            (bytes, _, false) => bytes.into_owned(),
            (_, _, true) => text.clone().into_bytes(),
        }
    }
}

/// The line terminator: LF, which also covers CRLF; or CR, in a file that has no LF.
pub fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    untrimmed_lines(text).map(|line| Line {
        text: line.text.trim_end(),
        ..line
    })
}

/// Like [`lines`], but keeps trailing blanks and the CR of a CRLF.
pub fn untrimmed_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split_terminator(line_end(text))
        .zip(1..)
        .map(|(text, number)| Line { number, text })
}

/// The first word of a trimmed text, and the rest without its leading blanks.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// Splits trimmed text before its last word.
pub fn last_word(text: &str) -> (&str, &str) {
    let (rest, word) = text
        .rsplit_once(char::is_whitespace)
        .unwrap_or((&text[..0], text));
    (rest.trim_end(), word)
}

/// Escapes anything that could move a terminal's cursor or be invisible in a message. Every name
/// and every piece of a user's file goes through this on its way to a terminal. It is idempotent.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        // A combining accent may attach to the preceding letter, but not to our own quotation mark.
        if is_printable(character) && !(shown.is_empty() && is_combining(character)) {
            shown.push(character);
        } else {
            shown.extend(character.escape_debug());
        }
    }
    shown
}

pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Relies on `escape_debug`, which leaves a combining mark unescaped only after another character.
pub fn is_printable(character: char) -> bool {
    character.is_ascii_graphic() || format!("a{character}").escape_debug().count() == 2
}

pub(crate) fn is_combining(character: char) -> bool {
    is_printable(character) && character.width() == Some(0)
}

/// A piece of a user's file in backticks, safe and short enough for a message.
pub fn quoted(text: &str) -> String {
    const MAX_LENGTH: usize = 120;
    match text.char_indices().nth(MAX_LENGTH) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_LENGTH: usize = 255;
    if word.len() > MAX_LENGTH {
        return None;
    }
    let word = word.to_lowercase();
    let tolerance = 1 + word.len() / 4;
    candidates
        .into_iter()
        .map(|candidate| {
            let distance = strsim::osa_distance(&word, &candidate.to_lowercase());
            (distance, candidate)
        })
        .filter(|&(distance, candidate)| {
            distance <= tolerance && distance < candidate.len().max(word.len())
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_and_accents_are_not() {
        let cases = [
            ("a\x1b[2J\n\u{9b}\u{202e}", r"a\u{1b}[2J\n\u{9b}\u{202e}"),
            (
                "cafe\u{301} \u{5730}\u{56f3} 'a\\b'",
                "cafe\u{301} \u{5730}\u{56f3} 'a\\b'",
            ),
            ("\u{301}", r"\u{301}"),
        ];
        for (text, shown) in cases {
            assert_eq!(printable(text), shown);
            assert_eq!(printable(shown), shown);
        }
    }

    #[test]
    fn text_is_read_in_each_encoding_and_any_single_bytes_come_back() {
        let files: [&[u8]; 5] = [
            b"\xc3\xa9\xe2\x80\x99",
            b"\xef\xbb\xbf\xc3\xa9\xe2\x80\x99",
            b"\xff\xfe\xe9\x00\x19\x20",
            b"\xfe\xff\x00\xe9\x20\x19",
            b"\xe9\x92",
        ];
        for bytes in files {
            assert_eq!(decode(bytes).unwrap(), "\u{e9}\u{2019}");
            assert_eq!(Encoding::of(bytes).encode("\u{e9}\u{2019}"), bytes);
        }
        let all: Vec<u8> = (1..=u8::MAX).collect();
        assert_eq!(Encoding::of(&all).encode(&decode(&all).unwrap()), all);
        assert_eq!(Encoding::of(&all).encode("\u{436}"), "\u{436}".as_bytes());
    }
}
