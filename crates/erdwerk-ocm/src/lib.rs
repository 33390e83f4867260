//! Lossless documents, typed views and checks for Clonk material definitions.
