//! A call allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use erdwerk_script::Parameters;

use crate::world::{World, working};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: both methods pass their arguments on to the system's allocator unchanged.
#[expect(unsafe_code, reason = "only an allocator can count allocations")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, through `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn neither_strings_nor_deep_calls_nor_faults_allocate() {
    let program = working(
        r#"func Deep(n) { if (n) return Deep(n - 1) + 1; }
        global func F(x, y) {
            x = Deep(100) + GetMaterialVal("Density", "Material", Material(MaterialName(1)));
            return 1 / y;
        }"#,
    );
    let before = ALLOCATIONS.get();
    assert!(before > 0, "compiling allocates, so the counter should have moved");
    let (mut sound, mut failing) =
        (Parameters { y: 1, ..Parameters::default() }, Parameters::default());
    let results =
        [&mut sound, &mut failing].map(|call| program.call(0, call, &mut World::default()).is_ok());
    assert_eq!((ALLOCATIONS.get(), results, sound.x), (before, [true, false], 125));
}
