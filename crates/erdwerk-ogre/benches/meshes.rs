//! Loads five meshes with their skeletons beside the real Ogre, and prints speed and memory.

use erdwerk_ogre::Library;
use erdwerk_source::{Vfs, write_atomic};
use std::alloc::{GlobalAlloc, Layout, System};
use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::Instant;

type Outcome<T> = Result<T, Box<dyn Error>>;

const MESHES: [&str; 5] = [
    "sibenik.mesh",
    "Sinbad.mesh",
    "Clonk.ocd/Graphics.mesh",
    "Alien.ocd/Graphics.mesh",
    "Loom.ocd/Graphics.mesh",
];

/// As many as the reference script makes.
const LOADS: usize = 9;

/// The two take turns, so that a busy moment does not hit only one.
const ROUNDS: usize = 5;

static COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

struct Counter;

fn count(bytes: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

#[allow(unsafe_code, reason = "there is no other way to see the heap's peak")]
// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size().cast_signed());
        // SAFETY: the caller's guarantees are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-layout.size().cast_signed());
        // SAFETY: the caller's guarantees are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counter = Counter;

/// From the file on disk to everything that the renderer uploads. The library that comes back holds
/// it all.
fn load(file: &Path) -> Outcome<Library> {
    // The skeleton lies beside the mesh, so no location is needed.
    let library = Library::new(Vfs::new(), None::<&Path>);
    let model = library.model_at(file)?;
    for geometry in 0..model.mesh().geometries().len() {
        black_box(model.mesh().normals(geometry));
    }
    black_box(model.skin_matrices(&model.rest_pose()));
    Ok(library)
}

fn median(samples: impl Iterator<Item = Outcome<f64>>) -> Outcome<f64> {
    let mut samples = samples.collect::<Outcome<Vec<f64>>>()?;
    samples.sort_by(f64::total_cmp);
    Ok(samples[samples.len() / 2])
}

fn our_milliseconds(file: &Path) -> Outcome<f64> {
    median((0..LOADS).map(|_| {
        let start = Instant::now();
        let _kept = load(file)?;
        Ok(start.elapsed().as_secs_f64() * 1000.0)
    }))
}

fn ogres_milliseconds(script: &Path, file: &Path) -> Outcome<f64> {
    let output = Command::new(script).arg("--time-load").arg(file).output()?;
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(answer["load_ms"].as_f64().ok_or_else(|| format!("Ogre gave no time: {answer}"))?)
}

/// The bytes of heap at the peak of a load, and after it.
fn memory(file: &Path) -> Outcome<[f64; 2]> {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    let _kept = load(file)?;
    COUNTING.store(false, Relaxed);
    Ok([&PEAK, &HELD].map(|bytes| bytes.load(Relaxed) as f64))
}

/// Copies a mesh and its skeleton out of their pack; gives the mesh's new path and the bytes of
/// both.
fn unpack(corpus: &Library, name: &str, folder: &Path) -> Outcome<(PathBuf, f64)> {
    let model = corpus.model(name)?;
    let skeleton =
        model.file().skeleton_name.iter().map(|skeleton| model.path().with_file_name(skeleton));
    let copy_of =
        |file: &Path| folder.join(name).with_file_name(file.file_name().unwrap_or_default());
    let mut size = 0.0;
    for file in skeleton.chain([model.path().to_owned()]) {
        let bytes = corpus.vfs().read(&file)?;
        write_atomic(&copy_of(&file), &bytes)?;
        size += bytes.len() as f64;
    }
    Ok((copy_of(model.path()), size))
}

fn main() -> Outcome<()> {
    let script = testkit::inspect_mesh();
    let (samples, game) = (testkit::ogre_samples(), testkit::openclonk());
    let folder = tempfile::tempdir()?;
    let corpus = Library::new(Vfs::new(), [samples, game.join("Objects.ocd"), game]);

    println!(
        "| Mesh | Files, MB | Ogre, ms | Erdwerk, ms | Speed | Peak heap / files | Kept / files |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut product = 1.0;
    for name in MESHES {
        let (file, size) = unpack(&corpus, name, folder.path())?;
        let rounds = (0..ROUNDS)
            .map(|_| Ok([ogres_milliseconds(&script, &file)?, our_milliseconds(&file)?]));
        let rounds = rounds.collect::<Outcome<Vec<_>>>()?;
        let side = |index: usize| median(rounds.iter().map(|round| Ok(round[index])));
        let (ogre, ours) = (side(0)?, side(1)?);
        let [peak, kept] = memory(&file)?.map(|bytes| bytes / size);
        let (megabytes, speed) = (size / 1e6, ogre / ours);
        println!(
            "| `{name}` | {megabytes:.1} | {ogre:.2} | {ours:.2} | {speed:.1}x | {peak:.1} | {kept:.1} |"
        );
        product *= speed;
    }
    println!(
        "| Geometric mean | | | | {:.1}x | | |",
        f64::powf(product, 1.0 / MESHES.len() as f64)
    );
    Ok(())
}
