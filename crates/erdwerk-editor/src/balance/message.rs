//! What panels tell the Balance workspace, beside their edits.

use erdwerk_balance::Duel;
use erdwerk_object::{DefinitionKind, KeyPath};

use super::state::RowId;

pub(crate) const EXPORT: &str = "Export as CSV…";
pub(crate) const IMPORT: &str = "Import CSV…";

pub(crate) type Output = crate::shell::Output<Message>;

pub(crate) enum Message {
    /// Shows the objects or the guns.
    Show(DefinitionKind),
    Select(Vec<RowId>),
    /// Sorts by a column, or by id. The same again reverses the order.
    Sort(Option<KeyPath>),
    /// Shows or hides a column.
    Choose(KeyPath, bool),
    /// Plays this duel in the proving ground.
    Replay(Duel),
}
