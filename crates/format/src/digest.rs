//! A hash that is the same on every machine and compiler, which `std::hash` does not promise:
//! 64-bit FNV-1a.

#[derive(Clone, Copy, Debug)]
pub struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    pub fn ints<const N: usize>(&mut self, values: [i64; N]) {
        for value in values {
            self.bytes(&value.to_le_bytes());
        }
    }

    pub fn cells(&mut self, cells: impl IntoIterator<Item = glam::IVec2>) {
        for cell in cells {
            self.ints([cell.x.into(), cell.y.into()]);
        }
    }

    pub fn floats<const N: usize>(&mut self, values: [f64; N]) {
        for value in values {
            self.bytes(&value.to_le_bytes());
        }
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
