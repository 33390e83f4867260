//! Objects and the live landscape through wgpu.
