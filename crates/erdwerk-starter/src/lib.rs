//! Erdwerk's starter project and the generator of its art.
