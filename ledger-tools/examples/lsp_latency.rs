//! Times the language server, from sending an edit to receiving that version's diagnostics.
//!
//! `cargo run --example lsp_latency -- LEDGER CATALOG` prints one JSON object. `LEDGER` is the
//! binary to time. The edits add and remove a mistake, and each answer is checked.

use std::error::Error;
use std::io::BufReader;
use std::process::{Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const EDITS: usize = 41;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, ledger, catalog] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: lsp_latency LEDGER CATALOG".into());
    };
    let text = std::fs::read_to_string(catalog)?;
    let path = std::fs::canonicalize(catalog)?.display().to_string();
    let escape = |byte: u8| if byte == b'/' { "/".to_owned() } else { format!("%{byte:02X}") };
    let uri = format!("file://{}", path.bytes().map(escape).collect::<String>());

    let mut server =
        Command::new(ledger).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = server.stdin.take().ok_or("no pipe")?;
    let mut output = BufReader::new(server.stdout.take().ok_or("no pipe")?);
    let note = |method: &str, parameters: Value| {
        Message::from(Notification::new(method.into(), parameters))
    };
    Message::from(Request::new(1.into(), "initialize".into(), json!({}))).write(&mut input)?;
    note("initialized", json!({})).write(&mut input)?;

    let mut times = Vec::new();
    for version in 0..=EDITS {
        let is_wrong = version % 2 == 1;
        let text =
            format!("{text}\nconst JustTyped = {}\n", if is_wrong { "Undeclared" } else { "1" });
        let message = if version == 0 {
            let item = json!({ "uri": uri, "languageId": "", "version": 0, "text": text });
            note("textDocument/didOpen", json!({ "textDocument": item }))
        } else {
            let document = json!({ "uri": uri, "version": version });
            let change = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
            note("textDocument/didChange", change)
        };
        let start = Instant::now();
        message.write(&mut input)?;
        let answer = loop {
            match Message::read(&mut output)?.ok_or("the server stopped")? {
                Message::Notification(note) if note.params["version"] == version => {
                    break note.params;
                }
                _ => {}
            }
        };
        times.push(start.elapsed().as_secs_f64() * 1000.0);
        let diagnostics = answer["diagnostics"].as_array().into_iter().flatten();
        if diagnostics.filter(|each| each["severity"] == 1).count() != usize::from(is_wrong) {
            return Err(format!("edit {version} got the wrong errors: {answer}").into());
        }
    }
    drop(input);
    server.wait()?;

    let open = times.remove(0);
    times.sort_by(f64::total_cmp);
    let (median, slowest) = (times[EDITS / 2], times[EDITS - 1]);
    println!(
        "{}",
        json!({ "edits": EDITS, "open_ms": open, "median_ms": median, "slowest_ms": slowest })
    );
    Ok(())
}
