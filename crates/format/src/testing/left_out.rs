//! For tests that need a driver, a display or a corpus.

use std::io::Write;

/// Says that the running test is left out, or fails it under `scripts/test`, which promises to
/// leave out none.
pub fn left_out(missing: &str) {
    assert!(
        std::env::var_os("CUB3D_TEST_ALL").is_none(),
        "this test needs {missing}"
    );
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    // Not `eprintln!`, which the harness hides when a test passes.
    let notice = format!("LEFT OUT {test}: it needs {missing}; ./scripts/test installs that\n");
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
}
