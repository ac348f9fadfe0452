//! The title: a slow march in E minor. A horn calls, a recorder answers, and bells join the call.

use super::instruments::{
    BASS_VIOL, BELL, CELLOS, FRAME_DRUM, HARP, HORN, RECORDER, RIM, TAMBOURINE, TRUMPETS, VIOLS,
    WAR_DRUM,
};
use super::score::{Composition, Staff, Strain, staff};

const CALL: &str = "
    E4 - - - B4 - - A4 | G4 - E4 G4 C5 - - -  | B4 - - A4 G4 - D4 -  | F#4 - G4 - A4 - - . |
    E4 - - - B4 - - A4 | G4 - E4 G4 E5 - - D5 | C5 - - B4 A4 - C5 -  | B4 - - - - - . .";
const ANSWER: &str = "
    E5 - G5 - - F#5 E5 - | F#5 - D5 - A4 - - - | D5 - F#5 - - E5 D5 - | E5 - B4 - G4 - - . |
    C5 - E5 - A5 - - G5  | G5 - D5 - B4 - D5 - | C5 - F5 - A5 - - -   | F#5 - - - D#5 - - .";
const UNDER_ANSWER: &str = "G3 - | A3 - | B3 - | G3 B3 | C4 - | B3 - | A3 C4 | B3 -";
const LAST_CALL: &str = "
    E4 - - - B4 - - A4 | G4 - E4 G4 C5 - - -  | B4 - - A4 G4 - D4 -  | F#4 - G4 - A4 - - . |
    E4 - - - B4 - - A4 | G4 - E4 G4 E5 - - C5 | D5 - - A4 F#4 - D4 - | E4 - - - - - . .";

const BASS: Staff = staff(&BASS_VIOL, "1");
const CHORDS: Staff = staff(&VIOLS, "456");

/// Nobody fights on the title screen, but a map may ask for this theme.
const QUICK_MARCH: &[Staff] = &[
    staff(&CELLOS, "3! . 3 3 3! . 3 3 2! . 3 3 4! 3 2 3").at(1.3),
    staff(
        &TRUMPETS,
        "456! - . 456 456 . . . | 456! - . 456 456 . 456 456",
    )
    .at(1.2),
    staff(&WAR_DRUM, ". x? x! . . x x! x?").at(1.2),
    staff(&RIM, ". . x? x? x! . x? . . x? x? x? x! . x x"),
    staff(&TAMBOURINE, "x x? x! x? x x? x! x"),
];

pub(super) const TITLE: Composition = Composition {
    beats_per_minute: 84.0,
    beats_per_bar: 4.0,
    reverb_time: 2.8,
    form: &[
        Strain {
            harmony: "Em | C | G | D | Em | C | Am | B",
            calm: &[
                staff(&HORN, CALL).at(1.2),
                staff(&HARP, "1! 2 4 5 6 5 4 2"),
                CHORDS,
                BASS,
                staff(&WAR_DRUM, "x . . . . . . . | x? . . . . . x? x?").at(0.7),
            ],
            fight: QUICK_MARCH,
        },
        Strain {
            harmony: "C | D | Bm | Em | Am | G | F | B",
            calm: &[
                staff(&RECORDER, ANSWER).at(1.2),
                staff(&HORN, UNDER_ANSWER).at(0.5),
                staff(&HARP, "1! 2 4 5 6 7 8 7 6 5 4 2").at(0.9),
                CHORDS,
                BASS,
                staff(&FRAME_DRUM, "x . . x? x? . . .").at(0.7),
            ],
            fight: QUICK_MARCH,
        },
        Strain {
            harmony: "Em | C | G | D | Em | C | D | Em",
            calm: &[
                staff(&HORN, LAST_CALL).at(1.3),
                staff(&BELL, LAST_CALL).octave(1).at(0.6),
                staff(&HARP, "1! 4 6 7 2 5 7 8"),
                CHORDS.at(1.3),
                BASS.at(1.15),
                staff(&WAR_DRUM, "x . . x? x . . .").at(0.8),
                staff(&FRAME_DRUM, ". . . . x? . . . . . . . x? . x? x?"),
            ],
            fight: QUICK_MARCH,
        },
    ],
};
