//! Transcripts: shell commands after `$ `, each followed by what it prints on stdout and,
//! unless it succeeds, by `[exit N]`.

use serde_json::Value;

use crate::{Sandbox, without_time};

/// Runs the commands in turn, and returns how many there were.
pub fn replay(sandbox: &Sandbox, transcript: &str) -> usize {
    let text = format!("\n{transcript}");
    let check = |entry: &str| {
        let mut expected = entry.split('\n');
        let line = expected.next().unwrap();
        let finished = sandbox.shell(line);
        let exit = (finished.code != 0).then(|| format!("[exit {}]", finished.code));
        let printed: Vec<&str> = finished.stdout.lines().chain(exit.as_deref()).collect();
        let expected: Vec<&str> = expected.collect();
        assert!(
            printed.len() == expected.len()
                && printed.iter().zip(&expected).all(|(new, old)| line_keeps(new, old)),
            "$ {line}\nprinted {printed:#?}\nexpected {expected:#?}\n{}",
            finished.stderr
        );
    };
    text.strip_suffix('\n').unwrap().split("\n$ ").skip(1).map(check).count()
}

fn line_keeps(new: &str, old: &str) -> bool {
    match (serde_json::from_str(new), serde_json::from_str(old)) {
        (Ok(new), Ok(old @ Value::Object(_))) => json_keeps(&new, &old),
        _ => without_time(new) == without_time(old),
    }
}

/// An object may gain fields, except `counts`, whose fields are data.
fn json_keeps(new: &Value, old: &Value) -> bool {
    let Value::Object(fields) = old else { return new == old };
    fields.iter().all(|(name, old)| {
        new.get(name)
            .is_some_and(|new| if name == "counts" { new == old } else { json_keeps(new, old) })
    })
}

/// The first release printed this file, which is never made again.
#[test]
fn the_released_commands_print_what_they_did() {
    assert_eq!(replay(&Sandbox::new(), include_str!("../data/release-1.transcript")), 98);
}

#[test]
fn json_may_gain_a_field_but_not_lose_or_change_one() {
    assert!(line_keeps(r#"{"a":1,"b":2}"#, r#"{"a":1}"#));
    assert!(!line_keeps(r#"{"a":1}"#, r#"{"a":1,"b":null}"#));
    assert!(!line_keeps(r#"{"a":"1"}"#, r#"{"a":1}"#));
    assert!(!line_keeps(r#"{"counts":{"1":"4","2":"2"}}"#, r#"{"counts":{"1":"4"}}"#));
}
