//! Which cells a diagonal line or a round shape covers, and with what pieces.

use cub3d_format::shape::{Corner, Shape};
use glam::{IVec2, ivec2};

use super::cells::Block;

/// A larger stencil is probably a mouse slip on a map that is zoomed far out.
const MAX_SIDE: i32 = 256;
/// The share of a regular octagon's width that each of its corners cuts off.
const OCTAGON_CUT: f64 = 1.0 - std::f64::consts::FRAC_1_SQRT_2;

/// Each cell with its piece, or `None` where it is covered whole.
pub type Stencil = Vec<(IVec2, Option<Shape>)>;

/// A band at 45 degrees, as near to the drag as that can be.
pub fn diagonal(from: IVec2, to: IVec2) -> Stencil {
    let drag = to - from;
    let step = Corner::towards(drag).step();
    let length = (drag.abs().element_sum() / 2).min(MAX_SIDE);
    let mut stencil = vec![(from, None)];
    for cell in (0..length).map(|index| from + step * index) {
        for (aside, back) in [
            (step.with_y(0), step.with_x(0)),
            (step.with_x(0), step.with_y(0)),
        ] {
            let corner = Corner::towards(back - aside);
            stencil.push((cell + aside, Some(Shape::Diagonal(corner))));
        }
        stencil.push((cell + step, None));
    }
    stencil
}

/// A rectangle with round corners. A curve has a radius of one cell, so a large one is an octagon.
/// One that is a single cell wide is a row of discs.
pub fn round(block: Block) -> Stencil {
    let block = Block::at(block.min, block.size().min(IVec2::splat(MAX_SIDE)));
    let narrowest = block.size().min_element();
    let cut = (f64::from(narrowest) * OCTAGON_CUT).round() as i32;
    let piece = |cell: IVec2| {
        let (before, after) = (cell - block.min, block.max - cell);
        let inwards = Corner::towards(ivec2(
            (before.x < after.x).into(),
            (before.y < after.y).into(),
        ));
        let depth = before.min(after).element_sum() + 1;
        match cut {
            0 => Some(Some(Shape::Pillar(0.5))),
            _ if depth < cut => None,
            _ if depth > cut => Some(None),
            1 => Some(Some(Shape::Round(inwards))),
            _ => Some(Some(Shape::Diagonal(inwards))),
        }
    };
    block
        .cells()
        .filter_map(|cell| Some((cell, piece(cell)?)))
        .collect()
}
