//! The promise that the editor's modules form no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Module = Vec<String>;

/// The code of each module, without comments and without the tests at its end.
fn modules() -> BTreeMap<Module, String> {
    let (vfs, root) =
        (erdwerk_source::Vfs::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let files = vfs.walk(&root).0.into_iter().filter(|file| !file.starts_with(root.join("tests")));
    let read = |file: std::path::PathBuf| {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
        let text = std::fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        (names.filter(|name| !["mod", "lib"].contains(&name.as_str())).collect(), code.join("\n"))
    };
    files.map(read).collect()
}

/// The paths in `code` that begin with `crate` or `super`, with `a::{b, c}` taken apart.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut found, mut path, mut groups) = (Vec::new(), Vec::new(), Vec::new());
    for piece in code.split_inclusive(|letter| !is_in_name(letter)) {
        let name = piece.trim_end_matches(|letter| !is_in_name(letter));
        path.extend(Some(name).filter(|name| !name.is_empty()));
        match &piece[name.len()..] {
            ":" => continue,
            "{" => groups.push(path.clone()),
            end => {
                found.push(path);
                if end == "}" {
                    groups.pop();
                }
                path = groups.last().cloned().unwrap_or_default();
            }
        }
    }
    found.retain(|path| matches!(path[..], ["crate" | "super", _, ..]));
    found
}

/// For each module, those that it uses. A module counts as using the ones that it declares.
fn uses(modules: &BTreeMap<Module, String>) -> BTreeMap<&Module, BTreeSet<&Module>> {
    let used_by = |module: &Module, code: &str| {
        let resolve = |path: Vec<&str>| {
            let mut full = module.clone();
            for name in path {
                match name {
                    "crate" => full.clear(),
                    "super" => drop(full.pop()),
                    _ => full.push(name.to_owned()),
                }
            }
            modules.keys().filter(|other| full.starts_with(other)).max_by_key(|other| other.len())
        };
        let children = modules
            .keys()
            .filter(|other| other.split_last().is_some_and(|(_, parent)| parent == module));
        paths(code)
            .into_iter()
            .filter_map(resolve)
            .chain(children)
            .filter(|other| *other != module)
            .collect()
    };
    modules.iter().map(|(module, code)| (module, used_by(module, code))).collect()
}

/// The modules that lie on a circle or lead to one.
fn in_circles(modules: &BTreeMap<Module, String>) -> Vec<String> {
    let mut left = uses(modules);
    while let Some((&leaf, _)) =
        left.iter().find(|(_, used)| used.iter().all(|other| !left.contains_key(other)))
    {
        left.remove(leaf);
    }
    left.keys().map(|module| module.join("::")).collect()
}

#[test]
fn no_module_uses_one_that_uses_it() {
    assert_eq!(in_circles(&modules()), [""; 0]);
}

#[test]
fn a_circle_would_be_found() {
    for line in
        ["use super::{state::State, tree::Tree};", "let _ = crate::objects::WORKSPACE.title;"]
    {
        let mut modules = modules();
        modules.get_mut(&vec!["objects".to_owned(), "view".to_owned()]).unwrap().push_str(line);
        assert!(in_circles(&modules).contains(&"objects::view".to_owned()), "{line}");
    }
}
