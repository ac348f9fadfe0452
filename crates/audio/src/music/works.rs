//! The works: a tune in C minor, in groups of three and two over a machine's pulse, which moves to
//! F minor in the middle. The fight layer adds the hammers.

use super::instruments::{
    ANVIL, BELL, CHAIN, COLD_PAD, DROP_HAMMER, PULSE_BASS, SEQUENCER, SHEET_IRON, SIREN, STEAM,
    TRUMPETS,
};
use super::score::{Composition, Staff, Strain, staff};

const TUNE_OPEN: &str = "
    G4 - - C5 - - D5 - | Eb5 - - D5 - - G4 -  | C5 - - - - - Eb5 C5  | Ab4 - - - - - . . |
    G4 - - C5 - - D5 - | Eb5 - - G5 - - Eb5 - | F5 - - Db5 - - Ab4 - | G4 - - - - - . .";
const TUNE_CLOSED: &str = "
    G4 - - C5 - - D5 - | Eb5 - - D5 - - G4 -  | C5 - - - - - Eb5 C5  | Ab4 - - - - - . . |
    G4 - - C5 - - D5 - | Eb5 - - G5 - - Eb5 - | F5 - - Eb5 - - Db5 - | C5 - - - - - . .";
const MIDDLE_OPEN: &str = "
    Ab5 - - - - - G5 F5  | F5 - - - Db5 - - -   | Eb5 - - - - - Db5 C5 | Bb4 - - - G4 - - . |
    Ab4 - C5 - F5 - G5 - | Ab5 - - - F5 - Db5 - | F5 - - - - - Db5 -   | E5 - - - - - . .";
const MIDDLE_CLOSED: &str = "
    Ab5 - - - - - G5 F5  | F5 - - - Db5 - - -   | Eb5 - - - - - Db5 C5 | Bb4 - - - G4 - - . |
    Db5 - F5 - Bb5 - - - | Ab5 - - - F5 - Db5 - | D5 - - - C5 - - -    | B4 - - - - - . .";

const PULSE: Staff = staff(&PULSE_BASS, "1! . 1? . 1? . 1! . 1? . 1? . 1! . 3? .");
const THROB: Staff = staff(&PULSE_BASS, "1! . 1? 1 . 1? 3 . 1! . 1? 1 . 1? 2 .");
const PAD: Staff = staff(&COLD_PAD, "456");
const HIGH_PAD: Staff = staff(&COLD_PAD, "4679");
const SMITH: Staff = staff(&ANVIL, ". . x . . . . . | . . x . . x? x? .").at(0.8);
const VENT: Staff = staff(&STEAM, ". | . | . | . . x -");
const RATTLE: Staff = staff(&CHAIN, ". x? . x . x? . x").at(0.6);

const HAMMERS: &[Staff] = &[
    staff(&SEQUENCER, "3! 3 4 3! 3 5 3! 3 6! 3 5 3! 3 4 5 4"),
    staff(&TRUMPETS, "234! . . 234 . . 234 . | 234! - . . . . . ."),
    staff(&DROP_HAMMER, "x! . . x . . x . | x! . . x . x? x ."),
    staff(
        &SHEET_IRON,
        ". x . x | . x . x | . x . x | . . . . x . . . . . x? . x x? x x",
    ),
    staff(&CHAIN, "x x? x! x? x x? x! x? x x? x! x? x x? x! x"),
];
const FULL_STEAM: &[Staff] = &[
    staff(&SEQUENCER, "4! 5 6 7! 6 5 4! 5 6 7! 8 7 6! 5 4 3"),
    staff(
        &TRUMPETS,
        ". 456 . 456 . . 456! - | . 456 . 456 . 456 456! .",
    ),
    staff(&DROP_HAMMER, "x! x x! x"),
    staff(&SHEET_IRON, ". . x . . . x . | . . x . . x? x x?"),
    staff(&ANVIL, ". . . x? . . x . . . . x? . . x x?"),
    staff(&CHAIN, "x? x? x! x? x? x? x! x? x? x? x! x? x? x? x! x"),
];

pub(super) const WORKS: Composition = Composition {
    beats_per_minute: 112.0,
    beats_per_bar: 4.0,
    reverb_time: 3.0,
    form: &[
        Strain {
            harmony: "Cm | Cm | Ab | Fm | Cm | Cm | Db | G",
            calm: &[staff(&BELL, TUNE_OPEN), PAD, PULSE, SMITH, VENT],
            fight: HAMMERS,
        },
        Strain {
            harmony: "Cm | Cm | Ab | Fm | Cm | Cm | Db | Cm",
            calm: &[staff(&SIREN, TUNE_CLOSED), PAD, PULSE, SMITH, RATTLE, VENT],
            fight: HAMMERS,
        },
        Strain {
            harmony: "Fm | Db | Ab | Eb | Fm | Db | Bbm | C",
            calm: &[staff(&BELL, MIDDLE_OPEN), HIGH_PAD, THROB, VENT],
            fight: FULL_STEAM,
        },
        Strain {
            harmony: "Fm | Db | Ab | Eb | Bbm | Db | Gsus | G",
            calm: &[
                staff(&SIREN, MIDDLE_CLOSED),
                staff(&BELL, "7 . . 8 . . 9 .").at(0.4),
                HIGH_PAD,
                THROB,
                SMITH,
                RATTLE,
            ],
            fight: FULL_STEAM,
        },
    ],
};
