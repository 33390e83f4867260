//! Promise: what is past a limit is refused, and so is a circle, also with 2 GB of memory.

use crate::{Run, Sandbox};
use std::process::Command;

fn capped(sandbox: &Sandbox, line: &str) -> Run {
    let script = format!(r#"ulimit -v 2000000 && exec "$0" {line}"#);
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_erdwerk")]);
    Run::of(shell.current_dir(sandbox.path("")))
}

#[test]
fn an_archive_bomb() {
    let sandbox = Sandbox::new();
    sandbox.write("Bomb.ocg", erdwerk_source::pack_group([("A.ocm", vec![0; 513 << 20])]));
    capped(&sandbox, "check Bomb.ocg").exits(1).complains(&["too-large", "Bomb.ocg"]);
}

#[test]
fn a_huge_landscape() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.toml", "size = [30000, 30000]");
    capped(&sandbox, "simulate huge.toml --frames 1").exits(1).complains(&["huge.toml:1"]);
}

#[test]
fn circles_of_imports_and_links() {
    let sandbox = Sandbox::new();
    sandbox.write("a.material", "import * from \"b.material\"\nmaterial A : B { }\n");
    sandbox.write("b.material", "import * from \"a.material\"\nmaterial B : A { }\n");
    sandbox.write("Bot.object.toml", BOT);
    std::os::unix::fs::symlink(".", sandbox.path("again")).unwrap();
    let run = capped(&sandbox, "check . --json").exits(1);
    assert_eq!(run.json()["counts"]["objects"], 1);
}

const BOT: &str =
    "type = 'robot'\n[[node]]\nname = 'a'\nrole = 'body'\nmaterial_mapping = { idle = 'A' }\n";
