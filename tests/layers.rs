//! Holds the source to the table of layers in `docs/architecture.md`, by reading its `use` lines.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A file's module path, such as `game::script`, and its code without tests and comments.
struct Module {
    path: String,
    code: String,
}

fn modules_under(folder: &Path, prefix: &str, modules: &mut Vec<Module>) {
    for file in folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = file.file_stem().unwrap().to_str().unwrap();
        if name.ends_with("tests") || ["testing", "lib", "main", "fuzzing"].contains(&name) {
            continue;
        }
        if file.is_dir() {
            modules_under(&file, &format!("{prefix}{name}::"), modules);
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let tests = ["\n#[test]", "\nmod tests {"]
            .iter()
            .filter_map(|start| text.find(start))
            .min();
        let lines = text[..tests.unwrap_or(text.len())].lines();
        modules.push(Module {
            path: format!("{prefix}{name}").trim_end_matches("::mod").into(),
            code: lines
                .filter(|line| !line.trim().starts_with("//"))
                .flat_map(|line| [line, "\n"])
                .collect(),
        });
    }
}

fn modules() -> Vec<Module> {
    let mut modules = Vec::new();
    modules_under(&Path::new(ROOT).join("src"), "", &mut modules);
    assert!(modules.len() > 100);
    modules
}

/// Every path in the code, with the braces of `use` lines multiplied out.
fn paths(code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut prefixes = vec![String::new()];
    let mut word = String::new();
    for character in code.chars() {
        if character.is_alphanumeric() || "_:".contains(character) {
            word.push(character);
            continue;
        }
        let path = format!("{}{word}", prefixes.last().unwrap());
        match character {
            '{' if word.ends_with("::") => prefixes.push(path),
            _ if !word.is_empty() => paths.push(path),
            _ => {}
        }
        if character == '}' && prefixes.len() > 1 {
            prefixes.pop();
        }
        word.clear();
    }
    paths
}

impl Module {
    fn layer(&self) -> &str {
        self.path.split("::").next().unwrap()
    }

    /// What it names in this crate, from the crate's root.
    fn own_paths(&self) -> Vec<String> {
        let absolute = |path: String| {
            let mut base: Vec<&str> = self.path.split("::").collect();
            let mut rest = path.as_str();
            if let Some(after) = rest.strip_prefix("crate::") {
                return Some(after.to_owned());
            }
            while let Some(after) = rest.strip_prefix("super::") {
                base.pop();
                rest = after;
            }
            let rest = rest
                .strip_prefix("self::")
                .or((rest != path).then_some(rest))?;
            base.push(rest);
            Some(base.join("::"))
        };
        paths(&self.code).into_iter().filter_map(absolute).collect()
    }
}

/// Where each re-exported name really is, such as `Game` in `game`.
fn re_exports(modules: &[Module]) -> BTreeMap<String, String> {
    let root = fs::read_to_string(Path::new(ROOT).join("src/lib.rs")).unwrap();
    let files = modules
        .iter()
        .map(|module| (format!("{}::", module.path), module.code.as_str()));
    let mut homes = BTreeMap::new();
    for (prefix, code) in files.chain([(String::new(), root.as_str())]) {
        for statement in code
            .split("\npub")
            .skip(1)
            .filter_map(|rest| rest.split(';').next())
        {
            let Some((_, tree)) = statement
                .split_once(" use ")
                .filter(|(before, _)| !before.contains('\n'))
            else {
                continue;
            };
            for path in paths(&format!("{tree};")) {
                let name = path.rsplit("::").next().unwrap();
                homes.insert(
                    format!("{prefix}{name}"),
                    format!("{prefix}{}", path.trim_start_matches("self::")),
                );
            }
        }
    }
    homes
}

/// The files that each file uses.
fn imports(modules: &[Module]) -> BTreeMap<&str, BTreeSet<&str>> {
    let homes = re_exports(modules);
    let is_within =
        |path: &str, outer: &str| path == outer || path.starts_with(&format!("{outer}::"));
    let file_of = |mut path: String| {
        // A function may have the name of the file that it comes from.
        let is_moved =
            |path: &str, name: &str, home: &str| is_within(path, name) && !is_within(path, home);
        while let Some((name, home)) = homes
            .iter()
            .find(|(name, home)| is_moved(&path, name, home))
        {
            path = path.replacen(name, home, 1);
        }
        let holders = modules
            .iter()
            .map(|module| module.path.as_str())
            .filter(|file| is_within(&path, file));
        holders.max_by_key(|file| file.len())
    };
    let uses = |module: &Module| module.own_paths().into_iter().filter_map(file_of).collect();
    modules
        .iter()
        .map(|module| (module.path.as_str(), uses(module)))
        .collect()
}

