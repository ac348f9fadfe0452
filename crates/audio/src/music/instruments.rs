//! The instruments. A drum's ratios are in hertz, since a drum hit has no pitch to multiply them
//! by.

use super::oscillator::Timbre::{Modes, Noise, Plucked, Saws, Thump};
use super::oscillator::{SawPatch, Timbre};

pub(super) struct Instrument {
    /// Timbres that sound together, each with its level.
    pub timbres: &'static [(f32, Timbre)],
    /// Attack time, and release time after the note's end, in seconds.
    pub attack: f32,
    pub release: f32,
    /// `pan` runs from -1 (left) to 1. A chord's notes are placed up to `spread` to either side of
    /// it.
    pub pan: f32,
    pub spread: f32,
    /// The reverb send level.
    pub reverb: f32,
}

/// Defaults for plucked and struck instruments: the fastest attack that does not click, and a long
/// release.
const STRUCK: Instrument = Instrument {
    timbres: &[],
    attack: 0.004,
    release: 1.2,
    pan: 0.0,
    spread: 0.0,
    reverb: 0.25,
};

pub(super) const LUTE: Instrument = Instrument {
    timbres: &[(
        0.075,
        Plucked {
            at: 0.16,
            decay: 0.7,
            damping: 0.4,
        },
    )],
    release: 0.35,
    pan: 0.25,
    ..STRUCK
};

pub(super) const HARP: Instrument = Instrument {
    timbres: &[(
        0.03,
        Plucked {
            at: 0.28,
            decay: 0.9,
            damping: 0.7,
        },
    )],
    pan: -0.35,
    spread: 0.25,
    reverb: 0.3,
    ..STRUCK
};

pub(super) const HORN: Instrument = Instrument {
    timbres: &[(
        0.05,
        Saws(SawPatch {
            chorus: 0.2,
            detune: 7.0,
            vibrato: 7.0,
            cut_off: [1.0, 2.6],
            sweep: 0.07,
            q: 0.8,
        }),
    )],
    attack: 0.06,
    release: 0.16,
    pan: 0.2,
    spread: 0.0,
    reverb: 0.35,
};

pub(super) const TRUMPETS: Instrument = Instrument {
    timbres: &[(
        0.024,
        Saws(SawPatch {
            chorus: 0.45,
            detune: 10.0,
            vibrato: 0.0,
            cut_off: [9.0, 4.0],
            sweep: 0.15,
            q: 0.9,
        }),
    )],
    attack: 0.025,
    release: 0.12,
    pan: 0.0,
    spread: 0.55,
    reverb: 0.3,
};

pub(super) const RECORDER: Instrument = Instrument {
    timbres: &[
        (
            0.036,
            Modes(&[
                [1.0, 1.0, 4.0],
                [2.0, 0.12, 3.0],
                [3.0, 0.2, 3.0],
                [5.0, 0.03, 2.0],
            ]),
        ),
        (
            0.005,
            Noise {
                ratio: 2.0,
                q: 6.0,
                decay: 0.3,
            },
        ),
    ],
    attack: 0.05,
    release: 0.12,
    pan: -0.15,
    spread: 0.0,
    reverb: 0.35,
};

pub(super) const VIOLS: Instrument = Instrument {
    timbres: &[(
        0.011,
        Saws(SawPatch {
            chorus: 0.6,
            detune: 9.0,
            vibrato: 5.0,
            cut_off: [2.0, 5.0],
            sweep: 0.6,
            q: 0.6,
        }),
    )],
    attack: 0.5,
    release: 0.7,
    pan: 0.0,
    spread: 0.7,
    reverb: 0.35,
};

pub(super) const BASS_VIOL: Instrument = Instrument {
    timbres: &[(
        0.03,
        Saws(SawPatch {
            chorus: 0.15,
            detune: 8.0,
            vibrato: 0.0,
            cut_off: [2.0, 4.0],
            sweep: 0.3,
            q: 0.6,
        }),
    )],
    attack: 0.15,
    release: 0.3,
    pan: 0.0,
    spread: 0.0,
    reverb: 0.08,
};

/// Short, hard strokes of the bow.
pub(super) const CELLOS: Instrument = Instrument {
    timbres: &[(
        0.036,
        Saws(SawPatch {
            chorus: 0.5,
            detune: 12.0,
            vibrato: 0.0,
            cut_off: [16.0, 3.0],
            sweep: 0.07,
            q: 0.8,
        }),
    )],
    attack: 0.012,
    release: 0.06,
    pan: -0.25,
    spread: 0.1,
    reverb: 0.15,
};

pub(super) const BELL: Instrument = Instrument {
    timbres: &[(
        0.04,
        Modes(&[
            [1.0, 1.0, 1.1],
            [1.003, 0.25, 1.4],
            [2.0, 0.4, 0.7],
            [3.01, 0.25, 0.4],
            [4.17, 0.18, 0.22],
            [5.43, 0.12, 0.14],
            [6.8, 0.08, 0.08],
        ]),
    )],
    pan: 0.3,
    reverb: 0.4,
    ..STRUCK
};

pub(super) const FRAME_DRUM: Instrument = Instrument {
    timbres: &[
        (
            0.055,
            Thump {
                ratio: 82.0,
                bend: 1.5,
                decay: 0.14,
            },
        ),
        (
            0.025,
            Modes(&[
                [131.0, 1.0, 0.09],
                [175.0, 0.7, 0.07],
                [218.0, 0.5, 0.05],
                [290.0, 0.4, 0.04],
            ]),
        ),
        (
            0.02,
            Noise {
                ratio: 700.0,
                q: 0.8,
                decay: 0.02,
            },
        ),
    ],
    pan: -0.1,
    reverb: 0.15,
    ..STRUCK
};

