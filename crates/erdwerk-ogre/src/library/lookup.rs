//! From a name to a file, or to an error that says where it was sought.

use std::path::{Path, PathBuf};

use erdwerk_source::paths::{absolute, or_here};
use erdwerk_source::wording::{hint, list};
use erdwerk_source::{Diagnostic, has_extension};

use super::index::{self, Origin};
use super::search::{folder_of, is_clonks};
use super::{Asset, AssetKind, Library};
use crate::{codes, texture};

/// The file that a mesh or script means.
pub(super) struct Found {
    pub path: PathBuf,
    /// The name that Ogre needs, if that is not the one that was given.
    pub correction: Option<String>,
}

impl Library {
    /// The file of a mesh, skeleton or texture, or the script that defines a material or particle
    /// system.
    ///
    /// `name` is a name or the end of a path, with either kind of slash. A match in its own letter
    /// case beats all others, and then the first location wins. Without `near`, the shallowest match
    /// in that location is taken, and a tie is an error. With it, the match nearest to that file is
    /// taken, and a wrong folder or texture extension in `name` is forgiven. If nothing matches, the
    /// error says where it was sought.
    pub fn locate(
        &self,
        kind: AssetKind,
        name: &str,
        near: Option<&Path>,
    ) -> Result<PathBuf, Diagnostic> {
        let found = match near {
            _ if kind.is_scripted() => {
                let scripts = self.scripts();
                scripts
                    .find(kind, name, near)
                    .map(|place| scripts.definition(place).1.file.path.clone())
            }
            Some(near) => self.find(kind, name, near).map(|found| found.path),
            None => self.best_ranked(kind, name)?,
        };
        found.ok_or_else(|| self.not_found(kind, name, near))
    }

    /// Every asset of a kind, by name.
    pub fn assets(&self, kind: AssetKind) -> Vec<Asset> {
        let mut assets: Vec<Asset> = if kind.is_scripted() {
            let scripts = self.scripts();
            let asset = |(name, place): (&str, _)| Asset {
                name: name.into(),
                folder: String::new(),
                path: scripts.definition(place).1.file.path.clone(),
            };
            scripts.all(kind).into_iter().map(asset).collect()
        } else {
            let index = self.index();
            let files =
                index.files.iter().filter(|file| AssetKind::of_file(&file.path) == Some(kind));
            let asset = |file: &index::File| Asset {
                name: index.shortest_name(file),
                folder: file.folder(),
                path: file.path.clone(),
            };
            files.map(asset).collect()
        };
        assets.sort_by_cached_key(|asset| asset.name.to_lowercase());
        assets
    }

    fn best_ranked(&self, kind: AssetKind, name: &str) -> Result<Option<PathBuf>, Diagnostic> {
        let index = self.index();
        for spelling in spellings(kind, name, None) {
            let parts = index::parts(&spelling);
            match &index::best_ranked(index.ending_in(&parts), &parts)[..] {
                [] => {}
                [only] => return Ok(Some(only.path.clone())),
                tied => {
                    let names = list(tied.iter().map(|file| index.shortest_name(file)));
                    let message = format!("{name:?} fits {} files: {names}", tied.len());
                    return Err(Diagnostic::new(&codes::ASSET_AMBIGUOUS, name, message)
                        .remedy("give more of the path"));
                }
            }
        }
        Ok(None)
    }

    /// What the file `near` means by the `name` of a skeleton or texture.
    pub(super) fn find(&self, kind: AssetKind, name: &str, near: &Path) -> Option<Found> {
        let is_imported = erdwerk_import::takes(near);
        if is_imported && let Some(path) = self.imported_texture(name, near) {
            return Some(Found { path, correction: None });
        }
        let spellings = spellings(kind, name, Some(near));
        // Clonk's files nearly always lie together, and then no location has to be searched.
        let beside = folder_of(near).join(spellings.first()?);
        if is_clonks(near) && index::parts(name) == [name] && self.vfs.is_file(&beside) {
            return Some(Found { path: beside, correction: None });
        }
        // A mesh in XML is not for Ogre yet, and may go with either form of its skeleton.
        let proper = if has_extension(near, &["xml"]) { spellings.len() } else { 1 };
        spellings.iter().enumerate().find_map(|(number, spelling)| {
            let (path, own_name, is_exact) = self.find_spelled(spelling, near)?;
            // Ogre sees an imported mesh only as an export, which has the right names.
            let is_slip = !is_imported && (!is_exact || number >= proper);
            Some(Found { path, correction: is_slip.then_some(own_name) })
        })
    }

