//! The loop: messages in, answers and diagnostics out.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::{MessageType, Position, TextDocumentContentChangeEvent};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::analysis::{Analysis, Cursor};
use super::client::Client;
use super::workspace::{Document, Workspace};
use super::{complete, navigate, rename, uri};

pub struct Server {
    connection: Connection,
    client: Client,
    workspace: Workspace,
    /// Of what reads the open files. An edit clears it.
    analysis: Option<Analysis>,
    needs_rescan: bool,
    needs_publishing: bool,
    /// The files that have diagnostics in the editor now, each with the URI that they were sent to.
    marked: BTreeMap<PathBuf, String>,
}

type Refusal = (ErrorCode, String);

impl Server {
    pub fn new(connection: Connection, client: Client, initialize: &Value) -> Self {
        let mut workspace = Workspace::default();
        workspace.folders = folders(&initialize["workspaceFolders"]);
        workspace.folders.extend(initialize["rootUri"].as_str().and_then(uri::to_path));
        let server = Self {
            connection,
            client,
            workspace,
            analysis: None,
            needs_rescan: true,
            needs_publishing: false,
            marked: BTreeMap::new(),
        };
        if client.watches_files {
            let registration = json!({ "registrations": [{
                "id": "content",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": "**/*.{ledger,play,csv,tsv,txt,xlsx,ods}" }] },
            }] });
            server.send(Request::new(0.into(), "client/registerCapability".into(), registration));
        }
        server
    }

    /// Serves until the editor leaves, and tells whether it asked for a shutdown first.
    pub fn serve(mut self) -> bool {
        let mut is_shut_down = false;
        loop {
            // Edits that are already waiting are taken first, so typing never builds up a queue.
            let waiting = self.connection.receiver.try_recv().ok();
            if waiting.is_none() && std::mem::take(&mut self.needs_publishing) && !is_shut_down {
                let _ = self.guarded(Self::publish);
            }
            match waiting.or_else(|| self.connection.receiver.recv().ok()) {
                None => return is_shut_down,
                Some(Message::Notification(note)) if note.method == "exit" => return is_shut_down,
                Some(Message::Notification(note)) => {
                    drop(self.guarded(|server| server.hear(&note)))
                }
                Some(Message::Request(request)) => {
                    let answer = match is_shut_down {
                        true => Err((ErrorCode::InvalidRequest, "the server is shut down".into())),
                        false => self.guarded(|server| server.answer(&request)).flatten(),
                    };
                    is_shut_down |= request.method == "shutdown";
                    self.send(match answer {
                        Ok(result) => Response::new_ok(request.id, result),
                        Err((code, message)) => Response::new_err(request.id, code as i32, message),
                    });
                }
                Some(Message::Response(_)) => {}
            }
        }
    }

    /// A bug costs one answer, and not the editor's session.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Refusal> {
        catch_unwind(AssertUnwindSafe(|| work(self))).map_err(|_| {
            let message = "Ledger has hit a bug of its own: the server's log has the details";
            let note = json!({ "type": MessageType::ERROR, "message": message });
            self.send(Notification::new("window/showMessage".into(), note));
            (ErrorCode::InternalError, message.to_owned())
        })
    }

    fn hear(&mut self, note: &Notification) -> Option<()> {
        let (workspace, document) = (&mut self.workspace, &note.params["textDocument"]);
        let (uri, version) = (parsed::<String>(&document["uri"]), parsed(&document["version"]));
        match note.method.as_str() {
            "textDocument/didOpen" => {
                let (uri, version, text) =
                    (uri.ok()?, version.ok()?, parsed(&document["text"]).ok()?);
                let is_play = document["languageId"].as_str()?.ends_with("play");
                let ending = if is_play { "play" } else { "ledger" };
                // A buffer that is no file yet gets a name that no file has.
                let unsaved = || format!("{}.{ending}", uri.replace('/', ":")).into();
                let path = workspace.path_of(&uri).unwrap_or_else(unsaved);
                workspace.edit(path, Document { uri, version, text });
            }
            "textDocument/didChange" => {
                let (uri, version) = (uri.ok()?, version.ok()?);
                let mut changes: Vec<TextDocumentContentChangeEvent> =
                    parsed(&note.params["contentChanges"]).ok()?;
                let text = changes.pop().filter(|last| last.range.is_none())?.text;
                workspace.edit(workspace.path_of(&uri)?, Document { uri, version, text });
            }
            "textDocument/didClose" => drop(workspace.open.remove(&workspace.path_of(&uri.ok()?)?)),
            "workspace/didChangeWorkspaceFolders" => {
                let gone = folders(&note.params["event"]["removed"]);
                workspace.folders.retain(|folder| !gone.contains(folder));
                workspace.folders.extend(folders(&note.params["event"]["added"]));
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            _ => return None,
        }
        self.needs_rescan |= note.method != "textDocument/didChange";
        (self.analysis, self.needs_publishing) = (None, true);
        Some(())
    }

    fn answer(&mut self, request: &Request) -> Result<Value, Refusal> {
        let (parameters, client) = (&request.params, self.client);
        let failed = |message| (ErrorCode::RequestFailed, message);
        Ok(match request.method.as_str() {
            "shutdown" => Value::Null,
            "textDocument/completion" => {
                json!(
                    self.at(parameters, |analysis, at| complete::completions(
                        analysis, at, client
                    ))?
                )
            }
            "textDocument/hover" => {
                json!(self.at(parameters, |analysis, at| navigate::hover(analysis, at, client))?)
            }
            "textDocument/definition" => json!(self.at(parameters, navigate::definition)?),
            "textDocument/prepareRename" => json!(self.at(parameters, rename::prepare)?),
            "textDocument/references" => {
                let with_declaration = parameters["context"]["includeDeclaration"] != false;
                let (analysis, cursor) = self.everywhere(parameters)?;
                json!(cursor.and_then(|at| navigate::references(&analysis, at, with_declaration)))
            }
            "textDocument/rename" => {
                let name: String = parsed(&parameters["newName"])?;
                let (analysis, cursor) = self.everywhere(parameters)?;
                rename::rename(&self.workspace, &analysis, cursor, &name).map_err(failed)?
            }
            "textDocument/documentSymbol" => {
                let path = self.document(parameters)?;
                let analysis = self.analysis();
                let file = path.and_then(|path| analysis.file(&path));
                json!(file.map(|file| navigate::outline(analysis, file, client)))
            }
            "textDocument/formatting" => {
                let path = self.document(parameters)?;
                json!(path.and_then(|path| navigate::formatting(&self.workspace, &path)))
            }
            other => {
                return Err((ErrorCode::MethodNotFound, format!("`{other}` is not supported")));
            }
        })
    }

    fn document(&self, parameters: &Value) -> Result<Option<PathBuf>, Refusal> {
        Ok(self.workspace.path_of(&parsed::<String>(&parameters["textDocument"]["uri"])?))
    }

    /// Answers about a place in an open file.
    fn at<T>(
        &mut self,
        parameters: &Value,
        answer: impl FnOnce(&Analysis, Cursor) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let position = parsed::<Position>(&parameters["position"])?;
        let path = self.document(parameters)?;
        let analysis = self.analysis();
        Ok(path.and_then(|path| answer(analysis, analysis.cursor(&path, position)?)))
    }

    /// Compiles every file as it is now, for an answer that must miss none.
    fn everywhere(&mut self, parameters: &Value) -> Result<(Analysis, Option<Cursor>), Refusal> {
        let position = parsed::<Position>(&parameters["position"])?;
        self.workspace.rescan();
        let analysis = Analysis::new(&self.workspace, |_| true);
        let cursor = self.document(parameters)?.and_then(|path| analysis.cursor(&path, position));
        Ok((analysis, cursor))
    }

    fn analysis(&mut self) -> &Analysis {
        if std::mem::take(&mut self.needs_rescan) {
            self.workspace.rescan();
        }
        let workspace = &self.workspace;
        let is_open = |path: &std::path::Path| workspace.open.contains_key(path);
        self.analysis.get_or_insert_with(|| Analysis::new(workspace, is_open))
    }

    fn publish(&mut self) {
        let client = self.client;
        let mut files = BTreeMap::<PathBuf, (String, Vec<Value>)>::new();
        for (path, document) in &self.workspace.open {
            files.insert(path.clone(), (document.uri.clone(), Vec::new()));
        }
        let analysis = self.analysis();
        for diagnostic in &analysis.diagnostics {
            let span = analysis.marked_at(diagnostic);
            let Some(place) = analysis.location(span) else { continue };
            let file = files.entry(analysis.path(span.file).to_owned());
            file.or_insert((place.uri, Vec::new())).1.push(analysis.published(diagnostic, client));
        }
        // Clearing comes first, since the editor may take an old spelling and a new one for one file.
        for (path, uri) in std::mem::take(&mut self.marked) {
            if files.get(&path).is_none_or(|(now, _)| *now != uri) {
                self.send_diagnostics(json!({ "uri": uri, "diagnostics": [] }));
            }
        }
        for (path, (uri, diagnostics)) in files {
            let mut file = json!({ "uri": uri, "diagnostics": diagnostics });
            if let Some(document) = self.workspace.open.get(&path) {
                file["version"] = document.version.into();
            }
            self.send_diagnostics(file);
            self.marked.extend((!diagnostics.is_empty()).then_some((path, uri)));
        }
    }

    fn send_diagnostics(&self, file: Value) {
        self.send(Notification::new("textDocument/publishDiagnostics".into(), file));
    }

    /// If the editor has gone, the next read says so.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }
}

/// The paths in a list of the editor's folders.
fn folders(list: &Value) -> Vec<PathBuf> {
    let listed = list.as_array().into_iter().flatten();
    listed.filter_map(|folder| uri::to_path(folder["uri"].as_str()?)).collect()
}

fn parsed<T: DeserializeOwned>(value: &Value) -> Result<T, Refusal> {
    T::deserialize(value).map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))
}
