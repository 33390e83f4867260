//! What panels tell the proving ground, beside their edits.

use erdwerk_play::UnitId;
use erdwerk_project::simulation::NewUnit;
use erdwerk_scene::StepAction;

use super::plan::Plan;

pub(crate) const RESTART: &str = "Restart the trial";
pub(crate) const SAVE_SCENE: &str = "Save the trial as a scene…";

pub(crate) type Output = crate::shell::Output<Message>;

pub(crate) enum Message {
    /// Starts the trial anew with this plan.
    Plan(Plan),
    Select(UnitId),
    Spawn(NewUnit),
    Act(StepAction),
    Seek(u64),
}
