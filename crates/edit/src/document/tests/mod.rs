mod loader;

use super::*;

const MAP: &str = "# caf\u{e9}\r\n  NO\ta.png \r\n\r\n111 \r\n1N1\n111\r\nF 1,2,3";

fn text(document: &Document) -> String {
    text::decode(&document.bytes()).unwrap().into_owned()
}

#[test]
fn every_encoding_comes_back_and_an_edit_changes_only_its_own_line() {
    for encoding in Encoding::all() {
        let mut document = Document::open(&encoding.encode(MAP), false).unwrap();
        assert_eq!(document.bytes(), encoding.encode(MAP));
        document.set(ivec2(1, 1), ['S', ' ']);
        document.set_value("NO", "b.png");
        assert_eq!(
            document.bytes(),
            encoding.encode(&MAP.replace("1N1", "1S1").replace("a.png ", "b.png"))
        );
    }
}

#[test]
fn a_map_grows_on_any_side_and_new_keys_join_the_others() {
    let mut cub = Document::open(MAP.as_bytes(), false).unwrap();
    assert_eq!(cub.grow(ivec2(-1, -1), ivec2(4, 0)), Ok(IVec2::ONE));
    cub.set(ivec2(5, 0), ['1', ' ']);
    cub.set_value("TILE t", "barrel");
    assert_eq!(
        text(&cub),
        "# caf\u{e9}\r\n  NO\ta.png \r\nTILE t barrel\r\n\r\n     1\r\n 111\r\n 1N1\n 111\r\nF 1,2,3"
    );
    let mut hex = Document::open(b"xPxE", true).unwrap();
    hex.grow(IVec2::ZERO, ivec2(2, 1)).unwrap();
    assert!(
        hex.grow(IVec2::ZERO, ivec2(70_000, 0))
            .unwrap_err()
            .contains("columns")
    );
    assert!(
        hex.grow(IVec2::ZERO, ivec2(5000, 5000))
            .unwrap_err()
            .contains("one move")
    );
    assert_eq!(text(&hex), "xPxE00\n000000");
}

#[test]
fn a_row_that_would_be_taken_for_something_else_has_a_key_for_as_long() {
    let mut document = Document::open(b"11\n1N\n11\n", false).unwrap();
    let mut draw = |cells: [char; 2]| {
        document.set_in_row(1, (0..).zip(cells.map(|cell| [cell, ' '])));
        document.commit();
        text(&document)
    };
    assert_eq!(draw([' ', ' ']), "11\nROW\n11\n");
    assert_eq!(draw([' ', 'S']), "11\nROW  S\n11\n");
    assert_eq!(draw(['1', 'S']), "11\n1S\n11\n");
}

#[test]
fn a_gap_between_rows_is_no_row_and_a_stroke_closes_it() {
    let map = "111\n1N1\n\n# cellar\n \nF 1,2,3\n101\n111\n\nC 4,5,6\n";
    let mut document = Document::open(map.as_bytes(), false).unwrap();
    assert_eq!(document.size(), ivec2(3, 4));
    document.set(ivec2(1, 2), ['D', ' ']);
    assert_eq!(
        text(&document),
        "111\n1N1\n# cellar\nF 1,2,3\n1D1\n111\n\nC 4,5,6\n"
    );
}

#[test]
fn an_old_draft_has_the_rows_that_its_editor_showed() {
    let mut document = Document::open(b"F 1,2,3\n\n111\n\n D\n111\n\n  N\n", false).unwrap();
    document.mark_rows_of_old_draft();
    assert_eq!(
        text(&document),
        "F 1,2,3\n\n111\nROW\nROW  D\n111\nROW\nROW   N\n"
    );
}

#[test]
fn a_step_of_undo_costs_what_it_changed_and_not_what_the_map_holds() {
    let mut document =
        Document::open(("1".repeat(2000) + "\n").repeat(2000).as_bytes(), false).unwrap();
    let memory = allocation_counter::measure(|| {
        for step in 0..1000 {
            document.set(ivec2(step, step), ['0', ' ']);
            document.commit();
        }
    });
    assert!(memory.bytes_current < 1000 * 200, "{memory:?}");
}

#[test]
fn undo_and_redo_have_no_limit() {
    let mut document = Document::open(MAP.as_bytes(), false).unwrap();
    for step in 0..3000 {
        document.set_value("F", &step.to_string());
        document.commit();
    }
    (0..3001).for_each(|_| document.undo());
    assert_eq!(text(&document), MAP);
    (0..3000).for_each(|_| document.redo());
    assert_eq!(document.value("F"), Some("2999"));
}

#[test]
#[ignore = "needs CUB3D_CORPUS"]
fn every_corpus_map_that_loads_saves_to_the_same_bytes() {
    for kind in ["cub", "ber"] {
        let folder = std::path::Path::new(&std::env::var_os("CUB3D_CORPUS").unwrap()).join(kind);
        let table = std::fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
        let files = table
            .lines()
            .skip(1)
            .map(|line| std::fs::read(folder.join(line.split('\t').next().unwrap())).unwrap());
        let same = files
            .filter(|bytes| text::decode(bytes).is_ok())
            .map(|bytes| {
                assert_eq!(
                    Document::open(&bytes, kind == "ber").unwrap().bytes(),
                    bytes
                )
            });
        assert!(same.count() > 100);
    }
}

#[test]
fn undoing_another_files_content_brings_back_the_dialect_and_the_encoding() {
    let plain = Encoding::of(b"\xff\xfe").encode("1PCE1");
    let mut document = Document::open(&plain, true).unwrap();
    document.replace_with(&Document::open(b"xPxE", true).unwrap());
    assert_eq!((document.size().x, document.bytes()), (2, b"xPxE".into()));
    document.undo();
    assert_eq!((document.size().x, document.bytes()), (5, plain));
}
