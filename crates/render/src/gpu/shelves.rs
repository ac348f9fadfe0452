//! Shelf packing: rectangles go side by side in rows, and rows go down pages. z counts pages.

use glam::{UVec2, UVec3, uvec3};

#[derive(Clone, Copy)]
pub(super) struct Shelves {
    room: UVec3,
    next: UVec3,
    shelf_height: u32,
}

impl Shelves {
    pub fn new(room: UVec3) -> Self {
        Self {
            room,
            next: UVec3::ZERO,
            shelf_height: 0,
        }
    }

    /// The least room for rectangles that are placed in this order, on roughly square pages.
    /// Tallest first packs best.
    pub fn room_for(sizes: &[UVec2], largest: u32) -> UVec3 {
        let area = |size: &UVec2| size.as_u64vec2().element_product();
        let side = sizes.iter().map(area).sum::<u64>().isqrt() as u32;
        let widths = sizes.iter().map(|size| size.x);
        let width = widths.fold(side.min(largest), u32::max);
        let mut shelves = Self::new(uvec3(width, largest, u32::MAX));
        let end = |size: &UVec2| Some(shelves.place(*size)? + size.extend(1));
        sizes.iter().filter_map(end).fold(UVec3::ONE, UVec3::max)
    }

    /// Returns the rectangle's corner, or `None` if there is no room.
    pub fn place(&mut self, size: UVec2) -> Option<UVec3> {
        let (mut corner, mut shelf_height) = (self.next, self.shelf_height);
        if corner.x + size.x > self.room.x {
            corner = uvec3(0, corner.y + shelf_height, corner.z);
            shelf_height = 0;
        }
        if corner.y + size.y > self.room.y {
            corner = uvec3(0, 0, corner.z + 1);
            shelf_height = 0;
        }
        if (corner + size.extend(1)).cmpgt(self.room).any() {
            return None;
        }
        self.next = corner.with_x(corner.x + size.x);
        self.shelf_height = shelf_height.max(size.y);
        Some(corner)
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn small_images_are_not_padded_to_a_large_one() {
        let sizes = [
            uvec2(2000, 1404),
            uvec2(64, 64),
            uvec2(64, 64),
            uvec2(16, 16),
        ];
        assert_eq!(Shelves::room_for(&sizes, 8192), uvec3(2000, 1468, 1));
    }

    proptest! {
        #![proptest_config(cub3d_format::testing::seeded(64))]

        #[test]
        fn packed_images_stay_on_a_page_and_apart(
            sizes in prop::collection::vec((1..=100u32, 1..=100u32), 0..20),
        ) {
            let sizes: Vec<UVec2> = sizes.into_iter().map(UVec2::from).collect();
            let used = Shelves::room_for(&sizes, 100);
            let mut shelves = Shelves::new(used);
            let corners = Vec::from_iter(sizes.iter().map(|&size| shelves.place(size).unwrap()));
            prop_assert!(used.x <= 100);
            prop_assert!(used.y <= 100);
            let end = |index: usize| corners[index] + sizes[index].extend(1);
            let is_before = |a: usize, b: usize| end(a).cmple(corners[b]).any();
            for index in 0..sizes.len() {
                prop_assert!(end(index).cmple(used).all());
                for other in 0..index {
                    prop_assert!(is_before(index, other) || is_before(other, index));
                }
            }
        }
    }
}
