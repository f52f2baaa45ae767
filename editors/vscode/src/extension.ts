import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("ledgerRules.path")) {
        await deactivate();
        await start();
      }
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
  client = undefined;
}

async function start(): Promise<void> {
  const command = workspace.getConfiguration("ledgerRules").get("path", "ledger");
  // Other schemes are old versions in a diff, which would be checked without their includes.
  const documentSelector = ["file", "untitled"].flatMap((scheme) =>
    ["ledger-catalog", "ledger-play"].map((language) => ({ scheme, language })),
  );
  client = new LanguageClient("ledgerRules", "Ledger", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(
      `Cannot run "${command} lsp". Install Ledger, or give its path in the setting ledgerRules.path.`,
    );
  }
}
