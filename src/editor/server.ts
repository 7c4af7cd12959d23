import {
  CodeActionKind,
  createConnection,
  DidChangeWatchedFilesNotification,
  MessageType,
  ShowMessageNotification,
  TextDocuments,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type InitializeParams,
  type ServerCapabilities,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { VERSION } from '../engine/version.js';
import { visible } from '../report/plain.js';
import { actionsAt } from './actions.js';
import { Shown } from './diagnostics.js';
import { completions, cursorAt, definitions, hover, references, type Cursor } from './navigation.js';
import { Repositories } from './repositories.js';

const NAME = 'cluster-preflight';
const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  completionProvider: { triggerCharacters: ["'", '"', '.'] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** A client without workspace folders names one root. */
function foldersOf({
  workspaceFolders,
  rootUri,
}: Pick<InitializeParams, 'workspaceFolders'> & { rootUri?: string | null }): string[] {
  return workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
}

/** Answers an editor until it says to exit, or goes away. */
export function serve(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): void {
  const connection = createConnection(input, output);
  const documents = new TextDocuments(TextDocument);
  const shown = new Shown();
  const repositories: Repositories = new Repositories({
    checked() {
      for (const each of shown.update(repositories.all)) void connection.sendDiagnostics(each);
    },
    tell(text) {
      const message = `${NAME}: ${visible(text)}`;
      void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message });
    },
  });
  let client: ClientCapabilities['workspace'];
  let folders = new Set<string>();
  let editorWatches = false;
  const openFolders = (): void => repositories.setFolders(folders, documents.all(), editorWatches);

  connection.onInitialize((params) => {
    client = params.capabilities.workspace;
    folders = new Set(foldersOf(params));
    return { capabilities: CAPABILITIES, serverInfo: { name: NAME, version: VERSION } };
  });
  connection.onInitialized(() => {
    editorWatches = client?.didChangeWatchedFiles?.dynamicRegistration === true;
    if (editorWatches)
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
        .catch(() => {
          editorWatches = false;
          openFolders();
        });
    if (client?.workspaceFolders)
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        for (const { uri } of removed) folders.delete(uri);
        for (const { uri } of added) folders.add(uri);
        openFolders();
      });
    if (folders.size === 0) connection.console.warn('No folder is open, so nothing is checked.');
    openFolders();
  });
  connection.onShutdown(() => repositories.all.forEach((repository) => repository.close()));

  documents.onDidOpen(({ document }) => shown.repeat(document.uri));
  documents.onDidChangeContent(({ document }) => repositories.edited(document));
  documents.onDidSave(({ document }) => repositories.changedOnDisk(document.uri));
  documents.onDidClose(({ document }) => repositories.all.forEach((repository) => repository.closed(document.uri)));
  connection.onDidChangeWatchedFiles(({ changes }) => changes.forEach(({ uri }) => repositories.changedOnDisk(uri)));

  async function ask<T>(
    { textDocument, position }: TextDocumentPositionParams,
    answer: (cursor: Cursor) => T,
  ): Promise<T | null> {
    const held = repositories.holding(textDocument.uri);
    const cursor = held && (await cursorAt(held, position));
    return cursor ? answer(cursor) : null;
  }
  connection.onHover((params) => ask(params, hover));
  connection.onDefinition((params) => ask(params, definitions));
  connection.onReferences((params) => ask(params, (cursor) => references(cursor, params.context.includeDeclaration)));
  connection.onCompletion((params) => ask(params, completions));
  connection.onCodeAction(({ textDocument, range, context: { only } }) => {
    const held = repositories.holding(textDocument.uri);
    const isWanted = only?.includes(CodeActionKind.QuickFix) ?? true;
    return held && isWanted ? actionsAt(held, range, client?.workspaceEdit?.documentChanges === true) : [];
  });

  documents.listen(connection);
  connection.listen();
}
