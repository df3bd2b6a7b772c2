//! The system's allocator, with a plain message in place of Rust's abort when there is no more memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::Once;

use crate::ending;

const MESSAGE: &[u8] = b"crdcheck: ran out of memory; allow it more, or check fewer files at once\n";

pub struct Allocator;

// SAFETY: each call goes to `System` as it is, and a failure ends the process without unwinding.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_give_up(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_give_up(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_give_up(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn or_give_up(block: *mut u8) -> *mut u8 {
    if block.is_null() { give_up() } else { block }
}

#[cold]
fn give_up() -> ! {
    // Several threads may run out at once.
    static SAID: Once = Once::new();
    SAID.call_once(|| drop(io::stderr().write_all(MESSAGE)));
    ending::give_up()
}
