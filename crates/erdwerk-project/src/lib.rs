//! A loaded Erdwerk folder: lookup, cross-checks, edits, undo and saving.
