//! A glTF file's JSON and buffers. Every index and range in it is checked when it is followed.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::path::{Component, Path, PathBuf};

use data_url::DataUrl;
use erdwerk_model::FileInfo;
use erdwerk_source::{Bytes, Diagnostic, Text, Vfs};
use gltf::json::root::Get;
use gltf::json::{Index, Root, buffer};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::codes::{MODEL_INCOMPLETE, MODEL_TOO_LARGE, UNREADABLE_MODEL};

/// The most vertex attributes, indices, morph offsets and keys that a file may come to.
const MAX_VALUES: usize = 1 << 26;

const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

/// The extensions that act.
const EXTENSIONS: [&str; 7] = [
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub(super) struct File<'a> {
    vfs: &'a Vfs,
    pub path: &'a Path,
    pub root: Root,
    buffers: Vec<Bytes>,
    is_binary: bool,
    values: Cell<usize>,
    companions: RefCell<Vec<PathBuf>>,
    warnings: RefCell<Vec<Diagnostic>>,
}

fn damaged(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::new(&UNREADABLE_MODEL, path, format!("the glTF file is damaged: {cause}"))
        .remedy("restore it, or export it again")
}

fn outdated(path: &Path) -> Diagnostic {
    Diagnostic::new(&UNREADABLE_MODEL, path, "this is glTF 1.0, and only 2.0 can be read")
        .remedy("export it again as glTF 2.0")
}

/// The JSON and the buffer of a binary file.
fn split(bytes: &Bytes, path: &Path) -> Result<(Bytes, Option<Bytes>), Diagnostic> {
    match bytes.as_chunks().0 {
        [_, [1, 0, 0, 0], ..] => return Err(outdated(path)),
        [_, _, length, ..] if u32::from_le_bytes(*length) >= 20 => {}
        _ => return Err(damaged(path, "its header is cut short").at_offset(8)),
    }
    let glb = gltf::Glb::from_slice(bytes).map_err(|_| {
        damaged(path, format!("its chunks do not fit its {} bytes", bytes.len())).at_offset(8)
    })?;
    Ok((bytes.slice_ref(&glb.json), glb.bin.map(|bin| bytes.slice_ref(&bin))))
}

fn parse(text: &str, path: &Path, is_binary: bool) -> Result<Root, Diagnostic> {
    Root::from_str(text).or_else(|error| {
        let loose = serde_json::from_str::<Value>(text).unwrap_or_default();
        if loose["meshes"].is_object() {
            return Err(outdated(path));
        }
        without_pointers(loose).ok_or_else(|| {
            let problem = damaged(path, &error);
            let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            if is_binary { problem.at_offset(20 + at as u64) } else { problem.at(text, at..at + 1) }
        })
    })
}

