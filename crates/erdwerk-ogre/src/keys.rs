//! What skeletal and vertex animations share: keys in time, and base keyframes.

/// A value at a moment of an animation.
#[derive(Clone, Debug)]
pub(crate) struct Key<T> {
    pub time: f32,
    pub value: T,
}

/// The moment of an animation that another one's keys are relative to.
#[derive(Clone, Debug)]
pub(crate) struct BaseKey {
    /// Empty for the animation itself.
    pub animation: String,
    pub time: f32,
}

/// Puts keys in order of time; those at one time keep their order.
pub(crate) fn sort<T>(keys: &mut Vec<Key<T>>) {
    if !keys.is_sorted_by(|a, b| a.time <= b.time) {
        keys.retain(|key| !key.time.is_nan());
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
    }
}

/// The values on either side of `time`, and the second one's share. Outside the keys, the nearest
/// holds.
pub(crate) fn around<T>(keys: &[Key<T>], time: f32) -> Option<(&T, &T, f32)> {
    let next = keys.partition_point(|key| key.time < time).min(keys.len().checked_sub(1)?);
    let after = &keys[next];
    let before = if next > 0 && time < after.time { &keys[next - 1] } else { after };
    let share = (time - before.time) / (after.time - before.time);
    Some((&before.value, &after.value, if share.is_finite() { share } else { 0.0 }))
}

/// A stored length as a number of seconds that can be played.
pub(crate) fn playable_length(seconds: f32) -> f32 {
    if seconds.is_finite() { seconds.max(0.0) } else { 0.0 }
}
