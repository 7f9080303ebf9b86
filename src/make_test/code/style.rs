//! How a test is to be written: its language, its function's name, and which code.

use super::language::Language;
use crate::choice::Choice;
use crate::error::{MakeTestError, Result};
use crate::text::quoted;

/// The most characters in a function's name. C99 promises that a compiler tells this many apart.
const LONGEST_NAME: usize = 63;

/// How a test is to be written. A [`Language`] converts to its default style, which is the tuned code.
///
/// ```
/// use jimmy::make_test::{Language, Request, Style};
///
/// let test = Request::new(1000).make(None, jimmy::Run::default())?;
/// let style = Style::from(Language::Python).with_short(true).with_name("is_small_prime")?;
/// assert!(test.written(&style)?.code.contains("def is_small_prime("));
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style {
    pub(super) language: Language,
    name: Option<String>,
    pub(super) is_short: bool,
    pub(in crate::make_test) is_verifier: bool,
}

impl From<Language> for Style {
    fn from(language: Language) -> Self {
        Self { language, name: None, is_short: false, is_verifier: false }
    }
}

impl Style {
    /// Names the function. The name must be an ASCII identifier that begins with a letter, and that
    /// neither the language nor the code already uses.
    pub fn with_name(self, name: &str) -> Result<Self> {
        let is_identifier = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && name.len() <= LONGEST_NAME;
        if !is_identifier {
            return Err(MakeTestError::NotAName { quoted: quoted(name), most: LONGEST_NAME }.into());
        }
        if self.language.reserved_words().split_whitespace().any(|word| word == name) {
            let language = self.language.name();
            return Err(MakeTestError::NameTaken { name: name.into(), language }.into());
        }
        Ok(Self { name: Some(name.into()), ..self })
    }

    /// If `is_short`, the code is the plainest, and not the fastest. It has no short path.
    #[must_use]
    pub fn with_short(self, is_short: bool) -> Self {
        Self { is_short, ..self }
    }

    /// If `is_verifier`, what is written is not the test, but a C program that checks the test. That
    /// fails unless the test's language is C.
    pub fn with_verifier(self, is_verifier: bool) -> Result<Self> {
        if is_verifier && self.language != Language::C {
            return Err(MakeTestError::VerifierNeedsC { language: self.language.name() }.into());
        }
        Ok(Self { is_verifier, ..self })
    }

    pub(super) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.language.usual_name())
    }

    /// The flags of `jimmy make-test` that write the test in this style.
    pub(super) fn flags(&self) -> String {
        let mut flags = format!("--language {}", self.language.name());
        if self.is_short {
            flags += " --short";
        }
        if let Some(name) = &self.name {
            flags += &format!(" --name {name}");
        }
        flags
    }
}
