//! Turns the bytes of a file into UTF-8.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The reader that [`decode`] returns.
pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Drops a byte order mark (BOM), and turns UTF-16 that has one into UTF-8. Other bytes pass
/// unchanged.
pub fn decode<R: Read>(reader: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}
