//! Loading assets together with what they refer to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::Diagnostic;

use super::scripts::Scripts;
use super::{AssetKind, Library, Loaded};
use crate::script::inherit;
use crate::{
    Material, Mesh, Model, ParticleSystem, Pass, Script, Skeleton, SkeletonLink, Texture,
    TextureSource, TextureUnit, codes, tolerate,
};

/// The most links that are followed from one skeleton.
const MAX_LINKS: usize = 256;

const UNTEXTURED: &str = "it is left out of the material";

/// As [`tolerate`], and says what happens instead.
fn tolerated(mut problem: Diagnostic, outcome: &str) -> Diagnostic {
    if !codes::is_refusal(&problem) {
        problem.message = format!("{}; {outcome}", problem.message);
    }
    tolerate(problem)
}

/// The state of a walk along a skeleton's links.
#[derive(Default)]
struct LinkWalk {
    /// From the mesh's own skeleton to the one whose links are being followed.
    trail: Vec<PathBuf>,
    visited: Vec<PathBuf>,
    followed: usize,
    problems: Vec<Diagnostic>,
}

fn is_blank(material: &Material) -> bool {
    let blank = |pass: &Pass| *pass == Pass { lighting: pass.lighting, ..Pass::default() };
    material.notes.is_empty() && material.passes.iter().all(blank)
}

impl Library {
    /// The mesh that [`Library::locate`] finds for `name`, with its skeleton. Fails as that
    /// and [`Library::model_at`] do.
    pub fn model(&self, name: &str) -> Result<Arc<Model>, Diagnostic> {
        self.model_at(&self.locate(AssetKind::Mesh, name, None)?)
    }

    /// The mesh in a file, with its skeleton. Fails if the mesh cannot be read, or if its skeleton
    /// meets a limit or a circle of links. One that is missing or damaged is only a warning.
    pub fn model_at(&self, path: &Path) -> Result<Arc<Model>, Diagnostic> {
        self.models.get(path.into(), || self.read_model(path))
    }

    fn read_model(&self, path: &Path) -> Loaded<Model> {
        let mesh = Mesh::read(&self.vfs.read(path)?, path)?;
        let mut walk = LinkWalk::default();
        let skeleton = mesh.skeleton_name.as_ref().and_then(|name| {
            let (mut skeleton, path) = self
                .skeleton(name, path)
                .map_err(|problem| {
                    walk.problems.push(tolerated(problem, "the mesh is shown unanimated"))
                })
                .ok()?;
            let links = skeleton.links.clone();
            self.follow_links(&mut skeleton, path, &links, None, &mut walk);
            Some(skeleton)
        });
        if let Some(refusal) = walk.problems.iter().find(|problem| problem.is_error()) {
            return Err(refusal.clone());
        }
        let mut model = Model::new(path, mesh, skeleton);
        model.warnings.extend(walk.problems);
        Ok(Arc::new(model))
    }

    fn skeleton(&self, name: &str, near: &Path) -> Result<(Arc<Skeleton>, PathBuf), Diagnostic> {
        let path = self.locate(AssetKind::Skeleton, name, Some(near))?;
        let read = || Skeleton::read(&self.vfs.read(&path)?, &path).map(Arc::new);
        Ok((self.skeletons.get(path.clone(), read)?, path))
    }

