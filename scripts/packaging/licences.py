"""`licences.py PACKAGE TARGET` prints the licences of the outside code and fonts in a build."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

LICENCE_NAME = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)", re.IGNORECASE)
# Fonts and borrowed C code keep their licences in folders of their own.
LICENCE_DEPTH = 3
RULE = "=" * 80
# What a target links in that is no crate.
RUNTIMES = {
    "x86_64-pc-windows-gnu": ("mingw-w64", Path("/usr/share/doc/mingw-w64-common/copyright")),
}


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(package: str, target: str) -> list[dict[str, Any]]:
    selection = ["--package", package, "--target", target, "--edges", "normal,no-proc-macro"]
    tree = output("cargo", "tree", "--locked", "--prefix", "none", *selection)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = output(
        "cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target
    )
    return [
        crate
        for crate in json.loads(metadata)["packages"]
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked
    ]


def licence_texts(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    files = sorted(
        path
        for depth in range(LICENCE_DEPTH)
        for path in folder.glob("*/" * depth + "*")
        if path.is_file() and LICENCE_NAME.match(path.name) and path.suffix != ".rs"
    )
    return [path.read_text(encoding="utf-8", errors="replace").strip() for path in files]


def notices(package: str, target: str) -> str:
    index = []
    users_by_text: dict[str, list[str]] = {}
    for crate in linked_crates(package, target):
        name = f"{crate['name']} {crate['version']}"
        texts = licence_texts(crate)
        for text in texts:
            users_by_text.setdefault(text, []).append(name)
        index.append(f"{name}: {crate['license']}")
        if not texts:
            authors = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
            index.append(f"    Copyright {authors}. It comes with no text of its own.")

    if target in RUNTIMES:
        name, path = RUNTIMES[target]
        index.append(f"the runtime of {name}")
        users_by_text[path.read_text(encoding="utf-8").strip()] = [name]
    index.append(
        "Rust's standard library: MIT OR Apache-2.0. Copyright The Rust Project Developers."
    )

    heading = (
        f"cub3d for {target} contains these works of others, unchanged.\n"
        "The source of each crate is published on crates.io, under its name and version."
    )
    sections = [heading, "\n".join(index)]
    for text, users in users_by_text.items():
        sections.append(f"{RULE}\n{', '.join(users)}\n{RULE}\n\n{text}")
    return "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(notices(*sys.argv[1:]).encode())
