//! The program under test: what it is, and the command line that runs it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use cub3d_format::file::{self, ReadError};
use cub3d_format::limits::MIB;
use cub3d_format::{Error, printable, printable_path};

use super::formats::{MapFormat, TextureFormat};
use super::valgrind;

/// A larger program is run without being inspected.
const LARGEST_READ: u64 = 64 * MIB;

/// The functions of MiniLibX and MLX42 that load an image. Both libraries are static, so a program
/// holds only those that it calls.
const LOADERS: [(&str, TextureFormat); 4] = [
    ("mlx_xpm_file_to_image", TextureFormat::Xpm),
    ("mlx_load_png", TextureFormat::Png),
    ("mlx_png_file_to_image", TextureFormat::Png),
    ("mlx_load_xpm42", TextureFormat::Xpm42),
];

pub struct Program {
    pub(super) path: PathBuf,
    /// The image format whose loader the program links.
    pub textures: Option<TextureFormat>,
}

impl Program {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let refuse = |cause: &str, hint: &str| {
            let path = printable_path(path);
            Error::Input(format!("the program {path} {cause}\n help: {hint}"))
        };
        let contents = match file::read(path, LARGEST_READ) {
            Ok(contents) => Some(contents),
            Err(ReadError::TooLarge(_)) => None,
            Err(ReadError::Unusable(cause)) => {
                return Err(refuse(&cause, "build it, and give its path: `./cub3D`"));
            }
        };
        if !is_executable(path, contents.as_deref()) {
            let hint = "give the program first, then the maps; a script needs `#!` and `chmod +x`";
            return Err(refuse("is not executable on this system", hint));
        }
        // A bare name would be looked for in `PATH`.
        let path = if path.parent() == Some(Path::new("")) {
            Path::new(".").join(path)
        } else {
            with_dash_escaped(path)
        };
        Ok(Self {
            path,
            textures: contents.as_deref().and_then(loaded_format),
        })
    }

    /// Guesses the map format from the program's name. The subjects prescribe `cub3D` and
    /// `so_long`.
    pub fn map_format(&self) -> Option<MapFormat> {
        let name = self.path.file_name()?.to_string_lossy().to_lowercase();
        if name.contains("cub") {
            Some(MapFormat::Cub)
        } else if name.contains("long") {
            Some(MapFormat::Ber)
        } else {
            None
        }
    }

    /// The command line, for a user to paste into a shell.
    pub(super) fn command_line(&self, arguments: &[PathBuf], uses_valgrind: bool) -> String {
        let mut words = Vec::new();
        if uses_valgrind {
            words.extend(valgrind::COMMAND.map(String::from));
        }
        words.push(shell_word(self.path.as_os_str()));
        words.extend(arguments.iter().map(|path| shell_word(path.as_os_str())));
        words.join(" ")
    }
}

pub(super) fn with_dash_escaped(path: &Path) -> PathBuf {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path)
    } else {
        path.to_owned()
    }
}

/// Also checks the file's signature, since the C library would hand a file of any other kind to a
/// shell.
#[cfg(unix)]
fn is_executable(path: &Path, contents: Option<&[u8]>) -> bool {
    use std::os::unix::fs::PermissionsExt;

    let signatures: &[&[u8]] = if cfg!(target_os = "macos") {
        &[b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"]
    } else {
        &[b"#!", b"\x7fELF"]
    };
    let is_signed = |contents: &[u8]| signatures.iter().any(|start| contents.starts_with(start));
    let mode = path.metadata().map_or(0, |file| file.permissions().mode());
    mode & 0o111 != 0 && contents.is_none_or(is_signed)
}

/// Windows would hand a batch file to a shell.
#[cfg(not(unix))]
fn is_executable(_path: &Path, contents: Option<&[u8]>) -> bool {
    contents.is_none_or(|contents| contents.starts_with(b"MZ"))
}

fn loaded_format(contents: &[u8]) -> Option<TextureFormat> {
    let text = String::from_utf8_lossy(contents);
    let (_, format) = LOADERS.iter().find(|(name, _)| text.contains(name))?;
    Some(*format)
}

/// Plain quotes would pass control characters on to the terminal. Bash and zsh read `$'\x1b'`.
fn shell_word(word: &OsStr) -> String {
    let text = word.to_str().filter(|text| printable(text) == *text);
    match text.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
