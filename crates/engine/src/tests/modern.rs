use glam::uvec2;

use super::*;

const KEYS: &str = "NO {0}\nSO {0}\nWE {0}\nEA {0}\nF 90,80,70\nC 20,30,40\n";

#[test]
fn a_distant_checkerboard_blends_to_its_average_in_linear_light() {
    let checker = RgbaImage::from_fn(64, 64, |x, y| {
        Rgba(if (x + y) % 2 == 0 {
            [255; 4]
        } else {
            [0, 0, 0, 255]
        })
    });
    let rows = "11111\n10001\n10001\n10001\n10N01\n11111";
    on_each_renderer(Look::Modern, |canvas| {
        let [blended, grey] = [checker.clone(), plain([188; 3])].map(|image| {
            draw(
                canvas,
                &Game::new(&level_of(&format!("{KEYS}{rows}"), &[image])),
                uvec2(21, 41),
            )
        });
        assert_alike(&blended, &grey, 2, canvas.adapter());
    });
}

#[test]
fn a_render_scale_softens_the_world_but_not_the_overlay() {
    let game = Game::new(&level_of(
        &format!("{KEYS}11111\n10001\n10N01\n11111"),
        &[noise(64, 64, 1)],
    ));
    on_each_renderer(Look::Modern, |canvas| {
        let full_scale = Viewport::still(uvec2(640, 360), None);
        let half_scale = Viewport {
            scale: 0.5,
            ..full_scale
        };
        let full = draw_with_hud(canvas, &game, full_scale);
        let half = draw_with_hud(canvas, &game, half_scale);
        let half_world = draw_framed(canvas, &game, half_scale);

        let mut overlaid = 0;
        let mut as_sharp = 0;
        for (x, y, &pixel) in half.enumerate_pixels() {
            if pixel == half_world[(x, y)] {
                continue;
            }
            overlaid += 1;
            if pixel == full[(x, y)] {
                as_sharp += 1;
            }
        }
        assert!(as_sharp * 2 > overlaid, "{as_sharp} of {overlaid}");
        assert!(full != half, "the scale did nothing");
        assert!(difference(full[(5, 350)], half[(5, 350)]) < 3);
    });
}

#[test]
fn a_map_without_lights_keeps_its_colours_and_near_texels_keep_their_contrast() {
    let checker = RgbaImage::from_fn(8, 8, |x, y| {
        Rgba(if (x + y) % 2 == 0 {
            [220, 60, 20, 255]
        } else {
            [10, 90, 200, 255]
        })
    });
    let game = Game::new(&level_of(
        &format!("{KEYS}11111\n10001\n10N01\n10001\n11111"),
        &[checker],
    ));
    on_each_renderer(Look::Modern, |canvas| {
        let picture = draw(canvas, &game, uvec2(240, 240));
        for (at, [red, green, blue]) in [
            ((122, 122), [220, 60, 20]),
            ((137, 122), [220, 60, 20]),
            ((142, 122), [10, 90, 200]),
            ((120, 239), [90, 80, 70]),
        ] {
            let error = difference(picture[at], Rgba([red, green, blue, 255]));
            assert!(error <= 4, "{at:?}: {:?}", picture[at]);
        }
    });
}

/// How far a small picture is from a large one averaged down, in decibels of the large one's
/// variance.
fn shimmer(canvas: &mut dyn Canvas, game: &Game) -> f64 {
    let small = draw(canvas, game, uvec2(240, 135));
    let large = draw(canvas, game, uvec2(960, 540));
    let bytes: Vec<f64> = large
        .pixels()
        .flat_map(|pixel| pixel.0[..3].to_vec())
        .map(f64::from)
        .collect();
    let mean = bytes.iter().sum::<f64>() / bytes.len() as f64;
    let variance = bytes.iter().map(|byte| (byte - mean).powi(2)).sum::<f64>() / bytes.len() as f64;
    let error = |(x, y, pixel): (u32, u32, &Rgba<u8>)| -> f64 {
        let average = |channel: usize| {
            (0..16)
                .map(|at| f64::from(large[(4 * x + at % 4, 4 * y + at / 4)][channel]))
                .sum::<f64>()
                / 16.0
        };
        (0..3)
            .map(|channel| (f64::from(pixel[channel]) - average(channel)).powi(2))
            .sum()
    };
    let squared_error: f64 = small.enumerate_pixels().map(error).sum();
    let mean_error = squared_error / (3 * small.pixels().len()) as f64;
    10.0 * (mean_error / variance).log10()
}

#[test]
fn the_modern_look_shimmers_at_least_5_db_less_than_the_classic() {
    let hall = format!(
        "{0}\n1N{1}1\n{2}{0}",
        "1".repeat(22),
        "0".repeat(19),
        format!("1{}1\n", "00000010".repeat(2) + "0000").repeat(12)
    );
    let keys = KEYS
        .replace("{0}", "builtin:stone-banner")
        .replace("90,80,70", "builtin:tiles");
    let level = level_of(&(keys + &hall), &[]);
    let mut classic = on_cpu(Look::Classic);
    on_each_renderer(Look::Modern, |modern| {
        for game in [
            posed(&level, 1.2, 1.3, 92.0),
            posed(&level, 2.5, 12.5, 24.0),
            posed(&level, 11.5, 12.5, 0.0),
        ] {
            let gain = shimmer(&mut classic, &game) - shimmer(modern, &game);
            assert!(gain >= 5.0, "{gain:.1} dB from {:?}", game.position());
        }
    });
}
