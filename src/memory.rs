//! The allocator. A command wants it fast, and a server wants it to give memory back.

use mimalloc::{MiMalloc, option_set, sys::mi_option_purge_delay};

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// Reading files makes garbage on threads that then sleep, and would hold on to it.
pub fn while_loading() {
    // A huge page stays whole for as long as any byte of it is in use.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    option_set(mi_option_purge_delay, 0);
}

/// Freed memory waits this many milliseconds for the next request: with no wait, pages take half as long again.
pub fn while_serving() {
    option_set(mi_option_purge_delay, 10);
}
