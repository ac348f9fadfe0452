//! Helpers for declaring cases, and for varying a map's rows.

use crate::formats::MapFormat;
use crate::scratch_folder::CaseFile;
use crate::trial::{Expected, Role};

/// Where the top of a map ends up after each quarter turn clockwise.
const SIDES: [&str; 4] = ["top", "right", "bottom", "left"];

pub(super) struct Case {
    file_name: String,
    pub file: CaseFile,
    /// The verdict by the subject's rules.
    pub verdict: Expected,
    /// Why a program is not held to that verdict.
    pub doubt: Option<&'static str>,
    pub role: Role,
}

impl Case {
    /// The file name, prefixed with its verdict's folder.
    pub fn name(&self) -> String {
        let expected = self.doubt.map_or(self.verdict, |_| Expected::Disputed);
        format!("{}/{}", expected.name(), self.file_name)
    }

    pub fn disputed_because(&mut self, doubt: &'static str) -> &mut Self {
        self.doubt = Some(doubt);
        self
    }
}

pub(super) struct CaseList {
    format: MapFormat,
    pub cases: Vec<Case>,
}

impl CaseList {
    pub fn new(format: MapFormat) -> Self {
        Self {
            format,
            cases: Vec::new(),
        }
    }

    pub fn valid(&mut self, name: &str, text: impl Into<Vec<u8>>) -> &mut Case {
        self.add_map(Expected::Valid, name, CaseFile::Bytes(text.into()))
    }

    pub fn invalid(&mut self, name: &str, text: impl Into<Vec<u8>>) -> &mut Case {
        self.add_map(Expected::Invalid, name, CaseFile::Bytes(text.into()))
    }

    pub fn disputed(&mut self, name: &str, text: impl Into<Vec<u8>>) -> &mut Case {
        self.add_map(Expected::Disputed, name, CaseFile::Bytes(text.into()))
    }

    /// Adds four cases, with the fault at the top of `rows` rotated to each side. `head` comes
    /// before the rows.
    pub fn invalid_on_each_side(&mut self, name: &str, head: &str, rows: &str) {
        let mut rows = rows.to_owned();
        for side in SIDES {
            self.invalid(&format!("{name}_{side}"), format!("{head}{rows}"));
            rows = turned(&rows);
        }
    }

    /// Adds the cases about the file itself, which both subjects share. `map` is a valid map.
    pub fn add_files(&mut self, map: &str) {
        self.add_map(Expected::Invalid, "does_not_exist", CaseFile::Missing);
        self.add_map(Expected::Invalid, "folder", CaseFile::Folder);
        let forbidden = CaseFile::Forbidden(map.into());
        self.add_map(Expected::Invalid, "may_not_be_read", forbidden)
            .role = Role::Permission;
        self.invalid("empty", "");
        self.invalid("one_newline", "\n");
        self.invalid("only_newlines", "\n\n\n\n");
        self.invalid("only_spaces", "    ");
        self.invalid("binary", (0..=u8::MAX).collect::<Vec<u8>>());
        self.valid("name.with.dots", map);

        let own = self.format.extension();
        let other = match self.format {
            MapFormat::Cub => MapFormat::Ber,
            MapFormat::Ber => MapFormat::Cub,
        };
        let mut add_named = |verdict: Expected, name: String| {
            self.add(verdict, name, CaseFile::Bytes(map.into()));
        };
        for name in [
            "no_extension".into(),
            format!("no_dot_before_{own}"),
            "text.txt".into(),
            format!("other_project.{}", other.extension()),
            format!("extension_too_short.{}", &own[..2]),
            format!("extension_too_long.{own}e"),
            format!("extension_not_last.{own}.txt"),
            format!("extension_in_capitals.{}", own.to_uppercase()),
            format!("extension_of_the_folder.{own}/map"),
        ] {
            add_named(Expected::Invalid, name);
        }
        add_named(Expected::Disputed, format!(".{own}"));
    }

    fn add_map(&mut self, verdict: Expected, name: &str, file: CaseFile) -> &mut Case {
        let file_name = format!("{name}.{}", self.format.extension());
        self.add(verdict, file_name, file)
    }

    fn add(&mut self, verdict: Expected, file_name: String, file: CaseFile) -> &mut Case {
        self.cases.push_mut(Case {
            file_name,
            file,
            verdict,
            doubt: None,
            role: Role::Ordinary,
        })
    }
}

/// Rotates `rows` a quarter turn clockwise.
fn turned(rows: &str) -> String {
    let width = rows.lines().map(str::len).max().unwrap_or(0);
    let column = |x: usize| {
        let cells = rows.lines().rev().map(|row| row.get(x..=x).unwrap_or(" "));
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    (0..width).map(column).collect()
}

/// `rows` with another character in one cell.
pub(super) fn with_cell(rows: &str, x: usize, y: usize, cell: char) -> String {
    let row_start: usize = rows.split_inclusive('\n').take(y).map(str::len).sum();
    let mut rows = rows.to_owned();
    rows.replace_range(row_start + x..=row_start + x, &cell.to_string());
    rows
}

/// Floor inside a wall, with `contents` at the start of its first row.
pub(super) fn hall(width: usize, height: usize, contents: &str) -> String {
    let wall = "1".repeat(width);
    let row = |contents: &str| format!("1{contents}{}1\n", "0".repeat(width - 2 - contents.len()));
    let floor = row("").repeat(height - 3);
    format!("{wall}\n{}{floor}{wall}\n", row(contents))
}
