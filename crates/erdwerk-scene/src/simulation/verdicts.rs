//! Judges each expectation when its frame comes.

use std::collections::{BTreeMap, BTreeSet};

use erdwerk_fields::FieldValue;
use erdwerk_source::Diagnostic;
use erdwerk_toml::to_json;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::Simulation;
use crate::codes::UNCHECKED;
use crate::{Expect, Scene};

/// What has become of an expectation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Its frame is still to come.
    Pending,
    /// The sample of its frame was as expected.
    Met,
    /// It was not met, or the run was resumed past its frame.
    Failed(Diagnostic),
}

#[derive(Clone)]
pub(super) struct Verdicts {
    /// In the order of the scene's expectations.
    all: Vec<Verdict>,
    /// Positions in that list.
    by_frame: BTreeMap<u64, Vec<usize>>,
}

impl Verdicts {
    pub(super) fn new(scene: &Scene) -> Self {
        let mut by_frame = BTreeMap::<_, Vec<_>>::new();
        for (position, expect) in scene.expects.iter().enumerate() {
            by_frame.entry(expect.frame).or_default().push(position);
        }
        Self { all: vec![Verdict::Pending; scene.expects.len()], by_frame }
    }

    pub(super) fn forget_after(&mut self, frame: u64) {
        for &position in self.by_frame.range(frame + 1..).flat_map(|(_, due)| due) {
            self.all[position] = Verdict::Pending;
        }
    }
}

impl Simulation {
    /// One for each of the scene's expectations. A run has passed only if all are [met](Verdict::Met).
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts.all
    }

    /// Judges the expectations of the present frame.
    pub(super) fn judge(&mut self) {
        let Some(due) = self.verdicts.by_frame.get(&self.frame()) else { return };
        let sample = json!(self.sample());
        for &position in due {
            let failure = self.scene.failure(&self.scene.expects[position], &sample);
            self.verdicts.all[position] = failure.map_or(Verdict::Met, Verdict::Failed);
        }
    }

    /// What a snapshot keeps, so that a resumed run can count what was met before it.
    pub(super) fn met_so_far(&self) -> BTreeSet<u64> {
        let (past, judged) = (self.past(), self.scene.expects.iter().zip(self.verdicts()));
        let met = judged.filter(|(_, verdict)| **verdict == Verdict::Met);
        met.map(|(expect, _)| digest(expect, past)).collect()
    }

    /// After a resume: an earlier expectation fails unless the snapshot's run had `met` it.
    pub(super) fn take_over_verdicts(&mut self, met: &BTreeSet<u64>) {
        let (now, past) = (self.frame(), self.past());
        let verdict = |expect: &Expect| {
            if expect.frame > now {
                return Verdict::Pending;
            } else if met.contains(&digest(expect, past)) {
                return Verdict::Met;
            }
            let message = format!(
                "the run starts at frame {now}, so this expectation of frame {} is not checked",
                expect.frame
            );
            let problem = self.scene.problem(&UNCHECKED, &expect.place, "frame", message);
            Verdict::Failed(problem.remedy("run from the start, or give `--skip-expectations`"))
        };
        self.verdicts.all = self.scene.expects.iter().map(verdict).collect();
        if !self.is_within_frame() {
            self.judge();
        }
    }

    /// A digest of all in the scene that has had a say in the samples so far.
    fn past(&self) -> u64 {
        let (scene, now) = (&self.scene, self.frame());
        let steps = scene.steps.iter().filter(|step| step.frame < now);
        let steps: Vec<_> = steps
            .map(|step| (step.frame, step.until.min(now - 1), to_json(&step.action.to_value())))
            .collect();
        let probes: Vec<_> = scene.probes.iter().map(|probe| (&probe.name, probe.rect)).collect();
        let settings =
            (scene.temperature, scene.wind, scene.gravity, to_json(&scene.rules.to_value()));
        xxh3_64(json!([steps, probes, settings]).to_string().as_bytes())
    }
}

fn digest(expect: &Expect, past: u64) -> u64 {
    xxh3_64(json!([to_json(&expect.to_value()), past]).to_string().as_bytes())
}
