//! What can be wrong with a map, and how much it matters under each rule set.

use unicode_width::UnicodeWidthStr;

use super::text::{Line, is_combining, printable};

/// How hard a map is judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// The 42 subject to the letter.
    Strict,
    /// The subject, with the harmless variations of real files.
    #[default]
    Normal,
    /// Whatever can be played.
    Lenient,
}

impl Rules {
    pub(crate) const NAMED: [(&str, Self); 3] = [
        ("strict", Self::Strict),
        ("normal", Self::Normal),
        ("lenient", Self::Lenient),
    ];
}

/// Whether a finding refuses the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The map is refused.
    Error,
    /// The map loads.
    Warning,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Code {
    Unreadable,
    TooLarge,
    Empty,
    NoMap,
    NoPlayer,
    Extension,
    MissingKey,
    DuplicateKey,
    BadColor,
    BadValue,
    Texture,
    UnknownKey,
    BadChar,
    ManyPlayers,
    SplitMap,
    OpenMap,
    Door,
    SameColors,
    FeatureOff,
    TexturePath,
    Nonstandard,
    GameOff,
    NotRectangular,
    NoExit,
    NoCollectible,
    ManyExits,
    SpareStart,
    SpareExit,
    ForeignEnemy,
    Unreachable,
    Obstructed,
    UnreachableDot,
    ObstructedDot,
}

impl Code {
    /// The rule table: each code's name, and its severity under strict, normal and lenient.
    fn rule(self) -> (&'static str, [Option<Severity>; 3]) {
        const ERROR: Option<Severity> = Some(Severity::Error);
        const WARNING: Option<Severity> = Some(Severity::Warning);
        match self {
            Self::Unreadable => ("unreadable", [ERROR, ERROR, ERROR]),
            Self::TooLarge => ("too-large", [ERROR, ERROR, ERROR]),
            Self::Empty => ("empty", [ERROR, ERROR, ERROR]),
            Self::NoMap => ("no-map", [ERROR, ERROR, ERROR]),
            Self::NoPlayer => ("no-player", [ERROR, ERROR, ERROR]),
            Self::Extension => ("extension", [ERROR, ERROR, WARNING]),
            Self::MissingKey => ("missing-key", [ERROR, ERROR, WARNING]),
            Self::DuplicateKey => ("duplicate-key", [ERROR, ERROR, WARNING]),
            Self::BadColor => ("bad-color", [ERROR, ERROR, WARNING]),
            Self::BadValue => ("bad-value", [ERROR, ERROR, WARNING]),
            Self::Texture => ("texture", [ERROR, ERROR, WARNING]),
            Self::UnknownKey => ("unknown-key", [ERROR, ERROR, WARNING]),
            Self::BadChar => ("bad-char", [ERROR, ERROR, WARNING]),
            Self::ManyPlayers => ("many-players", [ERROR, ERROR, WARNING]),
            Self::SplitMap => ("split-map", [ERROR, ERROR, WARNING]),
            Self::OpenMap => ("open-map", [ERROR, ERROR, WARNING]),
            Self::Door => ("door", [ERROR, ERROR, WARNING]),
            Self::SameColors => ("same-colors", [ERROR, ERROR, WARNING]),
            Self::FeatureOff => ("feature-off", [ERROR, WARNING, WARNING]),
            Self::TexturePath => ("texture-path", [ERROR, WARNING, WARNING]),
            Self::Nonstandard => ("nonstandard", [ERROR, None, None]),
            Self::GameOff => ("feature-off", [ERROR, ERROR, ERROR]),
            Self::NotRectangular => ("not-rectangular", [ERROR, ERROR, WARNING]),
            Self::NoExit => ("no-exit", [ERROR, ERROR, ERROR]),
            Self::NoCollectible => ("no-collectible", [ERROR, ERROR, ERROR]),
            Self::ManyExits => ("many-exits", [ERROR, ERROR, WARNING]),
            Self::SpareStart => ("many-players", [ERROR, WARNING, WARNING]),
            Self::SpareExit => ("many-exits", [ERROR, None, None]),
            Self::ForeignEnemy => ("bad-char", [ERROR, None, None]),
            Self::Unreachable => ("unreachable", [ERROR, ERROR, WARNING]),
            Self::Obstructed => ("unreachable", [ERROR, WARNING, WARNING]),
            // The original pacman checks no paths.
            Self::UnreachableDot => ("unreachable", [None, ERROR, WARNING]),
            Self::ObstructedDot => ("unreachable", [None, WARNING, WARNING]),
        }
    }

