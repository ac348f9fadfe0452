//! The `.ber` format, described in `docs/so-long.md`. Like a `.cub` file, it is read the same way
//! under every rule set.

mod layout;
mod rows;
mod subject;
#[cfg(test)]
mod tests;

use self::rows::{BerCells, BerRows};
pub(super) use self::rows::{is_hex, row_lines};
use super::board::{Board, Marker, TileGame};
use super::finding::{Code, Note};
use super::repair_version::RepairVersion;
use super::report::Findings;
use crate::IS_IN_PAGE;

/// `None` if there is nothing to play, in which case `findings` has an error.
pub(super) fn parse(
    text: &str,
    bytes: &[u8],
    chosen: Option<TileGame>,
    repair_version: RepairVersion,
    findings: &mut Findings,
) -> Option<Board> {
    let rows = BerRows::new(text, findings)?;
    let may_be_pacman = matches!(chosen, None | Some(TileGame::Pacman));
    let BerCells {
        squares,
        enemy,
        pellets,
        walls,
    } = rows.read(repair_version, may_be_pacman, findings);
    let mut board = Board {
        game: TileGame::Celeste,
        hex: rows.hex,
        squares,
        pellets,
        has_exit_in_the_way: false,
    };
    let actors = [
        Marker::Start,
        Marker::Enemy,
        Marker::PlatformLeft,
        Marker::PlatformRight,
    ];
    let markers = board.squares.cells().iter().map(|square| square.marker);
    let actor_count = markers.filter(|marker| actors.contains(marker)).count();
    if let Some(message) = super::limits::too_many_actors(actor_count) {
        findings.add(Code::TooLarge, || Note::new(message, "remove some"));
        return None;
    }
    board.game = chosen.unwrap_or_else(|| detect(&board, enemy));
    if board.hex && board.game != TileGame::Celeste {
        let message = format!("a hex map cannot be played as {}", board.game.name());
        findings.add(Code::Unreadable, || {
            Note::new(message, "leave out `--game`")
        });
        return None;
    }
    if chosen.is_none() && board.game == TileGame::Pacman && enemy != Some('G') {
        explain_pacman(&board, &rows, findings);
    }
    subject::check(&board, &rows, text, findings);
    // Faults that the game's original implementation refuses and `normal` accepts. `subject` may
    // already have reported a trailing blank.
    if !findings.has(Code::ForeignCell) {
        check_bare_rows(&board, &rows, bytes, findings);
    }
    if let Some(letter) = enemy {
        check_enemy_letter(&board, &rows, letter, findings);
    }
    check_added_markers(&board, &rows, findings);

    // Under the other rule sets, a letter in the border is a gap.
    let walls = if findings.is_lenient() {
        walls
    } else {
        Default::default()
    };
    layout::check(&board, &rows, &walls, findings);
    board.has_exit_in_the_way = layout::has_exit_in_the_way(&board);
    Some(board)
}

fn detect(board: &Board, enemy: Option<char>) -> TileGame {
    let several = |marker: Marker| board.find(marker).nth(1).is_some();
    if board.hex {
        TileGame::Celeste
    } else if enemy == Some('G') || several(Marker::Start) || several(Marker::Exit) {
        TileGame::Pacman
    } else {
        TileGame::Classic
    }
}

/// Warns of a map detected as pacman with no ghost: a second start or exit may just as well be a
/// mistake, or be meant for the classic game.
fn explain_pacman(board: &Board, rows: &BerRows<'_>, findings: &mut Findings) {
    let second = |marker: Marker| board.find(marker).nth(1);
    let (cell, code, name, classic) = match (second(Marker::Start), second(Marker::Exit)) {
        (Some(cell), _) => (cell, Code::PacmanByStarts, "start", "from the first start"),
        (None, Some(cell)) => (cell, Code::PacmanByExits, "exit", "with any of its exits"),
        (None, None) => return,
    };
    findings.add(code, || {
        let message = format!("a second {name} makes this map pacman, though it has no `G`");
        let hint = if IS_IN_PAGE {
            "remove it, for a classic map".into()
        } else {
            format!("remove it; or `--game classic` plays the map {classic}")
        };
        rows.point_at(cell, Note::new(message, hint))
    });
}

fn check_bare_rows(board: &Board, rows: &BerRows<'_>, bytes: &[u8], findings: &mut Findings) {
    let bare = rows
        .lines
        .iter()
        .flat_map(|line| line.text.bytes().chain([b'\n']));
    let ends_in_newline = bytes.ends_with(b"\n");
    let missing_newline = if ends_in_newline { None } else { Some(b'\n') };
    let written = bytes.iter().copied().chain(missing_newline);
    if !bare.eq(written) {
        let message =
            "the file has more than its rows: CRLF, blanks, empty lines or a byte-order mark";
        findings.add(Code::Untidy, || {
            Note::new(message, "save the rows alone, as ASCII with LF line ends")
        });
    } else if ends_in_newline && board.game == TileGame::Celeste && !board.hex {
        findings.add(Code::StrictOnly, || {
            Note::new("celeste takes no newline after the last row", "remove it")
        });
    }
}

fn check_enemy_letter(board: &Board, rows: &BerRows<'_>, letter: char, findings: &mut Findings) {
    let own = match board.game {
        TileGame::Classic => Some('Z'),
        TileGame::Pacman => Some('G'),
        TileGame::Celeste => None,
    };
    if own != Some(letter)
        && let Some(cell) = board.find(Marker::Enemy).next()
    {
        let message = format!("{} has no `{letter}`", board.game.name());
        let hint = match own {
            Some(own) => format!("write `{own}` for an enemy"),
            None => "remove it".into(),
        };
        findings.add(Code::ForeignEnemy, || {
            rows.point_at(cell, Note::new(message, hint))
        });
    }
}

fn check_added_markers(board: &Board, rows: &BerRows<'_>, findings: &mut Findings) {
    let added = [
        Marker::Spring,
        Marker::Refill,
        Marker::PlatformLeft,
        Marker::PlatformRight,
    ];
    if let Some(&cell) = board.pellets.first() {
        let note = Note::new("power pellets exist in this engine only", "write `C`");
        findings.add(Code::StrictOnly, || rows.point_at(cell, note));
    }
    let mut squares = board.squares.iter();
    let first = squares.find(|(_, square)| added.contains(&square.marker));
    if let Some((cell, _)) = first {
        let note = Note::new("this marker exists in this engine only", "write `00`");
        findings.add(Code::StrictOnly, || rows.point_at(cell, note));
    }
}
