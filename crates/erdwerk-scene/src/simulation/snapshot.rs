//! A simulation's state as a file.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | `ERDWSNAP` |
//! | 4 | The format, little-endian like all numbers |
//! | 8 | The length of the compressed part |
//! | 4 | The CRC-32 of the compressed part |
//! | rest | Compressed by DEFLATE: a [`Summary`] as one line of JSON, then the landscape's bytes |

use std::io::{Read, Write};
use std::path::Path;

use erdwerk_landscape::{Landscape, MaterialTable};
use erdwerk_play::{SavedWorld, World};
use erdwerk_source::Diagnostic;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Books, Simulation};
use crate::codes::{DAMAGED_SNAPSHOT, FOREIGN_SNAPSHOT};

const MAGIC: &[u8; 8] = b"ERDWSNAP";
const FORMAT: u32 = 1;
const HEADER_BYTES: usize = 24;
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// All but the landscape's own state.
#[derive(Serialize, Deserialize)]
struct Summary {
    /// None on flat ground.
    ground: Option<Ground>,
    world: SavedWorld,
    books: Books,
    next_step: u64,
}

/// What the saved landscape only makes sense with.
#[derive(PartialEq, Serialize, Deserialize)]
struct Ground {
    size: [u32; 2],
    /// Each material's name and a digest of its definition, in the order of their numbers.
    materials: Vec<(String, u64)>,
    /// Each index with its material and textures.
    palette: Vec<(u8, usize, String)>,
}

impl Ground {
    fn of(landscape: &Landscape) -> Self {
        let table: &MaterialTable = landscape.table();
        let materials = table
            .iter()
            .map(|(_, material)| (material.name.clone(), xxh3_64(material.to_text().as_bytes())));
        let palette = table
            .palette()
            .map(|(index, entry)| (index, entry.material.index(), entry.textures.join("-")));
        Self {
            size: [landscape.width(), landscape.height()],
            materials: materials.collect(),
            palette: palette.collect(),
        }
    }

    /// How the present ground differs from this saved one.
    fn difference(&self, present: &Self) -> String {
        let lacking = |one: &Self, other: &Self| {
            let mut names = one.materials.iter().map(|(name, _)| name);
            names.find(|name| other.materials.iter().all(|(other, _)| other != *name)).cloned()
        };
        let cause = if self.size != present.size {
            let ([width, height], [present_width, present_height]) = (self.size, present.size);
            return format!(
                "on a landscape of {width} by {height}, and the scene's is {present_width} by {present_height}"
            );
        } else if let Some(name) = lacking(self, present) {
            format!("`{name}` is missing now")
        } else if let Some(name) = lacking(present, self) {
            format!("`{name}` is new")
        } else if let Some((name, _)) =
            self.materials.iter().find(|saved| !present.materials.contains(saved))
        {
            format!("`{name}` has changed")
        } else {
            "their order or their textures have changed".into()
        };
        format!("with other materials: {cause}")
    }
}

impl Simulation {
    /// The state as the bytes of a snapshot file, for [`resume`](Self::resume).
    pub fn save(&self) -> Vec<u8> {
        let summary = Summary {
            ground: self.landscape.as_ref().map(Ground::of),
            world: self.world.save(),
            books: self.books.clone(),
            next_step: self.next_step as u64,
        };
        let line = serde_json::to_vec(&summary).expect("a summary has only names as keys");
        let landscape = self.landscape.as_ref().map(Landscape::to_bytes).unwrap_or_default();
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
        let packed = [&line[..], b"\n", &landscape]
            .into_iter()
            .try_for_each(|part| encoder.write_all(part))
            .and_then(|()| encoder.finish())
            .expect("writing to memory does not fail");
        let (length, checksum) = (packed.len() as u64, crc32fast::hash(&packed));
        [MAGIC, &FORMAT.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes(), &packed]
            .concat()
    }

    /// Goes on from a snapshot of this scene; `file` is what messages call it.
    ///
    /// One that is damaged, or was saved with other materials, is refused and changes nothing.
    pub fn resume(&mut self, file: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let foreign = |cause: String| {
            Diagnostic::new(&FOREIGN_SNAPSHOT, file, format!("this snapshot was saved {cause}"))
                .remedy("resume it with the scene and the files that it was saved with, or run from the start")
        };
        let invalid = |cause: String| damaged(file, HEADER_BYTES, format!("is damaged: {cause}"));

        let body = unpack(file, bytes)?;
        let mut parts = body.splitn(2, |&byte| byte == b'\n');
        let summary: Summary = serde_json::from_slice(parts.next().unwrap_or_default())
            .map_err(|cause| invalid(cause.to_string()))?;
        match (&summary.ground, self.landscape.as_ref().map(Ground::of)) {
            (Some(_), None) => Err("on a landscape, and the scene has flat ground".into()),
            (None, Some(_)) => Err("on flat ground, and the scene has a landscape".into()),
            (Some(saved), Some(present)) if *saved != present => Err(saved.difference(&present)),
            _ => Ok(()),
        }
        .map_err(foreign)?;
        let world = World::restore(summary.world, self.content.blueprints.clone())
            .map_err(|cause| foreign(format!("with other units: {cause}")))?;
        if let Some(landscape) = &mut self.landscape {
            landscape
                .load_bytes(parts.next().unwrap_or_default())
                .map_err(|cause| invalid(cause.to_string()))?;
        }
        (self.world, self.books) = (world, summary.books);
        self.begin_frame_at(summary.next_step.min(self.scene.steps.len() as u64) as usize);
        Ok(())
    }
}

fn damaged(file: &Path, offset: usize, what: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(&DAMAGED_SNAPSHOT, file, format!("this snapshot {what}"))
        .at_offset(offset as u64)
        .remedy("use another copy, or run the scene from the start and `--save` again")
}

/// Checks the header, and gives what follows it uncompressed.
fn unpack(file: &Path, bytes: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Diagnostic::new(&DAMAGED_SNAPSHOT, file, "this is not a snapshot")
            .at_offset(0)
            .remedy("name a file that `simulate --save` wrote"));
    }
    let Some((header, packed)) = bytes.split_at_checked(HEADER_BYTES) else {
        return Err(damaged(file, bytes.len(), "is cut short within its header"));
    };
    let number =
        |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
    let [format, length, checksum] = [8..12, 12..20, 20..24].map(|field| number(&header[field]));
    if format != u64::from(FORMAT) {
        return Err(damaged(
            file,
            8,
            format!("has format version {format}; this Erdwerk reads {FORMAT}"),
        )
        .remedy("update Erdwerk, or run the scene from the start"));
    }
    if length > packed.len() as u64 {
        let missing = length - packed.len() as u64;
        return Err(damaged(
            file,
            bytes.len(),
            format!("is cut short: {missing} bytes are missing"),
        ));
    }
    if length != packed.len() as u64 || checksum != u64::from(crc32fast::hash(packed)) {
        return Err(damaged(file, 20, "is damaged: its checksum does not match"));
    }
    let mut body = Vec::new();
    match DeflateDecoder::new(packed).take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut body) {
        Ok(length) if length as u64 <= MAX_UNPACKED_BYTES => Ok(body),
        Ok(_) => Err(damaged(file, HEADER_BYTES, "unpacks to more than 1 GiB")),
        Err(cause) => Err(damaged(file, HEADER_BYTES, format!("cannot be unpacked: {cause}"))),
    }
}
