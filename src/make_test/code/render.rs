//! Fills a template with a test's bases and tables.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use serde::Serialize;

use super::comment::{AUTHORSHIP, command, opening_comment};
use super::language::{Language, wrapped_list};
use super::style::Style;
use super::tuning::{DIVISORS_PER_ROUND, FIRST_DIVISORS, divisors, groups};
use crate::error::{MakeTestError, Result};
use crate::json::Digits;
use crate::make_test::design::{BaseTable, Design, NARROW_END};
use crate::make_test::proved::{ProvedTest, TestRecord};
use crate::text::joined;

/// A test's source code, with the figures that describe the test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WrittenTest {
    /// The last number that the test decides.
    #[serde(with = "Digits")]
    pub max: u64,
    /// How many strong tests a prime takes, at most.
    pub tests: u32,
    /// The size of the code's tables of bases, which is 0 if all the bases are fixed.
    pub table_bytes: u64,
    /// The source code of the test, or of its verifier.
    pub code: String,
}

impl ProvedTest {
    /// The tuned source code, which needs no library. It opens with a comment on its range and its proof.
    pub fn code(&self, language: Language) -> String {
        test_code(&self.0, &language.into())
    }

    /// The source code in a chosen style, with the test's figures, as a reply that serde can write.
    ///
    /// It fails only if a verifier is asked for a test that goes past 2^32 and lacks the base 2.
    pub fn written(&self, style: &Style) -> Result<WrittenTest> {
        let record = &self.0;
        let code = if style.is_verifier {
            verifier_code(record, style)?
        } else {
            test_code(record, style)
        };
        let table_bytes =
            if style.is_short { record.design.table_bytes() } else { self.table_bytes() };
        Ok(WrittenTest { max: self.max(), tests: self.tests(), table_bytes, code })
    }
}

fn render(template: &str, variables: Value) -> String {
    let try_render = || {
        let mut environment = Environment::empty();
        // A line that holds only a tag such as `{% endif %}` leaves no empty line in the code.
        let syntax =
            SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build()?;
        environment.set_syntax(syntax);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.render_str(template, variables)
    };
    try_render().expect("the templates are constants, and the tests render every branch of them")
}

fn verifier_code(record: &TestRecord, style: &Style) -> Result<String> {
    if !record.is_verifiable() {
        return Err(MakeTestError::VerifierNeedsBase2.into());
    }
    let max = record.asked.max;
    // A narrow test is checked by the sieve alone, and so needs no list.
    let census = record.proof.census.as_ref().filter(|_| max > NARROW_END).map(|census| {
        context! {
            bases => joined(&census.bases, ", "),
            max => census.max,
            count => census.count,
            checksum => census.checksum,
        }
    });
    let variables = context! {
        authorship => AUTHORSHIP,
        command => command(record, style),
        name => style.name(),
        max,
        // The largest k for which 2^k - 1 is in range.
        whole_bits => (u128::from(max) + 1).ilog2(),
        census,
    };
    Ok(render(include_str!("verifier.jinja"), variables))
}

/// The code of the test itself. The variables here are all those that its templates may use.
///
/// A *path* is the part of the code that decides the numbers of one size. The `main` path runs the
/// test's own bases. The short path, if there is one, comes before it in `paths`.
fn test_code(record: &TestRecord, style: &Style) -> String {
    let Style { language, is_short, .. } = *style;
    let max = record.asked.max;
    let short_path = record.short_path.filter(|_| !is_short);
    let main = path_variables(&record.design, max, language);
    let mut paths =
        Vec::from_iter(short_path.map(|path| path_variables(&path.design, NARROW_END, language)));
    paths.push(main.clone());

    let primes = divisors(bits_of_odd_numbers(max));
    let listed = |spell: fn(&u64) -> String, indent| wrapped_list(primes.iter().map(spell), indent);
    let variables = context! {
        comment => opening_comment(record, short_path, style),
        name => style.name(),
        is_snake_case => !style.name().contains(char::is_uppercase) && !style.name().contains("__"),
        max,
        max_in_hex => format!("{max:#x}"),
        has_upper_bound => max < u64::MAX,
        has_short_path => short_path.is_some(),
        first => paths[0].clone(),
        main,
        paths,
        // The odd primes of the main path's trial division. The short path uses a prefix of this list.
        prime_lines => listed(u64::to_string, if language == Language::Rust { "        " } else { "    " }),
        prime_macro_lines => listed(|prime| format!("TRIAL_PRIME({prime})"), "    "),
        first_divisors => Vec::from_iter(0..FIRST_DIVISORS),
        first_divisor_count => FIRST_DIVISORS,
        round => Vec::from_iter(0..DIVISORS_PER_ROUND),
        round_length => DIVISORS_PER_ROUND,
    };
    render(language.template(is_short), variables)
}

/// The bits of the largest odd number up to `max`, which is 32 for a `max` of 2^32.
fn bits_of_odd_numbers(max: u64) -> u32 {
    64 - max.saturating_sub(1).leading_zeros()
}

fn path_variables(design: &Design, max: u64, language: Language) -> Value {
    let mut bases = Vec::from_iter(design.bases.iter().map(u64::to_string));
    if design.table.is_some() {
        // Each template reads the table's base into a variable of this name.
        bases.push("hashed".into());
    }
    let groups = groups(&bases);
    let primes = divisors(bits_of_odd_numbers(max));
    let last_prime = primes[primes.len() - 1];
    let is_narrow = max <= NARROW_END;
    context! {
        is_narrow,
        // These go into the names of the path's functions and table.
        size => if is_narrow { "32" } else { "64" },
        tests => design.tests(),
        bases => bases.join(", "),
        lanes => groups[0].len(),
        groups => Vec::from_iter(groups.iter().map(|group| group.join(", "))),
        table => design.table.as_ref().map(|table| table_variables(table, language)),
        divisor_count => primes.len(),
        last_prime,
    }
}

fn table_variables(table: &BaseTable, language: Language) -> Value {
    context! {
        multiplier => format!("{:#x}", table.multiplier),
        buckets => table.hash().buckets,
        width => table.width,
        mask => format!("{:#x}", (1u32 << table.width) - 1),
        bytes => table.bytes.len(),
        lines => language.table_lines(&table.bytes),
    }
}
