//! Finding and starting the installed OpenClonk.

use std::collections::VecDeque;
use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use erdwerk_source::{Diagnostic, Overwrite, has_extension, paths, write_atomic};

use super::GameScenario;
use crate::codes::{GAME_FAILED, GAME_NOT_FOUND};

/// Names the game where it is not on the PATH.
const VARIABLE: &str = "ERDWERK_OPENCLONK";
/// How many of its lines are shown when the game ends without saying why.
const LAST_WORDS: usize = 3;
/// With one of these the game hosts a round, and draws its own seed.
const HOSTING: [&str; 4] = ["--network", "--lobby", "--signup", "--league"];
const FATAL: &str = "FATAL ERROR: ";

/// An installed OpenClonk.
#[derive(Clone, Debug)]
pub struct Engine {
    program: PathBuf,
}

impl Engine {
    /// The game at `place`, which is its program or its folder. Without a place, it is where
    /// `ERDWERK_OPENCLONK` says, or else on the PATH.
    pub fn find(place: Option<&Path>) -> Result<Self, Diagnostic> {
        let name = format!("openclonk{}", env::consts::EXE_SUFFIX);
        let of_variable = env::var_os(VARIABLE).filter(|value| !value.is_empty());
        let place = place.map(Path::to_owned).or(of_variable.map(PathBuf::from));
        let candidates = match &place {
            Some(place) => {
                vec![place.clone(), place.join(&name), place.join("Contents/MacOS").join(&name)]
            }
            None => env::split_paths(&env::var_os("PATH").unwrap_or_default())
                .map(|folder| folder.join(&name))
                .collect(),
        };
        let program = candidates.iter().find(|program| program.is_file()).ok_or_else(|| {
            let (file, cause) = match place {
                Some(place) => (place, "there is no OpenClonk here"),
                None => (name.into(), "OpenClonk is not on the PATH"),
            };
            Diagnostic::new(&GAME_NOT_FOUND, file, cause).remedy(format!(
                "name its program or its folder with `--openclonk` or in {VARIABLE}; \
                 Debian's is /usr/games/openclonk"
            ))
        })?;
        Ok(Self { program: paths::absolute(program) })
    }

    /// Its program.
    pub fn program(&self) -> &Path {
        &self.program
    }

    /// Plays `scenario` from a temporary folder, and returns when the game has ended.
    ///
    /// It gets the scene's seed and parameters, and `arguments`. New players join until there are as
    /// many as the scene has. `log` is given each line that the game prints.
    /// Fails if it does not start, or ends with an error.
    pub fn play(
        &self,
        scenario: &GameScenario,
        arguments: &[OsString],
        mut log: impl FnMut(&str),
    ) -> Result<(), Diagnostic> {
        let failure = |cause: String| Diagnostic::new(&GAME_FAILED, &self.program, cause);
        let not_started = |error| failure(format!("the game cannot be started: {error}"));
        let folder =
            tempfile::Builder::new().prefix("erdwerk-play-").tempdir().map_err(not_started)?;
        let mut command = Command::new(&self.program);
        // `--fullscreen` means the game and not its editor. The player's settings decide on a window.
        command.args(["--fullscreen", "--nonetwork"]);
        command.args(
            scenario.choices.parameters.iter().map(|(id, value)| format!("--scenpar={id}={value}")),
        );
        let is_hosted = arguments
            .iter()
            .any(|given| HOSTING.iter().any(|flag| given.to_string_lossy().starts_with(flag)));
        let played = if is_hosted { scenario } else { &scenario.seeded() };
        command.args(arguments).arg(played.write(folder.path(), Overwrite::Anything)?);
        let named = arguments.iter().filter(|argument| has_extension(argument.as_ref(), &["ocp"]));
        for number in named.count()..scenario.choices.players.max(1) as usize {
            let name =
                if number == 0 { "Erdwerk".to_owned() } else { format!("Erdwerk{}", number + 1) };
            let player = folder.path().join(format!("{name}.ocp"));
            write_atomic(
                &player.join("Player.txt"),
                format!("[Player]\nName={name}\n").as_bytes(),
            )?;
            command.arg(player);
        }

        let (mut last_words, mut fatal) = (VecDeque::new(), None);
        let status = run(command, |line| {
            log(line);
            fatal = fatal.take().or_else(|| Some(line.split_once(FATAL)?.1.to_owned()));
            last_words.push_back(line.to_owned());
            last_words.drain(..last_words.len().saturating_sub(LAST_WORDS));
        });
        match (status.map_err(not_started)?, fatal) {
            (_, Some(cause)) => Err(failure(format!("the game stopped: {cause}"))),
            (status, None) if status.success() => Ok(()),
            (status, None) => {
                let words = Vec::from(last_words).join(" ");
                Err(failure(format!("the game failed ({status}): {words}")))
            }
        }
    }
}

/// Runs `command` to its end, and hands over each line of its output and of its errors.
fn run(mut command: Command, mut each_line: impl FnMut(&str)) -> io::Result<ExitStatus> {
    let (reader, writer) = io::pipe()?;
    let mut child =
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // It holds the writing ends, and the lines end only when all of those are closed.
    drop(command);
    for line in BufReader::new(reader).split(b'\n').map_while(Result::ok) {
        each_line(String::from_utf8_lossy(&line).trim_end());
    }
    child.wait()
}
