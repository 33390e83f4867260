//! Finds the third-party content that tests run on.
