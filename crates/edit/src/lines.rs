//! A file's lines, with undo. An undo step holds only what it changed, so a long session on a large
//! map uses little memory.

use std::borrow::Cow;
use std::mem;
use std::ops::Range;

use cub3d_format::reading::LineUse;
use cub3d_format::text::Encoding;
use glam::IVec2;

use super::dialect::Dialect;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct OwnedLine {
    text: String,
    pub end: &'static str,
    dialect: Dialect,
    usage: LineUse,
    /// The row's cells, cached. `None` if they are simply the bytes of `text`.
    characters: Option<Box<[char]>>,
}

impl OwnedLine {
    pub fn new(text: &str, end: &'static str, dialect: Dialect, usage: LineUse) -> Self {
        let mut line = Self {
            text: text.into(),
            end,
            dialect,
            usage,
            characters: None,
        };
        line.index_cells();
        line
    }

    fn index_cells(&mut self) {
        let cells = self.cells();
        let is_plain = cells == self.text && cells.is_ascii();
        self.characters = (!is_plain).then(|| cells.chars().collect());
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn usage(&self) -> LineUse {
        self.usage
    }

    /// The cells of a map row or a zone row.
    pub fn cells(&self) -> Cow<'_, str> {
        self.dialect.cells_of(&self.text, self.usage)
    }

    /// The character at `index` in the row's [cells](Self::cells).
    pub fn character(&self, index: usize) -> Option<char> {
        match &self.characters {
            Some(characters) => characters.get(index).copied(),
            None => self.text.as_bytes().get(index).copied().map(char::from),
        }
    }
}

/// How the lines are written. Replacing the content with another file's may change this.
#[derive(Clone, Copy)]
pub(super) struct Notation {
    pub dialect: Dialect,
    pub encoding: Encoding,
    /// The rows are written as `1 0 0 1`.
    pub is_spaced: bool,
}

/// One edit. Applying a change returns its inverse.
enum Change {
    Text {
        line: usize,
        bytes: Range<usize>,
        new: Box<str>,
    },
    Lines {
        lines: Range<usize>,
        new: Box<[OwnedLine]>,
    },
    Usage {
        line: usize,
        usage: LineUse,
    },
    Shift(IVec2),
    Notation(Notation),
}

type Step = Vec<Change>;

pub(super) struct Lines {
    lines: Vec<OwnedLine>,
    notation: Notation,
    /// How far the cells have moved as rows and columns were added or removed above and to the
    /// left.
    shift: IVec2,
    /// The inverses of all the changes since the last commit.
    pending: Step,
    has_changed: bool,
    undo: Vec<Step>,
    redo: Vec<Step>,
}

impl Lines {
    pub fn new(lines: Vec<OwnedLine>, notation: Notation) -> Self {
        Self {
            lines,
            notation,
            shift: IVec2::ZERO,
            pending: Step::new(),
            has_changed: false,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn all(&self) -> &[OwnedLine] {
        &self.lines
    }

    pub fn notation(&self) -> Notation {
        self.notation
    }

    pub fn set_notation(&mut self, notation: Notation) {
        self.make(Change::Notation(notation));
    }

    pub fn shift(&self) -> IVec2 {
        self.shift
    }

    pub fn add_shift(&mut self, by: IVec2) {
        self.make(Change::Shift(by));
    }

    pub fn set_text(&mut self, line: usize, text: &str) {
        let old = self.lines[line].text();
        if old == text {
            return;
        }
        let start = common_length(old.chars(), text.chars());
        let end = common_length(old[start..].chars().rev(), text[start..].chars().rev());
        self.make(Change::Text {
            line,
            bytes: start..old.len() - end,
            new: text[start..text.len() - end].into(),
        });
    }

    pub fn set_usage(&mut self, line: usize, usage: LineUse) {
        if self.lines[line].usage != usage {
            self.make(Change::Usage { line, usage });
        }
    }

    /// Whether a change has been made since the last call.
    pub fn take_has_changed(&mut self) -> bool {
        mem::take(&mut self.has_changed)
    }

    pub fn splice(&mut self, lines: Range<usize>, new: Vec<OwnedLine>) {
        self.make(Change::Lines {
            lines,
            new: new.into(),
        });
    }

    fn make(&mut self, change: Change) {
        let inverse = self.apply(change);
        self.pending.push(inverse);
        self.has_changed = true;
    }

    fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Text { line, bytes, new } => {
                let changed = &mut self.lines[line];
                let old = changed.text[bytes.clone()].into();
                let written = bytes.start..bytes.start + new.len();
                changed.text.replace_range(bytes, &new);
                changed.index_cells();
                Change::Text {
                    line,
                    bytes: written,
                    new: old,
                }
            }
            Change::Usage { line, usage } => {
                let changed = &mut self.lines[line];
                let usage = mem::replace(&mut changed.usage, usage);
                changed.index_cells();
                Change::Usage { line, usage }
            }
            Change::Notation(new) => Change::Notation(mem::replace(&mut self.notation, new)),
            Change::Shift(by) => {
                self.shift += by;
                Change::Shift(-by)
            }
            Change::Lines { lines, new } => {
                let written = lines.start..lines.start + new.len();
                Change::Lines {
                    lines: written,
                    new: self.lines.splice(lines, new).collect(),
                }
            }
        }
    }

    /// A savepoint for [`Self::roll_back_to`], valid until the next commit.
    pub fn mark(&self) -> usize {
        self.pending.len()
    }

    pub fn roll_back_to(&mut self, mark: usize) {
        let step = self.pending.split_off(mark);
        self.apply_step(step);
    }

    /// Groups all changes since the last call into one undo step.
    pub fn commit(&mut self) {
        if !self.pending.is_empty() {
            self.pending.shrink_to_fit();
            self.undo.push(mem::take(&mut self.pending));
            self.redo.clear();
        }
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some(step) = self.undo.pop() {
            let inverse = self.apply_step(step);
            self.redo.push(inverse);
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some(step) = self.redo.pop() {
            let inverse = self.apply_step(step);
            self.undo.push(inverse);
        }
    }

    fn apply_step(&mut self, step: Step) -> Step {
        step.into_iter()
            .rev()
            .map(|change| self.apply(change))
            .collect()
    }
}

/// The length of the common prefix, in bytes.
fn common_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other)
        .take_while(|(one, other)| one == other)
        .map(|(same, _)| same.len_utf8())
        .sum()
}
