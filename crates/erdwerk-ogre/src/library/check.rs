//! Follows every link from some files, and reports each cause of trouble once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use erdwerk_model::{Affector, Model, TextureUnit};
use erdwerk_source::paths::absolute;
use erdwerk_source::wording::list;
use erdwerk_source::{Diagnostic, Severity, has_extension};

use super::config::{Config, FILE_NAMES};
use super::index::{File, Index, Origin};
use super::load::{UNPAINTED, tolerated};
use super::scripts::{Place, Scripts};
use super::search::is_clonks;
use super::{AssetKind, Library, is_script_name};
use crate::material::{self, Aliases};
use crate::script::{Node, Notes, inherit};
use crate::{codes, tolerate};

/// Checks meshes, skeletons, scripts, pictures and `resources.cfg` files, with all that they lead to.
///
/// Each picture is decoded once, and is not kept. Neither are the meshes.
#[derive(Debug, Default)]
pub struct LinkCheck {
    /// The first report of each cause, with all the files that it affects.
    causes: BTreeMap<Cause, (Diagnostic, BTreeSet<PathBuf>)>,
    /// The problems of each picture, by its absolute path.
    pictures: HashMap<PathBuf, Vec<Diagnostic>>,
    /// The problems of each material, by the address of its scripts.
    materials: HashMap<(usize, Place, Aliases), Vec<Diagnostic>>,
    /// Keeps those addresses from being used again.
    scripts: BTreeMap<usize, Weak<Scripts>>,
}

