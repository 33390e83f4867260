//! Gives views their art, and plays their particle systems.

use super::{Cast, ObjectArt};
use crate::particles::Particles;
use crate::{Part, Stage, Tag};
use erdwerk_model::playable_seconds;
use erdwerk_present::{ObjectView, ParticleEvent};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct Playback {
    /// By object. The last good art stays while an object cannot be read, as its views do.
    art: BTreeMap<String, Arc<ObjectArt>>,
    /// By id, each with the art that it was started from.
    running: BTreeMap<u64, (Arc<ObjectArt>, Particles)>,
    /// Systems that emit no more, but still have particles in the air.
    stopped: Vec<Particles>,
}

impl Playback {
    /// Follows `views`, which have just advanced by `seconds` with these `events`.
    pub(super) fn advance<'a>(
        &mut self,
        cast: &Cast,
        events: &[ParticleEvent],
        views: impl IntoIterator<Item = &'a ObjectView>,
        seconds: f32,
    ) {
        let seconds = playable_seconds(seconds);
        for event in events {
            if let ParticleEvent::Stop(id) = event
                && let Some((_, mut particles)) = self.running.remove(id)
            {
                particles.stop();
                self.stopped.push(particles);
            }
        }
        self.stopped.retain_mut(|particles| {
            particles.advance(seconds);
            !particles.is_over()
        });
        views.into_iter().for_each(|view| self.follow(cast, view, seconds));
    }

    fn follow(&mut self, cast: &Cast, view: &ObjectView, seconds: f32) {
        let object = &view.assembly().id;
        self.art.extend(cast.art(object).map(|art| (object.clone(), art)));
        let Some(art) = self.art.get(object) else { return };
        for (node, node_art) in view.nodes().zip(&art.nodes) {
            let Some((id, system)) = node.particles else { continue };
            let Some(effect) = node_art.effects.get(system) else { continue };
            let start = || (art.clone(), Particles::new(effect.clone(), id));
            let running = self.running.entry(id).or_insert_with(start);
            // An edit may have changed the system's script.
            if !Arc::ptr_eq(&running.0, art) {
                *running = start();
            }
            running.1.move_to(node.transform);
            running.1.advance(seconds);
        }
        view.crew().for_each(|(_, member)| self.follow(cast, member, seconds));
    }

    pub(super) fn clear_particles(&mut self) {
        self.running.clear();
        self.stopped.clear();
    }

    pub(super) fn show_parts(&self, view: &ObjectView, stage: &mut Stage, unit: u32) {
        let Some(art) = self.art.get(&view.assembly().id) else { return };
        for ((index, node), art) in (0..).zip(view.nodes()).zip(&art.nodes) {
            let part =
                node.material.and_then(|name| art.by_material.get(name)).or(art.part.as_ref());
            stage.parts.extend(part.filter(|_| node.visible).map(|part| Part {
                pose: node.pose.clone(),
                transform: node.mesh_transform,
                tag: Tag::new(unit, index),
                team_colour: node.team_colour,
                opacity: node.opacity,
                scroll: node.uv_offset,
                ..part.clone()
            }));
        }
        for (seat, member) in view.crew() {
            let first = stage.parts.len();
            self.show_parts(member, stage, unit);
            stage.parts[first..].iter_mut().for_each(|part| part.tag.node = seat as u32);
        }
    }

    pub(super) fn show_particles(&self, stage: &mut Stage) {
        let running = self.running.values().map(|(_, particles)| particles);
        running.chain(&self.stopped).for_each(|particles| particles.show(stage));
    }
}
