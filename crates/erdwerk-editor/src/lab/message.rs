//! What panels tell the lab, beside their edits.

use std::path::PathBuf;

use erdwerk_project::simulation::openclonk::Engine;
use erdwerk_scene::StepAction;

use super::comparison::Comparison;
use super::origin::Origin;

pub(crate) type Output = crate::shell::Output<Message>;

pub(crate) enum Message {
    /// Selects the material of this name.
    Select(String),
    /// Shows this file in the Source panel, or else the selected material's.
    ShowText(Option<PathBuf>),
    /// The highlighted key has been scrolled to.
    HighlightSeen,
    /// Loads another world, or the same one anew.
    Load(Origin),
    Act(StepAction),
    Seek(u64),
    /// Starts or ends a comparison.
    Compare(Option<Comparison>),
    /// Plays the run in the OpenClonk that is installed here.
    PlayInGame(Engine),
    /// The memory for rewinding, in bytes.
    RewindMemory(usize),
    Ask(Question),
}

/// What a dialog asks about.
pub(crate) enum Question {
    NewMaterial,
    Duplicate,
    Rename,
    SaveScene,
    GameMaterials,
    NewScenario,
    /// Which picture is to become a texture.
    Picture,
    /// What this picture's texture is called, and which material it is for.
    Texture(PathBuf),
    GameProgram,
}
