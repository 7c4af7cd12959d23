import type { ExtensionContext } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = {
    module: context.asAbsolutePath('out/server/cli/index.js'),
    args: ['language-server'],
    transport: TransportKind.stdio,
  };
  // An inventory or a template may have any name, and so any language.
  client = new LanguageClient('cluster-preflight', server, { documentSelector: [{ scheme: 'file' }] });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
