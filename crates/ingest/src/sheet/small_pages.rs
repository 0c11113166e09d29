//! The encoding detector scatters a few dozen letters over a table with room for a million. On huge pages,
//! that clears 60 MB of memory.

#[cfg(target_os = "linux")]
pub fn on_small_pages<T>(work: impl FnOnce() -> T) -> T {
    use rustix::thread::{disable_transparent_huge_pages, transparent_huge_pages_are_disabled};

    // The setting is the whole process's, so only one thread at a time may change it and put it back.
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    let were_disabled = transparent_huge_pages_are_disabled().unwrap_or(false);
    let _ = disable_transparent_huge_pages(true);
    let result = work();
    let _ = disable_transparent_huge_pages(were_disabled);
    result
}

#[cfg(not(target_os = "linux"))]
pub fn on_small_pages<T>(work: impl FnOnce() -> T) -> T {
    work()
}
