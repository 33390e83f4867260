//! The workspaces that the window has.

use crate::shell::WorkspaceKind;
use crate::{balance, lab, objects, proving};

/// In the order of the window's switch. The first one is shown at the start.
pub(super) const WORKSPACES: &[WorkspaceKind] =
    &[objects::WORKSPACE, lab::WORKSPACE, proving::WORKSPACE, balance::WORKSPACE];
