//! Buffers what a program has printed since the last read, unfinished lines included.

use std::io::{self, Read};
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::process::OutputStream;
use crate::transcript::plain;

/// Only this many of the latest bytes are kept.
const BYTES_KEPT: usize = 4096;

#[derive(Clone, Default)]
pub(super) struct OutputTap(Arc<Mutex<Vec<u8>>>);

impl OutputTap {
    /// Wraps `stream`, so that all that is read from it is also copied here.
    pub fn tap(&self, stream: OutputStream) -> OutputStream {
        Box::new(TapReader(stream, self.clone()))
    }

    pub fn is_empty(&self) -> bool {
        self.bytes().is_empty()
    }

    /// Takes the buffered lines, without escape sequences. A carriage return starts a line too.
    pub fn take(&self) -> Vec<String> {
        let bytes = mem::take(&mut *self.bytes());
        let lines = bytes.split(|byte| b"\r\n".contains(byte)).map(plain);
        lines.filter(|line| !line.is_empty()).collect()
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct TapReader(OutputStream, OutputTap);

impl Read for TapReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let mut bytes = self.1.bytes();
        bytes.extend(&buffer[..count]);
        let surplus = bytes.len().saturating_sub(BYTES_KEPT);
        bytes.drain(..surplus);
        Ok(count)
    }
}
