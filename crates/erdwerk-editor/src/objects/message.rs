//! What panels tell the Objects workspace, beside their edits.

use std::collections::BTreeSet;
use std::path::PathBuf;

use erdwerk_object::{DefinitionKind, KeyPath};

use super::picking::Picking;
use super::preview::Preview;

pub(crate) type Output = crate::shell::Output<Message>;

pub(crate) enum Message {
    /// Opens an object, the settings, or a gun together with an object that carries it.
    Open(DefinitionKind, String),
    /// Shows a mesh, given by name and file, while no object is open.
    ShowMesh(String, PathBuf),
    /// Selects these nodes alone, and shows them in the inspector.
    Select(Vec<String>),
    /// Hides these nodes alone.
    Hide(BTreeSet<String>),
    /// Brings up the panel that has this field of a file, and highlights the field.
    Highlight(PathBuf, KeyPath),
    /// The highlighted field has been scrolled to.
    HighlightSeen,
    /// A form has changed this field.
    FieldChanged(KeyPath),
    Pick(Option<Picking>),
    Preview(Preview),
    /// Plays this state from its start.
    PlayState(String),
    /// Shows the particle system of this name in the Particles panel.
    TuneParticles(String),
    /// Brings the whole object into view, once the viewport shows the latest edit.
    Reframe,
    Ask(Question),
}

/// What a dialog asks about.
pub(crate) enum Question {
    /// With the mesh for its body, if the user began with one.
    NewObject(Option<String>),
    /// With `mount`, the gun also goes into the open object's first free slot.
    NewGun {
        mount: bool,
    },
    Duplicate(DefinitionKind, String),
    MakeVariant(DefinitionKind, String),
    MakeWreck(String),
    /// The open object's new type, and what that excludes.
    ChangeType(String, Vec<KeyPath>),
    Rename(DefinitionKind, String),
    RenameNode(String),
    Delete(DefinitionKind, String),
    Uses(DefinitionKind, String),
    AddAssets,
    NewParticles,
}
