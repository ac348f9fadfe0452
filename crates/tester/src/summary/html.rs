//! The results as one page that needs no other file, in the order of an evaluation.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cub3d_format::printable;

use super::Summary;
use super::paragraph::Paragraph;
use crate::causes::{FailureGroup, failures};
use crate::play::{CheckResult, Section};
use crate::trial::Expected;
use crate::verdict::{Mistake, Outcome};

/// The page runs no script and loads nothing, whatever the program has printed.
const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
"#;
const STYLE: &str = include_str!("report.css");
const TOPICS: [(Section, &str); 5] = [
    (Section::Window, "The window"),
    (Section::Ending, "Ending"),
    (Section::Moving, "Moving"),
    (Section::Picture, "Walls and colours"),
    (Section::Rules, "The game"),
];

impl Summary {
    /// `program` is the program's name, for the title.
    pub fn html(&self, program: &str) -> String {
        let title = escaped(&format!("cub3d test {program}"));
        let mut page =
            format!("{HEAD}<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n");
        for text in [self.tally()].iter().chain(&self.notes()) {
            page += &preformatted(text.lines());
        }

        let failures = failures(&self.maps);
        let (leaks, others): (Vec<_>, Vec<_>) = failures
            .iter()
            .partition(|it| it.mistake == Mistake::Memory);
        let is_of_invalid =
            |it: &&FailureGroup<'_>| it.verdicts[0].trial.expected == Expected::Invalid;
        let (invalid, valid): (Vec<_>, Vec<_>) = others.into_iter().partition(is_of_invalid);

        page += &section(
            "Valid maps",
            self.maps_part(Expected::Valid, "are played", &valid),
        );
        for (topic, heading) in TOPICS {
            let checks = self.play.checks.iter().filter(|it| it.check.topic == topic);
            page += &section(heading, checks.map(check_part).collect());
        }
        page += &section(
            "Invalid maps",
            self.maps_part(Expected::Invalid, "are refused", &invalid),
        );
        page += &section("Memory", leaks.into_iter().map(failure_part).collect());
        let disputed = self.disputed().map(|text| preformatted(text.lines()));
        page + &section("Disputed maps", disputed.unwrap_or_default())
    }

    fn maps_part(&self, expected: Expected, what: &str, failures: &[&FailureGroup<'_>]) -> String {
        let all = self
            .maps
            .verdicts
            .iter()
            .filter(|it| it.trial.expected == expected);
        let passed = all
            .clone()
            .filter(|it| it.outcome() == Outcome::Passed)
            .count();
        let count = match (passed, all.count()) {
            (0, _) => String::new(),
            (passed, total) => part(Outcome::Passed, &format!("{passed} of {total} {what}"), ""),
        };
        count
            + &failures
                .iter()
                .copied()
                .map(failure_part)
                .collect::<String>()
    }
}

fn section(heading: &str, parts: String) -> String {
    if parts.is_empty() {
        return parts;
    }
    format!("<h2>{heading}</h2>\n{parts}")
}

/// `body` is HTML.
fn part(outcome: Outcome, heading: &str, body: &str) -> String {
    let (name, heading) = (outcome.name(), escaped(heading));
    let line = format!("<b data-outcome=\"{name}\">{name}</b> {heading}");
    let state = if outcome == Outcome::Failed {
        " open"
    } else {
        ""
    };
    match body {
        "" => format!("<p>{line}</p>\n"),
        _ => format!("<details{state}><summary>{line}</summary>\n{body}</details>\n"),
    }
}

fn failure_part(failure: &FailureGroup<'_>) -> String {
    let paragraph = Paragraph::of_failure(failure);
    part(Outcome::Failed, &paragraph.heading, &details(&paragraph))
}

fn check_part(played: &CheckResult) -> String {
    let mut body = String::new();
    if let Some(png) = &played.picture {
        let source = format!("data:image/png;base64,{}", STANDARD.encode(png));
        let caption = "Your program on the left, and ours on the right";
        body += &format!(
            "<figure><img src=\"{source}\" alt=\"{caption}\"><figcaption>{caption}</figcaption></figure>\n"
        );
    }
    if played.outcome == Outcome::Failed {
        let mut paragraph = Paragraph::of_play(played);
        paragraph
            .fields
            .retain(|(label, _)| !["expected", "picture"].contains(label));
        body += &details(&paragraph);
    }
    let heading = match played.seen.as_str() {
        "" => played.check.title.into(),
        seen => format!("{}: {seen}", played.check.title),
    };
    part(played.outcome, &heading, &body)
}

fn details(paragraph: &Paragraph) -> String {
    let row =
        |(label, text): &(&str, String)| format!("<dt>{label}</dt><dd>{}</dd>\n", escaped(text));
    let rows: String = paragraph.fields.iter().map(row).collect();
    format!(
        "{}<dl>\n{rows}</dl>\n",
        preformatted(paragraph.excerpt.iter().map(String::as_str))
    )
}

fn preformatted<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    match lines.map(escaped).collect::<Vec<String>>().join("\n") {
        text if text.is_empty() => text,
        text => format!("<pre>{text}</pre>\n"),
    }
}

/// Escapes text for an element's content. The program's output never goes into an attribute.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
