//! Promise: `set` touches only the lines that it is asked to, or nothing.

use crate::Sandbox;

const SAND: &str = "[Material]\r\nName=Sand\r\n; dry\r\nDensity=50\r\nOdd=1";

#[test]
fn a_value_is_a_one_line_diff() {
    let sandbox = Sandbox::new();
    sandbox.write("Sand.ocm", SAND);
    sandbox.run("set Sand.ocm Density=60").exits(0);
    assert_eq!(sandbox.read("Sand.ocm"), SAND.replace("50", "60"));

    let tank = "# mine\ntype = 'vehicle'\n\n[[node]]\nname = \"hull\"\nmesh = \"A.mesh\"   # old\n";
    sandbox.write("Tank.object.toml", tank);
    sandbox.run("set Tank.object.toml node.hull.mesh=B.mesh").exits(0);
    assert_eq!(sandbox.read("Tank.object.toml"), tank.replace("A.mesh", "B.mesh"));
}

#[test]
fn one_refused_value_stops_all() {
    let sandbox = Sandbox::new();
    sandbox.write("Sand.ocm", SAND);
    sandbox.run("set Sand.ocm Density=60 Densty=1").exits(1).complains(&["Density"]);
    sandbox.run("set Sand.ocm Density").exits(2);
    assert_eq!(sandbox.read("Sand.ocm"), SAND);
}

#[test]
fn a_newer_format_is_never_rewritten() {
    let sandbox = Sandbox::new();
    let future = "format = 99\ntype = \"robot\"\n";
    sandbox.write("Bot.object.toml", future);
    sandbox.run("set Bot.object.toml movable=true").exits(1).complains(&["format"]);
    sandbox.run("check . --fix").exits(1);
    assert_eq!(sandbox.read("Bot.object.toml"), future);
}

/// Any user can lower the limit on a file's size; a write past it fails as on a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    let long = format!("{SAND}\r\n{}", "; padding\r\n".repeat(1000));
    sandbox.write("Sand.ocm", &long);
    let script = r#"trap "" XFSZ; ulimit -f 2; exec "$0" set Sand.ocm Density=60"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_erdwerk")]).current_dir(sandbox.path(""));
    crate::Run::of(&mut shell).exits(2).complains(&["Sand.ocm", "cannot write"]);
    assert_eq!(sandbox.read("Sand.ocm"), long);
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn only_the_problems_that_a_change_brings_are_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("Bot.object.toml", "type = \"robot\"\n[[node]]\nname = \"a\"\n");
    let run =
        sandbox.run("set Bot.object.toml node.a.mesh=Gone.mesh").exits(0).complains(&["Gone.mesh"]);
    assert!(!run.stderr.contains("body"), "{}", run.stderr);

    sandbox.write("Sand.ocm", SAND);
    sandbox.run("set Sand.ocm Friction=500").exits(0).complains(&["out of range"]);
}
