//! One line of text while it is typed: a cursor and a selection.

use std::ops::Range;

/// In characters: enough for the longest path that any system opens, or a line that contains one.
const MAX_LENGTH: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Letter,
    Word,
    End,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineEdit {
    pub characters: Vec<char>,
    /// `cursor` and `anchor` are positions between characters. The selection lies between them.
    pub cursor: usize,
    pub anchor: usize,
}

impl LineEdit {
    /// The whole text starts selected, so that typing replaces it.
    pub fn new(text: &str) -> Self {
        let characters: Vec<char> = text.chars().collect();
        Self {
            cursor: characters.len(),
            anchor: 0,
            characters,
        }
    }

    pub fn text(&self) -> String {
        String::from_iter(&self.characters)
    }

    pub fn selection(&self) -> Range<usize> {
        self.cursor.min(self.anchor)..self.cursor.max(self.anchor)
    }

    pub fn selected(&self) -> String {
        String::from_iter(&self.characters[self.selection()])
    }

    pub fn select_all(&mut self) {
        self.anchor = 0;
        self.cursor = self.characters.len();
    }

    /// Selects the word at the cursor.
    pub fn select_word(&mut self) {
        let is_letter = |character: &&char| character.is_alphanumeric();
        let (before, after) = self.characters.split_at(self.cursor);
        self.anchor = self.cursor - before.iter().rev().take_while(is_letter).count();
        self.cursor += after.iter().take_while(is_letter).count();
    }

    /// Replaces the selection with `text`. Line ends and other control characters are dropped.
    pub fn insert(&mut self, text: &str) {
        let selection = self.selection();
        let room = (MAX_LENGTH + selection.len()).saturating_sub(self.characters.len());
        let new = text.chars().filter(|character| !character.is_control());
        let new: Vec<char> = new.take(room).collect();
        self.place(selection.start + new.len(), false);
        self.characters.splice(selection, new);
    }

    pub fn place(&mut self, at: usize, selects: bool) {
        self.cursor = at;
        if !selects {
            self.anchor = at;
        }
    }

    /// Moves the cursor. `way` is -1 for left or 1 for right.
    pub fn step(&mut self, way: i32, reach: Reach, selects: bool) {
        let selection = self.selection();
        let to = if reach == Reach::Letter && !selects && !selection.is_empty() {
            if way < 0 {
                selection.start
            } else {
                selection.end
            }
        } else if way < 0 {
            self.cursor - distance(self.characters[..self.cursor].iter().rev(), reach)
        } else {
            self.cursor + distance(self.characters[self.cursor..].iter(), reach)
        };
        self.place(to, selects);
    }

    /// Deletes the selection, or else the text that [`Self::step`] would move over.
    pub fn erase(&mut self, way: i32, reach: Reach) {
        if self.selection().is_empty() {
            self.step(way, reach, true);
        }
        self.insert("");
    }
}

fn distance<'a>(ahead: impl Iterator<Item = &'a char> + Clone, reach: Reach) -> usize {
    match reach {
        Reach::Letter => ahead.take(1).count(),
        Reach::End => ahead.count(),
        Reach::Word => {
            let gap = ahead
                .clone()
                .take_while(|next| !next.is_alphanumeric())
                .count();
            gap + ahead
                .skip(gap)
                .take_while(|next| next.is_alphanumeric())
                .count()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_selects_and_erases_by_letters_and_words() {
        let mut typed = LineEdit::new("./my w\u{e4}lls/\u{436}.png");
        typed.step(1, Reach::Letter, false);
        typed.erase(-1, Reach::Word);
        typed.insert("xpm\r\n");
        assert_eq!(typed.text(), "./my w\u{e4}lls/\u{436}.xpm");
        typed.step(-1, Reach::End, false);
        typed.erase(-1, Reach::Letter);
        typed.step(1, Reach::Word, false);
        typed.step(1, Reach::Word, true);
        assert_eq!(typed.selected(), " w\u{e4}lls");
        typed.erase(1, Reach::Letter);
        typed.erase(1, Reach::Letter);
        typed.select_word();
        assert_eq!(typed.selected(), "my\u{436}");
        typed.insert(&"a".repeat(2 * MAX_LENGTH));
        assert_eq!(typed.characters.len(), MAX_LENGTH);
    }
}
