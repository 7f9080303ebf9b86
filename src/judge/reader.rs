//! Reads the judge's input as UTF-8, and keeps what one read leaves unfinished for the next.
//!
//! A read may end in the middle of a word, as in `54\n10`. The `10` is then held back, and the text of
//! the next read starts with it.

use std::io::{self, Read};

use crate::error::{Error, Result};
use crate::files::decoded_as_typed;

pub(super) struct TextReader<R> {
    input: R,
    /// What has been read and not yet answered: the start of a word or of a line.
    held: Vec<u8>,
}

/// The outcome of one read.
pub(super) struct ReadText<'a> {
    /// The text that was held back, and then the new bytes.
    pub(super) text: &'a [u8],
    /// How many of the bytes are new. 0 means that the input has ended.
    pub(super) new_bytes: usize,
}

/// A reader of `input`, which is UTF-8, or UTF-16 with a byte-order mark.
pub(super) fn text_reader(input: impl Read) -> TextReader<impl Read> {
    TextReader { input: decoded_as_typed(input), held: Vec::new() }
}

impl<R: Read> TextReader<R> {
    /// Moves the held text to the start of `buffer`, and reads once into the rest. The buffer must be
    /// longer than the held text.
    pub(super) fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Result<ReadText<'a>> {
        let held_bytes = self.held.len();
        let new_bytes = loop {
            match self.input.read(&mut buffer[held_bytes..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome.map_err(Error::Input)?,
            }
        };
        buffer[..held_bytes].copy_from_slice(&self.held);
        self.held.clear();
        Ok(ReadText { text: &buffer[..held_bytes + new_bytes], new_bytes })
    }

    /// Keeps the unfinished end of a read's text, to start the next read's.
    pub(super) fn hold_back(&mut self, text: &[u8]) {
        self.held.extend_from_slice(text);
    }

    /// Takes back the text that is held.
    #[cfg(any(unix, windows))]
    pub(super) fn take_held(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.held)
    }
}
