#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cub3d::fuzzing::shared(bytes));
