//! A run, with the amounts and times that the lab shows of it.

use std::collections::BTreeMap;

use erdwerk_landscape::Landscape;
use erdwerk_project::simulation::Run;

/// Beyond this many samples, every other one is dropped and they are taken half as often.
const MOST_SAMPLES: usize = 1000;
/// The share that the newest frame has in the shown times.
const SMOOTHING: f64 = 0.05;

pub(crate) struct MeasuredRun {
    pub run: Run,
    /// For each material, pairs of frame and amount.
    pub amounts: BTreeMap<String, Vec<[f64; 2]>>,
    /// The name of each phase of a frame, and its recent time in milliseconds.
    pub phases: Vec<(&'static str, f64)>,

    frames_a_sample: u64,
}

impl MeasuredRun {
    /// Paints the first picture, which takes a while on a large map.
    pub(crate) fn new(mut run: Run) -> Self {
        if let Some((painter, landscape)) = run.painter() {
            painter.update(landscape);
        }
        let (amounts, phases) = Default::default();
        let mut measured = Self { run, amounts, phases, frames_a_sample: 2 };
        measured.sample();
        measured
    }

    pub(crate) fn landscape(&self) -> Option<&Landscape> {
        self.run.simulation().landscape()
    }

    pub(crate) fn step(&mut self) {
        self.run.step();
        let Some(landscape) = self.landscape() else { return };
        let times = landscape.timings().phases();
        self.phases.resize(times.len(), ("", 0.0));
        for (shown, (name, time)) in self.phases.iter_mut().zip(times) {
            *shown = (name, shown.1 + SMOOTHING * (1000.0 * time.as_secs_f64() - shown.1));
        }
        if self.run.frame().is_multiple_of(self.frames_a_sample) {
            self.sample();
        }
    }

    /// Drops the samples that a rewind has made untrue, and adds one.
    fn sample(&mut self) {
        let (Some(landscape), frame) = (self.run.simulation().landscape(), self.run.frame() as f64)
        else {
            return;
        };
        // A material that is added during the run had no pixels before, unless it is a renamed one.
        let earlier = self.amounts.values().next().into_iter().flatten();
        let unused: Vec<_> = earlier.map(|sample| [sample[0], 0.0]).collect();
        let is_gone = |name: &String, _: &mut _| landscape.table().find(name).is_none();
        let mut gone: Vec<_> =
            self.amounts.extract_if(.., is_gone).map(|(_, samples)| samples).collect();
        for (id, material) in landscape.table().iter() {
            let past = || gone.pop().unwrap_or_else(|| unused.clone());
            let samples = self.amounts.entry(material.name.clone()).or_insert_with(past);
            samples.truncate(samples.partition_point(|sample| sample[0] < frame));
            samples.push([frame, (landscape.count(id) + landscape.loose_count(id)) as f64]);
        }
        if self.amounts.values().any(|samples| samples.len() > MOST_SAMPLES) {
            self.frames_a_sample *= 2;
            self.amounts
                .values_mut()
                .for_each(|samples| *samples = samples.iter().step_by(2).copied().collect());
        }
    }
}
