//! The layouts in which a batch hands out its pictures.

/// The bytes of one pixel. Colours are in sRGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PixelFormat {
    /// Red, green and blue.
    #[default]
    Rgb,
    /// Red, green and blue, then 255.
    Rgba,
    /// One byte of luma: `(77 red + 150 green + 29 blue + 128) / 256`, the weights of BT.601.
    Grey,
}

#[inline(always)]
fn luma(red: u8, green: u8, blue: u8) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

impl PixelFormat {
    /// How many bytes a pixel has.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Rgb => 3,
            Self::Rgba => 4,
            Self::Grey => 1,
        }
    }

    /// Fills `to` from the start of `from`.
    #[cfg(feature = "gpu")]
    pub(crate) fn copy_from_rgba(self, from: &[[u8; 4]], to: &mut [u8]) {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _ => {
            self.fill(from, |[red, green, blue, _]| [red, green, blue], to);
        });
    }

    /// Fills `to` from the start of `from`. `channels` gives a pixel's red, green and blue.
    #[inline(always)]
    pub(crate) fn fill<T: Copy>(self, from: &[T], channels: impl Fn(T) -> [u8; 3], to: &mut [u8]) {
        match self {
            Self::Rgb => {
                for (bytes, &pixel) in to.as_chunks_mut().0.iter_mut().zip(from) {
                    *bytes = channels(pixel);
                }
            }
            Self::Rgba => {
                for (bytes, &pixel) in to.as_chunks_mut().0.iter_mut().zip(from) {
                    let [red, green, blue] = channels(pixel);
                    *bytes = [red, green, blue, 255];
                }
            }
            Self::Grey => {
                for (byte, &pixel) in to.iter_mut().zip(from) {
                    let [red, green, blue] = channels(pixel);
                    *byte = luma(red, green, blue);
                }
            }
        }
    }
}
