//! Judge input in, the statement's answers out.
//!
//! ```
//! let mut output = Vec::new();
//! jimmy::judge::answer(None, "54\n341\n-1\n".as_bytes(), &mut output, jimmy::Run::default())?;
//! assert_eq!(output, b"54 is not a Jimmy-number\n341 is a Jimmy-number\n");
//! # Ok::<(), jimmy::Error>(())
//! ```

mod answers;
mod draft;
mod ends;
#[cfg(any(unix, windows))]
mod file;
mod lookups;
mod parse;
#[cfg(any(unix, windows))]
mod queue;
mod stream;

#[cfg(any(unix, windows))]
pub use file::answer_file;
pub use stream::answer;
