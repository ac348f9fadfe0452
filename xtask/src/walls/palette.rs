//! Cuts a picture down to a few colours, which lets its file be indexed at about half the size.

use std::collections::BTreeMap;

use glam::{DVec4, Vec4, uvec2};

use crate::kit::canvas::{Canvas, translucent};

/// A colour as it is stored in a file, and how many pixels have it.
type Tally = ([u8; 4], u32);

/// Keeps at most `colors` colours, by halving the group with the greatest error again and again.
pub fn indexed(canvas: &Canvas, colors: usize) -> Canvas {
    let image = canvas.to_image();
    let mut counts = BTreeMap::new();
    for pixel in image.pixels() {
        *counts.entry(pixel.0).or_insert(0) += 1;
    }
    // Clear, translucent and opaque pixels never share a colour.
    let mut kinds = [Vec::new(), Vec::new(), Vec::new()];
    for (color, count) in counts {
        let kind = usize::from(color[3] > 0) + usize::from(color[3] == u8::MAX);
        kinds[kind].push((color, count));
    }
    let mut groups: Vec<_> = kinds
        .into_iter()
        .filter(|kind| !kind.is_empty())
        .map(Group::new)
        .collect();
    while groups.len() < colors {
        groups.sort_by(|a, b| a.error.element_sum().total_cmp(&b.error.element_sum()));
        let Some(worst) = groups.pop_if(|group| group.error.element_sum() > 1.0) else {
            break;
        };
        groups.extend(worst.halves());
    }
    let replacements: BTreeMap<_, _> = groups
        .iter()
        .flat_map(|group| {
            group
                .members
                .iter()
                .map(|&(color, _)| (color, group.pixel()))
        })
        .collect();
    Canvas::from_fn(uvec2(image.width(), image.height()), |pixel| {
        replacements[&image.get_pixel(pixel.x as u32, pixel.y as u32).0]
    })
}

struct Group {
    members: Vec<Tally>,
    mean: DVec4,
    /// The weighted sum of squared distances from the mean, in each channel.
    error: DVec4,
}

impl Group {
    fn new(members: Vec<Tally>) -> Self {
        // The square root keeps small bright details from being outvoted by large plain areas.
        let weighted = || {
            members
                .iter()
                .map(|&(color, count)| (DVec4::from(color.map(f64::from)), f64::from(count).sqrt()))
        };
        let total: f64 = weighted().map(|(_, weight)| weight).sum();
        let mean = weighted()
            .map(|(color, weight)| color * weight)
            .sum::<DVec4>()
            / total;
        let error = weighted()
            .map(|(color, weight)| (color - mean) * (color - mean) * weight)
            .sum();
        Self {
            members,
            mean,
            error,
        }
    }

    fn halves(self) -> [Self; 2] {
        let channel = self.error.max_position();
        let is_low = |(color, _): &Tally| f64::from(color[channel]) < self.mean[channel];
        let (low, high) = self.members.iter().copied().partition(is_low);
        [Self::new(low), Self::new(high)]
    }

    fn pixel(&self) -> Vec4 {
        let encoded = self.mean.round().as_vec4() / 255.0;
        translucent((encoded * encoded).truncate(), encoded.w)
    }
}
