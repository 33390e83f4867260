//! Expectations, which make a scene a test.

use erdwerk_fields::{Field, Kind, record};
use erdwerk_source::Diagnostic;
use serde_json::{Value, json};

use crate::codes::EXPECTATION;
use crate::file::keys::{FRAME, SceneName, key};
use crate::scene::Place;
use crate::{Sample, Scene};

const BOUND: Field<SceneName> = key(Kind::between(f64::MIN, f64::MAX));

record! {
    /// What one value in the sample of one frame must be. Every condition that is given must hold.
    #[derive(Clone, Debug)]
    #[non_exhaustive]
    pub struct Expect: SceneName {
        /// The frame of the sample.
        pub frame: u64 = 0 => FRAME.required(),
        /// The keys, or positions in a list, that lead to the value.
        pub path: Vec<String> = Vec::new() => key(Kind::List(&Kind::Any)).required(),
        /// The least that it may be.
        pub min: Option<f64> = None => BOUND,
        /// The most that it may be.
        pub max: Option<f64> = None => BOUND,
        /// What it must be.
        pub(crate) equals: Option<Value> = None => key(Kind::Any),
        /// What it, as a list, must hold.
        pub(crate) contains: Option<Value> = None => key(Kind::Any),
    }
    other {
        pub(crate) place: Place,
    }
}

impl Expect {
    /// Each condition in words.
    pub(crate) fn conditions(&self) -> Vec<String> {
        let range = match (self.min, self.max) {
            (Some(min), Some(max)) => Some(format!("from {min} to {max}")),
            (min, max) => {
                min.map(|min| format!("at least {min}")).or(max.map(|max| format!("at most {max}")))
            }
        };
        let equals = self.equals.as_ref().map(Value::to_string);
        let contains = self.contains.as_ref().map(|item| format!("a list with {item}"));
        [range, equals, contains].into_iter().flatten().collect()
    }

    fn find(&self, sample: &Value) -> Value {
        let is_of_unit = self.path.first().is_some_and(|first| first == "units");
        let found = self.path.iter().try_fold(sample, |value, key| match value {
            Value::Array(items) => items.get(key.parse::<usize>().ok()?),
            // Names of materials ignore case.
            Value::Object(entries) if !is_of_unit && !entries.contains_key(key) => {
                let key = key.to_lowercase();
                entries.iter().find(|(name, _)| name.to_lowercase() == key).map(|entry| entry.1)
            }
            _ => value.get(key),
        });
        found.cloned().unwrap_or(if is_of_unit { Value::Null } else { 0.into() })
    }

    fn is_met_by(&self, found: &Value) -> bool {
        let (number, items) = (found.as_f64(), found.as_array());
        self.min.is_none_or(|min| number.is_some_and(|number| number >= min))
            && self.max.is_none_or(|max| number.is_some_and(|number| number <= max))
            && self.equals.as_ref().is_none_or(|wanted| is_same(wanted, found))
            && self.contains.as_ref().is_none_or(|wanted| {
                items.is_some_and(|items| items.iter().any(|item| is_same(wanted, item)))
            })
    }
}

/// Equality under which 400 is 400.0.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len()
                && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        _ => one == other,
    }
}

impl Scene {
    /// An error for each expectation of the sample's frame that it does not meet.
    pub fn unmet_expectations(&self, sample: &Sample) -> Vec<Diagnostic> {
        let values = json!(sample);
        let due = self.expects.iter().filter(|expect| expect.frame == sample.frame);
        due.filter_map(|expect| self.failure(expect, &values)).collect()
    }

    /// Why `sample`, as JSON, does not meet an expectation.
    pub(crate) fn failure(&self, expect: &Expect, sample: &Value) -> Option<Diagnostic> {
        let found = Some(expect.find(sample)).filter(|found| !expect.is_met_by(found))?;
        let message = format!(
            "at frame {}, {} is {}; expected {}",
            expect.frame,
            expect.path.join("."),
            if found.is_null() { "missing".into() } else { found.to_string() },
            expect.conditions().join(" and ")
        );
        Some(self.problem(&EXPECTATION, &expect.place, "path", message))
    }
}
