//! Collecting a file's findings, and showing them to a person.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

use super::finding::{Code, Finding, Note, Rules, Ruling, Severity};
use super::text::printable_path;
use crate::IS_IN_PAGE;

const MAX_SHOWN: usize = 20;

/// An image's path in a map's text, and the file that it leads to.
#[derive(Clone, Debug)]
pub struct NamedImage {
    /// `line` and `column` count from 1; columns are in characters.
    pub line: usize,
    pub column: usize,
    pub written: String,
    pub file: PathBuf,
    /// The file was found by its exact path, without fuzzy matching.
    pub is_exact: bool,
}

/// The findings of one file so far. Memory use is bounded, however many faults the file has.
pub struct Findings {
    rules: Rules,
    kept: Vec<Finding>,
    counts: BTreeMap<Code, usize>,
    /// A fault that `normal` refuses has been repaired.
    pub has_repairs: bool,
    /// Whether the slowest searches are wanted.
    pub is_thorough: bool,
    /// The image files that the map names.
    pub images: Vec<PathBuf>,
    /// The named images whose files were found.
    pub named_images: Vec<NamedImage>,
}

impl Findings {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            kept: Vec::new(),
            counts: BTreeMap::new(),
            has_repairs: false,
            is_thorough: false,
            images: Vec::new(),
            named_images: Vec::new(),
        }
    }

    /// Counts a fault. `note` is called only if it has a chance of being shown.
    pub fn add(&mut self, code: Code, note: impl FnOnce() -> Note) {
        self.has_repairs |= code.ruling(Rules::Normal) == Ruling::Error;
        let ruling = code.ruling(self.rules);
        let Some(severity) = ruling.severity() else {
            return;
        };
        let count = self.counts.entry(code).or_default();
        *count += 1;
        if *count > MAX_SHOWN {
            return;
        }
        let mut note = note();
        if ruling == Ruling::Disputed {
            note.message.push_str("; evaluators disagree on this");
        }
        self.kept.push(Finding {
            code,
            severity,
            note,
        });
    }

    pub fn has(&self, code: Code) -> bool {
        self.counts.contains_key(&code)
    }

    /// Whether to look for faults that only `subject` reports.
    pub fn is_for_subject(&self) -> bool {
        self.rules == Rules::Subject
    }

    /// Whether the repaired map will be played, in which case notes should describe the repair.
    pub fn is_lenient(&self) -> bool {
        self.rules == Rules::Lenient
    }

    fn has_ruling(&self, ruling: Ruling, rules: Rules) -> bool {
        self.counts.keys().any(|code| code.ruling(rules) == ruling)
    }

    pub fn into_report(mut self, path: &Path) -> Report {
        if self.rules == Rules::Normal && !self.has_ruling(Ruling::Error, Rules::Lenient) {
            self.offer_lenient();
        }
        let has_dispute = self.has_ruling(Ruling::Disputed, self.rules);
        let mut findings = select_shown(self.kept);
        findings.sort_by_key(|finding| {
            let line = finding.line().unwrap_or(usize::MAX);
            // On the web page, missing images often have simply not been dropped yet.
            let can_wait = IS_IN_PAGE && finding.code == Code::Texture;
            (finding.severity, can_wait, line, finding.column())
        });
        let omitted = self.counts.values().sum::<usize>() - findings.len();
        Report {
            path: path.to_owned(),
            findings,
            omitted,
            has_dispute,
            images: self.images,
            named_images: self.named_images,
        }
    }

    fn offer_lenient(&mut self) {
        for Finding { severity, note, .. } in &mut self.kept {
            if *severity == Severity::Error {
                note.hint.push_str(if IS_IN_PAGE {
                    " (Play mends it, and plays the map anyway)"
                } else {
                    " (`--rules lenient` plays it anyway)"
                });
            }
        }
    }
}

/// Picks the findings to show. The first of each kind is always shown, so that a flood of one kind
/// cannot hide another.
fn select_shown(findings: Vec<Finding>) -> Vec<Finding> {
    let mut firsts: Vec<Finding> = Vec::new();
    let mut repeats = Vec::new();
    for finding in findings {
        if firsts.iter().any(|first| first.code == finding.code) {
            repeats.push(finding);
        } else {
            firsts.push(finding);
        }
    }
    firsts.sort_by_key(Finding::severity);
    repeats.sort_by_key(Finding::severity);
    firsts.into_iter().chain(repeats).take(MAX_SHOWN).collect()
}

/// What is wrong with one file. `{}` shows it as the command line does, and `{:#}` adds terminal
/// colours.
#[derive(Clone, Debug)]
pub struct Report {
    path: PathBuf,
    findings: Vec<Finding>,
    omitted: usize,
    has_dispute: bool,
    /// The image files that the map names, for watching.
    #[doc(hidden)]
    pub images: Vec<PathBuf>,
    #[doc(hidden)]
    pub named_images: Vec<NamedImage>,
}

impl Report {
    /// At most 20, with at least one of each kind found: errors first, each group in the order of
    /// the file.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// How many more findings there were than [`Self::findings`] lists.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// Whether the map loads.
    pub fn is_valid(&self) -> bool {
        self.findings
            .iter()
            .all(|finding| finding.severity != Severity::Error)
    }

    /// Whether the map loads, but with a warning that evaluators disagree on it.
    #[doc(hidden)]
    pub fn is_disputed(&self) -> bool {
        self.has_dispute && self.is_valid()
    }

    /// The report as JSON, for `check --json` and the web page.
    #[doc(hidden)]
    pub fn to_json(&self, path: &Path) -> Value {
        let finding = |finding: &Finding| {
            json!({
                "code": finding.code(),
                "severity": finding.severity().name(),
                "line": finding.line(),
                "column": finding.column(),
                "message": finding.message(),
                "hint": finding.hint(),
            })
        };
        json!({
            "path": path.to_string_lossy(),
            "valid": self.is_valid(),
            "findings": Value::from_iter(self.findings.iter().map(finding)),
            "omitted": self.omitted,
        })
    }

    fn write_finding(&self, out: &mut Formatter<'_>, finding: &Finding) -> fmt::Result {
        let colored = out.alternate();
        let style = |color: AnsiColor| {
            if colored {
                color.on_default().bold()
            } else {
                Style::new()
            }
        };
        let loud = match finding.severity {
            Severity::Error => style(AnsiColor::Red),
            Severity::Warning => style(AnsiColor::Yellow),
        };
        let quiet = style(AnsiColor::Blue);

        write!(out, "{}", printable_path(&self.path))?;
        if let Some(place) = &finding.note.place {
            write!(out, ":{}:{}", place.line, place.column)?;
        }
        writeln!(
            out,
            ": {loud}{}[{}]{loud:#}: {}",
            finding.severity.name(),
            finding.code(),
            finding.message()
        )?;
        if let Some(place) = &finding.note.place {
            for (number, text) in &place.excerpt {
                writeln!(out, "{quiet}{number:>5} |{quiet:#} {text}")?;
                if *number == place.line {
                    let indent = " ".repeat(place.caret);
                    writeln!(out, "{quiet}      |{quiet:#} {indent}{loud}^{loud:#}")?;
                }
            }
        }
        write!(out, "{quiet} help:{quiet:#} {}", finding.hint())
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (index, finding) in self.findings.iter().enumerate() {
            if index > 0 {
                out.write_str("\n\n")?;
            }
            self.write_finding(out, finding)?;
        }
        if self.omitted > 0 {
            write!(out, "\n\n... and {} more in this file", self.omitted)?;
        }
        Ok(())
    }
}
