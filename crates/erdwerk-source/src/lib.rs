//! Folders, zips and packed groups as one file tree, with diagnostics and safe writes.
