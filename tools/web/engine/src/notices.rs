//! Tells the page how a question is getting on, before its reply is ready.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

// The path is relative to the JavaScript that wasm-bindgen writes into `tools/web/generated`.
#[wasm_bindgen(raw_module = "../src/post")]
extern "C" {
    #[wasm_bindgen(js_name = postNotice)]
    fn post_notice(json: &str);
}

/// Sends a JSON object with some of the fields of `Progress` in `../src/protocol.ts`.
pub fn tell(notice: &Value) {
    post_notice(&notice.to_string());
}

/// A callback that takes the fraction of the work that is done. It tells the page each new percentage.
pub fn progress_reporter() -> impl Fn(f64) + Sync {
    let last_percent = AtomicU32::new(0);
    move |done| {
        let percent = (100.0 * done) as u32;
        if last_percent.swap(percent, Relaxed) != percent {
            tell(&json!({ "percent": percent }));
        }
    }
}
