//! Unsaved work, and what it was based on.
//!
//! A draft is stored as the line `cub3d-draft 2`, a line `base HASH`, and then the map's bytes. The
//! base is what the map's file held when the work began, or `unknown`. Version 1 has no such line.

use crate::digest::Digest;

/// The hash of a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut digest = Digest::new();
        digest.bytes(bytes);
        Self(digest.finish())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub base: Option<Fingerprint>,
    pub map: Vec<u8>,
}

impl Draft {
    pub fn encode(&self) -> Vec<u8> {
        let base = self
            .base
            .map_or("unknown".into(), |Fingerprint(hash)| format!("{hash:016x}"));
        [
            format!("cub3d-draft 2\nbase {base}\n").as_bytes(),
            &self.map,
        ]
        .concat()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        if let Some(map) = bytes.strip_prefix(b"cub3d-draft 1\n") {
            return Some(Self {
                base: None,
                map: map.into(),
            });
        }
        let rest = bytes.strip_prefix(b"cub3d-draft 2\nbase ")?;
        let line_end = rest.iter().position(|&byte| byte == b'\n')?;
        let base = match str::from_utf8(&rest[..line_end]).ok()? {
            "unknown" => None,
            hash => Some(Fingerprint(u64::from_str_radix(hash, 16).ok()?)),
        };
        Some(Self {
            base,
            map: rest[line_end + 1..].into(),
        })
    }
}
