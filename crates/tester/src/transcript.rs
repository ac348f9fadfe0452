//! What a program prints. It is read as fast as it comes and only its two ends are kept, so a flood
//! neither blocks the program nor fills the memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

/// In bytes. A longer line is broken up.
const LONGEST_LINE: u64 = 400;
/// This many lines are kept from the start, and as many from the end.
const LINES_KEPT: usize = 8;
const SANITIZER_REPORT: &str = "ERROR: AddressSanitizer";

/// The output of one stream.
#[derive(Clone, Debug, Default)]
pub(super) struct Transcript {
    first: Vec<Vec<u8>>,
    last: VecDeque<Vec<u8>>,
    skipped: u64,
    /// Some line is exactly `Error`, ignoring colour codes.
    pub has_error_line: bool,
    /// A program built with `-fsanitize=address` reports a crash, and then exits without a signal.
    pub has_sanitizer_report: bool,
}

impl Transcript {
    fn add(&mut self, line: &[u8], is_whole: bool) {
        // A cheap test first, so that most lines of a flood need no decoding.
        if line.contains(&b'E') {
            let text = plain(line);
            self.has_error_line |= is_whole && text.trim() == "Error";
            self.has_sanitizer_report |= text.contains(SANITIZER_REPORT);
        }
        if self.first.len() < LINES_KEPT {
            self.first.push(line.into());
            return;
        }
        self.last.push_back(line.into());
        if self.last.len() > LINES_KEPT {
            self.last.pop_front();
            self.skipped += 1;
        }
    }

    /// The kept lines, without colours and other escape sequences.
    pub fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.first.iter().map(|line| plain(line)).collect();
        if self.skipped > 0 {
            lines.push(format!("... {} more lines ...", self.skipped));
        }
        lines.extend(self.last.iter().map(|line| plain(line)));
        // The code that resets the colour often comes after the last line end.
        lines.pop_if(|line| line.is_empty());
        lines
    }
}

pub(super) fn plain(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line);
    let stripped = anstream::adapter::strip_str(&text).to_string();
    stripped.trim_end().into()
}

/// Reads a stream into a transcript, on its own thread.
pub(super) struct Transcriber {
    transcript: Arc<Mutex<Transcript>>,
    /// Disconnects at the end of the stream.
    ended: Receiver<()>,
}

impl Transcriber {
    pub fn start(stream: impl Read + Send + 'static) -> io::Result<Self> {
        let transcript = Arc::new(Mutex::default());
        let (reading, ended) = mpsc::channel();
        let shared = Arc::clone(&transcript);
        thread::Builder::new().spawn(move || {
            transcribe(stream, &shared);
            drop(reading);
        })?;
        Ok(Self { transcript, ended })
    }

    /// Waits for the end of the stream, but only until `deadline`: an orphan may hold it open for
    /// ever.
    pub fn transcript(&self, deadline: Instant) -> Transcript {
        let patience = deadline.saturating_duration_since(Instant::now());
        _ = self.ended.recv_timeout(patience);
        let transcript = self.transcript.lock();
        transcript.unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn transcribe(stream: impl Read, transcript: &Arc<Mutex<Transcript>>) {
    let mut stream = BufReader::new(stream);
    let mut line = Vec::new();
    let mut starts_line = true;
    let is_wanted = || Arc::strong_count(transcript) > 1;
    while is_wanted() {
        line.clear();
        let mut piece = stream.by_ref().take(LONGEST_LINE);
        // A pseudo-terminal signals its end with an error, which may come in the middle of a line.
        _ = piece.read_until(b'\n', &mut line);
        if line.is_empty() {
            return;
        }
        let mut transcript = transcript.lock().unwrap_or_else(PoisonError::into_inner);
        transcript.add(&line, starts_line);
        starts_line = line.ends_with(b"\n");
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;
    use std::time::Duration;

    use super::*;

    fn transcript_of(text: &str) -> Transcript {
        let transcriber = Transcriber::start(Cursor::new(text.to_owned())).unwrap();
        transcriber.transcript(Instant::now() + Duration::from_secs(600))
    }

    #[test]
    fn the_error_line_may_have_a_colour_but_no_other_words() {
        let alone = [
            "Error\n",
            "a\nError\r\nb",
            "\x1b[1;31mError\n\x1b[0m",
            "Error",
        ];
        for text in alone {
            assert!(transcript_of(text).has_error_line, "{text:?}");
        }
        let broken_up = format!("{}Error\n", "x".repeat(LONGEST_LINE as usize));
        for text in ["Error: bad map\n", "error\n", "No Error\n", "", &broken_up] {
            assert!(!transcript_of(text).has_error_line, "{text:?}");
        }
    }

    #[test]
    fn a_flood_is_cut_to_its_ends_but_searched_throughout() {
        let noise = "noise\n".repeat(1000);
        let transcript = transcript_of(&format!("first\n{noise}Error\n{noise}last\n"));
        assert!(transcript.has_error_line);
        let lines = transcript.lines();
        assert_eq!(lines.len(), 2 * LINES_KEPT + 1);
        assert_eq!(lines[0], "first");
        assert_eq!(lines[LINES_KEPT], "... 1987 more lines ...");
        assert_eq!(lines[2 * LINES_KEPT], "last");
    }
}
