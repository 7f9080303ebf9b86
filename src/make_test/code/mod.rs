//! Writes a test in a programming language, from a Jinja template.
//!
//! | File | Holds |
//! |---|---|
//! | `tuned/` | Each language's template of the fastest code |
//! | `short/` | Each language's template of the plainest code |
//! | `verifier.jinja` | The template of the C program that checks a written test |
//! | `render` | The calls that fill a template, and the variables that a template may use |
//! | `tuning` | The numbers in the tuned code that affect only its speed |
//! | `comment` | The wording of the comment at the top of the code |
//! | `style`, `language`, `reserved` | What a user may choose, and how each language spells things |

mod comment;
mod language;
mod render;
mod reserved;
mod style;
mod tuning;

pub use language::Language;
pub use render::WrittenTest;
pub use style::Style;
