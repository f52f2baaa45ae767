//! The language server's answer to an edit, as an editor would see it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use workloads::generated::crowded;

use super::workshop::{Workshop, edited, median_of};
use crate::figure::{Figure, Section, Unit, must};

/// Misspells a name and mends it in turn, and times each change until its diagnostics arrive.
pub fn lsp() -> Result<Section> {
    let workshop = Workshop::open("lsp")?;
    let good = crowded(2_000);
    let bad = edited(&good, "apply Burn100 ", "apply Brun100 ")?;
    workshop.write("game.ledger", &good)?;
    let root = uri(&workshop.folder.to_string_lossy());
    let uri = format!("{root}/game.ledger");

    let mut server = Server::start(&workshop)?;
    server.send(
        json!({"id": 1, "method": "initialize", "params": {"capabilities": {}, "rootUri": root}}),
    )?;
    server.wait_for(|message| message["id"] == 1)?;
    server.send(json!({"method": "initialized", "params": {}}))?;
    let document = json!({"uri": uri, "languageId": "ledger", "version": 0, "text": good});
    server.send(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}))?;
    let seconds = median_of(21, |version| {
        let is_bad = version % 2 == 1;
        let changes = json!([{"text": if is_bad { &bad } else { &good }}]);
        let params =
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes});
        let start = Instant::now();
        server.send(json!({"method": "textDocument/didChange", "params": params}))?;
        server.wait_for(|message| {
            message["params"]["diagnostics"]
                .as_array()
                .is_some_and(|found| found.is_empty() != is_bad)
        })?;
        Ok(start.elapsed().as_secs_f64())
    })?;
    let title = "The language server's answer to an edit: 2,000 definitions";
    Ok(Section::of(vec![Figure::new(title, seconds, Unit::Seconds, must(0.1))]))
}

struct Server {
    process: Child,
    messages: Receiver<Value>,
}

impl Server {
    fn start(workshop: &Workshop) -> Result<Self> {
        let mut process =
            workshop.ledger(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut output = BufReader::new(process.stdout.take().context("the server has no output")?);
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|message| sender.send(message))
        });
        Ok(Self { process, messages })
    }

    fn send(&mut self, mut message: Value) -> Result<()> {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let input = self.process.stdin.as_mut().context("the server has no input")?;
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len())
            .context("`ledger lsp` has stopped")
    }

    fn wait_for(&self, wanted: impl Fn(&Value) -> bool) -> Result<()> {
        while !wanted(
            &self
                .messages
                .recv_timeout(Duration::from_secs(30))
                .context("`ledger lsp` gave no answer")?,
        ) {}
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have stopped already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn read(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let headers: Vec<_> =
        output.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length =
        headers.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok())?;
    let mut body = vec![0; length];
    std::io::Read::read_exact(output, &mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

fn uri(path: &str) -> String {
    let escape = |byte: u8| match byte {
        b'/' | b'-' | b'_' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    "file://".to_owned() + &path.bytes().map(escape).collect::<String>()
}
