//! Steps of time.

/// The step in which a preview is played, in seconds.
const PREVIEW_STEP: f32 = 1.0 / 30.0;
/// Longer previews are played in longer steps.
const MAX_PREVIEW_STEPS: f32 = 1800.0;

/// Short steps that add up to `seconds`. There is always one.
pub(crate) fn preview_steps(seconds: f32) -> impl Iterator<Item = f32> {
    let seconds = erdwerk_model::playable_seconds(seconds);
    let step = PREVIEW_STEP.max(seconds / MAX_PREVIEW_STEPS);
    let whole = (seconds / step) as usize;
    std::iter::repeat_n(step, whole).chain([(seconds - whole as f32 * step).max(0.0)])
}
