//! The checks of definitions, with what is wrong inside the assets that they use.

use std::path::Path;

use erdwerk_object::{DefinitionKind, KeyPath};
use erdwerk_source::Diagnostic;
use erdwerk_source::paths::absolute;

use super::Catalogue;
use super::locations::asset_location;
use crate::codes::MISSING_ASSETS;

impl Catalogue {
    /// Every problem of the definitions, and of the meshes that they use from outside the project's
    /// folder. Each is reported once. [`check_assets`](crate::check::check_assets) covers the folder.
    pub fn check(&self) -> Vec<Diagnostic> {
        let mut problems = self.definitions().check(self.assets());
        problems.extend(self.missing_locations());
        let objects = self.definitions().objects().map(|file| file.document.path());
        let root = absolute(self.definitions().root());
        problems.extend(self.mesh_problems(objects, |mesh| !absolute(mesh).starts_with(&root)));
        problems
    }

    /// The problems of one definition, and of the meshes that it uses.
    pub fn check_file(&self, path: &Path) -> Vec<Diagnostic> {
        let mut problems = self.check_definition(path);
        problems.extend(self.mesh_problems([path], |_| true));
        problems
    }

    /// The problems of one definition, without those inside its art.
    pub(crate) fn check_definition(&self, path: &Path) -> Vec<Diagnostic> {
        let path = self.own_path(path);
        let mut problems = self.definitions().check_file(&path, self.assets());
        problems.extend(self.missing_locations().filter(|problem| problem.file == path));
        problems
    }

    fn missing_locations(&self) -> impl Iterator<Item = Diagnostic> {
        let definitions = self.definitions();
        let entries = definitions.settings().assets.iter().enumerate();
        let missing = entries.filter(|(_, entry)| {
            asset_location(self.library().vfs(), definitions.root(), entry).is_none()
        });
        missing.filter_map(|(index, entry)| {
            let file = definitions.find(DefinitionKind::Settings, "")?;
            let span = file.span(&KeyPath::new(["assets", &index.to_string()]))?;
            let problem = Diagnostic::new(
                &MISSING_ASSETS,
                file.path(),
                format!("there is no folder or file `{entry}`"),
            );
            Some(problem.at(file.text(), span).remedy("write its path as seen from erdwerk.toml"))
        })
    }

    fn mesh_problems<'a>(
        &self,
        objects: impl IntoIterator<Item = &'a Path>,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Vec<Diagnostic> {
        let assemblies = objects.into_iter().filter_map(|path| self.assembly_of(path).ok());
        let mut models: Vec<_> =
            assemblies.flat_map(|assembly| assembly.models.clone()).flatten().collect();
        models.retain(|model| is_wanted(model.path()));
        models.sort_by(|a, b| a.path().cmp(b.path()));
        models.dedup_by(|a, b| a.path() == b.path());
        let mut problems = Vec::new();
        for problem in models.iter().flat_map(|model| self.library().problems(model)) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        problems
    }
}
