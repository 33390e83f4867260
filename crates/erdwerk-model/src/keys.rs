//! What skeletal and vertex animations share: keys in time.

/// A value at a moment of an animation.
#[derive(Clone, Debug)]
pub struct Keyframe<T> {
    /// Seconds from the start.
    pub time: f32,
    /// What holds then.
    pub value: T,
}

/// Puts keys in order of time; those at one time keep their order.
pub fn sort_keys<T>(keys: &mut Vec<Keyframe<T>>) {
    if !keys.is_sorted_by(|a, b| a.time <= b.time) {
        keys.retain(|key| !key.time.is_nan());
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
    }
}

/// The values on either side of `time`, and the second one's share. Outside the keys, the nearest
/// holds.
pub(crate) fn around<T>(keys: &[Keyframe<T>], time: f32) -> Option<(&T, &T, f32)> {
    let next = keys.partition_point(|key| key.time < time).min(keys.len().checked_sub(1)?);
    let after = &keys[next];
    let before = if next > 0 && time < after.time { &keys[next - 1] } else { after };
    let share = (time - before.time) / (after.time - before.time);
    Some((&before.value, &after.value, if share.is_finite() { share } else { 0.0 }))
}

/// A length or a step of time that can be played: one that is negative or not finite becomes 0.
pub fn playable_seconds(seconds: f32) -> f32 {
    if seconds.is_finite() { seconds.max(0.0) } else { 0.0 }
}
