//! One simulation with its past, its picture and its figures.

use std::collections::BTreeMap;

use erdwerk_landscape::Landscape;
use erdwerk_paint::Painter;
use erdwerk_scene::{Simulation, Timeline};

/// Beyond this many samples, every other one is dropped and they are taken half as often.
const MOST_SAMPLES: usize = 1000;
/// The share that the newest frame has in the shown times.
const SMOOTHING: f64 = 0.05;

pub(crate) struct Run {
    pub simulation: Simulation,
    pub timeline: Timeline,
    pub painter: Painter,
    /// For each material, pairs of frame and amount.
    pub amounts: BTreeMap<String, Vec<[f64; 2]>>,
    /// The name of each phase of a frame, and its recent time in milliseconds.
    pub phases: Vec<(&'static str, f64)>,
    /// Counts whatever may change the picture.
    pub version: u64,
    frames_a_sample: u64,
}

impl Run {
    /// Paints the first picture, which takes a while on a large map.
    pub(crate) fn new(simulation: Simulation, mut painter: Painter) -> Self {
        let mut timeline = Timeline::default();
        timeline.record(&simulation);
        if let Some(landscape) = simulation.landscape() {
            painter.update(landscape);
        }
        let (amounts, phases) = Default::default();
        let mut run =
            Self { simulation, timeline, painter, amounts, phases, version: 0, frames_a_sample: 2 };
        run.sample();
        run
    }

    pub(crate) fn landscape(&self) -> Option<&Landscape> {
        self.simulation.landscape()
    }

    pub(crate) fn step(&mut self) {
        self.simulation.step();
        self.timeline.record(&self.simulation);
        self.version += 1;
        let Some(landscape) = self.simulation.landscape() else { return };
        self.painter.notice(landscape, self.simulation.landscape_events());

        let times = landscape.timings().phases();
        self.phases.resize(times.len(), ("", 0.0));
        for (shown, (name, time)) in self.phases.iter_mut().zip(times) {
            *shown = (name, shown.1 + SMOOTHING * (1000.0 * time.as_secs_f64() - shown.1));
        }
        if self.simulation.frame().is_multiple_of(self.frames_a_sample) {
            self.sample();
        }
    }

    pub(crate) fn seek(&mut self, frame: u64) {
        self.timeline.seek(&mut self.simulation, frame);
        self.version += 1;
    }

    /// Drops the samples that a rewind has made untrue, and adds one.
    fn sample(&mut self) {
        let (Some(landscape), frame) =
            (self.simulation.landscape(), self.simulation.frame() as f64)
        else {
            return;
        };
        self.amounts.retain(|name, _| landscape.table().find(name).is_some());
        for (id, material) in landscape.table().iter() {
            let samples = self.amounts.entry(material.name.clone()).or_default();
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
