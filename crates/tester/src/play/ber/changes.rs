//! Finding the player in a so_long's pictures, whose sprites we do not know.
//!
//! Two steps the same way change three places: the first only in the first step, the last only in
//! the second, and the one between in both. A counter or an animation changes in one place.

use cub3d_format::grid::{Grid, positions};
use glam::{IVec2, UVec2, Vec2, ivec2};
use image::RgbaImage;

/// A block's side, in pixels.
const BLOCK: u32 = 4;
/// A smaller blob is a digit's stroke or a spark, not a sprite.
const MIN_BLOCKS: usize = 4;
/// A picture with more blobs than this is noise, and only the largest are looked at.
const MAX_BLOBS: usize = 24;

/// The blocks in which pictures differ.
#[derive(Clone)]
pub(super) struct ChangedBlocks(Grid<bool>);

impl ChangedBlocks {
    /// The result has the size of `before`. If the sizes differ, every block counts as changed.
    pub fn between(before: &RgbaImage, after: &RgbaImage) -> Self {
        let size = UVec2::from(before.dimensions()).map(|side| side.div_ceil(BLOCK));
        let mut blocks = Grid::new(size.as_ivec2(), before.dimensions() != after.dimensions());
        let row_bytes = 4 * before.width() as usize;
        let rows = before
            .chunks_exact(row_bytes)
            .zip(after.chunks_exact(row_bytes));
        for (y, (old, new)) in (0..).zip(rows).filter(|(_, (old, new))| old != new) {
            let pairs = old
                .chunks(4 * BLOCK as usize)
                .zip(new.chunks(4 * BLOCK as usize));
            for (x, (old, new)) in (0..).zip(pairs) {
                blocks[ivec2(x, y / BLOCK as i32)] |= old != new;
            }
        }
        Self(blocks)
    }

    fn has(&self, block: IVec2) -> bool {
        self.0.get(block) == Some(true)
    }

    pub fn count(&self) -> usize {
        self.0.cells().iter().filter(|&&it| it).count()
    }

    pub fn share(&self) -> f32 {
        self.count() as f32 / self.0.cells().len() as f32
    }

    pub fn union(&self, other: &Self) -> Self {
        Self(Grid::from_fn(self.0.size(), |at| {
            self.has(at) || other.has(at)
        }))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(Grid::from_fn(self.0.size(), |at| {
            self.has(at) && !other.has(at)
        }))
    }

    /// The number of changed blocks in a blob's rectangle.
    pub fn count_in(&self, blob: Blob) -> usize {
        let corner = ((blob.middle - blob.size / 2.0) / BLOCK as f32)
            .round()
            .as_ivec2();
        let size = (blob.size / BLOCK as f32).as_ivec2();
        positions(size).filter(|&at| self.has(corner + at)).count()
    }

    /// The connected groups of blocks, largest first. Blocks up to two apart are connected.
    fn blobs(&self) -> Vec<Blob> {
        let mut left = self.0.clone();
        let mut blobs = Vec::new();
        for seed in positions(self.0.size()) {
            if !std::mem::take(&mut left[seed]) {
                continue;
            }
            let (mut min, mut max, mut blocks) = (seed, seed, 0);
            let mut open = vec![seed];
            while let Some(block) = open.pop() {
                (min, max, blocks) = (min.min(block), max.max(block), blocks + 1);
                for near in positions(IVec2::splat(5)).map(|at| block + at - 2) {
                    if left.contains(near) && std::mem::take(&mut left[near]) {
                        open.push(near);
                    }
                }
            }
            blobs.push(Blob {
                middle: (min + max + 1).as_vec2() * BLOCK as f32 / 2.0,
                size: (max - min + 1).as_vec2() * BLOCK as f32,
                blocks,
            });
        }
        blobs.retain(|blob| blob.blocks >= MIN_BLOCKS);
        blobs.sort_by_key(|blob| std::cmp::Reverse(blob.blocks));
        blobs.truncate(MAX_BLOBS);
        blobs
    }
}

/// A connected group of changed blocks. `middle` and `size` are in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blob {
    pub middle: Vec2,
    pub size: Vec2,
    pub blocks: usize,
}

impl Blob {
    pub fn moved(self, by: Vec2) -> Self {
        Self {
            middle: self.middle + by,
            ..self
        }
    }
}

/// The player's two steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    /// The player's blob after both steps.
    pub end: Blob,
    /// One step, in pixels.
    pub step: Vec2,
}

impl Stride {
    /// Finds two steps in three pictures. Each comes with the blocks that kept changing while it
    /// showed.
    pub fn find(stills: [(&RgbaImage, &ChangedBlocks); 3]) -> Option<Self> {
        let [
            (first, first_noise),
            (second, second_noise),
            (third, third_noise),
        ] = stills;
        let earlier = ChangedBlocks::between(first, second);
        let later = ChangedBlocks::between(second, third);
        let left = earlier
            .without(&later.union(second_noise).union(third_noise))
            .blobs();
        let entered = later
            .without(&earlier.union(first_noise).union(second_noise))
            .blobs();

        let pairs = left
            .iter()
            .flat_map(|&start| entered.iter().map(move |&end| (start, end)));
        let strides = pairs.filter_map(|(start, end)| {
            let step = (end.middle - start.middle) / 2.0;
            let (along, aside) = (step.abs().max_element(), step.abs().min_element());
            let extent = start.size.max(end.size).max_element();
            let weight = start.blocks.min(end.blocks);
            let are_alike = 4 * weight >= start.blocks.max(end.blocks);
            let is_a_step = aside < along / 4.0 && (0.4 * extent..4.0 * extent).contains(&along);
            let between = start.moved(step);
            let is_passed = [&earlier, &later]
                .iter()
                .all(|it| 3 * it.count_in(between) >= weight);
            (are_alike && is_a_step && is_passed).then_some((weight, Self { end, step }))
        });
        strides
            .max_by_key(|(weight, _)| *weight)
            .map(|(_, stride)| stride)
    }

    /// The step's direction, as a unit vector along its main axis.
    pub fn side(&self) -> IVec2 {
        (self.step / self.step.abs().max_element())
            .round()
            .as_ivec2()
    }
}
