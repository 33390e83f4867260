//! One mesh on the stage.

use crate::LoadedMaterial;
use erdwerk_model::{Bounds, Model, Pose, SkeletonData, Submesh};
use erdwerk_present::team_colour;
use glam::{Affine3A, Vec2, Vec3};
use std::sync::Arc;

/// Says what a part belongs to, when it is picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tag {
    /// The number that the caller gave the object.
    pub unit: u32,
    /// The node's place in the object's file.
    pub node: u32,
}

impl Tag {
    /// For a part that is put on the stage by hand.
    pub fn new(unit: u32, node: u32) -> Self {
        Self { unit, node }
    }
}

/// A posed and placed mesh. Clones share their materials, and are drawn in one call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    pub(crate) model: Arc<Model>,
    /// Its bones and morph weights.
    pub pose: Pose,
    /// From the mesh's space to the world.
    pub transform: Affine3A,
    /// What picking reports.
    pub tag: Tag,
    /// The colour of an outline around it.
    pub highlight: Option<Vec3>,
    /// What tint maps and `src_player_colour` show.
    pub team_colour: Vec3,
    /// Whether it darkens others.
    pub casts_shadow: bool,
    /// Whether shadows fall on it.
    pub receives_shadow: bool,
    /// From 0, unseen, to 1.
    pub opacity: f32,
    /// Added to its texture coordinates.
    pub(crate) scroll: Vec2,
    /// By submesh; `None` hides one.
    pub(crate) materials: Arc<[Option<LoadedMaterial>]>,
}

/// A bone, where its part's pose puts it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoneLine {
    /// As in the skeleton.
    pub name: String,
    /// Its parent's place in the same list.
    pub parent: Option<usize>,
    /// In the world.
    pub position: Vec3,
}

impl Part {
    pub(crate) fn new(model: Arc<Model>, materials: Arc<[Option<LoadedMaterial>]>) -> Self {
        Self {
            pose: model.rest_pose(),
            model,
            transform: Affine3A::IDENTITY,
            tag: Tag::default(),
            highlight: None,
            team_colour: team_colour(0),
            casts_shadow: true,
            receives_shadow: true,
            opacity: 1.0,
            scroll: Vec2::ZERO,
            materials,
        }
    }

    /// The mesh and its skeleton.
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Shows only the submeshes for which `keep` is true.
    pub fn retain_submeshes(&mut self, keep: impl Fn(usize) -> bool) {
        let materials = self.materials.iter().enumerate();
        self.materials =
            materials.map(|(index, material)| material.clone().filter(|_| keep(index))).collect();
    }

    /// The box around its posed vertices, in the world.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.points())
    }

    /// Its skeleton's bones, in the skeleton's order.
    pub fn bones(&self) -> Vec<BoneLine> {
        let bones = self.model.skeleton().into_iter().flat_map(SkeletonData::bones);
        bones
            .zip(self.model.bone_transforms(&self.pose))
            .map(|(bone, posed)| BoneLine {
                name: bone.name.clone(),
                parent: bone.parent,
                position: self.transform.transform_point3(posed.position),
            })
            .collect()
    }

    /// A copy in which every submesh that is shown has `material`.
    pub(crate) fn with_material(&self, material: &LoadedMaterial) -> Self {
        let materials = self.materials.iter().map(|own| own.as_ref().map(|_| material.clone()));
        Self { materials: materials.collect(), ..self.clone() }
    }

    /// The submeshes that are shown, with their numbers and materials.
    pub(crate) fn shown(&self) -> impl Iterator<Item = (usize, &Submesh, &LoadedMaterial)> {
        let all = self.model.mesh().submeshes().iter().zip(self.materials.iter()).enumerate();
        all.filter_map(|(index, (submesh, material))| Some((index, submesh, material.as_ref()?)))
    }

    /// The posed vertices of each geometry, in the world.
    pub(crate) fn world_positions(&self) -> Vec<Vec<Vec3>> {
        self.model.placed_positions(&self.pose, self.transform)
    }

    /// Each vertex that is shown, once, in the world.
    pub fn points(&self) -> Vec<Vec3> {
        let mut positions = self.world_positions();
        let mut points = Vec::new();
        for (_, submesh, _) in self.shown() {
            for &index in &submesh.indices {
                let unseen = &mut positions[submesh.geometry][index as usize];
                if unseen.is_finite() {
                    points.push(std::mem::replace(unseen, Vec3::NAN));
                }
            }
        }
        points
    }
}
