//! A workbench for Clonk materials and for game objects built from Ogre meshes.

fn main() {}
