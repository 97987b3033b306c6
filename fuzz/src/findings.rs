//! Keeps a run going past panics, and saves the shortest input for each place that panics.

use std::cell::Cell;
use std::path::Path;
use std::{env, fs, panic};

thread_local! {
    /// The last panic's place, as a file name, and its message.
    static LAST: Cell<(String, String)> = Cell::default();
}

const FOLDER_VARIABLE: &str = "WAVELENS_FINDINGS";

/// With no folder for findings, as when one is replayed, libFuzzer's hook stays, and a panic ends the process.
pub fn catch_panics() {
    if env::var_os(FOLDER_VARIABLE).is_some() {
        panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(|at| format!("{}-{}", at.file(), at.line())).unwrap_or_default();
            let place = place.rsplit("src/").next().unwrap_or_default().replace('/', "-");
            LAST.set((place, panic.to_string()));
        }));
    }
}

pub fn keep_if_it_panics(input: &[u8], target: fn(&[u8])) {
    if panic::catch_unwind(|| target(input)).is_ok() {
        return;
    }
    let (place, message) = LAST.take();
    let folder = env::var_os(FOLDER_VARIABLE).expect("without it, the panic would have ended the process");
    let path = Path::new(&folder).join(format!("panic-{place}"));
    match fs::metadata(&path) {
        Ok(known) if known.len() <= input.len() as u64 => return,
        Ok(_) => {}
        Err(_) => eprintln!("{message}"),
    }
    fs::write(path, input).expect("the folder for findings is writable");
}
