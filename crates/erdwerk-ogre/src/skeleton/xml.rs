//! `.skeleton.xml` files.

use std::collections::HashMap;
use std::path::Path;

use erdwerk_model::{BoneChange, Keyframe, Track, Transform};
use erdwerk_source::Diagnostic;
use glam::{Quat, Vec3};

use super::SkeletonLink;
use super::draft::{Draft, StoredAnimation, check_handle};

use crate::xml::{Document, Element};

pub(super) fn read(bytes: &[u8], file: &Path) -> Result<Draft, Diagnostic> {
    let document = Document::parse(bytes, file, "skeleton")?;
    let skeleton = document.root();
    let mut draft = Draft::default();
    draft.cumulative = skeleton.attribute("blendmode") == Some("cumulative");

    let mut handles = HashMap::new();
    for bone in skeleton.list("bones", "bone") {
        let (handle, name) = (bone.whole("id")?, bone.text("name"));
        handles.insert(name.clone(), handle);
        let local = read_transform(bone, "position", "rotation")?;
        check_handle(handle, file)?;
        draft.add_bone(handle, name, local).map_err(|cause| bone.error(cause))?;
    }
    let handle = |element: Element, attribute| {
        let name = element.text(attribute);
        handles
            .get(&name)
            .copied()
            .ok_or_else(|| element.error(format_args!("there is no bone {name:?}")))
    };
    for entry in skeleton.list("bonehierarchy", "boneparent") {
        draft
            .set_parent(handle(entry, "bone")?, handle(entry, "parent")?)
            .map_err(|cause| entry.error(cause))?;
    }

    for animation in skeleton.list("animations", "animation") {
        let mut tracks = Vec::new();
        for track in animation.list("tracks", "track") {
            let keys =
                track.list("keyframes", "keyframe").map(read_key).collect::<Result<_, _>>()?;
            tracks.push(Track { bone: handle(track, "bone")?, keys });
        }
        let (name, length) = (animation.text("name"), animation.number_or("length", 0.0)?);
        draft.animations.push(StoredAnimation {
            name,
            length,
            base: animation.base_key()?,
            tracks,
        });
    }
    for link in skeleton.list("animationlinks", "animationlink") {
        draft.links.push(SkeletonLink {
            name: link.text("skeletonName"),
            scale: link.number_or("scale", 1.0)?,
        });
    }
    Ok(draft)
}

fn read_key(key: Element) -> Result<Keyframe<BoneChange>, Diagnostic> {
    let Transform { position: translation, rotation, scale } =
        read_transform(key, "translate", "rotate")?;
    Ok(Keyframe {
        time: key.number_or("time", 0.0)?,
        value: BoneChange { rotation: rotation.to_array(), translation, scale },
    })
}

/// Bones and keys hold the same under other element names.
fn read_transform(
    element: Element,
    position: &'static str,
    rotation: &'static str,
) -> Result<Transform, Diagnostic> {
    let mut transform = Transform::IDENTITY;
    if let Some(position) = element.child(position) {
        transform.position = position.vec3()?;
    }
    if let Some(rotation) = element.child(rotation) {
        let axis =
            rotation.child("axis").ok_or_else(|| rotation.error("it has no <axis>"))?.vec3()?;
        // Ogre takes the axis at whatever length it has.
        let (sine, cosine) = libm::sincosf(rotation.number_or("angle", 0.0)? / 2.0);
        transform.rotation = Quat::from_vec4((axis * sine).extend(cosine));
    }
    if let Some(scale) = element.child("scale") {
        let factor = scale.number_or("factor", 1.0)?;
        transform.scale = Vec3::new(
            scale.number_or("x", factor)?,
            scale.number_or("y", factor)?,
            scale.number_or("z", factor)?,
        );
    }
    Ok(transform)
}
