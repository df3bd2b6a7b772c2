//! An allocator that asks for memory in steps of a quarter. Each step is slow in V8, however small it is.

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::memory_size;

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

const PAGE: usize = 64 * 1024;

#[global_allocator]
static HEAP: Heap = Heap(new_wasm_dynamic_allocator());

struct Heap(WasmDynamicTalc);

// SAFETY: each call goes to talc as it is, and the spare block is returned with the layout that it was taken with.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let pages = memory_size::<0>();
        let block = unsafe { self.0.alloc(layout) };
        if memory_size::<0>() > pages
            && let Ok(spare) = Layout::from_size_align(pages / 4 * PAGE, 1)
        {
            // talc grows the memory for this block, and keeps it for later ones.
            let taken = unsafe { self.0.alloc(spare) };
            if !taken.is_null() {
                unsafe { self.0.dealloc(taken, spare) };
            }
        }
        block
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { self.0.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { self.0.dealloc(block, layout) }
    }
}
