//! Promise: the manual's commands work as written, and its links lead somewhere.

use crate::Sandbox;
use erdwerk_source::Vfs;
use std::fs;
use std::path::PathBuf;

fn pages() -> Vec<(PathBuf, String)> {
    let root = testkit::root();
    let mut files = Vfs::new().walk(&root.join("docs")).0;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    files.extend(["README.md", "ARCHITECTURE.md"].map(|name| root.join(name)));
    files.into_iter().map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

/// The lines of a page's indented and `sh` blocks, without trailing comments.
fn code_lines(page: &str) -> Vec<&str> {
    let mut fence = None;
    let mut lines = Vec::new();
    for line in page.lines() {
        if let Some(language) = line.trim().strip_prefix("```") {
            fence = fence.is_none().then_some(language);
        } else if fence.map_or(line.starts_with("    "), |language| matches!(language, "" | "sh")) {
            lines.extend(line.split(" #").next().map(str::trim));
        }
    }
    lines
}

#[cfg(unix)]
#[test]
fn every_command_succeeds() {
    let Some(game) = testkit::openclonk() else { return };
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_erdwerk"));
    let mut count = 0;
    for (file, page) in pages() {
        let sandbox = Sandbox::with_starter();
        for line in code_lines(&page) {
            let arguments =
                line.strip_prefix("erdwerk ").or(line.strip_prefix("cargo run --release -- "));
            // A lone path opens the editor, which has tests of its own.
            let Some(arguments) = arguments.filter(|arguments| arguments.contains(' ')) else {
                continue;
            };
            // Kept outside the project, where `check .` would take the game for part of it.
            let arguments =
                arguments.replace("OpenClonk/", "\"$1\"/").replace(" OpenClonk ", " \"$1\" ");
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &format!("\"$0\" {arguments}")]).args([program, &game]);
            let run = crate::Run::of(shell.current_dir(sandbox.path("")));
            assert_eq!(run.status, 0, "{}: {line}\n{}", file.display(), run.stderr);
            count += 1;
        }
    }
    assert!(count > 10, "only {count} commands were found");
}

#[test]
fn every_link_leads_to_a_file() {
    for (file, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(file.parent().unwrap().join(target).exists(), "{}: {target}", file.display());
        }
    }
}
