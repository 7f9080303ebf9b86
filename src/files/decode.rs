//! Reading text as people save it.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// UTF-8 without a byte-order mark, from UTF-8 or from UTF-16 with one.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}
