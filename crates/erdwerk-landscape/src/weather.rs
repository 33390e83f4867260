//! Temperature and wind, and how they change by themselves.

use erdwerk_random::Rng;

use crate::physics::SKY;
use crate::random::Purpose;
use crate::{Landscape, fixed};

/// Temperature and wind lie between this and its negative.
const EXTREME: i32 = 100;
const SEASONS_A_YEAR: i32 = 100;
/// How far summer and winter lie from the climate's mean, in degrees.
const SEASONAL_SWING: i64 = 30;
/// The year speed that adds up to one season.
const SEASON_LENGTH: i32 = 200;
const FRAMES_A_DEGREE: u64 = 35;
const FRAMES_A_WIND_STEP: u64 = 10;
const FRAMES_A_GUST: u64 = 1000;

fn bounded(value: i32) -> i32 {
    value.clamp(-EXTREME, EXTREME)
}

/// A year that the temperature follows, by one degree every 35 frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seasons {
    pub(crate) climate: i32,
    pub(crate) season: i32,
    pub(crate) year_speed: i32,
    pub(crate) first: i32,
    pub(crate) last: i32,
    pub(crate) progress: i32,
}

impl Seasons {
    /// As in a Clonk scenario: the mean temperature is 50 less `climate`, `season` runs from 0
    /// (winter) over 50 (summer) to 100, and at a `year_speed` of 50 it advances every 140 frames.
    pub fn new(climate: i32, season: i32, year_speed: i32) -> Self {
        Self {
            climate: climate.clamp(50 - EXTREME, 50 + EXTREME),
            season: season.clamp(0, SEASONS_A_YEAR),
            year_speed: year_speed.clamp(0, SEASON_LENGTH),
            first: 0,
            last: SEASONS_A_YEAR,
            progress: 0,
        }
    }

    /// Makes season `first` follow `last`.
    #[must_use]
    pub fn cycle(self, first: i32, last: i32) -> Self {
        Self { first: first.clamp(0, SEASONS_A_YEAR), last: last.clamp(0, SEASONS_A_YEAR), ..self }
    }

    /// The same, `progress` into its season.
    pub(crate) fn with_progress(self, progress: i32) -> Self {
        Self { progress: progress.clamp(0, SEASON_LENGTH), ..self }
    }

    fn mean_temperature(self) -> i32 {
        50 - self.climate
    }

    /// Lets time pass, and returns the temperature that the season calls for.
    fn advance(&mut self) -> i32 {
        self.progress += self.year_speed;
        if self.progress >= SEASON_LENGTH {
            self.progress = 0;
            self.season = if self.season < self.last { self.season + 1 } else { self.first };
        }
        let chill = fixed::cosine(fixed::TURN * self.season / SEASONS_A_YEAR);
        self.mean_temperature() - fixed::scale(chill, SEASONAL_SWING) as i32
    }
}

/// A wind that turns towards a new strength every 1000 frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gusts {
    pub(crate) base: i32,
    pub(crate) spread: i32,
    pub(crate) min: i32,
    pub(crate) max: i32,
}

impl Gusts {
    /// Strengths within `spread` of `base`, and from `min` to `max`. No wind is stronger than 100.
    pub fn new(base: i32, spread: i32, min: i32, max: i32) -> Self {
        let (spread, min) = (spread.clamp(0, 2 * EXTREME), bounded(min));
        Self { base: bounded(base), spread, min, max: bounded(max).max(min) }
    }

    fn draw(self, mut rng: Rng) -> i32 {
        (self.base + rng.around_zero(self.spread)).clamp(self.min, self.max)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Weather {
    pub temperature: i32,
    pub wind: i32,
    pub coming_wind: i32,
    pub seasons: Option<Seasons>,
    pub gusts: Option<Gusts>,
}

impl Weather {
    pub(crate) const CALM: Self =
        Self { temperature: 20, wind: 0, coming_wind: 0, seasons: None, gusts: None };
    pub(crate) const RANGE: std::ops::RangeInclusive<i32> = -EXTREME..=EXTREME;
}

impl Landscape {
    /// The temperature, which is the same everywhere.
    pub fn temperature(&self) -> i32 {
        self.state.weather.temperature
    }

    /// Sets the temperature, from -100 to 100.
    pub fn set_temperature(&mut self, temperature: i32) {
        self.state.weather.temperature = bounded(temperature);
    }

    /// The wind in the open. It blows to the right if positive.
    pub fn wind(&self) -> i32 {
        self.state.weather.wind
    }

    /// The wind at a cell: it blows only in front of sky.
    pub fn wind_at(&self, x: i32, y: i32) -> i32 {
        if self.grid.background(x, y) == SKY { self.wind() } else { 0 }
    }

    /// Sets the wind, from -100 to 100.
    pub fn set_wind(&mut self, wind: i32) {
        let weather = &mut self.state.weather;
        (weather.wind, weather.coming_wind) = (bounded(wind), bounded(wind));
    }

    /// Lets the temperature follow a year, starting at its mean; with `None`, it stays as it is.
    pub fn set_seasons(&mut self, seasons: Option<Seasons>) {
        self.state.weather.seasons = seasons;
        if let Some(seasons) = seasons {
            self.set_temperature(seasons.mean_temperature());
        }
    }

    /// Lets the wind change, starting at a random strength; with `None`, it stays as it is.
    pub fn set_gusts(&mut self, gusts: Option<Gusts>) {
        self.state.weather.gusts = gusts;
        let rng = self.state.rng(Purpose::Weather, 0);
        self.set_wind(gusts.map_or(self.wind(), |gusts| gusts.draw(rng)));
    }

    pub(crate) fn advance_weather(&mut self) {
        let [new_degree, new_gust, new_wind] = [FRAMES_A_DEGREE, FRAMES_A_GUST, FRAMES_A_WIND_STEP]
            .map(|period| self.state.ends_period(period));
        let rng = self.state.rng(Purpose::Weather, 1);
        let weather = &mut self.state.weather;
        if new_degree && let Some(seasons) = &mut weather.seasons {
            weather.temperature += (bounded(seasons.advance()) - weather.temperature).signum();
        }
        if new_gust && let Some(gusts) = weather.gusts {
            weather.coming_wind = gusts.draw(rng);
        }
        if new_wind {
            weather.wind += (weather.coming_wind - weather.wind).signum();
        }
    }
}
