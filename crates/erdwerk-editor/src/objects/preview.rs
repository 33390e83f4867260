//! What the open object is shown doing. Nothing here is saved.

use std::collections::{BTreeMap, BTreeSet};

use erdwerk_object::{Definitions, NodeRole, Object};
use erdwerk_render::{CrewMember, GunPose, Situation};
use glam::Vec3;

const IDLE: &str = "idle";

/// Whether the preview's clock runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Playback {
    #[default]
    Paused,
    /// To the end of the state, so that an editor that is left alone comes to rest.
    Once,
    Looping,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Preview {
    pub playback: Playback,
    /// Seconds since the state began.
    pub time: f32,
    /// `None` is `idle`.
    state: Option<String>,
    /// States that hold at the same time.
    pub also: BTreeSet<String>,
    pub team_colour: Option<Vec3>,
    /// Yaw and pitch by slot.
    pub aims: BTreeMap<u32, [f32; 2]>,
    /// The robot in each seat, and the turret in each slot.
    pub guests: BTreeMap<NodeRole, String>,
}

impl Preview {
    /// Forgets what only fitted the last object.
    pub(crate) fn reset(&mut self) {
        *self = Self { team_colour: self.team_colour, ..Self::default() };
    }

    pub(crate) fn state(&self) -> &str {
        self.state.as_deref().unwrap_or(IDLE)
    }

    pub(crate) fn show_state(&mut self, state: &str) {
        self.state = Some(state.to_owned());

        self.time = 0.0;
        if self.playback == Playback::Paused {
            self.playback = Playback::Once;
        }
    }

    /// What the renderer is to show while the state holds.
    pub(crate) fn situation(&self, object: &Object, definitions: &Definitions) -> Situation {
        let mut situation = Situation::in_state(self.state());
        situation.states.extend(self.also.iter().cloned());
        situation.team_colour = self.team_colour.unwrap_or(situation.team_colour);
        let guest_situation = situation.clone();
        let occupied = self.guests.iter().filter_map(|(&role, guest)| {
            let shown = match object.seats().find(|seat| seat.role() == role) {
                Some(seat) => object.seat_object(seat, guest)?,
                None => guest,
            };
            Some(CrewMember::new(role, shown, guest_situation.clone()))
        });
        situation.crew = occupied.collect();
        situation.guns = (0..object.num_guns)
            .map(|slot| {
                let [yaw, pitch] = self.aims.get(&slot).copied().unwrap_or_default();
                let limits = turn_limits(definitions, object, slot);
                GunPose::aimed(yaw.clamp(-limits[0], limits[0]), pitch.clamp(-limits[1], limits[1]))
            })
            .collect();
        situation
    }
}

/// How far the gun in `slot` turns to either side and up or down, in degrees.
pub(crate) fn turn_limits(definitions: &Definitions, object: &Object, slot: u32) -> [f32; 2] {
    let gun = object.gun_in(slot, None).and_then(|id| definitions.gun(id));
    gun.map_or([180.0, 90.0], |gun| {
        [gun.max_turn_horizontal.min(180.0) as f32, gun.max_turn_vertical as f32]
    })
}
