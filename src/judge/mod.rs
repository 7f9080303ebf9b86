//! The judge: reads the contest problem's input, and writes its answers.
//!
//! ```
//! let mut output = Vec::new();
//! jimmy::judge::answer(None, "54\n341\n-1\n".as_bytes(), &mut output, jimmy::Run::default())?;
//! assert_eq!(output, b"54 is not a Jimmy-number\n341 is a Jimmy-number\n");
//! # Ok::<(), jimmy::Error>(())
//! ```

// The input is cut into *pieces*. A piece is the text that one thread answers at a time.
// `docs/internals/judge.md` describes the method.
//
// | File | Job |
// |---|---|
// | `problem.rs`, `text_format.rs` | Define the problems and their formats, which `check` uses too |
// | `reader.rs` | Reads and decodes the input |
// | `stream.rs`, `file.rs` | Cut the text of a reader, or of a file, into pieces |
// | `scan.rs` | Defines words, blanks, comments and lines |
// | `parse.rs` | Finds the numbers of a piece |
// | `draft.rs`, `lookups.rs`, `piece.rs` | Answer the numbers of a piece |
// | `queue.rs`, `writer.rs` | Write the answers in order, and end the judge at -1 or at an error |
// | `words.rs` | Gives the words of the input to another caller, such as `jimmy explain` |

mod draft;
#[cfg(any(unix, windows))]
mod file;
mod lookups;
mod parse;
mod piece;
mod problem;
#[cfg(any(unix, windows))]
mod queue;
mod reader;
mod scan;
mod stream;
mod text_format;
mod words;
mod writer;

#[cfg(any(unix, windows))]
pub use file::answer_file;
pub use problem::{Answer, Problem};
pub use stream::answer;
pub use text_format::{FormatOptions, TextFormat};
pub use words::{InputWord, read_words};
