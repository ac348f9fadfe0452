//! The inspector against the parser.

use std::collections::BTreeSet;

use cub3d_format::testing::KEYS;
use cub3d_format::{Features, Loader, Rules};

use super::*;

fn words(tables: &[&[ClauseSpec]]) -> BTreeSet<&'static str> {
    tables
        .iter()
        .copied()
        .flatten()
        .map(|spec| spec.word)
        .collect()
}

fn line(layer: Layer, clauses: &str) -> Form {
    Form::of_line(layer, Clauses::parse(clauses))
}

fn field(form: &Form, name: &str) -> Field {
    let mut fields = form.rows().into_iter().filter_map(|row| row.field);
    fields.find(|field| field.name() == name).unwrap()
}

fn set(form: Form, name: &str, value: &str) -> Result<String, String> {
    let field = field(&form, name);
    Ok(form.with_value(field, value)?.clauses.to_string())
}

fn open(text: &str) -> Document {
    Document::open(text.as_bytes(), false).unwrap()
}

/// The parser's findings about the form's values.
fn faults(form: &Form) -> Vec<String> {
    let mut document = open(&format!(
        "{KEYS}SKY builtin:day\nZONE a height 0 1\n111\n1N1\n111\n"
    ));
    match form.layer {
        Some(layer) => document.define(layer, 'a', &form.clauses),
        None => form.write_keys(&mut document),
    }
    let loaded =
        Loader::new(Rules::Lenient, Features::ALL).parse(&document.bytes(), "a.cub".as_ref());
    let level = loaded.unwrap();
    let findings = level.warnings().findings().iter();
    findings.map(|finding| finding.message().into()).collect()
}

/// The forms reached from `start` by toggling up to two clauses.
fn with_ticks(start: Form) -> Vec<Form> {
    let next = |form: &Form| -> Vec<Form> {
        let rows = form.rows().into_iter().filter(|row| row.tick.is_some());
        rows.filter_map(|row| form.clone().toggled(row.spec, row.nth).ok())
            .collect()
    };
    let near = next(&start);
    let far = near.iter().flat_map(next).collect();
    [vec![start], near, far].concat()
}

fn every_form() -> Vec<Form> {
    let ValueKind::OneOf(kinds) = KIND.parts[0].value_kind else {
        unreachable!()
    };
    let map = Form::of_map(&open(&format!("{KEYS}SKY builtin:day")));
    let tiles = kinds
        .iter()
        .map(|kind| line(Layer::Tiles, "solid").with_kind(kind));
    let starts = tiles.chain([
        line(Layer::Zones, "height -16 16"),
        line(Layer::Tiles, "lock red"),
        map,
    ]);
    let is_sunless_or_has_sky = |form: &Form| form.clauses.has("SKY") || !form.clauses.has("SUN");
    starts
        .flat_map(with_ticks)
        .filter(is_sunless_or_has_sky)
        .collect()
}

#[test]
fn ticks_reach_every_clause_and_never_write_one_that_the_parser_faults() {
    let forms = every_form();
    for form in &forms {
        assert_eq!(faults(form), [""; 0], "{}", form.clauses);
    }
    for word in words(&[TILE_KINDS, TILE_SPECS, ZONE_SPECS, MAP_KEYS]) {
        assert!(forms.iter().any(|form| form.clauses.has(word)), "{word}");
    }
}

#[test]
fn every_word_and_the_ends_of_every_scale_are_those_of_the_parser() {
    let mut seen: Vec<Field> = Vec::new();
    for form in every_form() {
        for field in form.rows().into_iter().filter_map(|row| row.field) {
            if seen.contains(&field) {
                continue;
            }
            seen.push(field);
            let with = |value: &str| form.clone().with_value(field, value);
            match field.part().value_kind {
                ValueKind::OneOf(words) | ValueKind::Surface(words) => {
                    for word in words {
                        assert_eq!(faults(&with(word).unwrap()), [""; 0], "{word}");
                    }
                }
                // Heights also have to suit each other, and the parser takes any resolution.
                ValueKind::Number(NumberRange { least, most, step })
                    if least >= 0.0 && field.spec.word != "R" =>
                {
                    for (end, beyond) in [(least, least - step), (most, most + step)] {
                        let mut form = with(&end.to_string()).unwrap();
                        assert_eq!(faults(&form), [""; 0], "{}", form.clauses);
                        assert!(with(&beyond.to_string()).is_err());
                        let mut parts = form.parts(field.spec, field.nth);
                        parts[field.index] = beyond.to_string();
                        form.clauses.set(field.spec.word, &parts.join(" "));
                        assert_eq!(faults(&form).len(), 1, "{}", form.clauses);
                    }
                }
                _ => {}
            }
        }
    }
    assert!(seen.len() > 50);
}

#[test]
fn a_field_changes_only_its_own_part() {
    let lamp = || {
        line(
            Layer::Tiles,
            "sprite my lamp.png;glwo; light 1, 2, 3 flicker",
        )
    };
    let radius = set(lamp(), "light radius", " 2,5 ");
    assert_eq!(
        radius.unwrap(),
        "sprite my lamp.png; glwo; light 1, 2, 3 2.5 flicker"
    );
    let color = set(lamp(), "light colour", "#ff8000");
    assert_eq!(
        color.unwrap(),
        "sprite my lamp.png; glwo; light 255,128,0 6 flicker"
    );
    assert_eq!(
        set(lamp(), "kind", "barrel").unwrap(),
        "barrel; glwo; light 1, 2, 3 flicker"
    );
    let tree = line(Layer::Tiles, "sprite a.png; size 2");
    assert_eq!(
        set(tree, "size width", "1").unwrap(),
        "sprite a.png; size 1 2"
    );
    assert_eq!(
        set(line(Layer::Tiles, "enemy hound W"), "enemy heading", "").unwrap(),
        "enemy hound"
    );
    let zone = || line(Layer::Zones, "glow");
    assert_eq!(
        set(zone(), "height floor at", "2").unwrap(),
        "height 2 3; glow"
    );
    for (form, name, value) in [
        (lamp(), "sprite", "a;b.png"),
        (lamp(), "sprite", ""),
        (lamp(), "light colour", "1,2"),
        (lamp(), "light radius", "NaN"),
        (lamp(), "line", ";"),
        (zone(), "height ceiling at", "0"),
    ] {
        assert!(set(form, name, value).is_err(), "{name} {value}");
    }
}

#[test]
fn a_key_of_the_map_is_changed_in_its_own_line_under_its_own_name() {
    let mut document = open("NO  a.png \nDOOR b.png\nFOG 1,2,3 0.5\n1N1");
    let form = Form::of_map(&document);
    let (door, fog) = (field(&form, "DO"), field(&form, "FOG colour"));
    let form = form
        .with_value(door, "c;d.png")
        .unwrap()
        .toggled(fog.spec, 0)
        .unwrap();
    form.write_keys(&mut document);
    assert_eq!(document.bytes(), b"NO  a.png \nDOOR c;d.png\n1N1");
}

#[test]
fn a_further_ornament_leaves_the_wall_as_it_is_and_has_its_own_fields() {
    let form = line(Layer::Tiles, "ornament my flag.png 1 2");
    let row = form
        .rows()
        .into_iter()
        .rfind(|row| row.spec.word == "ornament")
        .unwrap();
    let form = form.toggled(row.spec, row.nth).unwrap();
    let expected = "ornament my flag.png 1 2.5; ornament builtin:pennant 0 1";
    assert_eq!(set(form, "ornament head at", "2,5").unwrap(), expected);
}
