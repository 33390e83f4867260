//! How long the phases of a step take.

use std::time::{Duration, Instant};

/// The wall time that each phase of a step took. On wasm, which has no clock, all are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timings {
    /// Loose pixels flying, splashing and sliding.
    pub flight: Duration,
    /// Loose pixels landing and reacting.
    pub contact: Duration,
    /// Liquids and sand flowing.
    pub flow: Duration,
    /// Liquids levelling under [`Rules::pressure`](crate::Rules::pressure).
    pub pressure: Duration,
    /// Weather, freezing and melting.
    pub scan: Duration,
}

impl Timings {
    /// Each phase with its name, in the order in which they run.
    pub fn phases(&self) -> [(&'static str, Duration); 5] {
        let Self { flight, contact, flow, pressure, scan } = *self;
        [
            ("flight", flight),
            ("contact", contact),
            ("flow", flow),
            ("pressure", pressure),
            ("scan", scan),
        ]
    }

    /// The whole step.
    pub fn total(&self) -> Duration {
        self.phases().iter().map(|phase| phase.1).sum()
    }
}

/// Measures the time from each call of [`lap`](Self::lap) to the next. On wasm it always gives zero.
#[derive(Debug)]
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    /// Begins the first lap.
    pub fn start() -> Self {
        // `Instant::now` panics on wasm.
        Self((!cfg!(target_family = "wasm")).then(Instant::now))
    }

    /// Ends a lap and begins the next.
    pub fn lap(&mut self) -> Duration {
        let earlier = std::mem::replace(self, Self::start());
        self.0.zip(earlier.0).map_or(Duration::ZERO, |(now, then)| now - then)
    }
}
