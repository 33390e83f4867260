//! From a name to a file, or to an error that says where it was sought.

use std::path::{Path, PathBuf};

use erdwerk_source::Diagnostic;
use erdwerk_source::paths::{absolute, or_here};
use erdwerk_source::wording::{hint, list};

use super::index::{self, File};
use super::locations::folder_of;
use super::{Asset, AssetKind, Library};
use crate::{codes, texture};

impl Library {
    /// The file of a mesh, skeleton or texture, or the script that defines a material or particle
    /// system.
    ///
    /// `name` is a name or the end of a path, in any letter case and with either kind of slash.
    /// Without `near`, the first location with a match wins, and in it the shallowest; a tie is an
    /// error. With it, the match nearest to that file wins, and a wrong folder or texture extension
    /// in `name` is forgiven. If nothing matches, the error says where it was sought.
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
            Some(near) => self.nearest(kind, name, near),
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
                path: scripts.definition(place).1.file.path.clone(),
            };
            scripts.all(kind).into_iter().map(asset).collect()
        } else {
            let index = self.index();
            let files =
                index.files.iter().filter(|file| AssetKind::of_file(&file.path) == Some(kind));
            files
                .map(|file| Asset { name: index.shortest_name(file), path: file.path.clone() })
                .collect()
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

    fn nearest(&self, kind: AssetKind, name: &str, near: &Path) -> Option<PathBuf> {
        let spellings = spellings(kind, name, Some(near));
        // The file nearly always lies beside `near`, and then no location has to be searched.
        let beside = folder_of(near).join(spellings.first()?);
        if index::parts(name) == [name] && self.vfs.is_file(&beside) {
            return Some(beside);
        }
        let (index, full_near) = (self.index(), absolute(near));
        let in_reach =
            |file: &&File| kind != AssetKind::Skeleton || file.location < self.given_locations;
        spellings.iter().find_map(|spelling| {
            let all = index::parts(spelling);
            let bare = all.get(all.len().checked_sub(1)?..)?;
            let indexed = [&all[..], bare].into_iter().find_map(|parts| {
                let files = index.ending_in(parts).into_iter().filter(in_reach);
                files.min_by_key(|file| (file.distance(&full_near), !file.has_case_of(parts)))
            });
            let unindexed =
                || self.vfs.find(folder_of(near), bare[0]).filter(|path| self.vfs.is_file(path));
            indexed.map(|file| file.path.clone()).or_else(unindexed)
        })
    }

    pub(super) fn not_found(&self, kind: AssetKind, name: &str, near: Option<&Path>) -> Diagnostic {
        let searched = if kind == AssetKind::Skeleton {
            &self.locations[..self.given_locations]
        } else {
            &self.locations
        };
        let mut places: Vec<&Path> =
            near.map(folder_of).into_iter().chain(searched.iter().map(PathBuf::as_path)).collect();
        let mut seen = std::collections::HashSet::new();
        places.retain(|place| seen.insert(absolute(place)));
        let shown = places.iter().map(|place| or_here(place).display());
        let message = format!("the {kind} {name:?} was not found in {}", list(shown));

        let (index, scripts);
        let known: Vec<&str> = if kind.is_scripted() {
            scripts = self.scripts();
            scripts.all(kind).into_keys().collect()
        } else {
            index = self.index();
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
        Diagnostic::new(&codes::ASSET_NOT_FOUND, near.unwrap_or(Path::new(name)), message)
            .remedy(remedy)
    }
}

/// The file names that `name` may stand for, the best first.
fn spellings(kind: AssetKind, name: &str, near: Option<&Path>) -> Vec<String> {
    let name = name.trim();
    let mut spellings = vec![name.to_owned()];
    match (kind, near) {
        // An XML mesh names its XML skeleton without the `.xml`.
        (AssetKind::Skeleton, Some(near))
            if erdwerk_source::has_extension(near, &["xml"]) && !name.ends_with(".xml") =>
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
