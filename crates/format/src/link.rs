//! A map in a link's fragment: `map=1.DATA`. The number is the format's version. `DATA` is the
//! file's name, a line feed and its bytes, compressed by zlib and written in Base64 for URLs,
//! unpadded.

use std::io::Write;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::file::is_map_name;
use super::file::read_stream;
use super::limits::TEXT_FILE_BYTES;
use super::text::printable;

const START: &str = "map=";
const VERSION: &str = "1";
/// In characters. Mail and chat programs truncate longer links.
const MAX_LINK_LENGTH: usize = 8000;
const DAMAGED: &str = "The link is cut off or damaged. Ask for it again, and copy all of it.";

#[derive(Debug, PartialEq)]
pub struct LinkedMap {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl LinkedMap {
    /// The URL fragment, without the `#`. `None` if it would be too long.
    pub fn fragment(&self) -> Option<String> {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
        writeln!(packer, "{}", self.name).ok()?;
        packer.write_all(&self.bytes).ok()?;
        let data = URL_SAFE_NO_PAD.encode(packer.finish().ok()?);
        (data.len() <= MAX_LINK_LENGTH).then(|| format!("{START}{VERSION}.{data}"))
    }

    /// `None` if the fragment is not a map link.
    pub fn from_fragment(fragment: &str) -> Result<Option<Self>, &'static str> {
        let Some(rest) = fragment.strip_prefix(START) else {
            return Ok(None);
        };
        let (version, data) = rest.split_once('.').ok_or(DAMAGED)?;
        if version != VERSION {
            return Err("The link was made by a newer cub3d than this page.");
        }
        // Punctuation that follows a link is often copied with it.
        let data = data.trim_end_matches(['.', ',', ')', '>', ' ']);
        let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| DAMAGED)?;
        let whole = read_stream(ZlibDecoder::new(&packed[..]), TEXT_FILE_BYTES);
        let whole = whole.map_err(|_| DAMAGED)?;
        let end = whole
            .iter()
            .position(|&byte| byte == b'\n')
            .ok_or(DAMAGED)?;
        let name = String::from_utf8_lossy(&whole[..end]);
        let name = Path::new(&*name).file_name().ok_or(DAMAGED)?;
        if !is_map_name(Path::new(name)) {
            return Err(DAMAGED);
        }
        Ok(Some(Self {
            name: printable(&name.to_string_lossy()),
            bytes: whole[end + 1..].to_vec(),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(name: &str) -> LinkedMap {
        LinkedMap {
            name: name.into(),
            bytes: b"11111\n1PCE1\n11111\n".to_vec(),
        }
    }

    #[test]
    fn a_link_of_version_1_opens() {
        let sample = include_str!("../../../tests/samples/link-1.txt");
        let map = LinkedMap::from_fragment(sample.trim()).unwrap().unwrap();
        assert_eq!(map, room("caf\u{e9}.ber"));
    }

    #[test]
    fn a_link_gives_its_map_back_and_none_of_its_beginnings_does() {
        let fragment = room("a.ber").fragment().unwrap();
        for whole in [fragment.clone(), format!("{fragment}).")] {
            assert_eq!(LinkedMap::from_fragment(&whole), Ok(Some(room("a.ber"))));
        }
        for length in START.len()..fragment.len() {
            assert_eq!(
                LinkedMap::from_fragment(&fragment[..length]),
                Err(DAMAGED),
                "{length}"
            );
        }
        assert_eq!(LinkedMap::from_fragment("top"), Ok(None));
        assert!(
            LinkedMap::from_fragment("map=2.AAAA")
                .unwrap_err()
                .contains("newer")
        );
    }

    #[test]
    fn a_link_names_a_map_and_no_folder() {
        let opened = |name: &str| LinkedMap::from_fragment(&room(name).fragment().unwrap());
        assert_eq!(opened("../../a.ber"), Ok(Some(room("a.ber"))));
        assert_eq!(opened("settings.toml"), Err(DAMAGED));
    }

    #[test]
    fn a_map_that_does_not_shrink_enough_gets_no_link() {
        let noise =
            (0..20_000u32).map(|n| (n.wrapping_mul(n).wrapping_mul(2_654_435_761) >> 24) as u8);
        let map = LinkedMap {
            bytes: noise.collect(),
            ..room("a.cub")
        };
        assert_eq!(map.fragment(), None);
    }
}
