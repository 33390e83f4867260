//! The open object with its art, loaded in the background and played for the preview.

use std::path::PathBuf;
use std::sync::Arc;

use erdwerk_object::{Definitions, Object};
use erdwerk_project::objects::{Assembly, Catalogue};
use erdwerk_render::{Actor, Bounds, Cast, Part, Situation, Stage};
use glam::{Affine3A, Vec3};

use crate::jobs::Latest;
use crate::objects::picking::Picking;
use crate::objects::preview::{Playback, Preview};
use crate::objects::view::{Open, View};
use crate::shell::describe;

/// The longest step in which the preview is played, in seconds.
const STEP: f32 = 1.0 / 20.0;
/// How long a state is shown at least, unless it ends by itself.
const SHORTEST_HOLD: f32 = 3.0;
const LONGEST_HOLD: f32 = 30.0;
/// The opacity of the submeshes that can be picked but are not shown, and of nodes that are not being split.
const GHOST: f32 = 0.25;

/// What is to be shown.
#[derive(Clone, Default, PartialEq)]
enum Wanted {
    #[default]
    Nothing,
    /// With the other objects that sit in it.
    Object(String, Vec<String>),
    Mesh(PathBuf),
}

#[derive(Default)]
enum Content {
    #[default]
    Nothing,
    Object(Box<PlayedObject>),
    Mesh(Box<Part>),
    Problem(String),
}

struct PlayedObject {
    assembly: Arc<Assembly>,
    cast: Cast,
    actor: Actor,
    /// What the actor shows now, and at which second.
    played: Option<(Situation, f32)>,
    /// How long the state holds, and how long its end animations take after that.
    spans: [f32; 2],
}

#[derive(Default)]
pub(crate) struct Scene {
    wanted: Wanted,
    next: Latest<(Wanted, Content)>,
    shown: Wanted,
    content: Content,
    generation: u64,
}

impl Scene {
    pub(crate) fn mark_stale(&mut self) {
        self.next.mark_stale();
    }

    /// Grows whenever [`Self::stage`] would look different.
    pub(crate) fn generation(&self) -> u64 {
        self.generation
    }

    fn shown_object(&self) -> Option<&PlayedObject> {
        match &self.content {
            Content::Object(shown_object) => Some(shown_object),
            _ => None,
        }
    }

    pub(crate) fn assembly(&self) -> Option<&Assembly> {
        self.shown_object().map(|shown_object| &*shown_object.assembly)
    }

    /// Whether the scene has every edit so far.
    pub(crate) fn is_current(&self, view: &View) -> bool {
        let is_latest = |(assembly, open): (&Assembly, Open)| assembly.object == open.object;
        self.assembly().zip(view.open()).is_some_and(is_latest)
    }

    /// Why nothing can be shown.
    pub(crate) fn problem(&self) -> Option<&str> {
        match &self.content {
            Content::Problem(text) => Some(text),
            _ => None,
        }
    }

    /// The seconds that the preview of this state takes.
    pub(crate) fn length(&self) -> f32 {
        self.shown_object().map_or(SHORTEST_HOLD, |shown_object| shown_object.spans.iter().sum())
    }

    /// Where a node is now: animated, aimed and rolled.
    pub(crate) fn node_transform(&self, node: usize) -> Option<Affine3A> {
        self.shown_object()?.actor.node_transform(node)
    }

    /// Returns whether another object or mesh than before has come into view.
    pub(crate) fn update(&mut self, view: &View) -> bool {
        let wanted = match (&view.session.object, view.open(), &view.state.mesh) {
            (Some(id), open, _) => {
                let crew = open.map(|open| {
                    view.state.preview.situation(&open.object, view.definitions()).crew
                });
                Wanted::Object(
                    id.clone(),
                    crew.into_iter().flatten().map(|guest| guest.object).collect(),
                )
            }
            (None, _, Some((_, path))) => Wanted::Mesh(path.clone()),
            (None, _, None) => Wanted::Nothing,
        };
        if wanted != self.wanted {
            self.wanted = wanted;
            self.next.mark_stale();
        }
        let loaded = self.next.update(&view.session.jobs, "Loading meshes", || {
            let (catalogue, wanted) = (view.catalogue.clone(), self.wanted.clone());
            move || (wanted.clone(), load(&catalogue, &wanted))
        });
        let Some((wanted, content)) = loaded else { return false };
        let is_another = match (&self.shown, &wanted) {
            (Wanted::Object(old, _), Wanted::Object(new, _)) => old != new,
            (old, new) => old != new || self.generation == 0,
        };
        (self.shown, self.content) = (wanted, content);
        self.generation += 1;
        is_another
    }

    /// Lets the preview's clock run, and brings the actor to its time.
    pub(crate) fn play(&mut self, ui: &egui::Ui, preview: &mut Preview, definitions: &Definitions) {
        let Content::Object(shown_object) = &mut self.content else { return };
        let object = shown_object.assembly.object.clone();
        let situation = preview.situation(&object, definitions);
        shown_object.spans = spans(&shown_object.assembly, preview.state());
        let length: f32 = shown_object.spans.iter().sum();
        if preview.playback != Playback::Paused {
            preview.time += ui.input(|input| input.stable_dt).min(0.25);
            if preview.time > length && preview.playback == Playback::Once {
                // Paused within the state, whose material and particles are what is being edited.
                (preview.time, preview.playback) = (shown_object.spans[0], Playback::Paused);
            } else if preview.time > length {
                preview.time = 0.0;
            }
            ui.request_repaint();
        }
        let moment = (situation, preview.time.min(length));
        if shown_object.played.as_ref() != Some(&moment) {
            shown_object.go_to(&object, &moment.0, moment.1);
            shown_object.played = Some(moment);
            self.generation += 1;
        }
    }

