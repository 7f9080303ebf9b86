//! Reading text as people save or type it.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// UTF-8 without a byte-order mark, from UTF-8 or from UTF-16 with one.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(EndsOnce(Some(input)))
}

/// Never reads past an end of input, where a terminal would wait for a second Ctrl-D.
struct EndsOnce<R>(Option<R>);

impl<R: Read> Read for EndsOnce<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.as_mut().map_or(Ok(0), |input| input.read(buffer))?;
        self.0.take_if(|_| count == 0 && !buffer.is_empty());
        Ok(count)
    }
}
