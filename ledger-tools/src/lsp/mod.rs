//! `ledger lsp`: a language server over standard input and output.
//!
//! It keeps no model of its own. After an edit it runs the compiler again, on the catalogs and
//! plays that read an open file, and answers from the compiler's diagnostics and symbols.

mod analysis;
mod client;
mod complete;
mod navigate;
mod rename;
mod server;
mod uri;
mod workspace;

use clap::Args;
use lsp_server::Connection;
use serde_json::json;

use crate::exit::{Outcome, Trouble, Verdict};
use client::Client;
use server::Server;

#[derive(Args)]
#[command(after_help = "Example:\n  ledger lsp    (an editor runs this, and talks to it)")]
pub struct Arguments {
    /// Accepted because some editors pass it. There is no other transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: &Arguments) -> Outcome {
    let (connection, threads) = Connection::stdio();
    let broken = |cause: &dyn std::fmt::Display| Trouble(format!("lost the editor: {cause}"));
    let (id, parameters) = connection.initialize_start().map_err(|cause| broken(&cause))?;
    let client = Client::new(&parameters["capabilities"]);
    let rename =
        if client.prepares_renames { json!({ "prepareProvider": true }) } else { json!(true) };
    let reply = json!({
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": [".", "{"] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": rename,
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
        "serverInfo": { "name": "ledger", "version": env!("CARGO_PKG_VERSION") },
    });
    connection.initialize_finish(id, reply).map_err(|cause| broken(&cause))?;
    let was_shut_down = Server::new(connection, client, &parameters).serve();
    threads.join().map_err(|cause| broken(&cause))?;
    // The protocol asks for status 1 after an `exit` with no `shutdown`.
    Ok(Verdict::good_if(was_shut_down))
}
