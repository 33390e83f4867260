//! Builds the fuzz targets with coverage feedback, on stable Rust, and runs one.

use crate::install;
use crate::shell::{cargo, command, output, run};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

const INSTRUMENTATION: &str = "--cfg=fuzzing -Copt-level=1 -Cdebug-assertions -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares";

pub(crate) fn run_target(target: &str, seconds: &str) -> Result<()> {
    install::everything()?;
    // Naming the platform keeps the flags away from build scripts.
    let host = output(command("rustc", ["--print=host-tuple"])).context("cannot run rustc")?;
    let (host, folder) = (host.trim(), Path::new("target/fuzz"));
    let features = "--features=libfuzzer,libfuzzer-sys/link_libfuzzer";
    let mut build = cargo(["build", "--package=fuzz", features, "--target", host]);
    run(build.arg("--target-dir").arg(folder).env("RUSTFLAGS", INSTRUMENTATION))?;

    let corpus = folder.join("corpus").join(target);
    fs::create_dir_all(&corpus)?;
    let options = [
        format!("-max_total_time={seconds}"),
        format!("-artifact_prefix={}/{target}-", folder.display()),
        "-max_len=20000".into(),
        "-timeout=10".into(),
        "-rss_limit_mb=2048".into(),
    ];
    let mut fuzzer = command(folder.join(host).join("debug/fuzzer"), options);
    run(fuzzer.arg(&corpus).env("FUZZ_TARGET", target).env("FUZZ_CORPUS", &corpus))
}
