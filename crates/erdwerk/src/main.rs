//! The `erdwerk` program: argument parsing and output. The work happens in the libraries.

mod choices;
mod cli;
mod codes;
mod commands;
mod output;
mod picture;
mod shared;
mod table;

use clap::Parser;
use std::process::ExitCode;

/// On a machine with no desktop, Mesa's layer for choosing a graphics card prints errors about the
/// missing desktop. It can be switched off only through the environment.
#[expect(unsafe_code)]
fn quieten_mesa() {
    let is_unset = |name| std::env::var_os(name).is_none();
    if cfg!(target_os = "linux") && is_unset("XDG_RUNTIME_DIR") && is_unset("MESA_VK_DEVICE_SELECT")
    {
        // SAFETY: `main` calls this first, so no other thread exists that could read the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

fn main() -> ExitCode {
    quieten_mesa();
    output::finish(cli::Cli::parse().run())
}
