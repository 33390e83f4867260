//! Proves that four targets give the committed hashes, and resume each other's snapshots.

use crate::install;
use crate::shell::{cargo, command, run};
use crate::targets::{WASM, bind_to_javascript, built, cargo_for};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const HASHES: &str = "tools/portability/hashes.txt";
const ARM: &str = "aarch64-unknown-linux-gnu";
const WINDOWS: &str = "x86_64-pc-windows-gnu";
const PROGRAM: [&str; 6] =
    ["--package", "portability", "--bin", "portability", "--profile", "cross"];

const DEBIAN_PACKAGES: &[&str] = &[
    "gcc-aarch64-linux-gnu",
    "libc6-dev-arm64-cross",
    "qemu-user",
    "gcc-mingw-w64-x86-64-win32",
    "wine",
    "wine64",
];

/// The tests of paths and saving: a package, its suite, and the modules of that.
const WINDOWS_TESTS: [(&str, &str, &[&str]); 2] = [
    ("erdwerk-source", "source", &[]),
    ("erdwerk-project", "project", &["saving::", "recovery::", "renaming::", "editing::"]),
];

/// Rust's standard library imports this function from a library that Wine 8 lacks.
const RANDOM_BYTES: &str = "\
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}";

#[derive(Clone, Copy)]
enum Target {
    Host,
    Arm,
    Windows,
    Wasm,
}

impl Target {
    const ALL: [Self; 4] = [Self::Host, Self::Arm, Self::Windows, Self::Wasm];

    fn name(self) -> &'static str {
        ["this machine", "aarch64 Linux under QEMU", "Windows under Wine", "wasm in Node.js"]
            [self as usize]
    }

    fn build(self) -> Result<()> {
        match self {
            // The tests have built what it needs, with the features of the whole workspace.
            Self::Host => run(cargo(["test", "--workspace", "--test", "hashes", "--no-run"])),
            Self::Arm => {
                let linker = "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER";
                run(cargo_for(ARM, "build")?.args(PROGRAM).env(linker, "aarch64-linux-gnu-gcc"))
            }
            Self::Windows => run(cargo_for_windows("build")?
                .args(PROGRAM)
                .args(WINDOWS_TESTS.iter().flat_map(|(_, suite, _)| ["--test", suite]))),
            Self::Wasm => {
                run(cargo_for(WASM, "build")?.args(PROGRAM))?;
                let folder = built(WASM, "cross");
                fs::write(folder.join("package.json"), r#"{ "type": "module" }"#)?;
                bind_to_javascript(&folder.join("portability.wasm"), &folder, "portability")
            }
        }
    }

    fn program(self) -> Command {
        let (mut runner, file) = match self {
            Self::Host => return Command::new("target/debug/portability"),
            Self::Arm => (
                command("qemu-aarch64", ["-L", "/usr/aarch64-linux-gnu"]),
                built(ARM, "cross").join("portability"),
            ),
            Self::Windows => {
                (for_wine(Command::new("wine")), built(WINDOWS, "cross").join("portability.exe"))
            }
            Self::Wasm => {
                (command("node", ["bindings/web/tests/portability.js"]), built(WASM, "cross"))
            }
        };
        runner.arg(file);
        runner
    }

    /// The hash at the scene's end and, if `snapshot` is empty, one from half way there.
    fn play(self, scene: &str, snapshot: &[u8]) -> Result<(String, Vec<u8>)> {
        let mut input = tempfile::tempfile()?;
        input.write_all(snapshot)?;
        input.rewind()?;
        let output = self.program().arg(scene).stdin(input).stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot start {}", self.name()))?;
        ensure!(output.status.success(), "`{scene}` failed on {}", self.name());
        let mut parts = output.stdout.splitn(2, |&byte| byte == b'\n');
        let hash = String::from_utf8_lossy(parts.next().unwrap_or_default()).into_owned();
        Ok((hash, parts.next().unwrap_or_default().to_vec()))
    }
}

pub(crate) fn everything() -> Result<()> {
    install::packages(DEBIAN_PACKAGES)?;
    install::into_cache("wine", set_up_wine)?;
    Target::ALL.into_iter().rev().try_for_each(Target::build)?;
    let differences = compare_hashes()?;
    for (_, suite, modules) in WINDOWS_TESTS {
        let mut tests = cargo_for_windows("test")?;
        run(tests
            .args(["--package", "portability", "--profile", "cross", "--test", suite, "--"])
            .args(modules))?;
    }
    if differences > 0 {
        bail!(
            "{differences} hashes differ from {HASHES}; if all differ alike, run `cargo xtask codegen`"
        );
    }
    println!("All targets give the committed hashes.");
    Ok(())
}

/// Plays each scene on each target, and resumes its snapshot on the next. Counts the wrong hashes.
fn compare_hashes() -> Result<usize> {
    let (hashes, mut differences) = (fs::read_to_string(HASHES)?, 0);
    ensure!(!hashes.is_empty(), "{HASHES} is empty; run `cargo xtask codegen`");
    for line in hashes.lines() {
        let (scene, committed) = line.split_once(' ').context("a line is a scene and its hash")?;
        let mut judge = |hash: String, how: String| {
            differences += usize::from(hash != committed);
            println!(
                "{scene:9} {hash} {} {how}",
                if hash == committed { "ok     " } else { "DIFFERS" }
            );
        };
        for (target, next) in Target::ALL.into_iter().zip(Target::ALL.into_iter().cycle().skip(1)) {
            let (hash, snapshot) = target.play(scene, &[])?;
            ensure!(!snapshot.is_empty(), "{} gave no snapshot", target.name());
            judge(hash, target.name().into());
            judge(next.play(scene, &snapshot)?.0, format!("  resumed on {}", next.name()));
        }
    }
    Ok(differences)
}

/// It always names the packages with tests, so that the features and with them the builds stay the same.
fn cargo_for_windows(subcommand: &str) -> Result<Command> {
    let mut cargo = for_wine(cargo_for(WINDOWS, subcommand)?);
    cargo.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
    cargo.args(WINDOWS_TESTS.iter().flat_map(|(package, ..)| ["--package", package]));
    Ok(cargo)
}

fn wine_folder() -> PathBuf {
    testkit::cache().join("wine")
}

/// Gives Wine a quiet Windows of its own, which installs neither .NET nor a browser.
fn for_wine(mut command: Command) -> Command {
    command.env("WINEPREFIX", wine_folder()).env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8");
    command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    command
}

fn set_up_wine(folder: &Path) -> Result<()> {
    run(for_wine(command("wine", ["wineboot", "--init"])))?;
    let library = folder.join("drive_c/windows/system32/bcryptprimitives.dll");
    if library.exists() {
        return Ok(());
    }
    let source = folder.join("random.c");
    fs::write(&source, RANDOM_BYTES)?;
    let mut compiler = command("x86_64-w64-mingw32-gcc", ["-Wall", "-Werror", "-shared", "-o"]);
    run(compiler.args([library, source]).arg("-ladvapi32"))
}
