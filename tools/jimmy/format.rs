//! The flags that describe a judge's format.

use jimmy::judge::FormatOptions;

// The flags that change a line of the input or of the output.
#[derive(clap::Args, Debug, Default)]
pub struct FormatFlags {
    /// The answer for a prime [default: Yes]
    #[arg(long, value_name = "WORD", allow_negative_numbers = true)]
    yes: Option<String>,

    /// The answer for any other number [default: No]
    #[arg(long, value_name = "WORD", allow_negative_numbers = true)]
    no: Option<String>,

    /// The input has no count before its numbers
    #[arg(long)]
    no_count: bool,

    // clap would print the three characters of the first field as a line break.
    #[arg(long, value_name = "TEMPLATE")]
    #[arg(
        help = "One line of output, such as \"Case {case}: {answer}\". An n in braces stands for the number"
    )]
    line: Option<String>,
}

impl FormatFlags {
    pub fn options(&self) -> FormatOptions {
        let mut options = FormatOptions::default();
        options.yes = self.yes.clone();
        options.no = self.no.clone();
        options.no_count = self.no_count;
        options.line = self.line.clone();
        options
    }
}