/// The file without the channels that animate something other than a node, which the parser refuses.
fn without_pointers(mut root: Value) -> Option<Root> {
    for animation in root.get_mut("animations")?.as_array_mut()? {
        let channels = animation.get_mut("channels")?.as_array_mut()?;
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
    Root::from_str(&root.to_string()).ok()
}

impl<'a> File<'a> {
    pub(super) fn open(vfs: &'a Vfs, path: &'a Path) -> Result<Self, Diagnostic> {
        let bytes = vfs.read(path)?;
        let is_binary = bytes.starts_with(b"glTF");
        let (json, blob) = if is_binary { split(&bytes, path)? } else { (bytes, None) };
        let text = Text::decode(&json);
        let root = parse(text.as_str().trim_start_matches('\u{feff}'), path, is_binary)?;
        let (buffers, values, companions, warnings) = Default::default();
        let mut file = Self { vfs, path, root, buffers, is_binary, values, companions, warnings };
        file.check_extensions()?;
        let buffer = |(number, buffer): (usize, &buffer::Buffer)| match &buffer.uri {
            Some(uri) => file.buffer(uri),
            None => {
                blob.clone().ok_or_else(|| file.damaged(format!("buffer {number} has no data")))
            }
        };
        file.buffers =
            file.root.buffers.iter().enumerate().map(buffer).collect::<Result<_, _>>()?;
        Ok(file)
    }

    fn check_extensions(&self) -> Result<(), Diagnostic> {
        for name in &self.root.extensions_required {
            if COMPRESSIONS.contains(&name.as_str()) {
                let message =
                    format!("its meshes are compressed with {name}, which cannot be read");
                return Err(Diagnostic::new(&UNREADABLE_MODEL, self.path, message)
                    .remedy("export it again without compression"));
            }
            if !EXTENSIONS.contains(&name.as_str()) {
                self.warn(format!("it is shown without {name}"), "export it again without that");
            }
        }
        Ok(())
    }

    /// The path that a URI stands for, counted from the file's folder; `None` if it holds the data itself.
    pub(super) fn file_name(uri: &str) -> Option<String> {
        let name = || percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        (!uri.starts_with("data:")).then(name)
    }

    /// Any file at all would pass for a buffer and end up in exports, so none from elsewhere is read.
    fn buffer(&self, uri: &str) -> Result<Bytes, Diagnostic> {
        let is_below = |name: &String| {
            Path::new(name)
                .components()
                .all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
        };
        let Some(outside) = Self::file_name(uri).filter(|name| !is_below(name)) else {
            return self.fetch(uri);
        };
        let message = format!("its buffer {outside:?} lies outside its folder");
        Err(Diagnostic::new(&UNREADABLE_MODEL, self.path, message)
            .remedy("export it again, with its buffer beside it"))
    }

    /// The bytes that a URI holds or names.
    pub(super) fn fetch(&self, uri: &str) -> Result<Bytes, Diagnostic> {
        let Some(name) = Self::file_name(uri) else {
            let decoded = DataUrl::process(uri).ok().and_then(|url| url.decode_to_vec().ok());
            let (bytes, _) = decoded.ok_or_else(|| self.damaged("a data URI is not base64"))?;
            return Ok(bytes.into());
        };
        let path = self.path.with_file_name(name.trim_start_matches('/'));
        self.companions.borrow_mut().push(path.clone());
        self.vfs.read(&path).map_err(|cause| {
            let message = format!("it needs {name:?}, which cannot be read: {}", cause.message);
            Diagnostic::new(&UNREADABLE_MODEL, self.path, message)
                .remedy("copy that file along with it")
        })
    }

    /// The item at `index`, which messages call a `noun`.
    pub(super) fn get<T>(&self, index: Index<T>, noun: &str) -> Result<&T, Diagnostic>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| self.damaged(format!("there is no {noun} {index}")))
    }

    /// The bytes of a buffer view, and its stride if it states one.
    pub(super) fn view(
        &self,
        index: Index<buffer::View>,
    ) -> Result<(Bytes, Option<usize>), Diagnostic> {
        let view = self.get(index, "buffer view")?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let end = start.saturating_add(view.byte_length.0);
        let buffer = self.buffers.get(view.buffer.value()).filter(|it| end <= it.len() as u64);
        let past = || self.damaged(format!("buffer view {index} ends past buffer {}", view.buffer));
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
        Ok((buffer.ok_or_else(past)?.slice(start as usize..end as usize), stride))
    }

    /// Counts `values` against the limit, before room is made for them.
    pub(super) fn spend(&self, values: usize) -> Result<(), Diagnostic> {
        self.values.set(self.values.get().saturating_add(values));
        self.within(self.values.get(), MAX_VALUES, "vertex attributes, indices and keys")
    }

    pub(super) fn within(&self, count: usize, limit: usize, what: &str) -> Result<(), Diagnostic> {
        if count <= limit {
            return Ok(());
        }
        let message = format!("it has more {what} than the limit of {limit}");
        Err(Diagnostic::new(&MODEL_TOO_LARGE, self.path, message).remedy("export less of it"))
    }

    pub(super) fn damaged(&self, cause: impl Display) -> Diagnostic {
        damaged(self.path, cause)
    }

    pub(super) fn warn(&self, message: impl Into<String>, remedy: &str) {
        let warning = Diagnostic::new(&MODEL_INCOMPLETE, self.path, message).remedy(remedy);
        let mut warnings = self.warnings.borrow_mut();
        if warnings.last() != Some(&warning) {
            warnings.push(warning);
        }
    }

    /// What has been learnt about the file itself.
    pub(super) fn info(&self) -> FileInfo {
        FileInfo {
            path: self.path.into(),
            format: if self.is_binary { "Binary glTF 2.0" } else { "glTF 2.0" }.into(),
            companions: self.companions.take(),
            warnings: self.warnings.take(),
            ..FileInfo::default()
        }
    }
}
