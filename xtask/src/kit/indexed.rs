//! Reduces a picture to a few colours, without dithering, so that it is stored as an indexed PNG.
//!
//! The colours are split into clusters along their widest channel, and the clusters refined by
//! k-means. All of it is done in integers and in a fixed order, so every platform gets the same
//! pixels, which quantisers that use `powf` or a hash map's order do not promise.

use std::collections::BTreeMap;

use glam::I64Vec4;
use image::RgbaImage;

/// How much an error in red, green, blue and alpha shows.
const CHANNEL_WEIGHTS: I64Vec4 = I64Vec4::new(3, 4, 2, 4);
/// Smoke and glows cover few pixels, but a wrong hue in them shows against any wall.
const TRANSLUCENT_WEIGHT: i64 = 5;
const REFINEMENTS: usize = 6;

/// One of a picture's distinct colours.
#[derive(Clone, Copy)]
struct Swatch {
    rgba: [u8; 4],
    /// Premultiplied and weighted, so that distances match what is seen.
    point: I64Vec4,
    weight: i64,
}

/// A colour is only ever replaced by one of its own class.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Translucent,
    /// The engine dyes a player's blue pixels, so no pixel may become blue or cease to be.
    Blue,
    Plain,
}

type Cluster = Vec<Swatch>;

impl Swatch {
    fn new(rgba: [u8; 4], count: i64) -> Self {
        let [red, green, blue, alpha] = rgba.map(i64::from);
        let emphasis = if alpha < 255 { TRANSLUCENT_WEIGHT } else { 1 };
        Self {
            rgba,
            point: I64Vec4::new(red, green, blue, 255) * alpha * CHANNEL_WEIGHTS / 255,
            // The count to the power of 3/4, so that small accents such as eyes keep a colour.
            weight: (count * count.isqrt()).isqrt() * emphasis,
        }
    }

    fn class(&self) -> Class {
        match self.rgba {
            [.., alpha] if alpha < u8::MAX => Class::Translucent,
            [red, green, blue, _] if blue > red.max(green) => Class::Blue,
            _ => Class::Plain,
        }
    }
}

/// Leaves at most `colors` colours in `image`, of which one is clear.
pub fn reduce(image: &mut RgbaImage, colors: usize) {
    let mut counts = BTreeMap::new();
    for pixel in image.pixels().filter(|pixel| pixel[3] > 0) {
        *counts.entry(pixel.0).or_insert(0) += 1;
    }
    let mut classes = BTreeMap::<Class, Cluster>::new();
    for (rgba, count) in counts {
        let swatch = Swatch::new(rgba, count);
        classes.entry(swatch.class()).or_default().push(swatch);
    }
    let mut clusters = split(classes.into_values().collect(), colors - 1);
    for _ in 0..REFINEMENTS {
        clusters = regroup(&clusters);
    }

    let mut replacements = BTreeMap::new();
    for cluster in &clusters {
        let centre = mean(cluster);
        let distance = |swatch: &&Swatch| swatch.point.distance_squared(centre);
        let typical = cluster.iter().min_by_key(distance).unwrap_or(&cluster[0]);
        replacements.extend(cluster.iter().map(|swatch| (swatch.rgba, typical.rgba)));
    }
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] > 0) {
        pixel.0 = replacements[&pixel.0];
    }
}

/// Halves the cluster with the greatest error until there are `count`.
fn split(mut clusters: Vec<Cluster>, count: usize) -> Vec<Cluster> {
    while clusters.len() < count {
        let worst = (0..clusters.len())
            .filter(|&index| clusters[index].len() > 1)
            .max_by_key(|&index| error(&clusters[index]).element_sum());
        let Some(worst) = worst else { break };
        let mut lower = clusters.swap_remove(worst);
        let channel = error(&lower).max_position();
        let middle = mean(&lower)[channel];
        lower.sort_by_key(|swatch| swatch.point[channel]);
        let cut = lower.partition_point(|swatch| swatch.point[channel] <= middle);
        let upper = lower.split_off(cut.clamp(1, lower.len() - 1));
        clusters.extend([lower, upper]);
    }
    clusters
}

/// One round of k-means: moves each swatch to the nearest cluster of its class.
fn regroup(clusters: &[Cluster]) -> Vec<Cluster> {
    let describe = |cluster: &Cluster| (cluster[0].class(), mean(cluster));
    let centres: Vec<_> = clusters.iter().map(describe).collect();
    let mut regrouped = vec![Cluster::new(); clusters.len()];
    for &swatch in clusters.iter().flatten() {
        let nearest = (0..centres.len())
            .filter(|&index| centres[index].0 == swatch.class())
            .min_by_key(|&index| centres[index].1.distance_squared(swatch.point))
            .expect("a swatch's own cluster is of its class");
        regrouped[nearest].push(swatch);
    }
    regrouped.retain(|cluster| !cluster.is_empty());
    regrouped
}

fn mean(cluster: &[Swatch]) -> I64Vec4 {
    let weighted = |swatch: &Swatch| swatch.point * swatch.weight;
    let total: i64 = cluster.iter().map(|swatch| swatch.weight).sum();
    cluster.iter().map(weighted).sum::<I64Vec4>() / total
}

/// The weighted sum of squared distances from the mean, in each channel.
fn error(cluster: &[Swatch]) -> I64Vec4 {
    let centre = mean(cluster);
    let squared = |swatch: &Swatch| {
        let offset = swatch.point - centre;
        offset * offset * swatch.weight
    };
    cluster.iter().map(squared).sum()
}
