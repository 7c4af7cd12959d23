import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll } from '@jest/globals';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  type CodeAction,
  type Diagnostic,
  type Location,
  type PublishDiagnosticsParams,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

const running: Editor[] = [];
afterAll(() => running.forEach((editor) => editor.server.kill()));

/** Drives the bundled server as an editor does. Paths are from its first folder. */
export class Editor {
  readonly server = spawn(process.execPath, [resolve('dist/cli/index.js'), 'language-server', '--stdio'], {
    env: { ...process.env, CLUSTER_PREFLIGHT_TODAY: '2019-01-01' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  readonly connection = createMessageConnection(
    new StreamMessageReader(this.server.stdout),
    new StreamMessageWriter(this.server.stdin),
  );
  readonly messages: string[] = [];
  readonly registered: string[] = [];
  readonly diagnostics = new Map<string, Diagnostic[]>();
  private readonly documents = new Map<string, TextDocument>();
  private readonly root: string;
  private heard = () => {};

  private constructor(root: string) {
    this.root = root;
    running.push(this);
    this.connection.onNotification('textDocument/publishDiagnostics', (params: PublishDiagnosticsParams) => {
      this.diagnostics.set(this.pathOf(params.uri), params.diagnostics);
      this.heard();
    });
    this.connection.onNotification('window/showMessage', ({ message }) => {
      this.messages.push(message);
      this.heard();
    });
    this.connection.onRequest('client/registerCapability', ({ registrations: [{ method }] }) => {
      this.registered.push(method);
      return null;
    });
    this.connection.listen();
  }

  static async start(root: string, workspace: object = {}, params: object = {}) {
    const editor = new Editor(root);
    await editor.connection.sendRequest('initialize', {
      processId: null,
      rootUri: null,
      workspaceFolders: [{ uri: editor.uriOf(''), name: 'first' }],
      capabilities: { workspace },
      ...params,
    });
    await editor.connection.sendNotification('initialized', {});
    return editor;
  }

  uriOf = (path: string) => pathToFileURL(join(this.root, path)).href;
  pathOf = (uri: string) => relative(this.root, fileURLToPath(uri));
  textOf = (path: string) => this.documents.get(path)?.getText() ?? readFileSync(join(this.root, path), 'utf8');
  rulesIn = (path: string) => (this.diagnostics.get(path) ?? []).map(({ code }) => code);

  async until(holds: () => unknown) {
    while (!holds()) await new Promise<void>((resume) => (this.heard = resume));
  }

  /** Opens the file if need be, and gives it this unsaved text. */
  async type(path: string, text = this.textOf(path)) {
    const [uri, version] = [this.uriOf(path), (this.documents.get(path)?.version ?? 0) + 1];
    this.documents.set(path, TextDocument.create(uri, '', version, text));
    await (version === 1
      ? this.connection.sendNotification('textDocument/didOpen', {
          textDocument: { uri, languageId: '', version, text },
        })
      : this.connection.sendNotification('textDocument/didChange', {
          textDocument: { uri, version },
          contentChanges: [{ text }],
        }));
  }

  async close(path: string) {
    this.documents.delete(path);
    await this.connection.sendNotification('textDocument/didClose', { textDocument: { uri: this.uriOf(path) } });
  }

  /** `marked` is a piece of the file, with `^` at the cursor. */
  private cursor(path: string, marked: string) {
    const text = this.textOf(path);
    const start = text.indexOf(marked.replace('^', ''));
    if (start < 0) throw new Error(`${path} does not hold ${marked}`);
    const position = TextDocument.create('', '', 0, text).positionAt(start + marked.indexOf('^'));
    return { textDocument: { uri: this.uriOf(path) }, position };
  }

  ask<T>(method: string, path: string, marked: string, more: object = {}) {
    return this.connection.sendRequest<T>(`textDocument/${method}`, { ...this.cursor(path, marked), ...more });
  }

  async places(method: 'definition' | 'references', path: string, marked: string, includeDeclaration = false) {
    const found = await this.ask<Location[] | null>(method, path, marked, { context: { includeDeclaration } });
    return (found ?? []).map(({ uri, range }) => `${this.pathOf(uri)}:${range.start.line + 1}`).sort();
  }

  async hover(path: string, marked: string) {
    return (await this.ask<{ contents: { value: string } } | null>('hover', path, marked))?.contents.value;
  }

  /** It is answered only after the check, so the diagnostics have come by then. */
  actions(path: string, marked = '^') {
    const { position } = this.cursor(path, marked);
    const params = { range: { start: position, end: position }, context: { diagnostics: [] } };
    return this.ask<CodeAction[]>('codeAction', path, marked, params);
  }

  async apply({ edit }: CodeAction) {
    for (const [uri, edits] of Object.entries(edit!.changes!)) {
      const path = this.pathOf(uri);
      await this.type(path, TextDocument.applyEdits(TextDocument.create(uri, '', 0, this.textOf(path)), edits));
      await this.actions(path);
    }
  }

  async quit() {
    await this.connection.sendRequest('shutdown');
    const exited = once(this.server, 'exit');
    await this.connection.sendNotification('exit');
    return (await exited)[0];
  }
}
