//! What the landscape tells its game. It plays and draws nothing itself.

use std::borrow::Cow;

use crate::{Landscape, MaterialId, ReactionError};

/// Effects beyond this many are dropped, so that a game which takes no events does not grow.
const MAX_WAITING_EFFECTS: usize = 1 << 16;

/// Something that a game may want to show or act on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A puff of smoke.
    Smoke {
        /// Its column.
        x: i32,
        /// Its row.
        y: i32,
        /// Its size in cells.
        size: i32,
    },
    /// A sound.
    Sound {
        /// Its column.
        x: i32,
        /// Its row.
        y: i32,
        /// `Pshshsh`, `Corrode`, or what a script names.
        name: Cow<'static, str>,
    },
    /// A particle that a script made.
    Particle {
        /// Its column.
        x: i32,
        /// Its row.
        y: i32,
        /// The name that the script gave.
        name: String,
    },
    /// An inflammable cell caught fire. Flames are the game's objects.
    Ignition {
        /// The cell's column.
        x: i32,
        /// The cell's row.
        y: i32,
    },
    /// Digging or blasting freed objects.
    Yield {
        /// The column where they appear.
        x: i32,
        /// The row where they appear.
        y: i32,
        /// What they were made from.
        material: MaterialId,
        /// The material's `Dig2Object` or `Blast2Object`.
        object: String,
        /// How many.
        count: u32,
        /// Who dug them out; `None` for a blast.
        digger: Option<u32>,
    },
    /// A cast asked for more than [`Landscape::MAX_CAST`] pixels, and added none.
    CastRefused {
        /// How many it asked for.
        count: u32,
    },
    /// A registered reaction failed, and is switched off from now on.
    ReactionFailed {
        /// The name that it was registered under.
        function: String,
        /// What it returned.
        error: ReactionError,
    },
}

impl Landscape {
    /// Takes the events since the last call, oldest first.
    ///
    /// While 65,536 are waiting, only yields and failures are added.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn emit(&mut self, event: Event) {
        let is_vital = matches!(
            event,
            Event::Yield { .. } | Event::CastRefused { .. } | Event::ReactionFailed { .. }
        );
        if is_vital || self.events.len() < MAX_WAITING_EFFECTS {
            self.events.push(event);
        }
    }
}