/// A code, a message without its consequence, and the place unless the message names the cause.
type Cause = (&'static str, String, Option<(PathBuf, Option<usize>)>);

impl LinkCheck {
    /// Whether there is a check for a file of this name.
    pub fn takes(file: &Path) -> bool {
        let is_config = FILE_NAMES.iter().any(|name| file.ends_with(name));
        is_config || AssetKind::of_file(file).is_some() || is_script_name(file)
    }

    /// Those of a folder's `files` that there is a check for. Pictures count only among other files
    /// of Ogre's, and not in Clonk's groups, where most are no textures.
    pub fn among(files: &[PathBuf]) -> impl Iterator<Item = &PathBuf> {
        let is_picture = |file: &Path| AssetKind::of_file(file) == Some(AssetKind::Texture);
        let taken = files.iter().filter(|file| Self::takes(file));
        let is_ogres = taken.clone().any(|file| !is_picture(file));
        taken.filter(move |file| is_ogres && !(is_picture(file) && is_clonks(file)))
    }

    /// Checks `file`, whose links lead into `library`.
    ///
    /// If the file `is_needed`, it is an error that it cannot be read, and notes say how a mesh is
    /// drawn. Otherwise it may be unused, and only a limit or a circle is an error.
    pub fn add(&mut self, library: &Library, file: &Path, is_needed: bool) {
        let mut problems = match AssetKind::of_file(file) {
            Some(AssetKind::Mesh) => self.mesh(library, file, is_needed),
            Some(AssetKind::Skeleton) => {
                library.skeleton_problems(file).unwrap_or_else(|fault| vec![fault])
            }
            Some(AssetKind::Texture) => self.picture(library, file),
            _ if has_extension(file, &["cfg"]) => Config::read(&library.vfs, file).problems,
            _ => self.script(library, file),
        };
        if AssetKind::of_file(file).is_some_and(|kind| !kind.is_scripted()) {
            problems.extend(hidden(library, &library.index(), file));
        }
        if is_needed {
            problems.extend(library.search_problems(&problems));
        }
        for problem in problems {
            let is_own = absolute(&problem.file) == absolute(file);
            let problem = match AssetKind::of_file(file) {
                _ if is_needed && is_own => problem,
                // A picture that nothing uses may be of any size.
                Some(AssetKind::Texture) if problem.is_error() => {
                    problem.severity(Severity::Warning)
                }
                _ if problem.is_error() => tolerate(problem),
                _ => problem,
            };
            if is_needed || problem.code != codes::NOT_DRAWN_AS_WRITTEN.id {
                self.record(problem, file);
            }
        }
    }

    /// Checks the material, particle system or texture that the file `user` calls `name`. That it
    /// cannot be loaded at all is left to the caller to report.
    pub fn add_named(&mut self, library: &Library, kind: AssetKind, name: &str, user: &Path) {
        let scripts = library.scripts();
        let problems = match (kind, scripts.find(kind, name, None)) {
            (AssetKind::Material, Some(place)) => {
                self.material(library, &scripts, place, &Vec::new())
            }
            (AssetKind::ParticleSystem, Some(place)) => {
                self.particle_system(library, &scripts, place)
            }
            (AssetKind::Texture, _) => library
                .locate(kind, name, None)
                .map_or(Vec::new(), |file| self.picture(library, &file)),
            _ => Vec::new(),
        };
        for problem in problems.into_iter().filter(|problem| !problem.is_error()) {
            self.record(problem, user);
        }
    }

    /// One problem for each cause. Where it affects further files, its message ends with them.
    pub fn finish(self) -> Vec<Diagnostic> {
        let finish = |(mut problem, affected): (Diagnostic, BTreeSet<PathBuf>)| {
            let mut seen = BTreeSet::from([absolute(&problem.file)]);
            problem.affects =
                affected.into_iter().filter(|file| seen.insert(absolute(file))).collect();
            if !problem.affects.is_empty() {
                let others = list(problem.affects.iter().map(|file| file.display()));
                problem.message += &format!("; this affects {others}");
            }
            problem
        };
        self.causes.into_values().map(finish).collect()
    }

    fn record(&mut self, problem: Diagnostic, affected: &Path) {
        let is_link = [codes::ASSET_NOT_FOUND.id, codes::NAME_FORGIVEN.id].contains(&problem.code);
        let place = (!is_link).then(|| (absolute(&problem.file), problem.line));
        let cause = problem.message.split("; ").next().unwrap_or_default().to_owned();
        let (first, files) = (self.causes.entry((problem.code, cause, place)))
            .or_insert_with(|| (problem.clone(), BTreeSet::new()));
        first.severity = first.severity.min(problem.severity);
        files.extend(problem.affects.iter().chain([&problem.file]).cloned());
        files.insert(affected.into());
    }

    fn mesh(&mut self, library: &Library, file: &Path, is_needed: bool) -> Vec<Diagnostic> {
        let model = match library.read_model(file) {
            Ok(model) => model,
            Err(fault) => return vec![fault],
        };
        let mut problems = model.file().warnings.clone();
        let used: BTreeSet<_> =
            model.mesh().submeshes().iter().map(|it| (&it.material, &it.texture_aliases)).collect();
        for (name, aliases) in used {
            problems.extend(match model.own_material(name) {
                Some(own) => own.units().flat_map(|unit| self.unit(library, unit, file)).collect(),
                None => self.named_material(library, name, aliases, file, UNPAINTED),
            });
        }
        problems.extend(unweighted(&model));
        if is_needed {
            problems.extend(
                library.problems(&model).into_iter().filter(|it| it.code == codes::PLAIN_WHITE.id),
            );
        }
        problems
    }

    /// The problems of the material that the file `near` calls `name`. `outcome` is what happens if
    /// there is none.
    fn named_material(
        &mut self,
        library: &Library,
        name: &str,
        aliases: &Aliases,
        near: &Path,
        outcome: &str,
    ) -> Vec<Diagnostic> {
        let (scripts, kind) = (library.scripts(), AssetKind::Material);
        match scripts.find(kind, name, Some(near)).filter(|_| !name.is_empty()) {
            Some(place) => {
                let mut problems = self.material(library, &scripts, place, aliases);
                problems.extend(scripts.problems_of(&scripts.file(place).path).cloned());
                problems.extend(scripts.forgiven(place, name, near));
                problems
            }
            None if material::built_in(name).is_some() => Vec::new(),
            None => vec![tolerated(library.not_found(kind, name, Some(near)), outcome)],
        }
    }

    fn script(&mut self, library: &Library, file: &Path) -> Vec<Diagnostic> {
        let scripts = library.scripts();
        if let Some(refusal) = scripts.refusal_of(file) {
            return vec![refusal.clone()];
        }
        let mut problems: Vec<_> = scripts.problems_of(file).cloned().collect();
        problems.extend(scripts.missing_targets(file));
        problems.extend(
            scripts.samplers_in(file).filter_map(|place| defined_twice(&scripts, "sampler", place)),
        );
        for (kind, place) in scripts.defined_in(file) {
            problems.extend(match kind {
                AssetKind::Material => self.material(library, &scripts, place, &Vec::new()),
                _ => self.particle_system(library, &scripts, place),
            });
        }
        problems
    }

    fn material(
        &mut self,
        library: &Library,
        scripts: &Arc<Scripts>,
        place: Place,
        aliases: &Aliases,
    ) -> Vec<Diagnostic> {
        let key = (Arc::as_ptr(scripts).addr(), place, aliases.clone());
        if let Some(problems) = self.materials.get(&key) {
            return problems.clone();
        }
        self.scripts.entry(key.0).or_insert_with(|| Arc::downgrade(scripts));
        let mut problems = match scripts.material(place, aliases) {
            Ok(material) => material.notes.clone(),
            Err(refusal) => return vec![refusal],
        };
        let (node, mut notes) =
            (inherit::resolve(scripts.definition(place).1, &**scripts).node, Notes::default());
        for (unit, line) in material::textures(&node, aliases, &mut notes) {
            problems.extend(self.unit_on_line(library, &unit, line, &node.file.path));
        }
        problems.extend(notes.into_listed());
        problems.extend(defined_twice(scripts, AssetKind::Material, place));
        problems.iter_mut().for_each(|problem| problem.affects.push(node.file.path.clone()));
        self.materials.insert(key, problems.clone());
        problems
    }

    fn particle_system(
        &mut self,
        library: &Library,
        scripts: &Scripts,
        place: Place,
    ) -> Vec<Diagnostic> {
        let system = match scripts.particle_system(place) {
            Ok(system) => system,
            Err(refusal) => return vec![refusal],
        };
        let node = inherit::resolve(scripts.definition(place).1, scripts).node;
        let line_with = |name: &str| node.line_with(name).unwrap_or(&node);
        let material = self.named_material(
            library,
            &system.material,
            &Vec::new(),
            &system.file,
            "its particles are plain",
        );
        let at_material =
            |problem: Diagnostic| match problem.file == system.file && problem.line.is_none() {
                true => line_with(&system.material).blame(problem),
                false => problem,
            };
        let mut problems: Vec<_> =
            material.into_iter().map(at_material).chain(system.notes.clone()).collect();
        for affector in &system.affectors {
            if let Affector::ColourImage { image, .. } = affector {
                problems.extend(self.unit_on_line(
                    library,
                    &TextureUnit::of_file(image),
                    line_with(image),
                    &system.file,
                ));
            }
        }
        if node.is_misspelled() {
            let message =
                "Ogre since 1.6 reads a particle system only after the word `particle_system`";
            problems.push(
                node.problem(&codes::SCRIPT_MISTAKE, message).remedy("begin the line with it"),
            );
        }
        problems.extend(defined_twice(scripts, AssetKind::ParticleSystem, place));
        problems
    }

    /// The problems of the pictures that `line` names, for a definition in `script`.
    fn unit_on_line(
        &mut self,
        library: &Library,
        unit: &TextureUnit,
        line: &Node,
        script: &Path,
    ) -> Vec<Diagnostic> {
        let has_ending = unit.texture.names().iter().any(|name| name.contains('.'));
        let at_line =
            |problem: Diagnostic| match problem.code == codes::ASSET_NOT_FOUND.id && !has_ending {
                true => line
                    .blame(problem)
                    .severity(Severity::Note)
                    .remedy("nothing, if the game makes this texture while it runs"),
                false => line.blame(problem),
            };
        let placed = |it: Diagnostic| if it.file == script { at_line(it) } else { it };
        self.unit(library, unit, script).into_iter().map(placed).collect()
    }

    /// The problems of a unit's pictures, which are sought from the file `near`.
    fn unit(&mut self, library: &Library, unit: &TextureUnit, near: &Path) -> Vec<Diagnostic> {
        let mut problems = library.unit_problems(unit, near);
        for files in
            (0..unit.frame_count()).filter_map(|frame| library.files_of(unit, frame, near)?.ok())
        {
            let found: Vec<_> = files.iter().flat_map(|file| self.picture(library, file)).collect();
            problems.extend(found.into_iter().map(tolerate));
        }
        problems
    }

    fn picture(&mut self, library: &Library, file: &Path) -> Vec<Diagnostic> {
        let decode = || {
            library.read_texture(file).map_or_else(|fault| vec![fault], |texture| texture.warnings)
        };
        self.pictures.entry(absolute(file)).or_insert_with(decode).clone()
    }
}

impl Library {
    /// The files that there is a check for in the locations of `config`, if that is a `resources.cfg`
    /// of this library.
    pub fn files_listed_by(&self, config: &Path) -> Vec<PathBuf> {
        if !has_extension(config, &["cfg"]) {
            return Vec::new();
        }
        let index = self.index();
        let is_listed = |file: &&File| {
            file.origin == Origin::Listed
                && absolute(&index.locations[file.rank].source) == absolute(config)
        };
        index
            .files
            .iter()
            .filter(is_listed)
            .map(|file| file.path.clone())
            .filter(|path| LinkCheck::takes(path))
            .collect()
    }
}

/// Reported at the second definition, which is where Ogre stops.
fn defined_twice(scripts: &Scripts, kind: impl Display, place: Place) -> Option<Diagnostic> {
    let namesakes = scripts.namesakes(place);
    let (name, second) = scripts.definition(*namesakes.get(1)?);
    let shown =
        |&place: &Place| scripts.definition(place).1.problem(&codes::DEFINED_TWICE, "").place();
    let message = format!(
        "the {kind} {name:?} is defined {} times: at {}",
        namesakes.len(),
        list(namesakes.iter().map(shown))
    );
    Some(second.problem(&codes::DEFINED_TWICE, message).remedy("rename or remove all but one"))
}

/// A warning if a mesh has a skeleton and a submesh without any weights. Clonk draws that at rest.
fn unweighted(model: &Model) -> Option<Diagnostic> {
    let (mesh, is_animated) = (
        model.mesh(),
        model.skeleton().is_some()
            && !is_clonks(model.path())
            && !erdwerk_import::takes(model.path()),
    );
    let number = mesh
        .submeshes()
        .iter()
        .position(|it| is_animated && mesh.geometries()[it.geometry].skin.is_empty())?;
    let message = format!(
        "submesh {number} has no bone weights; it stays still here, and Ogre throws when it draws it"
    );
    Some(
        Diagnostic::new(&codes::MESH_REPAIRED, model.path(), message).remedy("assign it to a bone"),
    )
}

/// A note if an earlier location has another file of this one's name.
fn hidden(library: &Library, index: &Index, path: &Path) -> Option<Diagnostic> {
    let (file, referrer) = (&index.files[index.number_of(path)?], index.referrer(path));
    let name = file.ogres_name();
    let first = *index.meant_by(&name, &referrer).first()?;
    let is_hidden =
        !referrer.is_clonks && file.origin != Origin::Inferred && first.rank < file.rank;
    (is_hidden && library.vfs.read(&first.path).ok() != library.vfs.read(path).ok()).then(|| {
        let message =
            format!("{name:?} is there twice, and Ogre takes {} instead", first.path.display());
        Diagnostic::new(&codes::HIDDEN_FILE, path, message)
            .remedy("rename one, unless it is meant to replace the other")
    })
}
