//! A simulation's state as a file: a [`Summary`] as one line of JSON, then the landscape's bytes.

mod container;
mod fingerprints;

use std::collections::BTreeSet;
use std::path::Path;

use erdwerk_landscape::Landscape;
use erdwerk_play::{SavedWorld, World};
use erdwerk_source::Diagnostic;
use serde::{Deserialize, Serialize};

use super::{Records, Simulation};
use crate::codes::{EDITED_SINCE_SNAPSHOT, FOREIGN_SNAPSHOT};
use container::{bad_body, pack, unpack};
use fingerprints::{Behaviour, Ground};

/// All but the landscape's own state.
#[derive(Serialize, Deserialize)]
struct Summary {
    /// None on flat ground.
    ground: Option<Ground>,
    /// A file may lack it.
    behaviour: Option<Behaviour>,
    world: SavedWorld,
    #[serde(rename = "books")]
    records: Records,
    next_step: u64,
    /// A digest of each expectation that the run has met.
    #[serde(default)]
    met: BTreeSet<u64>,
}

impl Simulation {
    /// The state as the bytes of a snapshot file, which [`resume`](Self::resume) takes at any size.
    pub fn save(&self) -> Vec<u8> {
        let summary = Summary {
            ground: self.landscape.as_ref().map(Ground::of),
            behaviour: Some(Behaviour::of(self)),
            world: self.world.save(),
            records: self.records.clone(),
            next_step: self.next_step as u64,
            met: self.met_so_far(),
        };
        let line = serde_json::to_vec(&summary).expect("a summary has only names as keys");
        let landscape = self.landscape.as_ref().map(Landscape::to_bytes).unwrap_or_default();
        pack(&[&line, b"\n", &landscape])
    }

    /// Goes on from a snapshot of this scene; `file` is what messages call it.
    ///
    /// One that is damaged, or was saved with other materials, is refused and changes nothing.
    /// If scripts, objects or the game have changed since, it goes on with a [warning](Self::take_warnings).
    pub fn resume(&mut self, file: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let foreign = |cause: String| {
            Diagnostic::new(&FOREIGN_SNAPSHOT, file, format!("this snapshot was saved {cause}"))
                .remedy("resume it with the scene and the files that it was saved with, or run from the start")
        };

        let body = unpack(file, bytes)?;
        let mut parts = body.splitn(2, |&byte| byte == b'\n');
        let mut summary: Summary = serde_json::from_slice(parts.next().unwrap_or_default())
            .map_err(|cause| bad_body(file, cause))?;
        let renumbered = match (&summary.ground, self.landscape.as_ref().map(Ground::of)) {
            (Some(_), None) => Err("on a landscape, and the scene has flat ground".into()),
            (None, Some(_)) => Err("on flat ground, and the scene has a landscape".into()),
            (Some(saved), Some(present)) if *saved != present => {
                let table = saved.renumbered(&present, &self.content.materials);
                table.map(Some).ok_or_else(|| saved.difference(&present))
            }
            _ => Ok(None),
        }
        .map_err(foreign)?;
        let world = World::restore(summary.world, self.content.blueprints.clone())
            .map_err(|cause| foreign(format!("with other units: {cause}")))?;
        if let Some(landscape) = &mut self.landscape {
            let bytes = parts.next().unwrap_or_default();
            match renumbered {
                Some(table) => Landscape::from_bytes(table.into(), bytes)
                    .map(|saved| landscape.restore(&saved.snapshot())),
                None => landscape.load_bytes(bytes),
            }
            .map_err(|cause| bad_body(file, cause))?;
        }
        let has_flames = summary.records.has_flames.or(self.records.has_flames);
        (self.world, self.records) = (world, Records { has_flames, ..summary.records });
        self.begin_frame_at(summary.next_step.min(self.scene.steps.len() as u64) as usize);
        let present = Behaviour::of(self);
        for difference in summary.behaviour.iter().flat_map(|saved| saved.differences(&present)) {
            summary.met.clear();
            let message = format!("this snapshot was saved with {difference}");
            let remedy = "the run goes on with the present ones; to see them act throughout, run from the start";
            self.warnings
                .push(Diagnostic::new(&EDITED_SINCE_SNAPSHOT, file, message).remedy(remedy));
        }
        self.take_over_verdicts(&summary.met);
        Ok(())
    }
}
