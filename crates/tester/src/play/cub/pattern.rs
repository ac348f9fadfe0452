//! Textures that are made to be read back.
//!
//! Each texture is a frame round 3x3 squares. The frame's colour identifies the wall, and the
//! squares' colours give the orientation. Colours differ by hue alone, so shading and grey fog
//! leave them readable.

use glam::{IVec2, UVec2, Vec3, ivec2};

use crate::formats::TextureFormat;

const HUES: usize = 15;
const HUE_STEP: f32 = 360.0 / HUES as f32;
/// In degrees. With this offset, swapping red and blue puts every hue halfway between two of ours.
const FIRST_HUE: f32 = HUE_STEP / 4.0;
const HUE_TOLERANCE: f32 = HUE_STEP / 5.0;
/// The least difference between a colour's largest and smallest byte. Below this, rounding decides
/// the hue.
const MIN_CHROMA: u8 = 14;
/// A square's side, as a fraction of the texture's. The frame is half as wide.
pub(super) const SQUARE_SHARE: f32 = 0.25;

/// What a pixel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    /// The frame of the texture with this index in `WALL_KEYS`.
    Frame(usize),
    /// A square, from 0,0 at the top left to 2,2.
    Square(IVec2),
    Floor,
    Ceiling,
    Other,
}

const fn square(x: i32, y: i32) -> Ink {
    Ink::Square(ivec2(x, y))
}

/// The inks in order of hue. The floor gets the hue of skin and wood, where misreading a weapon
/// does least harm.
pub(super) const INKS: [Ink; HUES] = [
    square(0, 0),
    Ink::Floor,
    square(1, 1),
    Ink::Frame(3),
    square(2, 2),
    square(1, 0),
    Ink::Frame(1),
    square(0, 1),
    Ink::Ceiling,
    square(2, 0),
    Ink::Frame(2),
    square(1, 2),
    square(2, 1),
    Ink::Frame(0),
    square(0, 2),
];

/// Which of a colour's bytes is taken for red.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channels {
    AsGiven,
    Swapped,
}

impl Ink {
    pub fn of([red, green, blue]: [u8; 3], channels: Channels) -> Self {
        let color = match channels {
            Channels::AsGiven => [red, green, blue],
            Channels::Swapped => [blue, green, red],
        };
        let Some(steps) = hue(color).map(|hue| (hue - FIRST_HUE) / HUE_STEP + 0.5) else {
            return Self::Other;
        };
        let index = steps as usize;
        if (steps - index as f32 - 0.5).abs() * HUE_STEP > HUE_TOLERANCE {
            return Self::Other;
        }
        INKS[index % HUES]
    }

    pub fn color(self) -> [u8; 3] {
        let index = INKS.iter().position(|&ink| ink == self).unwrap_or_default();
        let sixths = (FIRST_HUE + HUE_STEP * index as f32) / 60.0;
        let (low, high) = match self {
            Self::Floor => (56.0, 150.0),
            Self::Ceiling => (110.0, 230.0),
            _ => (30.0, 240.0),
        };
        let from_peaks = (Vec3::new(3.0, 1.0, 5.0) + sixths).rem_euclid(Vec3::splat(6.0)) - 3.0;
        let pure = (2.0 - from_peaks.abs()).clamp(Vec3::ZERO, Vec3::ONE);
        (low + (high - low) * pure).round().as_u8vec3().into()
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Frame(_) | Self::Square(_))
    }

    pub fn is_plane(self) -> bool {
        matches!(self, Self::Floor | Self::Ceiling)
    }
}

/// In degrees, from 0 for red to 360.
fn hue(color: [u8; 3]) -> Option<f32> {
    let [red, green, blue] = color;
    let high = red.max(green).max(blue);
    let chroma = high - red.min(green).min(blue);
    let part = |a: u8, b: u8| (f32::from(a) - f32::from(b)) / f32::from(chroma);
    let sixths = match high {
        _ if chroma < MIN_CHROMA => return None,
        _ if high == red && green >= blue => part(green, blue),
        _ if high == red => 6.0 + part(green, blue),
        _ if high == green => 2.0 + part(blue, red),
        _ => 4.0 + part(red, green),
    };
    Some(60.0 * sixths)
}

/// The file of one wall's texture.
pub(super) fn texture(wall: usize, format: TextureFormat, size: UVec2) -> Vec<u8> {
    let squares = (0..9).map(|index| square(index % 3, index / 3));
    let colors: Vec<[u8; 3]> = squares.chain([Ink::Frame(wall)]).map(Ink::color).collect();
    let band = |at: u32, side: u32| ((at as f32 + 0.5) / side as f32 / SQUARE_SHARE + 0.5) as usize;
    format.encode(size, &colors, |x, y| {
        match (band(x, size.x), band(y, size.y)) {
            (column @ 1..=3, row @ 1..=3) => 3 * (row - 1) + column - 1,
            _ => colors.len() - 1,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ink_is_read_in_shade_and_fog_but_not_with_its_channels_swapped() {
        for ink in INKS {
            let color = ink.color();
            for shaded in [color, color.map(|it| it / 4), color.map(|it| it / 2 + 100)] {
                assert_eq!(Ink::of(shaded, Channels::AsGiven), ink);
            }
            assert_eq!(Ink::of(color, Channels::Swapped), Ink::Other);
        }
        assert_eq!(Ink::of([90; 3], Channels::AsGiven), Ink::Other);
    }
}