/// Each layer, and those that it may use.
fn documented_layers() -> BTreeMap<String, Vec<String>> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let mut layers = BTreeMap::new();
    for row in page.lines().filter(|line| line.starts_with("| `src/")) {
        let columns: Vec<&str> = row.split('|').collect();
        let may_use: Vec<String> = columns[3]
            .split(',')
            .map(|name| name.trim().into())
            .collect();
        for name in columns[1].split('`').skip(1).step_by(2) {
            let name = name
                .trim_start_matches("src/")
                .trim_end_matches(".rs")
                .trim_end_matches('/');
            layers.insert(name.to_owned(), may_use.clone());
        }
    }
    layers
}

#[test]
fn each_layer_uses_only_those_that_the_docs_allow() {
    const OPEN_TO_ALL: [&str; 5] = ["digest", "error", "features", "grid", "memory"];
    let modules = modules();
    let imports = imports(&modules);
    let layers = documented_layers();
    assert!(
        imports["game::script"].contains("format::text"),
        "the reading of `use` lines is broken"
    );
    let mut faults = Vec::new();
    for module in &modules {
        let own = module.layer();
        let allowed = layers
            .get(own)
            .unwrap_or_else(|| panic!("the docs lack `{own}`"));
        for file in &imports[module.path.as_str()] {
            let used = file.split("::").next().unwrap();
            if used != own
                && !OPEN_TO_ALL.contains(&used)
                && !allowed.iter().any(|name| name == used)
            {
                faults.push(format!("{} uses {file}", module.path));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

/// A folder's `mod.rs` and its files may, since they are one whole.
#[test]
fn no_two_files_of_a_folder_import_each_other() {
    let modules = modules();
    let imports = imports(&modules);
    let folder = |path: &str| path.rsplit_once("::").map(|(folder, _)| folder.to_owned());
    let mut pairs = Vec::new();
    for (&one, used) in &imports {
        for &other in used.iter().filter(|&&other| one < other) {
            if folder(one).is_some() && folder(one) == folder(other) && imports[other].contains(one)
            {
                pairs.push(format!("{one} and {other}"));
            }
        }
    }
    assert_eq!(pairs, [""; 0]);
}

#[test]
fn the_window_the_gpu_the_clock_and_files_are_named_only_where_they_belong() {
    let portable = ["game", "view", "input", "shell"];
    let mut faults = Vec::new();
    for module in modules() {
        for path in paths(&module.code) {
            let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| path.starts_with(prefix));
            let is_misplaced = if starts(&["winit::"]) {
                module.layer() != "platform"
            } else if starts(&["wgpu::"]) {
                !module.path.starts_with("render::gpu") && module.path != "api::texture_renderer"
            } else {
                let native = [
                    "std::fs",
                    "std::thread",
                    "std::env",
                    "std::time::Instant",
                    "std::time::SystemTime",
                    "pollster::",
                ];
                starts(&native) && portable.contains(&module.layer())
            };
            if is_misplaced {
                faults.push(format!("{} names {path}", module.path));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn no_name_stands_for_two_types() {
    // The two renderers have twins of these.
    const TWINS: [&str; 3] = ["Offscreen", "Painter", "Presenter"];
    let mut homes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for module in modules() {
        for line in module.code.lines().filter(|line| !line.starts_with(' ')) {
            let mut words = line.split([' ', '<', '(', ':', ';']);
            if words.any(|word| ["struct", "enum", "trait", "type"].contains(&word)) {
                homes
                    .entry(words.next().unwrap().into())
                    .or_default()
                    .push(module.path.clone());
            }
        }
    }
    assert!(homes.len() > 200);
    homes.retain(|name, files| {
        // One file may define a name once for each system.
        files.dedup();
        files.len() > 1 && !TWINS.contains(&name.as_str())
    });
    assert_eq!(homes, BTreeMap::new());
}
