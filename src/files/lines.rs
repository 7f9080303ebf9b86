//! Reads text in pieces that each hold whole lines.
//!
//! So different threads can parse different pieces. A piece is yielded as soon as a read completes a
//! line, so a program can also answer each line that a person types.

use std::io::{self, Read};

use super::decode::decoded_as_typed;

/// The most bytes that are read at once. With 256 KiB, `jimmy filter` takes several times the memory
/// under mimalloc, the allocator of the packaged programs.
const PIECE_BYTES: usize = 1 << 16;
/// A line is refused once more than this many of its bytes have been read with no line end.
const LONGEST_LINE: usize = 1 << 18;

/// An iterator over pieces of text. Each piece holds the lines that one read completed, with their line
/// ends. The iterator ends after an error.
pub struct Lines<'a> {
    input: Option<Box<dyn Read + 'a>>,
    /// The start of a line whose end has not been read yet.
    held: Vec<u8>,
}

impl<'a> Lines<'a> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(input: impl Read + 'a) -> Self {
        Self { input: Some(Box::new(decoded_as_typed(input))), held: Vec::new() }
    }

    fn read_piece(&mut self, input: &mut dyn Read) -> io::Result<Option<Vec<u8>>> {
        let mut piece = std::mem::take(&mut self.held);
        loop {
            let held = piece.len();
            if held > LONGEST_LINE {
                return Err(io::Error::other(format!(
                    "a line is longer than {LONGEST_LINE} bytes"
                )));
            }
            piece.resize(held + PIECE_BYTES, 0);
            let count = match input.read(&mut piece[held..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => None,
                outcome => Some(outcome?),
            };
            piece.truncate(held + count.unwrap_or(0));
            if count == Some(0) {
                return Ok((held > 0).then_some(piece));
            }
            // A carriage return at the very end may yet get its line feed.
            let settled = piece.strip_suffix(b"\r").unwrap_or(&piece);
            if let Some(end) = settled.iter().rposition(|byte| b"\r\n".contains(byte)) {
                self.held = piece.split_off(end + 1);
                return Ok(Some(piece));
            }
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut input = self.input.take()?;
        let piece = self.read_piece(&mut input).transpose()?;
        self.input = piece.is_ok().then_some(input);
        Some(piece)
    }
}

/// Splits `text` into its first line and the text after that line. The line's LF, CRLF or CR is in
/// neither part.
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) =
        text.split_at(text.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(text.len()));
    (line, rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over a few bytes at a time.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let len = buffer.len().min(self.1);
            self.0.read(&mut buffer[..len])
        }
    }

    #[test]
    fn the_lines_do_not_depend_on_the_reads() {
        for size in 1..12 {
            let mut lines = Vec::new();
            for piece in
                Lines::new(Trickle(b"one\r\n\r\nthree\rfour\n\r\rseven", size)).map(Result::unwrap)
            {
                let mut rest = &piece[..];
                while !rest.is_empty() {
                    let line;
                    (line, rest) = split_line(rest);
                    lines.push(String::from_utf8_lossy(line).into_owned());
                }
            }
            assert_eq!(lines, ["one", "", "three", "four", "", "", "seven"], "{size}");
        }
    }

    #[test]
    fn a_short_first_line_does_not_wait_for_the_next() {
        let typed = b"7\n".chain(&b"9\n"[..]);
        assert_eq!(Lines::new(typed).next().unwrap().unwrap(), b"7\n");
    }

    #[test]
    fn a_line_of_the_greatest_length_is_one_piece() {
        let line = "7".repeat(LONGEST_LINE) + "\n";
        assert!(Lines::new(line.as_bytes()).map(Result::unwrap).eq([line.as_bytes()]));
    }

    #[test]
    fn an_endless_line_is_refused() {
        let pieces = Vec::from_iter(Lines::new(io::repeat(b'7')));
        assert!(matches!(&pieces[..], [Err(error)] if error.to_string().contains("longer than")));
    }
}
