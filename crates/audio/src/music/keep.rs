//! The keep: a tune in D Dorian and 6/8, which turns to B flat in the middle. The fight layer adds
//! a gallop.

use super::instruments::{
    BASS_VIOL, CELLOS, FRAME_DRUM, HARP, HORN, LUTE, RECORDER, RIM, TAMBOURINE, TRUMPETS, VIOLS,
    WAR_DRUM,
};
use super::score::{Composition, Staff, Strain, staff};

const TUNE_OPEN: &str = "
    D4! - A4 A4 - G4 | B4! - A4 G4 - -  | A4 - C5 A4 G4 F4 | G4 - E4 C4 - - |
    D4! - A4 A4 - G4 | B4! - C5 D5 - B4 | C5 - A4 G4 - F4  | E4 - - - - .";
const TUNE_CLOSED: &str = "
    D4 - A4 A4 - G4 | B4 - A4 G4 - - | A4 - C5 A4 G4 F4 | G4 - E4 C4 - . |
    D4 - A4 A4 - G4 | B4 - C5 D5 - - | C5 - G4 E4 F4 E4 | D4 - - - - .";
const DESCANT: &str = "F5 - | G5 D5 | F5 A5 | G5 E5 | F5 A5 | G5 B5 | G5 - | F5 .";
const MIDDLE_OPEN: &str = "
    F5 - - - E5 D5   | C5 - - A4 - C5 | D5 - - - C5 Bb4 | A4 - - F4 - A4 |
    Bb4 - D5 F5 - G5 | A5 - - F5 - C5 | E5 - F5 G5 - F5 | E5 - - - - .";
const MIDDLE_CLOSED: &str = "
    F5 - - - E5 D5   | C5 - - A4 - C5 | D5 - - - C5 Bb4 | A4 - - F4 - A4 |
    Bb4 - D5 F5 - D5 | G5 - - F5 - D5 | E5 - - D5 - -   | C#5 - - - - .";
const UNDER_MIDDLE: &str = "D4 F4 | A4 F4 | Bb3 D4 | F4 D4 | F4 - | Bb4 G4 | A4 - | - E4";

const BASS: Staff = staff(&BASS_VIOL, "1").at(0.8);
const CHORDS: Staff = staff(&VIOLS, "456").at(0.8);
const ARPEGGIO: Staff = staff(&HARP, "1! 2 4 6 5 4");
const RIPPLE: Staff = staff(&HARP, "1! 2 4 5 6 7 8 7 6 5 4 2").at(0.8);
const HEARTBEAT: Staff = staff(&FRAME_DRUM, "x . . . . x? | x . . x? . .").at(0.8);
const TAPS: Staff = staff(&RIM, ". . x? x . . | . . x? x . x?").at(0.5);

const GALLOP: &[Staff] = &[
    staff(
        &CELLOS,
        "3! . 3 3 3 . 2! . 3 3 4 . | 3! . 3 3 3 . 5! . 4 . 2 .",
    ),
    staff(
        &TRUMPETS,
        "456! - . . . 456 | 456 . . . . . | 456! - . . . 456 | 456 . 456 456! - .",
    ),
    staff(
        &WAR_DRUM,
        "x! . x? x . x? | x! . x? x . x? | x! . x? x . x? | x! . x x x x",
    ),
    staff(&RIM, ". . x? x? x . x! . x? x? x x?"),
    staff(&TAMBOURINE, "x x? x x! x? x"),
];
const CHARGE: &[Staff] = &[
    staff(&CELLOS, "3! 3 2 3 4 3 5! 3 4 3 2 3").at(0.9),
    staff(&TRUMPETS, "456! - . 456 - . | 456 - 456 456! - ."),
    staff(&WAR_DRUM, "x! . x x! . x? | x! . x . x x?"),
    staff(&RIM, ". x? x . x? x? x! . x x? x x?"),
    staff(&TAMBOURINE, "x! x? x x? x x? x! x? x x? x x?"),
];

pub(super) const KEEP: Composition = Composition {
    beats_per_minute: 72.0,
    beats_per_bar: 2.0,
    reverb_time: 2.2,
    form: &[
        Strain {
            harmony: "Dm | G | F | C | Dm | G | F | Am",
            calm: &[staff(&LUTE, TUNE_OPEN), ARPEGGIO, BASS, HEARTBEAT],
            fight: GALLOP,
        },
        Strain {
            harmony: "Dm | G | F | C | Dm | G | C | Dm",
            calm: &[staff(&HORN, TUNE_CLOSED), ARPEGGIO, BASS, HEARTBEAT, TAPS],
            fight: GALLOP,
        },
        Strain {
            harmony: "Bb | F | Gm | Dm | Bb | F | C | C",
            calm: &[staff(&RECORDER, MIDDLE_OPEN), RIPPLE, CHORDS, BASS],
            fight: CHARGE,
        },
        Strain {
            harmony: "Bb | F | Gm | Dm | Bb | Gm | Asus | A",
            calm: &[
                staff(&RECORDER, MIDDLE_CLOSED),
                staff(&HORN, UNDER_MIDDLE).at(0.55),
                RIPPLE,
                CHORDS,
                BASS,
                HEARTBEAT,
            ],
            fight: CHARGE,
        },
        Strain {
            harmony: "Dm | G | F | C | Dm | G | C | Dm",
            calm: &[
                staff(&HORN, TUNE_CLOSED),
                staff(&RECORDER, DESCANT).at(0.55),
                staff(&LUTE, "456 . 5? 456 . 6?").at(0.3),
                ARPEGGIO,
                BASS,
                HEARTBEAT,
                TAPS,
            ],
            fight: GALLOP,
        },
    ],
};