    /// The file, its name for Ogre, and whether `name` is as good as that.
    fn find_spelled(&self, name: &str, near: &Path) -> Option<(PathBuf, String, bool)> {
        let (index, parts) = (self.index(), index::parts(name));
        let referrer = index.referrer(near);
        let best = index.meant_by(name, &referrer).first().copied();
        let best =
            best.map(|file| (file.path.clone(), file.ogres_name(), file.is_named(name, &referrer)));
        if best.as_ref().is_some_and(|(.., is_exact)| *is_exact) {
            return best;
        }
        let look_in = |folder: &Path, name: &str| {
            self.vfs.find(folder, name).filter(|path| self.vfs.is_file(path))
        };
        // Older versions of Ogre follow a path into the subfolders of a listed location.
        let mut listed =
            index.locations.iter().filter(|it| it.origin == Origin::Listed && parts.len() > 1);
        let below = listed.find_map(|location| look_in(&location.root, &parts.join("/")));
        // `near` may lie in no location at all.
        let beside =
            || index.number_of(near).is_none().then(|| look_in(folder_of(near), parts.last()?))?;
        let unindexed = |path: PathBuf| {
            let own_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let is_exact = own_name == name;
            (path, own_name, is_exact)
        };
        below.map(unindexed).or(best).or_else(|| beside().map(unindexed))
    }

    /// A warning if the file `near` finds a skeleton or texture by `name` only because a slip is
    /// forgiven.
    pub(super) fn forgiven(&self, kind: AssetKind, name: &str, near: &Path) -> Option<Diagnostic> {
        let Found { path, correction } = self.find(kind, name, near)?;
        let message =
            format!("Ogre on Linux does not find the {kind} {name:?}, which is {}", path.display());
        let remedy = match correction? {
            correction if name.ends_with(&format!("/{correction}")) => {
                format!("write `{correction}`, and see that its folder is a location")
            }
            correction => format!("write `{correction}`, or change the file to fit the name"),
        };
        Some(Diagnostic::new(&codes::NAME_FORGIVEN, near, message).remedy(remedy))
    }

    pub(super) fn not_found(&self, kind: AssetKind, name: &str, near: Option<&Path>) -> Diagnostic {
        let index = self.index();
        let referrer = near.map(|near| index.referrer(near));
        let searched = index
            .locations
            .iter()
            .filter(|location| referrer.as_ref().is_none_or(|it| it.searches(location.origin)));
        let mut seen = std::collections::HashSet::new();
        let mut places: Vec<String> = searched
            .filter(|location| seen.insert(absolute(&location.source)))
            .map(|location| match location.origin {
                Origin::Listed => format!("what {} lists", location.source.display()),
                _ => or_here(&location.root).display().to_string(),
            })
            .collect();
        let outside = near.filter(|near| index.number_of(near).is_none());
        places.extend(outside.map(|near| or_here(folder_of(near)).display().to_string()));
        let message = format!("the {kind} {name:?} was not found in {}", list(places));
        let problem =
            Diagnostic::new(&codes::ASSET_NOT_FOUND, near.unwrap_or(Path::new(name)), message);

        let unlisted = match kind.is_scripted() {
            true => self
                .scripts()
                .find(kind, name, None)
                .map(|place| self.scripts().definition(place).1.file.path.clone()),
            false => index.ending_in(&index::parts(name)).first().map(|file| file.path.clone()),
        };
        if let Some(file) = unlisted {
            return problem.remedy(format!(
                "it is in {}; list that file's folder in resources.cfg",
                file.display()
            ));
        }
        let scripts;
        let known: Vec<&str> = if kind.is_scripted() {
            scripts = self.scripts();
            scripts.all(kind).into_keys().collect()
        } else {
            let files =
                index.files.iter().filter(|file| AssetKind::of_file(&file.path) == Some(kind));
            files
                .filter_map(|file| file.path.file_name()?.to_str())
                .filter(|&known| known != name)
                .collect()
        };
        let add = "add its folder with --assets, or to `assets` in erdwerk.toml";
        let remedy = match hint(name, known) {
            Some(question) => format!("{question} Otherwise {add}"),
            None => add.into(),
        };
        problem.remedy(remedy)
    }
}

/// The file names that `name` may stand for, the best first.
fn spellings(kind: AssetKind, name: &str, near: Option<&Path>) -> Vec<String> {
    let name = name.trim();
    let mut spellings = vec![name.to_owned()];
    match (kind, near) {
        // An XML mesh names its XML skeleton without the `.xml`.
        (AssetKind::Skeleton, Some(near))
            if has_extension(near, &["xml"]) && !name.ends_with(".xml") =>
        {
            spellings.insert(0, format!("{name}.xml"));
        }
        (AssetKind::Mesh | AssetKind::Skeleton, _) => spellings.push(format!("{name}.xml")),
        (AssetKind::Texture, Some(_)) => {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            spellings.extend(texture::EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
        }
        _ => {}
    }
    spellings
}
