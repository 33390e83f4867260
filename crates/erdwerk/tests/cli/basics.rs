//! Promise: the program behaves as a shell user expects.

use crate::{Run, Sandbox};

#[test]
fn version_help_and_completions() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("--version").exits(0).stdout.trim(),
        concat!("erdwerk ", env!("CARGO_PKG_VERSION"))
    );
    assert!(sandbox.run("completions bash").exits(0).stdout.contains("--assets"));

    let help = sandbox.run("--help").exits(0).stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    for command in commands.filter(|command| *command != "help") {
        let help = sandbox.run_with([command, "--help"]).exits(0).stdout;
        assert!(
            help.contains(&format!("erdwerk {command} ")) && help.contains("Example"),
            "{help}"
        );
    }
}

#[test]
fn wrong_usage_and_missing_paths_exit_with_2() {
    let sandbox = Sandbox::new();
    sandbox.run("new").exits(2);
    sandbox.run("nowhere").exits(2).complains(&["nowhere", "no such file"]);
    sandbox.run("new game --assets nowhere").exits(2).complains(&["nowhere"]);
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_none() {
    let sandbox = Sandbox::new();
    sandbox.write("Bot.object.toml", "type = ");
    for (line, status) in [("completions zsh", 0), ("check . --json", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(sandbox.command().args(line.split(' ')).stdout(writer));
        assert_eq!(run.exits(status).stderr, "");
    }
}

#[test]
fn paths_that_cannot_be_used_exit_with_2() {
    let sandbox = Sandbox::new();
    sandbox.write("Packed.ocg", erdwerk_source::pack_group([("A.ocm", "[Material]\nName=A\n")]));
    sandbox.run("set Packed.ocg/A.ocm Density=1").exits(2).complains(&["read-only-pack"]);
    sandbox.write("Folder.ocm/file", "");
    sandbox.run("inspect Folder.ocm").exits(2).complains(&["Folder.ocm"]);
}

#[test]
fn colour_obeys_the_environment() {
    let sandbox = Sandbox::new();
    let coloured = |no_color| {
        let run = Run::of(
            sandbox.command().arg("nowhere").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color),
        );
        run.stderr.contains('\u{1b}')
    };
    assert!(coloured("") && !coloured("1"));
}

#[test]
fn new_never_replaces_a_file() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("new game --json").exits(0).json()["folder"], "game");
    sandbox.write("game/erdwerk.toml", "# mine");
    sandbox.run("new game").exits(2).complains(&["erdwerk.toml", "in the way"]);
    assert_eq!(sandbox.read("game/erdwerk.toml"), "# mine");
}

#[cfg(all(target_os = "linux", feature = "editor"))]
#[test]
fn without_a_display_the_editor_names_what_works() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command();
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    Run::of(&mut command).exits(2).complains(&["display", "check", "simulate", "render"]);
}
