//! Joins a mesh with its skeleton, and that with the animations of those that it links to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_model::{Model, SkeletonData};
use erdwerk_source::Diagnostic;

use super::load::tolerated;
use super::{AssetKind, Library, Loaded};
use crate::{Mesh, Skeleton, SkeletonLink, codes};

/// The most links that are followed from one skeleton.
const MAX_LINKS: usize = 256;

/// The state of a walk along a skeleton's links.
#[derive(Default)]
struct LinkWalk {
    /// From the mesh's own skeleton to the one whose links are being followed.
    trail: Vec<PathBuf>,
    visited: Vec<PathBuf>,
    followed: usize,
    problems: Vec<Diagnostic>,
}

impl Library {
    pub(super) fn read_model(&self, path: &Path) -> Loaded<Model> {
        if erdwerk_import::takes(path) {
            return erdwerk_import::read(&self.vfs, path).map(Arc::new);
        }
        let mut mesh = Mesh::read(&self.vfs.read(path)?, path)?;
        let mut walk = LinkWalk::default();
        let skeleton = mesh.file.skeleton_name.as_ref().and_then(|name| {
            let (own, path) = self
                .skeleton(name, path, &mut walk.problems)
                .map_err(|problem| {
                    walk.problems.push(tolerated(problem, "the mesh is shown unanimated"))
                })
                .ok()?;
            let mut skeleton = own.data();
            self.follow_links(&mut skeleton, path, own.links(), None, &mut walk);
            Some(skeleton)
        });
        if let Some(refusal) = walk.problems.iter().find(|problem| problem.is_error()) {
            return Err(refusal.clone());
        }
        mesh.file.warnings.extend(walk.problems);
        Ok(Arc::new(mesh.into_model(skeleton)))
    }

    /// What is wrong with the skeleton at `path` and with those that it links to. Fails if it cannot
    /// be read.
    pub(super) fn skeleton_problems(&self, path: &Path) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut walk = LinkWalk::default();
        let own = self.skeleton_at(path, &mut walk.problems)?;
        self.follow_links(&mut own.data(), path.into(), own.links(), None, &mut walk);
        Ok(walk.problems)
    }

    fn skeleton(
        &self,
        name: &str,
        near: &Path,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Arc<Skeleton>, PathBuf), Diagnostic> {
        let path = self.locate(AssetKind::Skeleton, name, Some(near))?;
        warnings.extend(self.forgiven(AssetKind::Skeleton, name, near));
        Ok((self.skeleton_at(&path, warnings)?, path))
    }

    fn skeleton_at(&self, path: &Path, warnings: &mut Vec<Diagnostic>) -> Loaded<Skeleton> {
        let read = || Skeleton::read(&self.vfs.read(path)?, path).map(Arc::new);
        let skeleton = self.skeletons.get(path.into(), read)?;
        warnings.extend(Skeleton::check_bones(&skeleton, path));
        Ok(skeleton)
    }

    /// Gives `skeleton` the animations behind the `links` of the file at `path`. As in Ogre, the
    /// walk is depth first, and only the first link's `scale` counts.
    fn follow_links(
        &self,
        skeleton: &mut Arc<SkeletonData>,
        path: PathBuf,
        links: &[SkeletonLink],
        scale: Option<f32>,
        walk: &mut LinkWalk,
    ) {
        walk.visited.push(path.clone());
        walk.trail.push(path.clone());
        for link in links {
            walk.followed += 1;
            if walk.followed > MAX_LINKS {
                let message =
                    format!("its links lead to more skeletons than the limit of {MAX_LINKS}");
                let problem = Diagnostic::new(&codes::ASSET_TOO_LARGE, &walk.trail[0], message);
                walk.problems.push(problem.remedy("merge some of them"));
                break;
            }
            match self.skeleton(&link.name, &path, &mut walk.problems) {
                Ok((_, next)) if walk.trail.contains(&next) => {
                    let members = walk.trail.iter().skip_while(|&step| *step != next);
                    let circle = codes::circle(members.map(|step| step.display()));
                    let message = format!("the skeletons link in a circle: {circle}");
                    let problem = Diagnostic::new(&codes::ASSET_CIRCLE, &path, message);
                    walk.problems.push(problem.remedy("remove one of these links"));
                }
                Ok((_, next)) if walk.visited.contains(&next) => {}
                Ok((linked, next)) => {
                    let scale = scale.unwrap_or(link.scale);
                    Arc::make_mut(skeleton).borrow_animations(&linked, scale);
                    self.follow_links(skeleton, next, linked.links(), Some(scale), walk);
                }
                Err(problem) => {
                    walk.problems.push(tolerated(problem, "its animations are missing"))
                }
            }
        }
        walk.trail.pop();
    }
}
