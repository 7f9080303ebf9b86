//! The bases of a command line, which may be pasted from source code.

use jimmy::cli::{self, Work};
use jimmy::notation;
use jimmy::primality::Bases;
use jimmy::text::{counted, joined};

/// The help of `--base`, for a command that also has `--kind`.
pub const KIND_BASES: &str = "The bases, up to 64, each from 2 to 2**64-1; with a Lucas kind, a \
    number must also pass Miller-Rabin to them [default: 2; none for the Lucas, Fibonacci and Frobenius tests]";

// The `--base` flag.
#[derive(clap::Args, Debug)]
pub struct BaseFlag {
    /// A set of up to 64 Miller-Rabin bases
    #[arg(long = "base", visible_alias = "bases", value_name = "B[,B...]")]
    bases: Vec<String>,
}

impl BaseFlag {
    /// The bases, or `None` if the flag is absent.
    pub fn given(&self) -> anyhow::Result<Option<Bases>> {
        if self.bases.is_empty() { Ok(None) } else { read(&self.bases).map(Some) }
    }

    /// Calls [`show`] with this flag's values. A command calls this before its work, unless its output
    /// lists the bases anyway.
    pub fn show(&self, work: &Work) {
        show(&self.bases, work);
    }
}

/// The set of all the bases in some arguments.
pub fn read(arguments: &[String]) -> anyhow::Result<Bases> {
    Ok(Bases::new(&numbers_of(arguments)?)?)
}

/// Lists on stderr the bases that were read from `arguments`, if the user might have meant other ones.
/// `9,375` is read as two bases, for example, but may mean 9375. Arguments that cannot be read are
/// left for [`read`] to refuse.
pub fn show(arguments: &[String], work: &Work) {
    if !work.quiet
        && could_be_misread(&arguments.join(" "))
        && let Ok(numbers @ [_, ..]) = numbers_of(arguments).as_deref()
    {
        let count = counted(numbers.len() as u64, "base");
        cli::note(format_args!("note: read {count}: {}", joined(numbers, ", ")));
    }
}

/// The numbers of all the arguments, in their order. Each argument is parsed as a list of its own.
///
/// The shell splits an unquoted `bases = 2, 7, 61` into five arguments. So if one argument is `=`, all
/// are joined and parsed as one text.
fn numbers_of(arguments: &[String]) -> jimmy::Result<Vec<u64>> {
    if arguments.iter().any(|argument| argument == "=") {
        return notation::bases(&arguments.join(" "));
    }
    let mut numbers = Vec::new();
    for argument in arguments {
        numbers.extend(notation::bases(argument)?);
    }
    Ok(numbers)
}

/// Whether a text holds more than plain numbers, or has three digits that could be the end of the
/// number before them, as in `9,375` or `9 375`.
fn could_be_misread(text: &str) -> bool {
    let words = Vec::from_iter(text.split([',', ' ']));
    words.iter().any(|word| !word.bytes().all(|byte| byte.is_ascii_digit()))
        || words.iter().skip(1).any(|word| word.len() == 3)
}
