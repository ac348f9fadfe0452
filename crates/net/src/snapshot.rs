//! A game's snapshot, compressed.

use std::io::Read;

use cub3d_format::file::read_stream;
use cub3d_game::{Game, MAX_PLAYERS};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use crate::limits::SNAPSHOT_BYTES;

pub(crate) fn pack(game: &Game) -> Vec<u8> {
    let mut packed = Vec::new();
    let snapshot = game.snapshot();
    let mut encoder = DeflateEncoder::new(&snapshot[..], Compression::fast());
    encoder
        .read_to_end(&mut packed)
        .expect("memory can be read");
    packed
}

/// Afterwards, the game is a match with a player for every seat.
pub(crate) fn restore(game: &mut Game, packed: &[u8]) -> Result<(), String> {
    let snapshot = read_stream(DeflateDecoder::new(packed), SNAPSHOT_BYTES)
        .map_err(|error| format!("the host's snapshot {error}"))?;
    let mut restored = game.clone();
    restored
        .restore(&snapshot)
        .map_err(|error| error.to_string())?;
    if restored.setup.mode.is_none() || restored.players().len() != MAX_PLAYERS {
        return Err("the host's snapshot is of no match".into());
    }
    *game = restored;
    Ok(())
}
