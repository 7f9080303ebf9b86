//! The library as a WebAssembly module for the page.
//!
//! The page sends the fields of a form as they were typed, and names a question in the field `ask`.
//! The engine parses the fields, calls the library, and returns the library's reply as JSON.
//! `../src/protocol.ts` lists the questions and their replies.
//!
//! | File | Questions | Module |
//! |---|---|---|
//! | `numbers.rs` | `explain` | light |
//! | `shuffles.rs` | `moves`, `deck` | light |
//! | `mousetrap.rs` | `play`, `deal`, `win` | light |
//! | `judge.rs` | `judge` | heavy |
//! | `cases.rs` | `cases`, `mark`, `folder` | heavy |
//! | `searches.rs` | `witness` | heavy |
//!
//! `question.rs` reads the fields for all of them, and `wording.rs` words their refusals.
//! `notices.rs` reports the progress of the long ones.

#[cfg(feature = "heavy")]
mod cases;
#[cfg(feature = "heavy")]
mod judge;
#[cfg(feature = "light")]
mod mousetrap;
#[cfg(feature = "heavy")]
mod notices;
#[cfg(feature = "light")]
mod numbers;
mod question;
#[cfg(feature = "heavy")]
mod searches;
#[cfg(feature = "light")]
mod shuffles;
mod wording;

use question::{Question, Refusal, Reply};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// What the engine returns for one question.
#[wasm_bindgen]
pub struct Answer {
    json: String,
    attachment: Vec<u8>,
}

#[wasm_bindgen]
impl Answer {
    /// Either `{"reply": ...}` or `{"refusal": {"field": ..., "message": ...}}`.
    pub fn json(&self) -> String {
        self.json.clone()
    }

    /// The long text that goes with the reply. Calling this also frees the answer.
    #[wasm_bindgen(js_name = intoAttachment)]
    pub fn into_attachment(self) -> Vec<u8> {
        self.attachment
    }
}

/// Answers one question. `fields` is a JSON object of strings. `long_text` is a text that may be too
/// long for JSON, such as a contest input of 64 MiB.
#[wasm_bindgen]
pub fn answer(fields: &str, long_text: Vec<u8>) -> Result<Answer, JsError> {
    let question = Question { fields: serde_json::from_str(fields)?, long_text };
    let mut attachment = Vec::new();
    let outcome = match reply(&question, &mut attachment) {
        Ok(reply) => json!({ "reply": reply }),
        Err(refusal) => json!({ "refusal": refusal }),
    };
    Ok(Answer { json: outcome.to_string(), attachment })
}

/// Calls the function that the field `ask` names. Only `judge` writes to `attachment`.
#[cfg_attr(not(feature = "heavy"), allow(unused_variables, clippy::ptr_arg))]
fn reply(question: &Question, attachment: &mut Vec<u8>) -> Reply {
    match question.text("ask") {
        #[cfg(feature = "light")]
        "explain" => numbers::explain(question),
        #[cfg(feature = "light")]
        "moves" => shuffles::moves(question),
        #[cfg(feature = "light")]
        "deck" => shuffles::deck(question),
        #[cfg(feature = "light")]
        "play" => mousetrap::play(question),
        #[cfg(feature = "light")]
        "deal" => mousetrap::deal(question),
        #[cfg(feature = "light")]
        "win" => mousetrap::win(question),
        #[cfg(feature = "heavy")]
        "judge" => Ok(judge::judge(question, attachment)),
        #[cfg(feature = "heavy")]
        "cases" => cases::cases(question),
        #[cfg(feature = "heavy")]
        "mark" => cases::mark(question),
        #[cfg(feature = "heavy")]
        "folder" => cases::folder(question),
        #[cfg(feature = "heavy")]
        "witness" => searches::witness(question),
        _ => Err(Refusal::new("ask", "There is no such question.")),
    }
}
