//! A file's lines, with undo. A step of undo holds only what it changed, so a long session on a
//! large map stays small.

use std::mem;
use std::ops::Range;

use glam::IVec2;

use super::dialect::Dialect;
use crate::format::text::{Encoding, LineUse};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct OwnedLine {
    text: String,
    pub end: &'static str,
    pub usage: LineUse,
    /// Unless it is ASCII, whose characters can be found by their index as they are.
    characters: Option<Box<[char]>>,
}

impl OwnedLine {
    pub fn new(text: &str, end: &'static str, usage: LineUse) -> Self {
        Self {
            text: text.into(),
            end,
            usage,
            characters: characters_of(text),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn character(&self, index: usize) -> Option<char> {
        match &self.characters {
            Some(characters) => characters.get(index).copied(),
            None => self.text.as_bytes().get(index).copied().map(char::from),
        }
    }
}

fn characters_of(text: &str) -> Option<Box<[char]>> {
    (!text.is_ascii()).then(|| text.chars().collect())
}

/// How the lines are written. Taking in another file may change it.
#[derive(Clone, Copy)]
pub(super) struct Notation {
    pub dialect: Dialect,
    pub encoding: Encoding,
}

/// Making a change gives the change that takes it back.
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
    Shift(IVec2),
    Notation(Notation),
}

type Step = Vec<Change>;

pub(super) struct Lines {
    lines: Vec<OwnedLine>,
    notation: Notation,
    /// How far the cells have been renumbered by rows and columns above and to the left.
    shift: IVec2,
    /// What takes back all that was done since the last commit.
    pending: Step,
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

    pub fn splice(&mut self, lines: Range<usize>, new: Vec<OwnedLine>) {
        self.make(Change::Lines {
            lines,
            new: new.into(),
        });
    }

    fn make(&mut self, change: Change) {
        let inverse = self.apply(change);
        self.pending.push(inverse);
    }

    fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Text { line, bytes, new } => {
                let OwnedLine {
                    text, characters, ..
                } = &mut self.lines[line];
                let old = text[bytes.clone()].into();
                let written = bytes.start..bytes.start + new.len();
                text.replace_range(bytes, &new);
                *characters = characters_of(text);
                Change::Text {
                    line,
                    bytes: written,
                    new: old,
                }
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

    /// It holds until the next commit.
    pub fn mark(&self) -> usize {
        self.pending.len()
    }

    pub fn go_back_to(&mut self, mark: usize) {
        let step = self.pending.split_off(mark);
        self.apply_step(step);
    }

    /// Makes one step of undo of all that has changed since the last call.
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

/// In bytes.
fn common_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other)
        .take_while(|(one, other)| one == other)
        .map(|(same, _)| same.len_utf8())
        .sum()
}