    /// Gives `skeleton` the animations behind the `links` of the file at `path`. As in Ogre, the
    /// walk is depth first, and only the first link's `scale` counts.
    fn follow_links(
        &self,
        skeleton: &mut Arc<Skeleton>,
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
            match self.skeleton(&link.name, &path) {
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
                    self.follow_links(skeleton, next, &linked.links, Some(scale), walk);
                }
                Err(problem) => {
                    walk.problems.push(tolerated(problem, "its animations are missing"))
                }
            }
        }
        walk.trail.pop();
    }

    /// The material called `name`; of several, the one nearest to the file `near`. Fails if no
    /// script defines it, or if it meets a limit or a circle.
    pub fn material(&self, name: &str, near: Option<&Path>) -> Result<Arc<Material>, Diagnostic> {
        self.find_material(name, near, &[])
            .unwrap_or_else(|| Err(self.not_found(AssetKind::Material, name, near)))
    }

    /// What a submesh is drawn with: its material with its texture aliases, or else white.
    pub fn submesh_material(&self, model: &Model, submesh: usize) -> Arc<Material> {
        let submesh = model.mesh.submeshes.get(submesh);
        let own = submesh.and_then(|submesh| {
            self.find_material(&submesh.material, Some(&model.path), &submesh.texture_aliases)
        });
        own.and_then(Result::ok).unwrap_or_else(|| Arc::new(Material::white()))
    }

    fn find_material(
        &self,
        name: &str,
        near: Option<&Path>,
        aliases: &[(String, String)],
    ) -> Option<Loaded<Material>> {
        let scripts = self.scripts();
        let Some(place) =
            scripts.find(AssetKind::Material, name, near).filter(|_| !name.is_empty())
        else {
            let built_in = Material::built_in(name)?;
            return Some(
                self.materials
                    .get(((PathBuf::new(), name.into()), Vec::new()), || Ok(Arc::new(built_in))),
            );
        };
        let (name, node) = scripts.definition(place);
        Some(self.materials.get(((node.file.path.clone(), name.into()), aliases.to_vec()), || {
            let mut material = Material::from_script(name, inherit::resolve(node, &*scripts))?;
            material.apply_aliases(|wanted| {
                aliases.iter().find(|(alias, _)| alias == wanted).map(|(_, texture)| texture)
            });
            Ok(Arc::new(material))
        }))
    }

    /// The particle system called `name`; of several, the one nearest to the file `near`. Fails if
    /// no script defines it, or if it meets a limit or a circle.
    pub fn particle_system(
        &self,
        name: &str,
        near: Option<&Path>,
    ) -> Result<Arc<ParticleSystem>, Diagnostic> {
        let (scripts, kind) = (self.scripts(), AssetKind::ParticleSystem);
        let (name, node) = scripts.definition(
            scripts.find(kind, name, near).ok_or_else(|| self.not_found(kind, name, near))?,
        );
        let read = || {
            let system = ParticleSystem::from_script(name, inherit::resolve(node, &*scripts))?;
            self.find_material(&system.material, Some(&system.file), &[]).transpose()?;
            Ok(Arc::new(system))
        };
        self.particle_systems.get((node.file.path.clone(), name.into()), read)
    }

    /// The texture that [`Library::locate`] finds for `name`, decoded. If there is none but there
    /// are six with the suffixes `_fr`, `_bk`, `_lf`, `_rt`, `_up` and `_dn`, it is their cube map.
    /// Fails if it is missing or cannot be decoded.
    pub fn texture(&self, name: &str, near: Option<&Path>) -> Result<Arc<Texture>, Diagnostic> {
        self.texture_of(self.texture_files(name, near)?)
    }

    /// The texture in a file. Fails if that cannot be read or decoded.
    pub fn texture_at(&self, path: &Path) -> Result<Arc<Texture>, Diagnostic> {
        self.texture_of(vec![path.into()])
    }

    /// What a unit of `material` shows as its picture number `frame`, or `None` if it has no
    /// texture. One that is missing or cannot be decoded gives a warning as the error.
    pub fn unit_texture(
        &self,
        material: &Material,
        unit: &TextureUnit,
        frame: usize,
    ) -> Option<Result<Arc<Texture>, Diagnostic>> {
        let files = self.unit_files(material, unit, frame)?;
        Some(
            files
                .and_then(|files| self.texture_of(files))
                .map_err(|problem| tolerated(problem, UNTEXTURED)),
        )
    }

    /// The files of [`Library::unit_texture`]: one, or six for a cube map. Fails if one is missing.
    pub fn unit_files(
        &self,
        material: &Material,
        unit: &TextureUnit,
        frame: usize,
    ) -> Option<Result<Vec<PathBuf>, Diagnostic>> {
        let (names, near) = (unit.texture.names(), Some(material.file.as_path()));
        Some(match unit.texture {
            TextureSource::CubeFaces(_) => self.locate_all(names, near),
            _ => self.texture_files(names.get(frame).or(names.first())?, near),
        })
    }

    fn texture_files(&self, name: &str, near: Option<&Path>) -> Result<Vec<PathBuf>, Diagnostic> {
        let single = self.locate_all(&[name.into()], near);
        single.or_else(|missing| {
            self.locate_all(&TextureSource::faces_of(name), near).map_err(|_| missing)
        })
    }

    fn locate_all(
        &self,
        textures: &[String],
        near: Option<&Path>,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        textures.iter().map(|name| self.locate(AssetKind::Texture, name, near)).collect()
    }

    fn texture_of(&self, files: Vec<PathBuf>) -> Loaded<Texture> {
        self.textures.get(files.clone(), || match &files[..] {
            [file] => Texture::read(&self.vfs.read(file)?, file).map(Arc::new),
            faces => {
                let faces = faces
                    .iter()
                    .map(|face| self.texture_at(face))
                    .collect::<Result<Vec<_>, _>>()?;
                Texture::cube(&faces).map(Arc::new)
            }
        })
    }

    /// Every problem of a model: its own, and those of its materials. Textures are
    /// sought, but not decoded.
    pub fn problems(&self, model: &Model) -> Vec<Diagnostic> {
        let mut problems = model.warnings.clone();
        let mut seen = std::collections::HashSet::new();
        let distinct = model
            .mesh
            .submeshes
            .iter()
            .filter(|submesh| seen.insert((&submesh.material, &submesh.texture_aliases)));
        for submesh in distinct {
            let (name, near) = (&submesh.material, Some(model.path.as_path()));
            let found = match self.find_material(name, near, &submesh.texture_aliases) {
                Some(Err(refusal)) => vec![refusal],
                Some(Ok(material)) if is_blank(&material) => {
                    let message = format!("material {name:?} is plain white, without a texture");
                    vec![Diagnostic::new(&codes::PLAIN_WHITE, &model.path, message)]
                }
                Some(Ok(material)) => self.material_problems(&material),
                None => vec![tolerated(
                    self.not_found(AssetKind::Material, name, near),
                    "its submesh is drawn white",
                )],
            };
            for problem in found {
                if !problems.contains(&problem) {
                    problems.push(problem);
                }
            }
        }
        // A location or script that could not be read may be why.
        if problems.iter().any(|problem| problem.code == codes::ASSET_NOT_FOUND.id) {
            let (index, scripts) = (self.index(), self.scripts());
            let unread = index.problems.iter().chain(scripts.unreadable()).cloned();
            problems.extend(unread.map(tolerate));
        } else {
            problems.extend_from_slice(&self.index().unsearched);
        }
        problems
    }

    /// The mistakes in a material's script, its notes, and a warning for each missing texture.
    pub fn material_problems(&self, material: &Material) -> Vec<Diagnostic> {
        let missing = |unit: &TextureUnit| {
            (0..unit.frame_count()).find_map(|frame| self.unit_files(material, unit, frame)?.err())
        };
        let missing =
            material.units().filter_map(missing).map(|problem| tolerated(problem, UNTEXTURED));
        let scripts = self.scripts();
        let syntax = scripts.problems.iter().filter(|problem| problem.file == material.file);
        syntax.chain(&material.notes).cloned().chain(missing).collect()
    }

    /// The limits and circles that the mesh or script in `file` meets, as errors, and a warning if
    /// it cannot be read. Nothing that it refers to has to exist.
    pub fn check_file(&self, file: &Path) -> Vec<Diagnostic> {
        if AssetKind::of_file(file) == Some(AssetKind::Mesh) {
            return self.read_model(file).err().map(tolerate).into_iter().collect();
        }
        let scripts = self.scripts();
        if let Some(refusal) = scripts.refusal_of(file) {
            return vec![refusal.clone()];
        }
        let refusal = |(kind, name)| match kind {
            AssetKind::Material => self.material(name, Some(file)).err(),
            _ => self.particle_system(name, Some(file)).err(),
        };
        scripts.defined_in(file).into_iter().filter_map(refusal).collect()
    }

    /// Everything in a library's only file, whatever its extension.
    pub(crate) fn read_whole_script(&self, file: &Path) -> Script {
        let scripts = self
            .scripts
            .get((), || Arc::new(Scripts::read(&self.vfs, self.index(), |path| path == file)));
        let names = |kind| scripts.all(kind).into_keys();
        let mut problems = self.script_problems();
        problems.extend(self.check_file(file));
        problems.dedup();
        Script {
            materials: names(AssetKind::Material)
                .filter_map(|name| self.material(name, None).ok())
                .collect(),
            particle_systems: names(AssetKind::ParticleSystem)
                .filter_map(|name| self.particle_system(name, None).ok())
                .collect(),
            problems,
        }
    }
}