    /// The parts to draw, without the hidden ones and with the selected ones outlined in `highlight`.
    pub(crate) fn stage(&self, view: &View, highlight: Vec3) -> Stage {
        let mut stage = Stage::default();
        if let Content::Mesh(part) = &self.content {
            stage.parts.push(Part::clone(part));
        }
        let Some(shown_object) = self.shown_object() else { return stage };
        let object = &shown_object.assembly.object;
        shown_object.actor.show(&mut stage, 0);
        stage.time = shown_object.played.as_ref().map_or(0.0, |(_, time)| *time);
        stage.parts.retain(|part| !view.state.is_hidden(object, part.tag.node as usize));
        for part in &mut stage.parts {
            part.highlight = view
                .state
                .is_selected(&object.nodes[part.tag.node as usize].name)
                .then_some(highlight);
        }
        if view.state.picking == Some(Picking::Faces) {
            // The highlight's colour is needed for the selected faces, so the other nodes fade instead.
            stage
                .parts
                .iter_mut()
                .for_each(|part| part.opacity = part.highlight.take().map_or(GHOST, |_| 1.0));
        }
        if view.state.picking == Some(Picking::Submeshes) {
            let ghost = shown_object.ghost(view, &stage);
            stage.parts.extend(ghost);
        }
        stage
    }

    /// The box around the selected nodes' parts, or around a marker and its surroundings.
    pub(crate) fn selection_bounds(&self, view: &View, stage: &Stage) -> Option<Bounds> {
        let assembly = self.assembly()?;
        let parts = stage.parts.iter().filter(|part| part.highlight.is_some());
        parts.filter_map(Part::bounds).reduce(Bounds::union).or_else(|| {
            let reach = assembly.shape.bounds().size().max_element() as f32 / 5.0;
            let markers = view
                .state
                .selection
                .iter()
                .filter_map(|name| self.node_transform(assembly.object.node(name)?));
            Bounds::of(
                markers.flat_map(|place| {
                    [-reach, reach].map(|side| Vec3::from(place.translation) + side)
                }),
            )
        })
    }
}

/// Reads all meshes and textures, so that the window's thread finds them cached.
fn load(catalogue: &Catalogue, wanted: &Wanted) -> Content {
    let cast = Cast::new(catalogue);
    let content = match wanted {
        Wanted::Nothing => Ok(Content::Nothing),
        Wanted::Mesh(path) => cast.assets().part(path).map(|part| Content::Mesh(part.into())),
        Wanted::Object(id, guests) => catalogue.assembly(id).map(|assembly| {
            guests.iter().for_each(|guest| drop(Actor::new(&cast, guest, 0)));
            Actor::new(&cast, id, 1).map_or(Content::Nothing, |actor| {
                Content::Object(
                    PlayedObject {
                        assembly,
                        cast: cast.clone(),
                        actor,
                        played: None,
                        spans: [SHORTEST_HOLD, 0.0],
                    }
                    .into(),
                )
            })
        }),
    };
    content.unwrap_or_else(|problem| Content::Problem(describe(&problem)))
}

/// How long to hold `state` so that its start and middle animations are seen, and how long its end ones take.
fn spans(assembly: &Assembly, state: &str) -> [f32; 2] {
    let (mut hold, mut end) = (SHORTEST_HOLD, 0.0_f32);
    for [start, middle, last] in assembly.phase_seconds(state) {
        hold = hold.max(start + 2.0 * middle);
        end = end.max(last);
    }
    let own = assembly.object.duration(state).map(|seconds| (seconds as f32).max(STEP));
    [own.unwrap_or(hold), end].map(|span| span.min(LONGEST_HOLD))
}

impl PlayedObject {
    /// Plays on from where the actor is, or from the start if `time` is earlier or the states are others.
    fn go_to(&mut self, object: &Object, situation: &Situation, time: f32) {
        let continues = self
            .played
            .as_ref()
            .filter(|(old, then)| old.states == situation.states && *then <= time);
        let mut now = continues.map_or(0.0, |(_, then)| *then);
        if continues.is_none() {
            self.actor.seek(&self.cast, situation, 0.0);
        }
        let (mut situation, hold) = (situation.clone(), self.spans[0]);
        let moves = situation.states.iter().any(|state| state == "move");
        loop {
            let step = (time - now).clamp(0.0, STEP);
            now += step;
            situation.travelled =
                if moves { now.min(hold) * object.move_speed as f32 } else { 0.0 };
            if now > hold + 1e-4 {
                situation.states.clear();
            }
            self.actor.advance(&self.cast, &situation, Affine3A::IDENTITY, step);
            if step < STEP {
                return;
            }
        }
    }

    /// The submeshes that the active node leaves out, faintly.
    fn ghost(&self, view: &View, stage: &Stage) -> Option<Part> {
        let (index, node) = view.state.active(&self.assembly.object)?;
        let (shown, part) = (
            node.submeshes.as_ref()?,
            stage.parts.iter().find(|part| part.tag.node as usize == index)?,
        );
        let mut ghost = self.cast.assets().part(part.model().path()).ok()?;
        ghost.retain_submeshes(|submesh| !shown.contains(&(submesh as u32)));
        (ghost.transform, ghost.tag, ghost.pose) = (part.transform, part.tag, part.pose.clone());
        (ghost.opacity, ghost.casts_shadow) = (GHOST, false);
        Some(ghost)
    }
}
