//! The lines of a map that a failure shows.

use std::path::Path;

use cub3d_format::{file, limits, printable, text};

const MAP_LINES_SHOWN: usize = 16;
const MAP_COLUMNS_SHOWN: usize = 100;

/// A map's numbered lines, with the line `faulty` marked. A long map is cut to the lines round it.
pub(super) fn map_excerpt(map: &Path, faulty: Option<usize>) -> Vec<String> {
    let Ok(bytes) = file::read(map, limits::TEXT_FILE_BYTES) else {
        return Vec::new();
    };
    let contents = String::from_utf8_lossy(&bytes);
    let count = text::untrimmed_lines(&contents).count();
    let centred = faulty.unwrap_or(0).saturating_sub(MAP_LINES_SHOWN / 2);
    let skipped = centred.min(count.saturating_sub(MAP_LINES_SHOWN));
    let mut excerpt = Vec::new();
    let lines = text::untrimmed_lines(&contents).skip(skipped);
    for line in lines.take(MAP_LINES_SHOWN) {
        let mark = if Some(line.number) == faulty {
            '>'
        } else {
            ' '
        };
        let mut shown: String = line.text.chars().take(MAP_COLUMNS_SHOWN).collect();
        if shown.len() < line.text.len() {
            shown.push_str("...");
        }
        excerpt.push(format!(
            "  {mark} {:>5} | {}",
            line.number,
            printable(&shown)
        ));
    }
    if skipped + MAP_LINES_SHOWN < count {
        excerpt.push(format!("      ... | {count} lines in all"));
    }
    excerpt
}
