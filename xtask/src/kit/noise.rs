//! Seeded noise, the same on every run. The flat kinds repeat with the tile.

use glam::{FloatExt, IVec2, IVec3, Vec2, Vec3, ivec2, ivec3, vec2};

/// The side of a tiling texture, in pixels.
pub const TILE: f32 = 128.0;

/// A seed. Unless it says otherwise, each method returns values between -1 and 1.
#[derive(Clone, Copy)]
pub struct Noise(pub u32);

/// One cell of a Voronoi pattern, as seen from a point in it.
pub struct VoronoiCell {
    pub seed: Noise,
    /// From the cell's centre to the point, in pixels.
    pub offset: Vec2,
    /// Roughly how far the point is from the next cell, in pixels.
    pub border: f32,
}

impl Noise {
    /// An unrelated seed for each `index`.
    pub fn fork(self, index: i32) -> Self {
        let salt = index.cast_unsigned().wrapping_add(0x68e3_1da4);
        let mut bits = self.0.wrapping_mul(0x9e37_79b9) ^ salt;
        bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
        Self(bits ^ (bits >> 16))
    }

    /// The seed of a square in a grid that repeats every `cells` squares.
    pub fn fork_tiled(self, index: IVec2, cells: i32) -> Self {
        let index = index.rem_euclid(IVec2::splat(cells));
        self.fork(index.x).fork(index.y)
    }

    /// An unrelated number for each `index`.
    pub fn random(self, index: i32) -> f32 {
        // An `f32` holds 24 bits exactly.
        let bits = self.fork(index).0 >> 8;
        bits as f32 / (1 << 23) as f32 - 1.0
    }

    /// Gradient noise with `cells` bumps across and down the tile.
    pub fn perlin(self, p: Vec2, cells: [i32; 2]) -> f32 {
        let cells = IVec2::from(cells);
        let scaled = p / TILE * cells.as_vec2() + vec2(self.random(0), self.random(1));
        let within = scaled - scaled.floor();
        let corner = |x, y| {
            let index = (scaled.floor().as_ivec2() + ivec2(x, y)).rem_euclid(cells);
            let seed = self.fork(index.x).fork(index.y);
            let slope = vec2(seed.random(0), seed.random(1));
            let from_corner = within - ivec2(x, y).as_vec2();
            slope.dot(from_corner) * 1.5 + seed.random(2) * 0.4
        };
        let ease = within * within * (3.0 - 2.0 * within);
        let row = |y| corner(0, y).lerp(corner(1, y), ease.x);
        row(0).lerp(row(1), ease.y)
    }

    /// Fractal Brownian motion: four octaves of [`Self::perlin`].
    pub fn fbm(self, p: Vec2, cells: [i32; 2]) -> f32 {
        let mut sum = 0.0;
        for (octave, weight) in (0..).zip([0.75, 0.45, 0.28, 0.17]) {
            let cells = cells.map(|count| count << octave);
            sum += weight * self.fork(octave).perlin(p, cells);
        }
        sum
    }

    /// Pushes `p` about by up to `reach` pixels, to make straight things ragged.
    pub fn warp(self, p: Vec2, cells: i32, reach: f32) -> Vec2 {
        let push = |axis| self.fork(axis).fbm(p, [cells; 2]);
        p + vec2(push(0), push(1)) * reach
    }

    /// The cell around `p` in a pattern of `cells` by `cells` to the tile.
    pub fn voronoi(self, p: Vec2, cells: i32) -> VoronoiCell {
        let pitch = TILE / cells as f32;
        let home = (p / pitch).floor().as_ivec2();
        // The site in each of the nine squares about `p`: its seed, and the offset from it.
        let mut sites: [(Noise, Vec2); 9] = std::array::from_fn(|n| {
            let index = home + ivec2(n as i32 % 3 - 1, n as i32 / 3 - 1);
            let seed = self.fork_tiled(index, cells);
            let jitter = vec2(seed.random(-1), seed.random(-2)) * 0.45;
            let centre = index.as_vec2() + 0.5 + jitter;
            (seed, p - centre * pitch)
        });
        sites.sort_by(|(_, a), (_, b)| a.length_squared().total_cmp(&b.length_squared()));
        let (seed, offset) = sites[0];
        let (_, runner_up) = sites[1];
        let border = (runner_up.length() - offset.length()) / 2.0;
        VoronoiCell {
            seed,
            offset,
            border,
        }
    }

    /// Value noise in space, with about one bump to the unit. It does not repeat.
    pub fn value_3d(self, p: Vec3) -> f32 {
        let home: IVec3 = p.floor().as_ivec3();
        let within = p - p.floor();
        let ease = within * within * (3.0 - 2.0 * within);
        let corner = |x, y, z| {
            let index = home + ivec3(x, y, z);
            self.fork(index.x).fork(index.y).random(index.z)
        };
        let row = |y, z| corner(0, y, z).lerp(corner(1, y, z), ease.x);
        let sheet = |z| row(0, z).lerp(row(1, z), ease.y);
        sheet(0).lerp(sheet(1), ease.z)
    }

    /// Three octaves of [`Self::value_3d`].
    pub fn fbm_3d(self, p: Vec3) -> f32 {
        0.65 * self.value_3d(p)
            + 0.4 * self.fork(1).value_3d(p * 2.1)
            + 0.25 * self.fork(2).value_3d(p * 4.3)
    }
}
