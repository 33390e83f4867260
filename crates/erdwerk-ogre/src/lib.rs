//! Ogre3D meshes, skeletons, material scripts, particle scripts and textures.
