use glam::uvec2;

use super::*;

const KEYS: &str = "NO {0}\nSO {0}\nWE {0}\nEA {0}\nF 90,80,70\nC 20,30,40\n";

#[test]
fn a_distant_checkerboard_blends_to_its_average_in_linear_light() {
    let checker = RgbaImage::from_fn(64, 64, |x, y| Rgba(if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }));
    let rows = "11111\n10001\n10001\n10001\n10N01\n11111";
    on_each_renderer(Look::Modern, |canvas| {
        let [blended, grey] = [checker.clone(), plain([188; 3])]
            .map(|image| draw(canvas, &Game::new(&level_of(&format!("{KEYS}{rows}"), &[image])), uvec2(21, 41)));
        assert_alike(&blended, &grey, 2, canvas.adapter());
    });
}

#[test]
fn a_render_scale_softens_the_world_but_not_the_overlay() {
    let game = Game::new(&level_of(&format!("{KEYS}11111\n10001\n10N01\n11111"), &[noise(64, 64, 1)]));
    on_each_renderer(Look::Modern, |canvas| {
        let mut draw =
            |hud, scale| draw_framed(canvas, &game, hud, Framing { scale, ..Framing::still(uvec2(640, 360), None) });
        let (full, half, half_world) = (draw(true, 1.0), draw(true, 0.5), draw(false, 0.5));
        let overlaid =
            || full.pixels().zip(half.pixels()).zip(half_world.pixels()).filter(|((_, half), world)| half != world);
        assert!(overlaid().filter(|((full, half), _)| full == half).count() * 2 > overlaid().count());
        assert!(full != half && full[(5, 350)].0.iter().zip(half[(5, 350)].0).all(|(a, b)| a.abs_diff(b) < 3));
    });
}
