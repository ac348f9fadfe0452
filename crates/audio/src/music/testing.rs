//! Measures of stereo sound, for tests.

use glam::Vec2;

/// The RMS level, in dBFS.
pub fn level(sound: &[Vec2]) -> f32 {
    let squares = sound.iter().map(|frame| f64::from(frame.length_squared()));
    let mean = squares.sum::<f64>() / (2 * sound.len()) as f64;
    10.0 * mean.log10() as f32
}

pub fn peak(sound: &[Vec2]) -> f32 {
    let sizes = sound.iter().map(|frame| frame.abs().max_element());
    sizes.max_by(f32::total_cmp).unwrap()
}

/// Estimates the largest discontinuity in the waveform. Repeated differencing leaves only the very
/// top of the band, where the instruments have almost no energy and a click has as much as
/// anywhere.
pub fn worst_click(sound: &[Vec2]) -> f32 {
    const ORDER: usize = 32;
    /// The peak that the differencing leaves of a step of 1.
    const REMAINDER: f32 = 0.07;
    let mut samples: Vec<f32> = bytemuck::cast_slice(sound).to_vec();
    for _ in 0..ORDER {
        let frames: &mut [[f32; 2]] = samples.as_chunks_mut().0;
        let mut last = [0.0; 2];
        for frame in frames {
            let difference = [(frame[0] - last[0]) / 2.0, (frame[1] - last[1]) / 2.0];
            last = *frame;
            *frame = difference;
        }
    }
    // The sound may start in the middle of a note.
    peak(&bytemuck::cast_slice(&samples)[ORDER..]) / REMAINDER
}
