//! The system's allocator, with huge pages for large blocks, and a plain message in place of Rust's abort when there is
//! no more memory.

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
        handed_out(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        handed_out(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        handed_out(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn handed_out(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        give_up();
    }
    #[cfg(target_os = "linux")]
    if size > HUGE_PAGE {
        ask_for_huge_pages(block, size);
    }
    block
}

#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

/// Faulting a large file's tree in, 4 KiB at a time, takes a sixth of its check.
#[cfg(target_os = "linux")]
#[cold]
#[allow(unsafe_code)]
fn ask_for_huge_pages(block: *mut u8, size: usize) {
    // The advice covers every page of the block, since a mapping that it split could no longer be moved as one.
    let before = block.addr() % 4096;
    // SAFETY: this advice changes no contents and no rights, and a kernel that cannot take it only says so.
    unsafe { libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE) };
}

#[cold]
fn give_up() -> ! {
    // Several threads may run out at once.
    static SAID: Once = Once::new();
    SAID.call_once(|| drop(io::stderr().write_all(MESSAGE)));
    ending::give_up()
}
