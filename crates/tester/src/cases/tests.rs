use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::formats::TextureFormat;

/// Writes a set of cases, and hands over each with its path.
fn for_each_case(
    format: MapFormat,
    textures: TextureFormat,
    mut visit: impl FnMut(&mut Examiner, &Case, &Path),
) {
    let scratch = ScratchFolder::new(None).unwrap();
    let mut examiner = Examiner::new(format, Some(textures));
    let mut files = write_files(&scratch, format, &WallImages::ours(Some(textures))).unwrap();
    leave_out_permissions(&mut files);
    for (case, path) in files {
        visit(&mut examiner, &case, &path);
    }
}

#[test]
fn each_case_is_what_the_subject_rules_make_of_it() {
    let cub = TextureFormat::NAMED.map(|(_, textures)| (MapFormat::Cub, textures));
    let ber = (MapFormat::Ber, TextureFormat::Xpm);
    for (format, textures) in cub.into_iter().chain([ber]) {
        let mut count = 0;
        let mut wrong = Vec::new();
        for_each_case(format, textures, |examiner, case, path| {
            count += 1;
            let trial = examiner.trial(path);
            if trial.expected != case.verdict {
                wrong.push((case.name(), trial.expected, trial.reason));
            }
        });
        assert_eq!(wrong, [], "{format:?} with {textures:?}");
        assert!(count >= 200, "{format:?} has only {count} cases");
    }
}

/// The rows of the rule table that are not silent under `subject`, by the names of their variants.
fn faults_that_the_subject_minds() -> BTreeSet<&'static str> {
    let fault_of = |row: &'static str| {
        let (variant, rule) = row.trim().strip_prefix("Self::")?.split_once(" => (\"")?;
        let (_, rulings) = rule.split_once('[')?;
        let under_subject = rulings.split(", ").nth(1)?;
        (under_subject != "Silent").then_some(variant)
    };
    let table = include_str!("../../../format/src/finding.rs");
    table.lines().filter_map(fault_of).collect()
}

#[test]
fn the_cases_have_every_finding_of_the_subject_rules() {
    // The subject refuses a door or a legend whatever they hold, and the examiner has every
    // feature.
    const NEVER_FOUND: [&str; 7] = [
        "Deck",
        "Door",
        "FeatureOff",
        "GameOff",
        "Ramp",
        "Shape",
        "Trigger",
    ];
    let mut lacking = faults_that_the_subject_minds();
    assert!(lacking.contains("OpenMap") && !lacking.contains("StrictOnly"));
    for (_, format) in MapFormat::NAMED {
        for_each_case(format, TextureFormat::Xpm, |examiner, _, path| {
            let report = match examiner.load(path) {
                Ok(level) => level.warnings().clone(),
                Err(report) => report,
            };
            let findings = format!("{:?}", report.findings());
            lacking.retain(|variant| !findings.contains(&format!("code: {variant},")));
        });
    }
    assert_eq!(lacking, NEVER_FOUND.into());
}

#[test]
fn no_two_cases_have_the_same_name_on_any_file_system() {
    let scene = PlainScene {
        walls: &["n", "s", "w", "e"].map(String::from),
        images: "textures",
        format: TextureFormat::Xpm,
    };
    for cases in [cub::cases(&scene), ber::cases()] {
        let names: BTreeSet<String> = cases.iter().map(|it| it.name().to_lowercase()).collect();
        assert_eq!(names.len(), cases.len());
    }
}
