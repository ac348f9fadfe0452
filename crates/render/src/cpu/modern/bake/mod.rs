//! Bakes the cells of the light map. Mirrors `shaders/flat/light.wgsl` and
//! `shaders/terrain/light.wgsl`.

mod flat;
mod lamps;
mod shadows;
mod spots;
mod surroundings;
mod terrain;

pub(super) use self::flat::FlatBaker;
pub(super) use self::terrain::TerrainBaker;
