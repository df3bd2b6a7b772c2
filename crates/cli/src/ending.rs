//! Ending early, on a signal or for lack of memory, without leaving half a file or a temporary one behind.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::Duration;
use std::{fs, process, thread};

use crdcheck_command::TROUBLE;

/// Each write holds it for reading. Whoever ends the process takes it for writing, and so waits for them all.
static WRITES: RwLock<()> = RwLock::new(());
static TEMPORARY_FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A signal takes effect only once this is dropped.
pub fn delay() -> RwLockReadGuard<'static, ()> {
    // Most runs write nothing, and need no thread for signals.
    static WATCH: Once = Once::new();
    WATCH.call_once(watch_signals);
    WRITES.read().unwrap_or_else(PoisonError::into_inner)
}

/// Has a folder removed if a signal ends the process.
pub fn remove_on_signal(folder: &Path) {
    temporary_folders().push(folder.to_owned());
}

fn temporary_folders() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for the writes that have begun. No other begins while the result is held.
fn clear_up() -> RwLockWriteGuard<'static, ()> {
    let no_writes = WRITES.write().unwrap_or_else(PoisonError::into_inner);
    for folder in temporary_folders().iter() {
        let _ = fs::remove_dir_all(folder);
    }
    no_writes
}

/// Exits with the status for trouble. It allocates nothing.
pub fn give_up() -> ! {
    // The wait has a limit, since the caller may itself be in the middle of a write.
    for _ in 0..2000 {
        if let Ok(_no_writes) = WRITES.try_write() {
            process::exit(TROUBLE.into());
        }
        thread::sleep(Duration::from_millis(1));
    }
    process::exit(TROUBLE.into())
}

#[cfg(unix)]
fn watch_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    let watched = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new([0; 0]) else { return };
    let handle = signals.handle();
    let watcher = thread::Builder::new().spawn(move || {
        // A write past `ulimit -f` also fails with an error, which says more than its signal.
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        let _no_writes = clear_up();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
    if watcher.is_ok() {
        watched.for_each(|signal| drop(handle.add_signal(signal)));
    }
}

/// As under `nohup`. No library asks this without also changing it.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn watch_signals() {
    /// What Windows itself exits with on Ctrl-C.
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let _ = ctrlc::set_handler(|| {
        let _no_writes = clear_up();
        process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    });
}
