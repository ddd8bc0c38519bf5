//! Counts what a piece of code allocates. A binary opts in with
//! `#[global_allocator] static ALLOCATOR: Counting = Counting;`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// The system allocator, with counts for each thread.
#[derive(Debug)]
pub struct Counting;

/// What a piece of code allocated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allocations {
    /// Allocations and reallocations.
    pub calls: usize,
    /// The most bytes that were held at once.
    pub peak: usize,
    /// The bytes that were still held at the end.
    pub held: usize,
}

thread_local! {
    static COUNTS: Cell<Allocations> = const { Cell::new(Allocations { calls: 0, peak: 0, held: 0 }) };
}

fn record(calls: usize, freed: usize, taken: usize) {
    let before = COUNTS.get();
    let held = before.held.saturating_sub(freed) + taken;
    COUNTS.set(Allocations { calls: before.calls + calls, peak: before.peak.max(held), held });
}

// SAFETY: every call is passed on to `System` unchanged, and counting does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(1, 0, layout.size());
        // SAFETY: the caller's guarantees are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record(0, layout.size(), 0);
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(1, layout.size(), size);
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// Runs `work`, and tells what it allocated on this thread.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Allocations) {
    COUNTS.take();
    drop(std::hint::black_box(Box::new(0_u8)));
    assert_eq!(COUNTS.take().calls, 1, "`Counting` is not the global allocator");
    let result = work();
    (result, COUNTS.get())
}
