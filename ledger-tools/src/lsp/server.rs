//! The loop: messages in, answers and diagnostics out.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, MessageType, PublishDiagnosticsParams, TextDocumentIdentifier,
    TextDocumentPositionParams, Uri,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::analysis::{Analysis, Cursor};
use super::workspace::{Document, Workspace};
use super::{complete, navigate, rename, uri};

pub struct Server {
    connection: Connection,
    workspace: Workspace,
    /// Of what reads the open files. An edit clears it.
    analysis: Option<Analysis>,
    needs_rescan: bool,
    needs_publishing: bool,
    /// The files that have diagnostics in the editor now.
    marked: Vec<Uri>,
}

type Refusal = (ErrorCode, String);

impl Server {
    pub fn new(connection: Connection, initialize: &Value) -> Self {
        let listed = initialize["workspaceFolders"].as_array().into_iter().flatten();
        let uris = listed.map(|folder| &folder["uri"]).chain([&initialize["rootUri"]]);
        let mut workspace = Workspace::default();
        workspace.folders = uris.filter_map(|uri| uri::to_path(&parsed(uri).ok()?)).collect();
        let server = Self {
            connection,
            workspace,
            analysis: None,
            needs_rescan: true,
            needs_publishing: false,
            marked: Vec::new(),
        };
        let watching = "/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration";
        if initialize.pointer(watching) == Some(&Value::Bool(true)) {
            let registration = json!({ "registrations": [{
                "id": "content",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": "**/*.{ledger,play}" }] },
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
        let workspace = &mut self.workspace;
        match note.method.as_str() {
            "textDocument/didOpen" => {
                let item = parsed::<DidOpenTextDocumentParams>(&note.params).ok()?.text_document;
                let ending = if item.language_id.ends_with("play") { "play" } else { "ledger" };
                // A buffer that is no file yet gets a name that no file has.
                let unsaved = || format!("{}.{ending}", item.uri.as_str().replace('/', ":")).into();
                let path = workspace.path_of(&item.uri).unwrap_or_else(unsaved);
                workspace
                    .edit(path, Document { uri: item.uri, version: item.version, text: item.text });
            }
            "textDocument/didChange" => {
                let mut change = parsed::<DidChangeTextDocumentParams>(&note.params).ok()?;
                let (uri, version) = (change.text_document.uri, change.text_document.version);
                let whole = change.content_changes.pop().filter(|last| last.range.is_none())?;
                workspace
                    .edit(workspace.path_of(&uri)?, Document { uri, version, text: whole.text });
            }
            "textDocument/didClose" => {
                let closed = parsed::<DidCloseTextDocumentParams>(&note.params).ok()?;
                workspace.open.remove(&workspace.path_of(&closed.text_document.uri)?);
            }
            "workspace/didChangeWorkspaceFolders" => {
                let event = parsed::<DidChangeWorkspaceFoldersParams>(&note.params).ok()?.event;
                for gone in event.removed.iter().filter_map(|folder| uri::to_path(&folder.uri)) {
                    workspace.folders.retain(|folder| *folder != gone);
                }
                let added = event.added.iter().filter_map(|folder| uri::to_path(&folder.uri));
                workspace.folders.extend(added);
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            _ => return None,
        }
        self.needs_rescan |= note.method != "textDocument/didChange";
        (self.analysis, self.needs_publishing) = (None, true);
        Some(())
    }

    fn answer(&mut self, request: &Request) -> Result<Value, Refusal> {
        let parameters = &request.params;
        let failed = |message| (ErrorCode::RequestFailed, message);
        Ok(match request.method.as_str() {
            "shutdown" => Value::Null,
            "textDocument/completion" => json!(self.at(parameters, complete::completions)?),
            "textDocument/hover" => json!(self.at(parameters, navigate::hover)?),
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
                json!(
                    path.and_then(|path| Some(navigate::outline(analysis, analysis.file(&path)?)))
                )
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
        let document: TextDocumentIdentifier = parsed(&parameters["textDocument"])?;
        Ok(self.workspace.path_of(&document.uri))
    }

    /// Answers about a place in an open file.
    fn at<T>(
        &mut self,
        parameters: &Value,
        answer: fn(&Analysis, Cursor) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let position = parsed::<TextDocumentPositionParams>(parameters)?.position;
        let path = self.document(parameters)?;
        let analysis = self.analysis();
        Ok(path.and_then(|path| answer(analysis, analysis.cursor(&path, position)?)))
    }

    /// Compiles every file as it is now, for an answer that must miss none.
    fn everywhere(&mut self, parameters: &Value) -> Result<(Analysis, Option<Cursor>), Refusal> {
        let position = parsed::<TextDocumentPositionParams>(parameters)?.position;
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
        let mut files = BTreeMap::new();
        let open = self.workspace.open.values().map(|document| document.uri.clone());
        for uri in std::mem::take(&mut self.marked).into_iter().chain(open) {
            files.insert(uri.to_string(), PublishDiagnosticsParams::new(uri, Vec::new(), None));
        }
        let analysis = self.analysis();
        for diagnostic in &analysis.diagnostics {
            let Some(place) = analysis.location(diagnostic.span) else { continue };
            let new = || PublishDiagnosticsParams::new(place.uri.clone(), Vec::new(), None);
            let file = files.entry(place.uri.to_string()).or_insert_with(new);
            file.diagnostics.push(analysis.published(diagnostic));
        }
        for mut file in files.into_values() {
            let document = self.workspace.open.values().find(|document| document.uri == file.uri);
            file.version = document.map(|document| document.version);
            if !file.diagnostics.is_empty() {
                self.marked.push(file.uri.clone());
            }
            self.send(Notification::new("textDocument/publishDiagnostics".into(), file));
        }
    }

    /// If the editor has gone, the next read says so.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }
}

fn parsed<T: DeserializeOwned>(value: &Value) -> Result<T, Refusal> {
    T::deserialize(value).map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))
}
