//! What a file's name implies: its kind and its sort order.

use std::path::Path;

pub(crate) const IMAGE_EXTENSIONS: [&str; 8] = [
    ".png", ".xpm", ".xpm42", ".bmp", ".gif", ".jpg", ".jpeg", ".tga",
];

/// Whether a file of this name claims to be a map.
pub fn is_map_name(path: &Path) -> bool {
    ["cub", "ber"].contains(&extension(path).to_ascii_lowercase().as_str())
}

pub fn is_ber_name(path: &Path) -> bool {
    extension(path).eq_ignore_ascii_case("ber")
}

pub fn is_image_name(name: &str) -> bool {
    IMAGE_EXTENSIONS
        .iter()
        .any(|end| name.to_ascii_lowercase().ends_with(end))
}

pub fn is_zip_name(path: &Path) -> bool {
    extension(path).eq_ignore_ascii_case("zip")
}

/// Unlike `Path::extension`, this finds the extension of a file named just `.cub`.
pub fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.rsplit_once('.')
        .map(|(_, extension)| extension.to_owned())
        .unwrap_or_default()
}

/// The file's name with its numbers padded, so that `map9` comes before `map10`.
pub fn order(path: &Path) -> Vec<u8> {
    const DIGITS: usize = 20;
    let name = path.file_stem().unwrap_or_default().as_encoded_bytes();
    let mut padded = Vec::new();
    for part in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if part[0].is_ascii_digit() {
            padded.extend(std::iter::repeat_n(b'0', DIGITS.saturating_sub(part.len())));
        }
        padded.extend(part);
    }
    padded
}
