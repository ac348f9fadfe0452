//! Serves the web page, if it has been built or shipped beside the program.
//!
//! Its files are listed once, at the start. A request only ever chooses from that list, so no path
//! is made from what a visitor sends.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

/// Where the page is looked for, from the program's folder. The second is for `target/release`.
const FOLDERS: [&str; 3] = ["web", "../web", "../share/cub3d/web"];
const INDEX: &str = "index.html";
/// Tells our page from any other folder of that name.
const MODULE: &str = "cub3d_bg.wasm";
const MEDIA_TYPES: [(&str, &str); 7] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("txt", "text/plain; charset=utf-8"),
    ("wasm", "application/wasm"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
];
const NO_PAGE: &str = "A cub3d game is hosted here, but its host has not built the web page.\n\n\
    Join it with the program: cub3d join 'THE LINK'\n";

/// Each file and its media type, by name.
#[derive(Default)]
pub(super) struct Site(BTreeMap<String, (PathBuf, &'static str)>);

impl Site {
    pub fn beside_program() -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        let mut folders = FOLDERS.iter().map(|folder| program.with_file_name(folder));
        let is_site = |folder: &PathBuf| [INDEX, MODULE].iter().all(|it| folder.join(it).is_file());
        folders
            .find(is_site)
            .map(|folder| Self::in_folder(&folder))
            .unwrap_or_default()
    }

    fn in_folder(folder: &Path) -> Self {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let listed = files.filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let (_, extension) = name.rsplit_once('.')?;
            let &(_, media_type) = MEDIA_TYPES.iter().find(|(known, _)| *known == extension)?;
            Some((name, (entry.path(), media_type)))
        });
        Self(listed.collect())
    }

    pub fn exists(&self) -> bool {
        !self.0.is_empty()
    }

    /// `known_tag` is that of the copy which the browser has.
    pub fn answer(
        &self,
        path: &str,
        known_tag: Option<&[u8]>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let name = if path == "/" {
            INDEX
        } else {
            path.strip_prefix('/').unwrap_or_default()
        };
        let Some((file, media_type)) = self.0.get(name) else {
            return match name {
                INDEX => write_text("200 OK", NO_PAGE, out),
                _ => write_text("404 Not Found", "There is no such file.\n", out),
            };
        };
        let mut file = File::open(file)?;
        let metadata = file.metadata()?;
        let modified = metadata
            .modified()?
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        let tag = format!("\"{:x}-{:x}\"", metadata.len(), modified.as_millis());
        let is_known = known_tag == Some(tag.as_bytes());
        let status = if is_known {
            "304 Not Modified"
        } else {
            "200 OK"
        };
        write_head(
            &format!("{status}\r\nETag: {tag}"),
            media_type,
            metadata.len(),
            out,
        )?;
        if !is_known {
            io::copy(&mut file, out)?;
        }
        Ok(())
    }
}

pub(super) fn write_text(status: &str, text: &str, out: &mut impl Write) -> io::Result<()> {
    write_head(status, "text/plain; charset=utf-8", text.len() as u64, out)?;
    out.write_all(text.as_bytes())
}

fn write_head(status: &str, media_type: &str, length: u64, out: &mut impl Write) -> io::Result<()> {
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\n\
         Cache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n"
    );
    out.write_all(head.as_bytes())
}
