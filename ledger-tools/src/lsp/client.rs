//! What the editor has said that it can take. The rest of the protocol is kept from it.

use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Client {
    pub markdown: bool,
    pub nested_outline: bool,
    pub related_information: bool,
    pub prepares_renames: bool,
    pub watches_files: bool,
    /// It copes with kinds of symbol from after the protocol's first version.
    pub later_symbol_kinds: bool,
    /// The same, for kinds of completion.
    pub later_completion_kinds: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        let document = &capabilities["textDocument"];
        let outline = &document["documentSymbol"];
        let watching = &capabilities["workspace"]["didChangeWatchedFiles"];
        Self {
            // The formats come in the order that it prefers.
            markdown: document["hover"]["contentFormat"][0] == "markdown",
            nested_outline: outline["hierarchicalDocumentSymbolSupport"] == true,
            related_information: document["publishDiagnostics"]["relatedInformation"] == true,
            prepares_renames: document["rename"]["prepareSupport"] == true,
            watches_files: watching["dynamicRegistration"] == true,
            // Whoever lists any kinds promises to cope with others too.
            later_symbol_kinds: outline["symbolKind"]["valueSet"].is_array(),
            later_completion_kinds: document["completion"]["completionItemKind"]["valueSet"]
                .is_array(),
        }
    }
}
