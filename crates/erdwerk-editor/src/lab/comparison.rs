//! What the second run of a comparison is played with.

use erdwerk_ocm::Game;
use erdwerk_project::simulation::{Run, Setup};
use erdwerk_source::Diagnostic;

use super::origin::Origin;
use crate::shell::Session;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    /// The files as they are saved.
    Saved,
    /// The edited files under the rules of another game.
    Game(Game),
}

impl Comparison {
    /// All that a run under the rules of `game` can be compared with.
    pub(crate) fn all(game: Game) -> impl Iterator<Item = Self> {
        [Self::Saved]
            .into_iter()
            .chain(Game::all().filter(move |&other| other != game).map(Self::Game))
    }

    /// What the second run is called.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Saved => "Saved",
            Self::Game(game) => game.title(),
        }
    }

    /// What the first run, which plays by the rules of `game`, is called beside it.
    pub(crate) fn other_title(self, game: Game) -> &'static str {
        if self == Self::Saved { "Edited" } else { game.title() }
    }

    /// The work of making the second run, at the frame at which `first` is.
    pub(crate) fn prepare(
        self,
        first: &Run,
        origin: &Origin,
        session: &Session,
    ) -> impl FnOnce() -> Result<Run, Vec<Diagnostic>> + use<> {
        let (mut run, origin, project) = (first.clone(), origin.clone(), &session.project);
        let vfs = if self == Self::Saved { project.saved_vfs() } else { project.vfs().clone() };
        move || match self {
            Self::Saved => {
                run.set_setup(run.setup().as_in(&vfs));
                Ok(run)
            }
            // The games enlarge a map in different ways, so this one starts from its own.
            Self::Game(game) => {
                Ok(run.replayed_with(Origin { target: Some(game), ..origin }.setup(&vfs)?)?)
            }
        }
    }

    /// What the `second` run goes on with after files have changed.
    pub(crate) fn reloaded(self, first: &Setup, second: &Setup, session: &Session) -> Setup {
        if self == Self::Saved {
            return first.as_in(&session.project.saved_vfs());
        }
        let mut setup = second.clone();
        setup.reload(session.project.vfs());
        setup
    }
}
