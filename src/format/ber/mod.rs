//! The `.ber` format, described in `docs/so-long.md`. Like a `.cub` file, it is read the same way under every rule set.

mod layout;
mod rows;
#[cfg(test)]
mod tests;

use self::rows::Rows;
use super::board::{Board, Marker, TileGame};
use super::finding::{Code, Note};
use super::report::Findings;

pub(crate) fn is_hex(text: &str) -> bool {
    ["xP", "xE", "xC", "xW"]
        .into_iter()
        .any(|marker| text.contains(marker))
}

/// `None` if there is nothing to play, in which case `findings` has an error.
pub(super) fn parse(
    text: &str,
    bytes: &[u8],
    chosen: Option<TileGame>,
    findings: &mut Findings,
) -> Option<Board> {
    let rows = Rows::new(text, findings)?;
    let (squares, enemy) = rows.read(findings);
    let mut board = Board {
        game: TileGame::Celeste,
        hex: rows.hex,
        squares,
    };
    let actors = [
        Marker::Start,
        Marker::Enemy,
        Marker::PlatformLeft,
        Marker::PlatformRight,
    ];
    if let Some(message) = super::limits::too_many_actors(
        board
            .squares
            .cells()
            .iter()
            .filter(|square| actors.contains(&square.marker))
            .count(),
    ) {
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
    check_against_original(&board, &rows, enemy, bytes, findings);
    layout::check(&board, &rows, findings);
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

/// What the game's first implementation refuses, and only `strict` minds.
fn check_against_original(
    board: &Board,
    rows: &Rows<'_>,
    enemy: Option<char>,
    bytes: &[u8],
    findings: &mut Findings,
) {
    let game = board.game.name();
    let bare = rows
        .lines
        .iter()
        .flat_map(|line| line.text.bytes().chain([b'\n']));
    let ends_in_newline = bytes.ends_with(b"\n");
    if !bare.eq(bytes
        .iter()
        .copied()
        .chain((!ends_in_newline).then_some(b'\n')))
    {
        let message =
            "the file has more than its rows: CRLF, blanks, empty lines or a byte-order mark";
        findings.add(Code::Nonstandard, || {
            Note::new(message, "save the rows alone, as ASCII with LF line ends")
        });
    } else if ends_in_newline && board.game == TileGame::Celeste && !board.hex {
        findings.add(Code::Nonstandard, || {
            Note::new("celeste takes no newline after the last row", "remove it")
        });
    }

    let own = [Some('Z'), Some('G'), None][board.game as usize];
    if let (Some(letter), Some(cell)) = (
        enemy.filter(|_| enemy != own),
        board.find(Marker::Enemy).next(),
    ) {
        let hint = own.map_or("remove it".into(), |own| {
            format!("write `{own}` for an enemy")
        });
        findings.add(Code::ForeignEnemy, || {
            rows.point_at(cell, Note::new(format!("{game} has no `{letter}`"), hint))
        });
    }
    let added = [
        Marker::Spring,
        Marker::Refill,
        Marker::PlatformLeft,
        Marker::PlatformRight,
    ];
    if let Some((cell, _)) = board
        .squares
        .iter()
        .find(|(_, square)| added.contains(&square.marker))
    {
        findings.add(Code::Nonstandard, || {
            rows.point_at(
                cell,
                Note::new("this marker exists in this engine only", "write `00`"),
            )
        });
    }
}
