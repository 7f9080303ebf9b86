//! The page's question about one number: whether it is a Jimmy number, and why.

use serde_json::json;

use crate::question::{Question, Refusal, Reply};

/// Replies with the library's explanation of the field `n`. It includes the outcome of every kind of
/// primality test, to base 2 where the test takes a base.
pub fn explain(question: &Question) -> Reply {
    let n = question.wide_number("n", 1..=u128::MAX)?;
    let found = jimmy::explain_wide(n).map_err(Refusal::of("n"))?.with_tests(None);
    let mut reply = json!(found);
    reply["isComposite"] = found.is_composite().into();
    Ok(reply)
}
