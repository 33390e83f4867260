//! Scene files and Clonk scenarios, played frame by frame.
