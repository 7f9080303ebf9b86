//! Reads and writes the JSON of a job's result.
//!
//! Serde compiles its code anew for each pair of a value's type and a reader's or writer's type. All of
//! a job's files go through these two functions, so that there is only one type of each.

use std::io::{self, BufReader, BufWriter, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value that can be written as JSON. Unlike [`Serialize`], this trait can be a trait object.
pub(super) trait Body {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;
}

impl<T: Serialize> Body for T {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        serde_json::to_writer(&mut out, self)?;
        out.flush()
    }
}

pub(super) fn read_json<T: DeserializeOwned>(input: &mut dyn Read) -> serde_json::Result<T> {
    serde_json::from_reader(BufReader::new(input))
}
