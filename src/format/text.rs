//! Bytes to numbered lines, whatever editor saved them.

use std::borrow::Cow;
use std::path::Path;

use unicode_width::UnicodeWidthChar;

/// One line of a file, without its line end or trailing blanks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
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

/// What a line of a map's file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineUse {
    Row,
    /// A row of the grid of `ZONES`.
    ZoneRow,
    /// `ZONES`, or a comment in its grid. No key can follow it.
    ZoneHeading,
    /// A key, a comment, or an empty line.
    Other,
}

/// What is wrong with a part of a line.
pub(crate) struct Fault<'a> {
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

/// Decodes UTF-16 with its mark, UTF-8, or else Latin-1. The error completes "the file ...".
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| -> Cow<'_, str> {
        let units = body.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units)
            .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    };
    let text = match bytes {
        [0xff, 0xfe, body @ ..] => utf16(body, u16::from_le_bytes),
        [0xfe, 0xff, body @ ..] => utf16(body, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, body @ ..] | body => match str::from_utf8(body) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => body.iter().copied().map(char::from).collect(),
        },
    };
    if text.contains('\0') {
        return Err("holds NUL bytes, so it is binary, or UTF-16 without a byte-order mark");
    }
    Ok(text)
}

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16Le,
    Utf16Be,
    Latin1,
}

impl Encoding {
    pub const ALL: [Self; 5] = [
        Self::Utf8,
        Self::MarkedUtf8,
        Self::Utf16Le,
        Self::Utf16Be,
        Self::Latin1,
    ];

    /// The one that gives exactly these bytes back for their decoded text.
    pub fn of(bytes: &[u8], text: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|encoding| encoding.encode(text) == bytes)
    }

    /// A text that Latin-1 cannot hold becomes UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = || format!("\u{feff}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => marked().into(),
            Self::Utf16Le => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Latin1 => text
                .chars()
                .map(u8::try_from)
                .collect::<Result<_, _>>()
                .unwrap_or_else(|_| text.into()),
        }
    }
}

/// LF, which takes CRLF in too; or CR, in a file that has no LF.
pub(crate) fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    untrimmed_lines(text).map(|line| Line {
        text: line.text.trim_end(),
        ..line
    })
}

/// With their trailing blanks, and the CR of a CRLF.
pub(crate) fn untrimmed_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split_terminator(line_end(text))
        .zip(1..)
        .map(|(text, number)| Line { number, text })
}

/// The first word of a trimmed text, and the rest without its leading blanks.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// Escapes whatever could move a terminal's cursor or hide in a message. Every name and every piece
/// of a user's file goes through this on its way to a terminal. Doing so twice changes nothing
/// more.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        // An accent may join the letter before it, but not a quotation mark of ours.
        if is_printable(character) && !(shown.is_empty() && is_combining(character)) {
            shown.push(character);
        } else {
            shown.extend(character.escape_debug());
        }
    }
    shown
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Asks the standard library, which leaves a combining mark unescaped only inside a text.
pub(crate) fn is_printable(character: char) -> bool {
    character.is_ascii_graphic() || format!("a{character}").escape_debug().count() == 2
}

pub(crate) fn is_combining(character: char) -> bool {
    is_printable(character) && character.width() == Some(0)
}

/// A piece of a user's file in backticks, safe and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 120;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST: usize = 255;
    if word.len() > LONGEST {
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
