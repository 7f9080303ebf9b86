//! The questions of the hard cases view: `cases` makes one input with its answers, `mark` checks a
//! program's output for that input, and `folder` makes several inputs.

use std::cell::RefCell;
use std::rc::Rc;

use jimmy::check::{Cases, FormatChange, FormatOptions, Problem, TestFolder, TestSet, TextFormat};
use jimmy::error::CheckError;
use jimmy::{Error, Run};
use serde_json::{Value, json};

use crate::question::{Question, Refusal, Reply};

/// The most numbers that the page makes at once. More would keep a phone busy for minutes.
const MAX_PAGE_CASES: u64 = 100_000;
/// The most inputs of a folder. The page holds them all in memory, to make a zip file of them.
const MAX_PAGE_FILES: u64 = 100;

thread_local! {
    /// The latest test set, with a description of its request. `mark` reuses it, so that the cases
    /// are not generated again for each edit of the output.
    static LATEST: RefCell<Option<(String, Rc<TestSet>)>> = const { RefCell::new(None) };
}

/// Reads the fields that choose the numbers. An empty field leaves the library's default.
fn chosen_cases(question: &Question) -> Result<Cases, Refusal> {
    let problem: Problem = question.choice("problem")?;
    let is_given = |field| !question.text(field).trim().is_empty();
    // Only `prime` has an answer for 0, and factors are found only below 2^64.
    let least = u128::from(problem != Problem::Prime);
    let largest = if problem == Problem::Factorize { u64::MAX.into() } else { u128::MAX };
    let bound = |field| is_given(field).then(|| question.wide_number(field, least..=largest));

    let mut cases = Cases::new(problem);
    if is_given("count") {
        cases.count = Some(question.number("count", 1..=MAX_PAGE_CASES)?);
    }
    cases.seed = question.number("seed", 0..=u64::MAX)?;
    cases.min = bound("min").transpose()?;
    cases.max = bound("max").transpose()?;
    cases.range().map_err(Refusal::of(if is_given("max") { "max" } else { "min" }))?;
    Ok(cases)
}

/// Reads the fields of the format. The page sends only those that the problem has.
fn chosen_format(question: &Question, problem: Problem) -> Result<FormatOptions, Refusal> {
    let text = |field| Some(question.text(field).to_owned()).filter(|it| !it.trim().is_empty());
    let mut options = FormatOptions::default();
    options.yes = text("yes");
    options.no = text("no");
    options.line = text("line");
    options.no_count = question.text("layout") == "no-count";
    match TextFormat::new(problem, &options) {
        Ok(_) => Ok(options),
        Err(error @ Error::Check(CheckError::SameAnswerWords { .. })) => {
            Err(Refusal::of(if options.no.is_some() { "no" } else { "yes" })(error))
        }
        Err(error) => Err(Refusal::of("line")(error)),
    }
}

fn test_set(question: &Question) -> Result<Rc<TestSet>, Refusal> {
    let cases = chosen_cases(question)?;
    let options = chosen_format(question, cases.problem)?;
    let request = format!("{cases:?} {options:?}");
    if let Some((latest_request, set)) = LATEST.with_borrow(Clone::clone)
        && latest_request == request
    {
        return Ok(set);
    }
    let set = TestSet::new(&cases, &options, Run::default()).map_err(Refusal::of("count"))?;
    let set = Rc::new(set);
    LATEST.set(Some((request, Rc::clone(&set))));
    Ok(set)
}

/// Replies with the input and the right output, and with the range that the numbers are from.
pub fn cases(question: &Question) -> Reply {
    let set = test_set(question)?;
    let range = chosen_cases(question)?.range().map_err(Refusal::of("max"))?;
    let mut input = Vec::new();
    let mut answers = Vec::new();
    let written = set.write_input(&mut input).and_then(|()| set.write_answers(&mut answers));
    written.map_err(Error::Output).map_err(Refusal::of("count"))?;
    Ok(json!({
        "count": set.numbers().len(),
        "min": range.start().to_string(),
        "max": range.end().to_string(),
        "probablePrimes": set.probable_primes(),
        "input": String::from_utf8_lossy(&input),
        "answers": String::from_utf8_lossy(&answers),
    }))
}

/// Replies with the first wrong line of the long text, which is what the user's program printed.
pub fn mark(question: &Question) -> Reply {
    let output = String::from_utf8_lossy(&question.long_text);
    let Some((line, failure)) = test_set(question)?.mark(&output) else {
        return Ok(json!({ "wrong": null }));
    };
    let fitting = failure.hint.as_ref().and_then(|hint| fields_of(&hint.changes));
    Ok(json!({ "wrong": { "line": line, "failure": failure, "fitting": fitting } }))
}

/// The values of the page's fields that make these changes to the format. Returns `None` if a change
/// needs a field other than `yes`, `no` and `line`.
fn fields_of(changes: &[FormatChange]) -> Option<Value> {
    let mut fields = json!({});
    for change in changes {
        let (field, text) = match change {
            FormatChange::Yes(word) => ("yes", word),
            FormatChange::No(word) => ("no", word),
            FormatChange::Line(template) => ("line", template),
            _ => return None,
        };
        fields[field] = text.as_deref().unwrap_or_default().into();
    }
    Some(fields)
}

/// Replies with the name and the text of each file that `jimmy cases --files` would write.
pub fn folder(question: &Question) -> Reply {
    let cases = chosen_cases(question)?;
    let options = chosen_format(question, cases.problem)?;
    let count = cases.count.unwrap_or(cases.problem.numbers_per_run());
    let files = question.number("files", 1..=(MAX_PAGE_CASES / count).min(MAX_PAGE_FILES))?;
    let folder = TestFolder::new(&cases, files, &options, Run::default());
    let mut texts = json!({});
    let mut keep = |name: &str, text: &[u8]| {
        texts[name] = String::from_utf8_lossy(text).into();
        Ok(())
    };
    let kept = folder.and_then(|folder| folder.for_each_file(Run::default(), &mut keep));
    kept.map_err(Refusal::of("files"))?;
    Ok(json!({ "files": texts }))
}
