//! Unsaved work, and what it was based on.
//!
//! A draft is stored as the line `cub3d-draft 3`, a line `base HASH`, and then the map's bytes. The
//! base is what the map's file held when the work began, or `unknown`. Version 1 has no such line.
//! Before version 3, the map could have rows that only the editor took for rows.

use cub3d_format::digest::Digest;

/// The hash of a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut digest = Digest::default();
        digest.bytes(bytes);
        Self(digest.finish())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub base: Option<Fingerprint>,
    pub map: Vec<u8>,
    pub is_before_row_key: bool,
}

impl Draft {
    pub fn new(base: Option<Fingerprint>, map: Vec<u8>) -> Self {
        Self {
            base,
            map,
            is_before_row_key: false,
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let base = self
            .base
            .map_or("unknown".into(), |Fingerprint(hash)| format!("{hash:016x}"));
        let version = if self.is_before_row_key { 2 } else { 3 };
        [
            format!("cub3d-draft {version}\nbase {base}\n").as_bytes(),
            &self.map,
        ]
        .concat()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        if let Some(map) = bytes.strip_prefix(b"cub3d-draft 1\n") {
            return Some(Self {
                base: None,
                map: map.into(),
                is_before_row_key: true,
            });
        }
        let of_version_2 = bytes.strip_prefix(b"cub3d-draft 2\nbase ");
        let rest = of_version_2.or(bytes.strip_prefix(b"cub3d-draft 3\nbase "))?;
        let line_end = rest.iter().position(|&byte| byte == b'\n')?;
        let base = match str::from_utf8(&rest[..line_end]).ok()? {
            "unknown" => None,
            hash => Some(Fingerprint(u64::from_str_radix(hash, 16).ok()?)),
        };
        Some(Self {
            base,
            map: rest[line_end + 1..].into(),
            is_before_row_key: of_version_2.is_some(),
        })
    }
}