    /// `None` where the rules accept it in silence.
    pub fn severity(self, rules: Rules) -> Option<Severity> {
        let (_, [strict, normal, lenient]) = self.rule();
        match rules {
            Rules::Strict => strict,
            Rules::Normal => normal,
            Rules::Lenient => lenient,
        }
    }
}

/// One thing that is wrong with a map.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(super) code: Code,
    pub(super) severity: Severity,
    pub(super) note: Note,
}

impl Finding {
    /// The kind of fault, such as `open-map`. The codes are listed in `docs/cub-format.md` and
    /// `docs/so-long.md`.
    pub fn code(&self) -> &'static str {
        let (name, _) = self.code.rule();
        name
    }

    /// Whether it refuses the map under the rules that the map was loaded with.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The line in the file, from 1, unless the fault is of the whole file.
    pub fn line(&self) -> Option<usize> {
        self.note.place.as_ref().map(|place| place.line)
    }

    /// The column in that line, from 1 and in characters.
    pub fn column(&self) -> Option<usize> {
        self.note.place.as_ref().map(|place| place.column)
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.note.message
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.note.hint
    }
}

/// The words of a finding, and where they point.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub(super) message: String,
    pub(super) hint: String,
    pub(super) place: Option<Location>,
}

#[derive(Clone, Debug)]
pub(super) struct Location {
    pub line: usize,
    pub column: usize,
    /// Numbered lines to show, cut to a terminal's width.
    pub excerpt: Vec<(usize, String)>,
    /// How many terminal columns of the shown line come before the fault.
    pub caret: usize,
}

impl Note {
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            hint: hint.into(),
            place: None,
        }
    }

    pub fn at(self, line: Line<'_>, column: usize) -> Self {
        self.among(&[line], line, column)
    }

    /// Points into `rows[y]`, and shows the rows around it.
    pub fn in_rows(self, rows: &[Line<'_>], y: usize, column: usize) -> Self {
        const CONTEXT: usize = 2;
        let first = y.saturating_sub(CONTEXT);
        let end = rows.len().min(y + CONTEXT + 1);
        self.among(&rows[first..end], rows[y], column)
    }

    /// Points into `line`, and shows it among `context`, which includes it.
    pub fn among(self, context: &[Line<'_>], line: Line<'_>, column: usize) -> Self {
        let window = ExcerptWindow::around(column);
        let excerpt = context
            .iter()
            .map(|line| (line.number, window.show(line.text)));
        let place = Location {
            line: line.number,
            column,
            excerpt: excerpt.collect(),
            caret: window.caret(line.text, column),
        };
        Self {
            place: Some(place),
            ..self
        }
    }
}

/// The columns of a long line that are shown.
#[derive(Clone, Copy)]
struct ExcerptWindow {
    skipped: usize,
}

impl ExcerptWindow {
    const WIDTH: usize = 100;
    /// A fault this near the right edge is moved to the middle.
    const MARGIN: usize = 10;

    fn around(column: usize) -> Self {
        let skipped = if column > Self::WIDTH - Self::MARGIN {
            column - Self::WIDTH / 2
        } else {
            0
        };
        Self { skipped }
    }

    /// The window's first `count` characters.
    fn start(self, text: &str, count: usize) -> String {
        let ellipsis = if self.skipped > 0 { "..." } else { "" };
        let part: String = text.chars().skip(self.skipped).take(count).collect();
        format!("{ellipsis}{}", printable(&part))
    }

    fn show(self, text: &str) -> String {
        let mut shown = self.start(text, Self::WIDTH);
        if text.chars().nth(self.skipped + Self::WIDTH).is_some() {
            shown.push_str("...");
        }
        shown
    }

    fn caret(self, text: &str, column: usize) -> usize {
        let mut before = self.start(text, column - 1 - self.skipped);
        if text.chars().nth(column - 1).is_some_and(is_combining) {
            // An accent stands in the column of its letter.
            before.truncate(before.trim_end_matches(is_combining).len());
            before.pop();
        }
        before.width()
    }
}

#[test]
fn the_caret_counts_terminal_columns() {
    let caret = |text: &str, column: usize| {
        Note::new("", "")
            .at(Line { number: 1, text }, column)
            .place
            .unwrap()
            .caret
    };
    assert_eq!(caret("\u{5730}\u{56f3}X", 3), 4);
    assert_eq!(caret("e\u{301}e\u{301}X", 5), 2);
    assert_eq!(caret("10e\u{301}", 4), 2);
    assert_eq!(caret("\x1bX", 2), r"\u{1b}".len());
}
