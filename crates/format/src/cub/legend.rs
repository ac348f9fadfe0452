//! `TILE` lines, which give a free character a meaning:
//! `TILE t sprite builtin:torch; light 255,180,90 flicker`.

use std::collections::BTreeSet;

use super::cells::Cell;
use super::definition::Definition;
use super::keys::KeyLine;
use crate::finding::Code;
use crate::report::Findings;
use crate::text::{self, Fault, quoted};

/// The cells and keys of plain maps, and the punctuation of comments, paths, colours and clauses.
const RESERVED: &str = "012DNSEWFCR#/.,;";
/// The renderer stores a cell in one byte, which has room for no more kinds of door.
const MAX_DOORS: usize = 30;

pub fn is_free(character: &char) -> bool {
    character.is_ascii_graphic() && !RESERVED.contains(*character)
}

#[derive(Default)]
pub(super) struct Legend<'a> {
    pub definitions: Vec<Definition<'a>>,
    /// The index of each character's definition. It is looked up for every cell.
    indices: Vec<Option<u8>>,
    /// Some line or clause has been dropped.
    pub has_faults: bool,
    /// The characters that a dropped line may have been meant to declare.
    lost_characters: BTreeSet<char>,
}

impl<'a> Legend<'a> {
    pub fn get(&self, character: char) -> Option<&Definition<'a>> {
        let index = (*self.indices.get(character as usize)?)?;
        Some(&self.definitions[usize::from(index)])
    }

    /// Whether a dropped line may have declared this character, and so explains its unknown cells.
    pub fn has_lost(&self, character: char) -> bool {
        self.lost_characters.contains(&character)
    }

    /// Records a dropped line. `word` is what stands in place of its character, such as `t`, `t:`
    /// or `'t'`.
    pub fn note_lost_line(&mut self, word: &str) {
        const MAX_LENGTH: usize = 3;
        if (1..=MAX_LENGTH).contains(&word.len()) {
            self.has_faults = true;
            self.lost_characters.extend(word.chars().filter(is_free));
        }
    }

    pub fn declare(&mut self, entry: KeyLine<'a>, findings: &mut Findings) {
        let mut has_faults = self.has_faults;
        self.read_line(entry, |code, fault| {
            let hint = "for example `TILE t sprite builtin:torch; light 255,180,90 6 flicker`";
            findings.add(code, || entry.note_fault(fault, hint));
            has_faults = true;
        });
        self.has_faults = has_faults;
    }

    fn read_line(&mut self, entry: KeyLine<'a>, mut report: impl FnMut(Code, Fault<'a>)) {
        let (word, clauses) = text::first_word(entry.value);
        let Some(character) = word.parse::<char>().ok().filter(is_free) else {
            let message = format!(
                "{} is not a free character: one ASCII letter, digit or sign, and none of \
                 {RESERVED}",
                quoted(word)
            );
            report(Code::BadValue, Fault::new(message, word));
            self.note_lost_line(word);
            return;
        };
        if self.get(character).is_some() {
            let message = format!("`{character}` already has a TILE line; join the two with `;`");
            report(Code::DuplicateKey, Fault::new(message, word));
            return;
        }

        let mut definition = Definition::new(character, entry.line.number);
        for fault in definition.read_clauses(entry, clauses) {
            report(Code::BadValue, fault);
        }
        if definition.class == Cell::Door && self.door_count() == MAX_DOORS {
            let message = format!("a map may have {MAX_DOORS} kinds of door");
            report(Code::TooLarge, Fault::new(message, word));
            definition.class = Cell::Floor;
        }
        self.indices.resize(128, None);
        self.indices[character as usize] = Some(self.definitions.len() as u8);
        self.definitions.push(definition);
    }

    fn door_count(&self) -> usize {
        self.definitions
            .iter()
            .filter(|definition| definition.class == Cell::Door)
            .count()
    }
}
