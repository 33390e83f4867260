//! Why a picture could not be made.

use std::path::PathBuf;

/// Why a picture could not be made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// Neither a graphics card nor a software driver is usable.
    #[error("found no graphics adapter to draw with; {}", NO_ADAPTER_REMEDY)]
    NoAdapter,
    /// A picture is empty or larger than the device's largest texture.
    #[error(
        "cannot make a picture of {width}x{height} pixels; keep each side between 1 and {limit}"
    )]
    #[non_exhaustive]
    Size {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
        /// The longest side that the device allows.
        limit: u32,
    },
    /// A mesh has more of something than the device holds in one piece.
    #[error(
        "cannot draw {}: it has {count} {what}, and the limit of this graphics device is {limit}; \
         split it into several meshes",
        mesh.display()
    )]
    #[non_exhaustive]
    MeshTooLarge {
        /// Its file.
        mesh: PathBuf,
        /// How many it has.
        count: usize,
        /// Of what, such as "vertices".
        what: &'static str,
        /// How many the device holds.
        limit: usize,
    },
    /// The device has too little memory for the mesh in this file.
    #[error("cannot draw {}: the graphics device has too little memory for it", .0.display())]
    NoRoom(PathBuf),
    /// The device refused the work, ran out of memory or went away.
    #[error("the graphics device failed: {0}")]
    Device(String),
}

const NO_ADAPTER_REMEDY: &str = if cfg!(target_os = "linux") {
    "install a Vulkan driver. Mesa's needs no graphics card: \
     `apt-get install mesa-vulkan-drivers libvulkan1` (Debian, Ubuntu), \
     `dnf install mesa-vulkan-drivers` (Fedora) or `pacman -S vulkan-swrast` (Arch)"
} else {
    "install the current driver for your graphics card"
};

impl RenderError {
    pub(crate) fn device(error: impl std::fmt::Display) -> Self {
        Self::Device(error.to_string())
    }
}
