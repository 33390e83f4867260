//! What a view shows in one frame, as plain data.

use std::ffi::c_char;

use erdwerk_export::OgreNode;
use erdwerk_object::ObjectType;
use erdwerk_present::{Assembly, NodeView};
use glam::{Affine3A, Quat, Vec3};

use crate::loans::Loan;
use crate::units::UnitId;

/// Scales, then turns, then moves. A mirror has a negative scale.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    /// In metres.
    pub position: [f32; 3],
    /// A quaternion: x, y, z and w.
    pub orientation: [f32; 4],
    /// Along its own axes.
    pub scale: [f32; 3],
}

impl Transform {
    fn new(scale: Vec3, rotation: Quat, position: Vec3) -> Self {
        Self { position: position.into(), orientation: rotation.into(), scale: scale.into() }
    }
}

impl From<Affine3A> for Transform {
    fn from(transform: Affine3A) -> Self {
        let (scale, rotation, position) = transform.to_scale_rotation_translation();
        // A node that is scaled flat has no rotation to be found.
        Self::new(scale, if rotation.is_finite() { rotation } else { Quat::IDENTITY }, position)
    }
}

/// An animation of a node's mesh, at a moment and a weight.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    /// What the mesh calls it.
    pub name: *const c_char,
    /// Seconds from its start.
    pub time: f32,
    /// 1 for its whole effect. What all of them leave over belongs to the rest pose.
    pub weight: f32,
}

/// What one node of a unit, or of its crew, shows now.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// Tells it from all other nodes, and stays the same from frame to frame.
    pub id: u64,
    /// The unit that it belongs to; for a crew or a turret, the carrier.
    pub unit: UnitId,
    /// The id of the object that defines it.
    pub object: *const c_char,
    /// Its name there.
    pub name: *const c_char,
    /// Its mesh. Null if it only marks a place.
    pub mesh: *const c_char,
    /// A material that replaces all of the mesh's own, or null.
    pub material: *const c_char,
    /// Where the node is in the world: animated, aimed and rolled.
    pub transform: Transform,
    /// Where its mesh is in the world, which takes in the node's `pivot`.
    pub mesh_transform: Transform,
    /// The animations to blend.
    pub animations: *const Animation,
    /// How many there are.
    pub animation_count: usize,
    /// What they add up to, with the turns of aiming and rolling: each bone relative to its parent.
    pub bones: *const Transform,
    /// How many there are.
    pub bone_count: usize,
    /// Added to the texture coordinates, so that a track runs.
    pub uv_offset: [f32; 2],
    /// What its tint map shows. Ogre's files have it painted in.
    pub team_colour: [f32; 3],
    /// From 0, unseen, to 1.
    pub opacity: f32,
    /// False for a hidden gun and the nodes below it.
    pub visible: bool,
    /// Whether it casts a shadow.
    pub casts_shadow: bool,
    /// Whether it lies on the ground, under all else that is transparent.
    pub is_decal: bool,
}

impl Node {
    /// With `ogre`, it has the names of Ogre's files.
    pub(crate) fn of(
        node: &NodeView,
        unit: UnitId,
        assembly: &Assembly,
        ogre: Option<&OgreNode>,
        loan: &mut Loan,
    ) -> Self {
        let (mesh, material) = match ogre {
            Some(ogre) => {
                let material = node.material.and_then(|name| ogre.materials.get(name));
                (&ogre.mesh, material.map(String::as_str))
            }
            None => (&node.definition.mesh, node.material),
        };
        let animations = node.animations.iter().map(|playing| Animation {
            name: loan.text(playing.name),
            time: playing.time,
            weight: playing.weight,
        });
        let animations = animations.collect();
        let (animations, animation_count) = loan.list(animations);
        let bones = node.pose.bones.iter();
        let bones = bones.map(|bone| Transform::new(bone.scale, bone.rotation, bone.position));
        let (bones, bone_count) = loan.list(bones.collect());
        let is_decal = assembly.object.kind == ObjectType::Decal;
        Self {
            id: node.id,
            unit,
            object: loan.text(&assembly.id),
            name: loan.text(&node.definition.name),
            mesh: loan.text_or_null(mesh.as_deref()),
            material: loan.text_or_null(material),
            transform: node.transform.into(),
            mesh_transform: node.mesh_transform.into(),
            animations,
            animation_count,
            bones,
            bone_count,
            uv_offset: node.uv_offset.into(),
            team_colour: node.team_colour.into(),
            opacity: node.opacity,
            visible: node.visible,
            casts_shadow: node.definition.casts_shadow && !is_decal,
            is_decal,
        }
    }
}

/// A particle system that emits from a node.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Particles {
    /// Tells it from all others.
    pub id: u64,
    /// The name of its definition.
    pub system: *const c_char,
    /// Where it is in the world now.
    pub transform: Transform,
    /// Whether it starts in this frame.
    pub starts: bool,
}

/// A tracer, a beam, a shell or a rocket: a glowing line that faces the camera.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Streak {
    /// In the world.
    pub ends: [[f32; 3]; 2],
    /// In metres.
    pub width: f32,
    /// Red, green, blue and alpha.
    pub colour: [f32; 4],
    /// Whether it is a whole soft dot, stretched, or only that dot's middle row.
    pub tapers: bool,
}

/// A place at which a particle system emits during this frame only: a rocket, or a burning unit.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Spray {
    /// `Trail` or `Flame`, or Ogre's name for it.
    pub system: *const c_char,
    /// In the world.
    pub position: [f32; 3],
}

/// All that is to be seen of a run's units now.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The time that has been played since the last call, by which particles move on.
    pub seconds: f32,
    /// Whether the run has gone to another frame meanwhile, so that all particles should vanish.
    pub has_jumped: bool,
    /// Unit by unit. A node that is no longer among them is gone.
    pub nodes: *const Node,
    /// How many there are.
    pub node_count: usize,
    /// The ids of the particle systems to stop, before any are started. Their particles live on.
    pub stopped: *const u64,
    /// How many there are.
    pub stopped_count: usize,
    /// The particle systems that emit.
    pub particles: *const Particles,
    /// How many there are.
    pub particles_count: usize,
    /// From back to front.
    pub streaks: *const Streak,
    /// How many there are.
    pub streak_count: usize,
    /// The material of streaks in a view for Ogre; otherwise null.
    pub streak_material: *const c_char,
    /// Where rockets smoke and units burn.
    pub sprays: *const Spray,
    /// How many there are.
    pub spray_count: usize,
    /// How many files `erdwerk_view_file` has by now. All that the frame names is among them.
    pub file_count: usize,
}