/// A frame drum, struck at its edge.
pub(super) const RIM: Instrument = Instrument {
    timbres: &[
        (
            0.03,
            Modes(&[
                [310.0, 1.0, 0.05],
                [495.0, 0.7, 0.035],
                [660.0, 0.5, 0.025],
                [905.0, 0.4, 0.02],
            ]),
        ),
        (
            0.03,
            Noise {
                ratio: 2200.0,
                q: 0.9,
                decay: 0.018,
            },
        ),
    ],
    pan: 0.4,
    ..STRUCK
};

pub(super) const WAR_DRUM: Instrument = Instrument {
    timbres: &[
        (
            0.09,
            Thump {
                ratio: 58.0,
                bend: 2.2,
                decay: 0.15,
            },
        ),
        (
            0.03,
            Modes(&[[104.0, 1.0, 0.1], [152.0, 0.8, 0.08], [197.0, 0.6, 0.06]]),
        ),
        (
            0.04,
            Noise {
                ratio: 450.0,
                q: 0.7,
                decay: 0.035,
            },
        ),
    ],
    reverb: 0.12,
    ..STRUCK
};

pub(super) const TAMBOURINE: Instrument = Instrument {
    timbres: &[
        (
            0.016,
            Noise {
                ratio: 7200.0,
                q: 3.0,
                decay: 0.05,
            },
        ),
        (
            0.004,
            Modes(&[
                [5230.0, 1.0, 0.06],
                [6710.0, 0.8, 0.07],
                [8940.0, 0.7, 0.05],
            ]),
        ),
    ],
    pan: -0.55,
    ..STRUCK
};

pub(super) const PULSE_BASS: Instrument = Instrument {
    timbres: &[(
        0.05,
        Saws(SawPatch {
            chorus: 0.15,
            detune: 8.0,
            vibrato: 0.0,
            cut_off: [11.0, 1.6],
            sweep: 0.06,
            q: 1.4,
        }),
    )],
    attack: 0.006,
    release: 0.05,
    pan: 0.0,
    spread: 0.0,
    reverb: 0.03,
};

pub(super) const COLD_PAD: Instrument = Instrument {
    timbres: &[(
        0.008,
        Saws(SawPatch {
            chorus: 0.8,
            detune: 13.0,
            vibrato: 0.0,
            cut_off: [1.5, 7.0],
            sweep: 1.6,
            q: 2.0,
        }),
    )],
    attack: 0.8,
    release: 1.0,
    pan: 0.0,
    spread: 0.8,
    reverb: 0.45,
};

pub(super) const SIREN: Instrument = Instrument {
    timbres: &[(
        0.034,
        Saws(SawPatch {
            chorus: 0.3,
            detune: 9.0,
            vibrato: 14.0,
            cut_off: [5.0, 2.5],
            sweep: 0.4,
            q: 1.3,
        }),
    )],
    attack: 0.04,
    release: 0.2,
    pan: -0.15,
    spread: 0.0,
    reverb: 0.4,
};

pub(super) const SEQUENCER: Instrument = Instrument {
    timbres: &[(
        0.03,
        Saws(SawPatch {
            chorus: 0.5,
            detune: 14.0,
            vibrato: 0.0,
            cut_off: [18.0, 1.5],
            sweep: 0.05,
            q: 2.0,
        }),
    )],
    attack: 0.005,
    release: 0.06,
    pan: 0.0,
    spread: 0.5,
    reverb: 0.2,
};

/// The anvil's modes are those of a free bar.
pub(super) const ANVIL: Instrument = Instrument {
    timbres: &[
        (
            0.018,
            Modes(&[
                [784.0, 1.0, 0.2],
                [2161.0, 0.9, 0.16],
                [2203.0, 0.5, 0.2],
                [4237.0, 0.6, 0.09],
                [7003.0, 0.3, 0.05],
            ]),
        ),
        (
            0.015,
            Noise {
                ratio: 4000.0,
                q: 1.0,
                decay: 0.008,
            },
        ),
    ],
    pan: -0.5,
    reverb: 0.35,
    ..STRUCK
};

pub(super) const STEAM: Instrument = Instrument {
    timbres: &[(
        0.009,
        Noise {
            ratio: 4500.0,
            q: 1.2,
            decay: 0.6,
        },
    )],
    attack: 0.3,
    release: 0.5,
    pan: 0.55,
    ..STRUCK
};

pub(super) const CHAIN: Instrument = Instrument {
    timbres: &[(
        0.02,
        Noise {
            ratio: 8500.0,
            q: 2.0,
            decay: 0.022,
        },
    )],
    pan: 0.45,
    reverb: 0.15,
    ..STRUCK
};

pub(super) const DROP_HAMMER: Instrument = Instrument {
    timbres: &[
        (
            0.11,
            Thump {
                ratio: 52.0,
                bend: 3.5,
                decay: 0.11,
            },
        ),
        (
            0.025,
            Noise {
                ratio: 1400.0,
                q: 0.8,
                decay: 0.01,
            },
        ),
    ],
    reverb: 0.05,
    ..STRUCK
};

pub(super) const SHEET_IRON: Instrument = Instrument {
    timbres: &[
        (
            0.025,
            Modes(&[
                [196.0, 1.0, 0.07],
                [337.0, 0.8, 0.09],
                [571.0, 0.7, 0.12],
                [829.0, 0.6, 0.1],
                [1307.0, 0.5, 0.12],
                [1913.0, 0.4, 0.08],
            ]),
        ),
        (
            0.06,
            Noise {
                ratio: 2400.0,
                q: 0.7,
                decay: 0.07,
            },
        ),
    ],
    pan: 0.1,
    ..STRUCK
};
