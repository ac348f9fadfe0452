//! What can be wrong with a map, and how much it matters under each rule set.

use unicode_width::UnicodeWidthStr;

use super::text::{Line, is_combining, printable};

/// How strictly a map is checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// The rules of particular students' programs: for `.cub`, PNG images only, and doors.
    Strict,
    /// What an evaluator of the 42 subject accepts, with a warning where evaluators disagree.
    Subject,
    /// The subject, with the harmless variations of real files.
    #[default]
    Normal,
    /// Whatever can be played.
    Lenient,
}

impl Rules {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 4] = [
        ("strict", Self::Strict),
        ("subject", Self::Subject),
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
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// How a rule set treats a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ruling {
    Error,
    Warning,
    /// A warning that some evaluators would refuse the map, and others would not.
    Disputed,
    Silent,
}

impl Ruling {
    pub fn severity(self) -> Option<Severity> {
        match self {
            Self::Error => Some(Severity::Error),
            Self::Warning | Self::Disputed => Some(Severity::Warning),
            Self::Silent => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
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
    Portal,
    Switch,
    Trigger,
    Shape,
    Ramp,
    Deck,
    Headroom,
    StrayZone,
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
    Trap,
    UnreachableDot,
    ObstructedDot,
    /// A fault that only the programs modelled by `strict` refuse.
    StrictOnly,
    /// A `.ber` file holds more than its rows.
    Untidy,
    /// Floor beside spaces that are walled in.
    Pocket,
    /// The only start is a lower-case letter, which is also reported as `bad-char`.
    SmallStart,
    SignedColor,
    BadResolution,
    /// An image that has a flaw, but still loads.
    FlawedImage,
    /// Several starts make the game pacman, though nothing else says so.
    PacmanByStarts,
    PacmanByExits,
    // Only `subject` reports the remaining codes.
    BonusKey,
    Backslash,
    ForeignCell,
    MapNotLast,
    SecondStart,
    SecondExit,
    Disputed,
}

impl Code {
    /// The rule table: each code's name, and its ruling under strict, subject, normal and lenient.
    fn rule(self) -> (&'static str, [Ruling; 4]) {
        use Ruling::{Disputed, Error, Silent, Warning};
        match self {
            Self::Unreadable => ("unreadable", [Error, Error, Error, Error]),
            Self::TooLarge => ("too-large", [Error, Error, Error, Error]),
            Self::Empty => ("empty", [Error, Error, Error, Error]),
            Self::NoMap => ("no-map", [Error, Error, Error, Error]),
            Self::NoPlayer => ("no-player", [Error, Error, Error, Error]),
            Self::Extension => ("extension", [Error, Error, Error, Warning]),
            Self::MissingKey => ("missing-key", [Error, Error, Error, Warning]),
            Self::DuplicateKey => ("duplicate-key", [Error, Error, Error, Warning]),
            Self::BadColor => ("bad-color", [Error, Error, Error, Warning]),
            Self::BadValue => ("bad-value", [Error, Error, Error, Warning]),
            Self::Texture => ("texture", [Error, Error, Error, Warning]),
            Self::UnknownKey => ("unknown-key", [Error, Error, Error, Warning]),
            Self::BadChar => ("bad-char", [Error, Error, Error, Warning]),
            Self::ManyPlayers => ("many-players", [Error, Error, Error, Warning]),
            Self::SplitMap => ("split-map", [Error, Error, Error, Warning]),
            Self::OpenMap => ("open-map", [Error, Error, Error, Warning]),
            Self::Door => ("door", [Error, Error, Error, Warning]),
            Self::Portal => ("portal", [Error, Error, Error, Warning]),
            Self::Switch => ("switch", [Error, Error, Error, Warning]),
            Self::Trigger => ("trigger", [Error, Error, Error, Warning]),
            Self::Shape => ("shape", [Error, Error, Error, Warning]),
            Self::Ramp => ("ramp", [Error, Error, Error, Warning]),
            Self::Deck => ("deck", [Error, Error, Error, Warning]),
            Self::Headroom => ("headroom", [Error, Error, Error, Warning]),
            Self::StrayZone => ("stray-zone", [Error, Error, Warning, Warning]),
            Self::SameColors => ("same-colors", [Error, Disputed, Error, Warning]),
            Self::FeatureOff => ("feature-off", [Error, Error, Warning, Warning]),
            Self::TexturePath => ("texture-path", [Error, Error, Warning, Warning]),
            Self::Nonstandard => ("nonstandard", [Error, Error, Silent, Silent]),
            Self::GameOff => ("feature-off", [Error, Error, Error, Error]),
            Self::NotRectangular => ("not-rectangular", [Error, Error, Error, Warning]),
            Self::NoExit => ("no-exit", [Error, Error, Error, Error]),
            Self::NoCollectible => ("no-collectible", [Error, Error, Error, Warning]),
            Self::ManyExits => ("many-exits", [Error, Error, Error, Warning]),
            Self::SpareStart => ("many-players", [Error, Silent, Warning, Warning]),
            Self::SpareExit => ("many-exits", [Error, Silent, Silent, Silent]),
            Self::ForeignEnemy => ("bad-char", [Error, Silent, Silent, Silent]),
            Self::Unreachable => ("unreachable", [Error, Error, Error, Warning]),
            Self::Obstructed => ("unreachable", [Error, Disputed, Warning, Warning]),
            Self::Trap => ("trap", [Error, Silent, Warning, Warning]),
            // The original pacman checks no paths.
            Self::UnreachableDot => ("unreachable", [Silent, Error, Error, Warning]),
            Self::ObstructedDot => ("unreachable", [Silent, Disputed, Warning, Warning]),
            Self::StrictOnly => ("nonstandard", [Error, Silent, Silent, Silent]),
            Self::Untidy => ("nonstandard", [Error, Disputed, Silent, Silent]),
            Self::Pocket => ("open-map", [Error, Disputed, Error, Warning]),
            Self::SmallStart => ("no-player", [Error, Error, Error, Silent]),
            Self::SignedColor => ("bad-color", [Error, Disputed, Error, Warning]),
            Self::BadResolution => ("bad-value", [Silent, Silent, Warning, Warning]),
            Self::FlawedImage => ("texture", [Error, Warning, Warning, Warning]),
            Self::PacmanByStarts => ("many-players", [Silent, Silent, Warning, Warning]),
            Self::PacmanByExits => ("many-exits", [Silent, Silent, Warning, Warning]),
            Self::BonusKey => ("nonstandard", [Silent, Error, Silent, Silent]),
            Self::Backslash => ("texture-path", [Silent, Error, Silent, Silent]),
            Self::ForeignCell => ("bad-char", [Silent, Error, Silent, Silent]),
            Self::MapNotLast => ("map-not-last", [Silent, Error, Silent, Silent]),
            Self::SecondStart => ("many-players", [Silent, Error, Silent, Silent]),
            Self::SecondExit => ("many-exits", [Silent, Error, Silent, Silent]),
            Self::Disputed => ("disputed", [Silent, Disputed, Silent, Silent]),
        }
    }

    pub(super) fn ruling(self, rules: Rules) -> Ruling {
        let (_, [strict, subject, normal, lenient]) = self.rule();
        match rules {
            Rules::Strict => strict,
            Rules::Subject => subject,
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

    /// Whether this finding refuses the map, under the rules that the map was loaded with.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The line in the file, counted from 1. `None` if the fault concerns the whole file.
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

/// A finding's message, hint and location.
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

#[cfg(test)]
mod tests {
    use super::*;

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
}
