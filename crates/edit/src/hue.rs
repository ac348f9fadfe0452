//! Colours as hue, saturation and value, each from 0 to 1.

use cub3d_format::maze::Rgb;
use glam::{U8Vec3, Vec3, vec3};

pub fn to_rgb(tint: Vec3) -> Rgb {
    let [hue, saturation, value] = tint.to_array();
    let sixths = (vec3(5.0, 3.0, 1.0) + hue * 6.0) % 6.0;
    let lack = sixths.min(4.0 - sixths).clamp(Vec3::ZERO, Vec3::ONE);
    (255.0 * value * (1.0 - saturation * lack))
        .round()
        .as_u8vec3()
        .into()
}

pub fn of_rgb(color: Rgb) -> Vec3 {
    let color = U8Vec3::from(color).as_vec3() / 255.0;
    let value = color.max_element();
    let chroma = value - color.min_element();
    if chroma == 0.0 {
        return vec3(0.0, 0.0, value);
    }
    let strongest = color.max_position();
    let lean = (color[(strongest + 1) % 3] - color[(strongest + 2) % 3]) / chroma;
    let hue = (2.0 * strongest as f32 + lean).rem_euclid(6.0) / 6.0;
    vec3(hue, chroma / value, value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_comes_back_from_its_hue() {
        assert_eq!(to_rgb(vec3(1.0 / 3.0, 1.0, 1.0)), [0, 255, 0]);
        for code in (0..1u32 << 24).step_by(997) {
            let [_, red, green, blue] = code.to_be_bytes();
            assert_eq!(to_rgb(of_rgb([red, green, blue])), [red, green, blue]);
        }
    }
}
