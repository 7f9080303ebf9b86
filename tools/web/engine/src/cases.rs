//! The question `cases`: makes hard cases with their answers, and checks a program's output.

use jimmy::check::{Cases, FormatOptions, Problem, TestSet};
use jimmy::{Choice, Run};
use serde_json::json;

use crate::question::{Question, Refusal, Reply};

/// The most cases that the page makes. More would keep a phone busy for minutes.
const MAX_PAGE_CASES: u64 = 100_000;

/// Makes the cases, and finds the first wrong line of `output`, which is what the user's program
/// printed for them. If `output` is empty, the page ignores the reply's field `wrong`.
pub fn cases(question: &Question, output: &mut Vec<u8>) -> Reply {
    let problem = Problem::named(question.text("problem")).map_err(Refusal::of("problem"))?;
    let mut exam = Cases::new(problem);
    exam.count = Some(question.number("count", 1..=MAX_PAGE_CASES)?);
    exam.seed = question.number("seed", 0..=u64::MAX)?;
    let paper = TestSet::new(&exam, &FormatOptions::default(), Run::default())
        .map_err(Refusal::of("count"))?;

    let mut input = Vec::new();
    let mut answers = Vec::new();
    paper.write_input(&mut input).map_err(Refusal::of("count"))?;
    paper.write_answers(&mut answers).map_err(Refusal::of("count"))?;
    // The buffer is emptied, so that the output is not sent back with the reply.
    let output = std::mem::take(output);
    let wrong = paper.mark(&String::from_utf8_lossy(&output));
    Ok(json!({
        "count": paper.numbers().len(),
        "input": String::from_utf8_lossy(&input),
        "answers": String::from_utf8_lossy(&answers),
        "wrong": wrong.map(|(line, failure)| json!({ "line": line, "failure": failure.to_string() })),
    }))
}
