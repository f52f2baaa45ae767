//! An editor, as far as the tests need one: a folder of files, and `ledger lsp` on a pipe.

use std::collections::HashMap;
use std::fs;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Editor {
    folder: TempDir,
    server: Child,
    output: BufReader<ChildStdout>,
    texts: HashMap<String, String>,
    /// The latest diagnostics of each file, however its URI was spelt.
    marks: HashMap<String, Value>,
    /// What the server said that it can do.
    pub offered: Value,
    counter: i32,
}

impl Editor {
    /// One that can take all that the server has to give.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let kinds = json!({ "valueSet": (1..=25).collect::<Vec<_>>() });
        let document = json!({
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "completion": { "completionItemKind": kinds },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds },
            "publishDiagnostics": { "relatedInformation": true },
            "rename": { "prepareSupport": true },
        });
        Self::with_capabilities(files, json!({ "textDocument": document }))
    }

    pub fn with_capabilities(files: &[(&str, &str)], capabilities: Value) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ledger"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let (texts, marks, offered) = Default::default();
        let mut editor = Self { folder, server, output, texts, marks, offered, counter: 0 };
        files.iter().for_each(|(name, text)| editor.write(name, text));
        let start = json!({ "capabilities": capabilities, "rootUri": editor.uri("") });
        editor.offered = editor.ask("initialize", start).unwrap()["capabilities"].take();
        editor.tell("initialized", json!({}));
        editor
    }

    /// Changes a file on the disk.
    pub fn write(&mut self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self.texts.insert(self.uri(name), text.to_owned());
    }

    pub fn uri(&self, name: &str) -> String {
        if name.starts_with("untitled:") {
            return name.to_owned();
        }
        let path = self.folder.path().join(name).display().to_string().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/'))
            .replace(' ', "%20")
            .replace('é', "%C3%A9")
    }

    pub fn open(&mut self, name: &str) {
        self.open_as(name, self.uri(name));
    }

    /// Opens a file under this spelling of its URI.
    pub fn open_as(&mut self, name: &str, uri: String) {
        let text = self.texts.get(&self.uri(name)).cloned().unwrap_or_default();
        let item = json!({ "uri": uri, "languageId": "", "version": 0, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": item }));
        self.await_diagnostics(&uri, 0);
    }

    /// Changes an open file without saving it, and waits for its diagnostics.
    pub fn change(&mut self, name: &str, text: &str) {
        self.counter += 1;
        let uri = self.uri(name);
        let document = json!({ "uri": uri, "version": self.counter });
        let change = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.tell("textDocument/didChange", change);
        self.texts.insert(uri.clone(), text.to_owned());
        self.await_diagnostics(&uri, self.counter);
    }

    pub fn await_diagnostics(&mut self, uri: &str, version: i32) {
        while !matches!(self.read(), Message::Notification(note)
            if note.params["uri"] == uri && note.params["version"] == version)
        {}
        // The other files' diagnostics come before the answer to this.
        self.ask("nothing", Value::Null).unwrap_err();
    }

    /// The text that each of a file's diagnostics marks.
    pub fn marked(&self, name: &str) -> Vec<String> {
        let uri = self.uri(name);
        self.diagnostics(name).iter().map(|mark| self.covered(&uri, &mark["range"])).collect()
    }

    pub fn diagnostics(&self, name: &str) -> &[Value] {
        let marks = self.marks.get(&unescaped(&self.uri(name)));
        marks.and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn covered(&self, uri: &str, range: &Value) -> String {
        let text = &self.texts[uri];
        text[offset(text, &range["start"])..offset(text, &range["end"])].to_owned()
    }

    /// A file's text after these edits.
    pub fn edited(&self, name: &str, edits: &Value) -> String {
        let mut text = self.texts[&self.uri(name)].clone();
        for edit in edits.as_array().unwrap().iter().rev() {
            let range =
                offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        text
    }

    /// The parameters of a request about the end of the last `needle` in a file.
    pub fn after(&self, name: &str, needle: &str) -> Value {
        let uri = self.uri(name);
        let text = &self.texts[&uri];
        let before = &text[..text.rfind(needle).unwrap() + needle.len()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        json!({ "textDocument": { "uri": uri }, "position": position })
    }

    pub fn ask(&mut self, method: &str, parameters: Value) -> Result<Value, ResponseError> {
        self.counter += 1;
        self.send(Request::new(self.counter.into(), method.into(), parameters).into());
        loop {
            if let Message::Response(response) = self.read() {
                assert_eq!(response.id, self.counter.into());
                return response.response_result;
            }
        }
    }

    pub fn tell(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.into(), parameters).into());
    }

    pub fn exit(mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn read(&mut self) -> Message {
        let message = Message::read(&mut self.output).unwrap().expect("the server has stopped");
        if let Message::Notification(note) = &message {
            assert_eq!(note.method, "textDocument/publishDiagnostics", "{note:?}");
            let uri = unescaped(note.params["uri"].as_str().unwrap());
            self.marks.insert(uri, note.params["diagnostics"].clone());
        }
        message
    }
}

fn unescaped(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8().unwrap().into_owned()
}

fn offset(text: &str, position: &Value) -> usize {
    let number = |key| position[key].as_u64().unwrap() as usize;
    let start: usize = text.split_inclusive('\n').take(number("line")).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(number("character")).collect();
    start + String::from_utf16(&units).unwrap().len()
}
