//! Turns the bytes of a text file into UTF-8.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Reads `input` as UTF-8 with no byte-order mark. The input may be UTF-8, or UTF-16 that begins
/// with a byte-order mark, as Windows PowerShell writes it.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(EndsOnce(Some(input)))
}

/// [`decoded`], for an input of which each line must be answered as soon as it is typed. The text may gain
/// a space at the start of its second line.
pub(crate) fn decoded_as_typed(input: impl Read) -> impl Read {
    decoded(ShortFirstLine { input, bytes_seen: 0 })
}

/// Pads a first line of two bytes with a space.
///
/// The decoder looks for a byte-order mark, so it waits for three bytes before it yields any. A typed
/// `7` and its line feed would otherwise go unanswered until the next line.
struct ShortFirstLine<R> {
    input: R,
    bytes_seen: usize,
}

impl<R: Read> Read for ShortFirstLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.bytes_seen = self.bytes_seen.saturating_add(count);
        let needs_padding = self.bytes_seen == 2
            && (1..buffer.len()).contains(&count)
            && buffer[count - 1].is_ascii_whitespace();
        if !needs_padding {
            return Ok(count);
        }
        buffer[count] = b' ';
        if buffer[count - 1] == b'\r' {
            // The space must not come between a CR and the LF that may follow.
            buffer.swap(count - 1, count);
        }
        Ok(count + 1)
    }
}

/// Wraps a reader, and never reads from it again once it has reported the end of input. The decoder
/// reads once more after the end, and a terminal would then wait for a second Ctrl-D.
struct EndsOnce<R>(Option<R>);

impl<R: Read> Read for EndsOnce<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(input) = &mut self.0 else { return Ok(0) };
        let count = input.read(buffer)?;
        if count == 0 && !buffer.is_empty() {
            self.0 = None;
        }
        Ok(count)
    }
}
