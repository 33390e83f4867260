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

#[cfg(unix)]
fn long_sand() -> String {
    format!("{SAND}\r\n{}", "; padding\r\n".repeat(1000))
}

/// A limit on the size of files needs no rights, and makes a write fail midway as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("Sand.ocm", long_sand());
    let script = r#"trap '' XFSZ; ulimit -f 2; exec "$0" set Sand.ocm Density=60"#;
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_erdwerk")]).current_dir(sandbox.path(""));
    crate::Run::of(&mut shell).exits(2).complains(&["Sand.ocm", "cannot write", "too large"]);
    assert_eq!(sandbox.read("Sand.ocm"), long_sand());
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs root, to mount a disk"]
fn a_full_disk_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("Sand.ocm", long_sand());
    let script = r#"
        mkdir disk && mount -t tmpfs -o size=256k tmpfs disk && cp Sand.ocm disk && cd disk || exit 9
        cat /dev/zero > filler 2> /dev/null
        "$0" set Sand.ocm Density=60
        status=$?; rm filler; ls -A; cat Sand.ocm; exit $status"#;
    let mut shell = std::process::Command::new("unshare");
    shell.args(["--map-root-user", "--mount", "sh", "-c", script, env!("CARGO_BIN_EXE_erdwerk")]);
    let run = crate::Run::of(shell.current_dir(sandbox.path("")));
    let run = run.exits(2).complains(&["Sand.ocm", "cannot write", "free some disk space"]);
    assert_eq!(run.stdout, format!("Sand.ocm\n{}", long_sand()));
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

#[test]
fn a_character_that_the_file_lacks_is_refused_and_other_bytes_stay() {
    let sandbox = Sandbox::new();
    let bytes = |name| std::fs::read(sandbox.path(name)).unwrap();
    sandbox.write("a/Oil.c4m", b"[Material]\nName=Oil\n# z\xe4h\n");
    sandbox.run("set a/Oil.c4m PXSGfx=水").exits(1).complains(&["Windows-1252", "水"]);
    sandbox.run("set a/Oil.c4m PXSGfx=Öl").exits(0);
    assert_eq!(bytes("a/Oil.c4m"), b"[Material]\nName=Oil\nPXSGfx=\xd6l\n# z\xe4h\n");

    let gun = |word: &str| {
        [b"range = 9.0\n# z\xe4h\ndamage_type = \"", word.as_bytes(), b"\"\n"].concat()
    };
    sandbox.write("Rod.gun.toml", gun("a"));
    sandbox.run("set Rod.gun.toml range=8 damage_type=水 range=9").exits(0);
    assert_eq!(bytes("Rod.gun.toml"), gun("水"));
}

#[test]
fn commands_at_once_all_survive() {
    let sandbox = Sandbox::new();
    let keys = ["Density", "SplashRate", "MaxSlide", "WindDrift", "Corrode", "Placement"];
    for round in ["5", "55", "7", "77"] {
        sandbox.write("Sand.ocm", "[Material]\nName=Sand\nCorrode=100\nDensity=100\n");
        let assignments = keys.map(|key| format!("{key}={round}"));
        let start = |assignment| sandbox.command().args(["set", "Sand.ocm", assignment]).spawn();
        let commands = assignments.each_ref().map(|assignment| start(assignment.as_str()).unwrap());
        assert!(commands.into_iter().all(|mut command| command.wait().unwrap().success()));
        let text = sandbox.read("Sand.ocm");
        assert!(assignments.iter().all(|wanted| text.lines().any(|line| line == wanted)), "{text}");
    }
}

#[test]
fn a_new_name_reaches_its_uses_or_lists_them_first() {
    let sandbox = Sandbox::with_starter();
    sandbox.write("torn.scene.toml", "[[step]\nmaterial = 'Water'");
    let rename = "set Material.ocg/Water.ocm Name=Brine";
    sandbox.run(rename).exits(1).complains(&["torn.scene.toml:2", "--force"]);
    assert!(sandbox.read("Material.ocg/Water.ocm").contains("Name=Water"));

    let run = sandbox.run(&format!("{rename} TextureOverlay=sand --force")).exits(0);
    assert!(run.stdout.contains("TexMap.txt") && run.stdout.contains("dam.scene.toml"));
    assert!(sandbox.read("Material.ocg/TexMap.txt").contains("=Brine-sand\n"));
    std::fs::remove_file(sandbox.path("torn.scene.toml")).unwrap();
    sandbox.run("check . --deny-warnings").exits(0);
}
