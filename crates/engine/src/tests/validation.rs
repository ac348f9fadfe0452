//! Fails a test on any error that Vulkan's validation layers or GL's debug output report.
//!
//! A debug build of wgpu turns the layers on, with their checks of synchronisation, wherever they
//! are installed. It passes what they say to `log`.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use cub3d_format::testing::{is_driver_complaint, left_out};
use log::{Level, LevelFilter, Log, Metadata, Record};

static ERRORS: Mutex<Vec<String>> = Mutex::new(Vec::new());
static LACKS_LAYERS: AtomicBool = AtomicBool::new(false);

struct Listener;

impl Log for Listener {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("wgpu_hal")
    }

    fn log(&self, record: &Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let text = record.args().to_string();
        if text.contains("VALIDATION requested, but unable to find layer") {
            LACKS_LAYERS.store(true, Ordering::Relaxed);
        }
        if record.level() == Level::Error && is_driver_complaint(&text) {
            ERRORS.lock().unwrap().push(text);
        }
    }

    fn flush(&self) {}
}

/// Only one test at a time may call this.
pub(super) fn watch(test: impl FnOnce()) {
    _ = log::set_logger(&Listener);
    log::set_max_level(LevelFilter::Debug);
    ERRORS.lock().unwrap().clear();
    test();
    if LACKS_LAYERS.swap(false, Ordering::Relaxed) && cfg!(target_os = "linux") {
        left_out("Vulkan's validation layers");
    }
    let errors = std::mem::take(&mut *ERRORS.lock().unwrap());
    assert!(
        errors.is_empty(),
        "{} errors; the first: {}",
        errors.len(),
        errors[0]
    );
}
