//! Objects as glTF, Ogre DotScene and JSON, and materials as groups.
