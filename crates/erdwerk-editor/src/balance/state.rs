//! Which rows and columns the table shows, and in what order. None of it is saved or undone.

use std::collections::{BTreeMap, BTreeSet};

use erdwerk_balance::{Column, Row, sort_rows};
use erdwerk_object::{DefinitionKind, Definitions, KeyPath};

pub(crate) type RowId = (DefinitionKind, String);

pub(crate) struct State {
    /// Whose rows are shown.
    pub kind: DefinitionKind,
    pub columns: Vec<Column>,
    /// The columns that the user has shown or hidden. The others are shown if they are usual.
    choices: BTreeMap<KeyPath, bool>,
    /// An edit moves no row, or it would leave the pointer.
    pub order: Vec<RowId>,
    /// The column that was last sorted by, none for the ids, and whether that was downwards.
    pub sorting: Option<(Option<KeyPath>, bool)>,
    /// The last is where a range begins.
    pub selection: Vec<RowId>,
}

impl Default for State {
    fn default() -> Self {
        let (columns, choices, order, sorting, selection) = Default::default();
        Self { kind: DefinitionKind::Object, columns, choices, order, sorting, selection }
    }
}

impl State {
    /// Takes in definitions and damage types that have come or gone.
    pub(crate) fn follow(&mut self, definitions: &Definitions) {
        self.columns = Column::all(definitions);
        let mut rows = Row::all(definitions);
        // Drivers, effects and the like have few numbers to balance.
        rows.sort_by_key(|row| {
            definitions.object(row.id()).is_some_and(|it| !it.kind.leaves_wreck())
        });
        let places: BTreeMap<_, _> = std::mem::take(&mut self.order).into_iter().zip(0..).collect();
        self.order = rows.iter().map(row_id).collect();
        self.order.sort_by_key(|id| places.get(id).copied().unwrap_or(usize::MAX));
        let present: BTreeSet<_> = self.order.iter().collect();
        self.selection.retain(|id| present.contains(id));
    }

    pub(crate) fn is_chosen(&self, column: &Column) -> bool {
        self.choices.get(&column.path).copied().unwrap_or(column.is_usual())
    }

    pub(crate) fn chosen_columns(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| self.is_chosen(column))
    }

    pub(crate) fn choose(&mut self, column: KeyPath, is_chosen: bool) {
        self.choices.insert(column, is_chosen);
    }

    pub(crate) fn sort_by(&mut self, path: Option<KeyPath>, definitions: &Definitions) {
        let descending = self.sorting.as_ref() == Some(&(path.clone(), false));
        let rows = self.order.iter().filter_map(|(kind, id)| Row::find(definitions, *kind, id));
        let mut rows = rows.collect();
        sort_rows(
            &mut rows,
            self.columns.iter().find(|column| Some(&column.path) == path.as_ref()),
            descending,
        );
        (self.order, self.sorting) = (rows.iter().map(row_id).collect(), Some((path, descending)));
    }

    /// The ids of the selected objects or guns.
    pub(crate) fn selected(&self, kind: DefinitionKind) -> impl Iterator<Item = &String> {
        self.selection.iter().filter(move |(own, _)| *own == kind).map(|(_, id)| id)
    }
}

fn row_id(row: &Row) -> RowId {
    (row.kind, row.id().to_owned())
}
