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

/// Runs the commands that are `wanted`, page by page in a fresh starter project, with `game` for
/// the manual's folder `OpenClonk`. Gives their number.
#[cfg(unix)]
fn run_commands(game: &std::path::Path, wanted: fn(&str) -> bool) -> usize {
    let mut count = 0;
    for (file, page) in pages() {
        let sandbox = std::cell::LazyCell::new(Sandbox::with_starter);
        let commands = code_lines(&page).into_iter().filter_map(|line| {
            line.strip_prefix("erdwerk ").or(line.strip_prefix("cargo run --release -- "))
        });
        // A lone path opens the editor, which has tests of its own.
        for command in commands.filter(|command| command.contains(' ') && wanted(command)) {
            // Kept outside the project, where `check .` would take the game for part of it.
            let arguments =
                command.replace("OpenClonk/", "\"$1\"/").replace(" OpenClonk ", " \"$1\" ");
            let mut shell = std::process::Command::new("/bin/sh");
            shell.args(["-c", &format!("\"$0\" {arguments}"), env!("CARGO_BIN_EXE_erdwerk")]);
            let run = crate::Run::of(shell.arg(game).current_dir(sandbox.path("")));
            assert_eq!(run.status, 0, "{}: {command}\n{}", file.display(), run.stderr);
            count += 1;
        }
    }
    count
}

#[cfg(unix)]
#[test]
fn every_command_that_needs_no_game_and_draws_nothing_succeeds() {
    let count = run_commands("".as_ref(), |command| {
        !["OpenClonk", ".png", ".gif"].iter().any(|sign| command.contains(sign))
    });
    assert!(count > 10, "only {count} commands were found");
}

#[cfg(unix)]
#[test]
#[ignore = "needs OpenClonk and a graphics adapter"]
fn every_command_succeeds() {
    let count = run_commands(&testkit::openclonk(), |_| true);
    assert!(count > 20, "only {count} commands were found");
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
