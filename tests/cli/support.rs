use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use image::{Rgb, RgbImage};
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_cub3d");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Looking north, east, south and west, then the floor and the ceiling.
pub const COLORS: [[u8; 3]; 6] = [
    [200, 0, 0],
    [0, 200, 0],
    [0, 0, 200],
    [200, 200, 0],
    [10, 20, 30],
    [40, 50, 60],
];
pub const KEYS: &str = "NO 0.png\nEA 1.png\nSO 2.png\nWE 3.png\nF 10,20,30\nC 40,50,60\n";
pub const ROOM: &str = "1111111\n1000001\n1000001\n100N001\n1000001\n1000001\n1111111\n";

/// A scratch folder with `room.cub` and its four plain walls.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (index, &color) in COLORS[..4].iter().enumerate() {
            RgbImage::from_pixel(4, 4, Rgb(color))
                .save(folder.path(&format!("{index}.png")))
                .unwrap();
        }
        folder.write("room.cub", format!("{KEYS}{ROOM}"));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn image(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// With no display and no settings of the user's. In `arguments`, `@` stands for the
    /// repository.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(
                arguments
                    .split_whitespace()
                    .map(|argument| argument.replace('@', ROOT)),
            )
            .current_dir(self.0.path());
        command
            .env_remove("RUST_LOG")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("HOME", self.0.path());
        for folder in ["XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env(folder, self.path("home"));
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(PROGRAM, arguments).output().unwrap().into()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code(),
            out,
            err,
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    /// Status 1, `Error` alone on the first line, and this in the reason.
    #[track_caller]
    pub fn failed_with(self, reason: &str) -> Self {
        assert!(
            self.status == Some(1) && self.err.starts_with("Error\n") && self.err.contains(reason),
            "{self:#?}"
        );
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

pub fn codes(report: &Value) -> Vec<&str> {
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["code"].as_str().unwrap())
        .collect()
}

/// Whether a GPU driver is there; if not, the test is reported as left out.
pub fn has_gpu() -> bool {
    let missing = Folder::new()
        .run("render room.cub -o probe.png --renderer gpu --size 1x1")
        .err
        .contains("no graphics driver");
    if missing {
        cub3d_format::testing::left_out("a graphics driver");
    }
    !missing
}
