//! Says where a running scene is not what its files say, or does not do what they expect.

use std::path::Path;

use erdwerk_object::{DefinitionKind, Definitions};
use erdwerk_project::simulation::Run;
use erdwerk_scene::Verdict;
use erdwerk_source::paths::file_name;

use crate::shell::Session;

/// Lines to show over the picture of `run`.
pub(crate) fn caveats(run: &Run, session: &Session) -> Vec<String> {
    let held = run.setup().held().first();
    let held =
        held.map(|file| format!("{} is broken; its last good version runs", file_name(file)));
    let faulty = || {
        let mut errors = session.problems.all().iter().take_while(|problem| problem.is_error());
        let file = &errors.find(|error| is_played(run, session, &error.file))?.file;
        Some(format!("{} has errors, so this is not what it says; see Problems", file_name(file)))
    };
    let failed = run.simulation().verdicts().iter().find_map(|verdict| match verdict {
        Verdict::Failed(problem) => Some(format!("An expectation failed: {}", problem.message)),
        _ => None,
    });
    held.or_else(faulty).into_iter().chain(failed).collect()
}

fn is_played(run: &Run, session: &Session, file: &Path) -> bool {
    let (setup, scene) = (run.setup(), run.simulation().scene());
    match (DefinitionKind::of(file), session.catalogue()) {
        (Some(DefinitionKind::Settings), _) => file.parent() == Some(session.project.root()),
        (Some(_), Some(catalogue)) => {
            scene.objects().any(|id| files_of_object(catalogue.definitions(), id).contains(&file))
        }
        _ => {
            file == scene.file
                || setup.scenario().is_some_and(|scenario| file.parent() == Some(scenario))
                || setup.edited().files().any(|played| played == file)
        }
    }
}

/// The file of an object and those of its guns, each followed by those that it inherits from.
pub(crate) fn files_of_object<'a>(definitions: &'a Definitions, id: &str) -> Vec<&'a Path> {
    let rows = definitions.object(id).into_iter().flat_map(|object| &object.gun_mapping);
    let guns = rows.map(|row| (DefinitionKind::Gun, row.gun.as_str()));
    let ids = [(DefinitionKind::Object, id)].into_iter().chain(guns);
    let lineages = ids
        .flat_map(|(kind, id)| std::iter::successors(definitions.find(kind, id), |it| it.parent()));
    let mut seen = std::collections::BTreeSet::new();
    lineages.map(|document| document.path()).filter(|file| seen.insert(*file)).collect()
}
