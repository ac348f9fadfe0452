//! What other programs get from the command line.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Folder, PROGRAM};

#[test]
fn following_answers_each_line_before_the_next_and_goes_on_after_a_bad_one() {
    let folder = Folder::new();
    let mut command = folder.command(PROGRAM, "replay room.cub - --json --follow");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: &[u8]| -> Value {
        input.write_all(&[line, b"\n"].concat()).unwrap();
        serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
    };
    let error = |answer: Value| answer["error"].as_str().unwrap().to_owned();

    assert_eq!(ask(b"\xef\xbb\xbfangle 90\r")["angle"], 90.0);
    assert!(error(ask(b"pos 0.5,0.5")).contains("in a wall"));
    assert_eq!(ask(b"")["ticks"], 0);
    let walked = ask(b"31 forward # east");
    assert_eq!(
        (&walked["events"][0]["name"], &walked["events"][0]["tick"]),
        (&"step".into(), &30.into())
    );
    let slip = ask(b"2 forwrd");
    assert_eq!((&slip["line"], &slip["column"]), (&5.into(), &3.into()));
    let foreign = ask(b"2 forward bomb");
    assert_eq!(foreign["column"], 11);
    assert!(error(foreign).contains("shooter has no action `bomb`"));
    assert!(error(ask(b"seed 4")).contains("belongs above"));
    assert!(error(ask(&[b'1'; 10_000])).contains("4096 bytes"));
    assert!(ask(b"\xff\x00")["error"].is_string());
    let end = ask(b"5 turn=3");
    assert_eq!(end["events"], Value::Array(Vec::new()));
    drop(input);
    assert!(child.wait().unwrap().success());

    folder.write("same.replay", "angle 90\n31 forward\n5 turn=3");
    let same = folder.run("replay room.cub same.replay --json").succeeded();
    assert_eq!(same.json()[0]["hash"], end["hash"]);
}

#[cfg(unix)]
#[test]
fn the_python_client_of_the_docs_plays() {
    use std::path::Path;

    use crate::support::{ROOT, Ran};

    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/library.md")).unwrap();
    let client = page
        .split("```python\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let folder = Folder::new();
    folder.write("client.py", client);
    folder.write(
        "maps/01.cub",
        std::fs::read(Path::new(ROOT).join("maps/01.cub")).unwrap(),
    );
    let programs = Path::new(PROGRAM).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let Ok(output) = folder
        .command("python3", "client.py")
        .env("PATH", path)
        .output()
    else {
        return cub3d_format::testing::left_out("python3");
    };
    let out = Ran::from(output).succeeded().out;
    assert!(
        out.starts_with("30 100 ['step']\n") && out.lines().count() > 10,
        "{out}"
    );
}

#[test]
fn depth_and_labels_are_sixteen_bit_files() {
    let folder = Folder::new();
    folder
        .run("render room.cub --size 64x48 --depth d.png --labels l.png")
        .succeeded();
    let [depth, labels] = ["d.png", "l.png"].map(|name| {
        let image = image::open(folder.path(name)).unwrap();
        image.as_luma16().unwrap().clone()
    });
    assert_eq!(depth[(32, 24)][0], 640);
    assert_eq!([0, 24, 47].map(|y| labels[(32, y)][0]), [1, 3, 2]);
    assert_eq!(
        folder
            .run("render room.cub -o a.png --depth ./a.png")
            .status,
        Some(2)
    );
    folder
        .run("render room.cub --labels 0.png")
        .failed_with("the map's image");
}

#[test]
fn following_ends_when_its_reader_does() {
    let folder = Folder::new();
    let mut command = folder.command(PROGRAM, "replay room.cub - --json --follow");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    drop(child.stdout.take());
    // It may have ended already.
    _ = input.write_all(b"1 forward\n");
    assert!(child.wait().unwrap().success());
}
