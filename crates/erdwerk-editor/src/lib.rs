//! Erdwerk's object editor, material lab and proving ground.
