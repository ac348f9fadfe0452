use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;

use super::decode::decode;
use super::xpm_color::BLACK;
use super::*;
use crate::testing::seeded;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn pixels(bytes: impl AsRef<[u8]>) -> Vec<[u8; 4]> {
    let image = decode(bytes.as_ref()).unwrap().image;
    image.pixels().map(|pixel| pixel.0).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    decode(bytes.as_ref()).unwrap_err().to_string()
}

fn xpm(strings: &[&str]) -> String {
    format!(
        "/* XPM */\nstatic char *x[] = {{\n\"{}\"\n}};\n",
        strings.join("\",\n\"")
    )
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image
        .into()
        .into_rgb8()
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

fn png(color: png::ColorType, depth: png::BitDepth, row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.set_source_gamma(png::ScaledFloat::new(1.0));
    if color == png::ColorType::Indexed {
        encoder.set_palette(vec![255, 0, 0, 0, 0, 255]);
        encoder.set_trns(vec![255, 7]);
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(row)
        .unwrap();
    bytes
}

#[test]
fn every_kind_of_png_is_read_and_its_gamma_ignored() {
    use png::{BitDepth::*, ColorType::*};
    assert_eq!(
        pixels(png(Grayscale, One, &[0b0100_0000])),
        [[0, 0, 0, 255], [255; 4]]
    );
    assert_eq!(pixels(png(Indexed, Four, &[0x01])), [RED, [0, 0, 255, 7]]);
    assert_eq!(
        pixels(png(GrayscaleAlpha, Eight, &[100, 50, 0, 255])),
        [[100, 100, 100, 50], [0, 0, 0, 255]]
    );
    assert_eq!(
        pixels(png(Rgb, Sixteen, &[9, 9, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255])),
        [[9, 0, 0, 255], BLUE]
    );
}

#[test]
fn bmp_gif_and_jpeg_are_read_and_any_format_is_refused_when_cut_off() {
    let image = RgbaImage::from_fn(64, 64, |x, y| {
        Rgba([200, 4 * x as u8, 80 * (y as u8 / 32), 255])
    });
    for (format, name) in [
        (ImageFormat::Png, "PNG"),
        (ImageFormat::Bmp, "BMP"),
        (ImageFormat::Gif, "GIF"),
        (ImageFormat::Jpeg, "JPEG"),
    ] {
        let bytes = encoded(image.clone(), format);
        let decoded = decode(&bytes).unwrap();
        assert_eq!(decoded.format, name);
        for (got, wanted) in decoded
            .image
            .get_pixel(9, 9)
            .0
            .into_iter()
            .zip([200, 36, 0, 255])
        {
            assert!(got.abs_diff(wanted) < 6, "{name}");
        }
        assert!(refusal(&bytes[..bytes.len() * 3 / 4]).contains(&format!("damaged {name}")));
    }
}

#[test]
fn xpm_takes_codes_of_any_length_and_comment_marks_as_pixels() {
    assert_eq!(
        pixels(xpm(&["2 1 2 1", "  c #f00", "\\ c #0000FF", " \\"])),
        [RED, BLUE]
    );
    assert_eq!(
        pixels(xpm(&["2 1 2 2", "/* c red", "// c blue", "/*//"])),
        [RED, BLUE]
    );
    assert_eq!(
        pixels(xpm(&["2 1 2 3", "a c\tc\tred", "a d c blue", "a ca d"]).replace('\n', "\r\n")),
        [RED, BLUE]
    );
}

#[test]
fn xpm_takes_loose_syntax() {
    let loose = "/* \"a\" comment */ static char*x[]={ // \"b\"\n\" 2  1 2 1 0 0 XPMEXT\" \"r m \
                 red\" /**/ \"b s sea c blue m white\" \"rb\"";
    assert_eq!(pixels(loose), [RED, BLUE]);
    assert_eq!(
        pixels("! XPM2\n2 1 2 1\nr c red\nb c blue\nrb\n"),
        [RED, BLUE]
    );
}

#[test]
fn xpm_colours_come_in_every_notation() {
    let cases = [
        ("None", [0; 4]),
        ("#11223344", [0x22, 0x33, 0x44, 255]),
        ("#00808080", [128, 128, 128, 255]),
        ("#FFFF80800000", [255, 128, 0, 255]),
        ("light slate gray", [119, 136, 153, 255]),
        ("Gray50", [127, 127, 127, 255]),
        ("DarkOliveGreen3", [162, 205, 90, 255]),
        ("silver", [192, 192, 192, 255]),
        ("opaque", [0, 0, 0, 255]),
    ];
    for (color, expected) in cases {
        assert_eq!(
            pixels(xpm(&["1 1 1 1", &format!(". c {color}"), "."])),
            [expected],
            "{color}"
        );
    }
}

#[test]
fn xpm42_is_read_in_colour_and_in_grey() {
    assert_eq!(
        pixels("!XPM42\r\n2 1 2 2 c\r\n   #FF0000FF\r\n#  #0000FF80\r\n  # "),
        [RED, [0, 0, 255, 128]]
    );
    assert_eq!(
        pixels("!XPM42\n1 1 1 1 m\n. #00FF00FF\n.\n"),
        [[182, 182, 182, 255]]
    );
}

#[test]
fn a_flawed_xpm_loads_with_black_for_what_cannot_be_read() {
    let (red, blue) = ("r c red", "b c blue");
    let cases: [(&[&str], _, _); 9] = [
        (
            &["2 1 2 1", red, "b c #None", "rb"],
            BLACK,
            "colour 2 cannot be read",
        ),
        (
            &["2 1 2 1", red, "b c #12345", "rb"],
            BLACK,
            "colour 2 cannot be read",
        ),
        (
            &["2 1 2 1", red, "b c #\u{20ac}12345", "rb"],
            BLACK,
            "colour 2 cannot be read",
        ),
        (
            &["2 1 2 1", red, "", "rb"],
            BLACK,
            "colour 2 cannot be read",
        ),
        (
            &["2 1 1 1", red, "r?"],
            BLACK,
            "row 1 uses a colour with no entry",
        ),
        (&["2 1 1 1", red, "r"], BLACK, "row 1 is too short"),
        (&["2 1 1 2", "rr c red", "rrr"], BLACK, "row 1 is too short"),
        (
            &["2 1 1 1", red, blue, "rb"],
            BLUE,
            "says 1 colours, and it has 2",
        ),
        (
            &["2 1 256 1", red, blue, "rb"],
            BLUE,
            "says 256 colours, and it has 2",
        ),
    ];
    for (strings, second, flaw) in cases {
        assert_eq!(pixels(xpm(strings)), [RED, second], "{strings:?}");
        let found = decode(xpm(strings).as_bytes()).unwrap().flaw.unwrap();
        assert!(found.ends_with(flaw), "{found}");
    }
}

#[test]
fn a_row_that_reads_like_a_colour_is_a_row() {
    let text = xpm(&["5 1 3 1", "  c red", "c c blue", "g c blue", "g c g"]);
    assert_eq!(pixels(&text), [BLUE, RED, BLUE, RED, BLUE]);
    assert_eq!(decode(text.as_bytes()).unwrap().flaw, None);
}

#[test]
fn a_bad_xpm_says_what_it_lacks() {
    assert!(refusal(xpm(&["1 2 1 1", ". c red", "."])).ends_with("it has 1 of its 2 rows"));
    assert!(refusal(xpm(&["8192 8192 1 1", ". c red", "."])).ends_with("1 of its 8192 rows"));
    assert!(refusal(xpm(&["1 1 4000000000 1", ". c red"])).ends_with("0 of its 1 rows"));
    assert!(refusal("!XPM42\n1 1 1 1 c\n. #00FF00FF\nx\n").ends_with("a colour with no entry"));
    assert!(refusal(xpm(&["1 1 1 0"])).contains("0 characters a pixel"));
    assert!(refusal(xpm(&["0 1 1 1"])).contains("no pixels"));
    assert!(matches!(
        decode(xpm(&["8193 1 1 1"]).as_bytes()),
        Err(ReadError::TooLarge(_))
    ));
    assert!(refusal("hello").contains("not in an image format"));
}

#[test]
fn black_is_cut_out_only_of_opaque_sprites_that_stand_on_it() {
    let alphas = |row: [[u8; 4]; 3]| {
        let image = with_black_cut_out(Arc::new(RgbaImage::from_raw(3, 1, row.concat()).unwrap()));
        image.pixels().map(|pixel| pixel[3]).collect::<Vec<_>>()
    };
    assert_eq!(alphas([BLACK, RED, BLACK]), [0, 255, 0]);
    assert_eq!(alphas([RED, BLACK, BLACK]), [255, 255, 255]);
    assert_eq!(alphas([BLACK, [9; 4], BLACK]), [255, 9, 255]);
}

#[test]
fn paths_are_searched_for_and_bent_only_as_a_last_resort() {
    let root = tempfile::tempdir().unwrap();
    for file in [
        "too-high.png",
        "1/art/Stone wall.png",
        "1/art/brick.xpm",
        "1/near.png",
        "1/2/3/4/maps/near.png",
    ] {
        fs::create_dir_all(root.path().join(file).parent().unwrap()).unwrap();
        fs::write(root.path().join(file), "").unwrap();
    }
    let search = SearchPath::around(&root.path().join("1/2/3/4/maps/a.cub"));
    let find = |name: &str| match ImageCache::default().locate(name, &search) {
        Ok(Located::File { path, guess }) => {
            let root = root.path().canonicalize().unwrap();
            let path = path.strip_prefix(root).unwrap().display();
            let doubt = if guess.is_some() { "?" } else { "" };
            format!("{path}{doubt}").replace('\\', "/")
        }
        Ok(Located::Builtin(_)) => "built in".into(),
        Err(similar) => {
            let similar = similar.unwrap_or_default();
            let name = Path::new(&similar).file_name().unwrap_or_default();
            format!("no; {}", name.display())
        }
    };
    assert_eq!(find("./near.png"), "1/2/3/4/maps/near.png");
    assert_eq!(find("art\\Stone wall.png"), "1/art/Stone wall.png");
    assert_eq!(find("too-high.png"), "no; ");
    // Where the system ignores case, as Windows and macOS do, that is no guess.
    let doubt = if root.path().join("TOO-HIGH.PNG").exists() {
        ""
    } else {
        "?"
    };
    assert_eq!(
        find("ART/stone WALL.PNG"),
        format!("1/art/Stone wall.png{doubt}")
    );
    assert_eq!(find("art/brick"), "1/art/brick.xpm?");
    assert_eq!(
        find("/home/someone/cub3d/art/brick.xpm"),
        "1/art/brick.xpm?"
    );
    assert_eq!(find("art/brick.png"), "no; brick.xpm");
    assert_eq!(find("art/birck.xpm"), "no; brick.xpm");
    assert_eq!(find("builtin:door"), "built in");
}

#[test]
fn a_shared_image_counts_once_and_again_for_each_time_it_is_cut_into_frames() {
    use ImageUse::{CutIntoFrames, Whole};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("strip.png");
    fs::write(&path, encoded(RgbaImage::new(5, 2), ImageFormat::Png)).unwrap();
    let located = Located::File { path, guess: None };
    let bytes = |uses: [ImageUse; 2]| {
        ImageCache::default().prepare(uses.into_iter().map(|usage| (&located, usage)))
    };
    assert_eq!(bytes([Whole, Whole]), 40);
    assert_eq!(bytes([Whole, CutIntoFrames]), 80);
    assert_eq!(bytes([CutIntoFrames, CutIntoFrames]), 120);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn xpm_agrees_with_image_extras(
        colors in prop::collection::vec(0..1u32 << 24, 1..20),
        width in 1..9usize,
        length in 1..4usize,
    ) {
        let code = |index: usize| {
            let character = char::from(b'#' + (index % colors.len()) as u8);
            character.to_string().repeat(length)
        };
        let mut strings = vec![format!("{width} 3 {} {length}", colors.len())];
        for (index, color) in colors.iter().enumerate() {
            strings.push(format!("{} c #{color:06x}", code(index)));
        }
        for y in 0..3 {
            strings.push((0..width).map(|x| code(7 * x + y)).collect());
        }
        let text = xpm(&strings.iter().map(String::as_str).collect::<Vec<_>>());
        let decoder = image_extras::xpm::XpmDecoder::new(text.as_bytes()).unwrap();
        let oracle = DynamicImage::from_decoder(decoder).unwrap();
        prop_assert_eq!(&*decode(text.as_bytes()).unwrap().image, &oracle.into_rgba8());
    }
}
