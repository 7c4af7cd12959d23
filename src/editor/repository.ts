import { setTimeout as pause } from 'node:timers/promises';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Finding } from '../core/finding.js';
import { UsageError } from '../core/usage-error.js';
import { today } from '../engine/fleet/today.js';
import { Session, type Outcome } from '../engine/session.js';
import { ruleFailures } from '../report/totals.js';
import type { Db } from '../workspace/query.js';
import { Places } from './places.js';
import { isWatched, Watcher } from './watcher.js';

/** Keystrokes, and the files of a checkout, come in bursts. */
const MILLISECONDS_BEFORE_CHECK = 30;

export interface Listener {
  checked(): void;
  tell(message: string): void;
}

/** One root, checked again whenever its files change. */
export class Repository {
  readonly places: Places;
  findings: readonly Finding[] = [];
  /** Why there are no findings: a mistake in the configuration, or a bug. */
  fault: Error | undefined;
  private readonly session: Session;
  private readonly listener: Listener;
  private readonly told = new Set<string>();
  /** They wait for the running check, or a file that is written all the time would cancel every one. */
  private readonly changedPaths = new Set<string>();
  private watcher: Watcher | undefined;
  private checking: Promise<void> | undefined;
  private isStale = false;
  private readonly closing = new AbortController();

  constructor(root: string, listener: Listener) {
    this.places = new Places(root);
    this.session = new Session({ root: this.places.root, today: today() });
    this.listener = listener;
    this.checkSoon();
  }

  /** Whether the findings may be of an older text. */
  get isChecking(): boolean {
    return this.checking !== undefined;
  }

  watch(): void {
    this.watcher ??= new Watcher(
      this.places.root,
      (path) => this.changedOnDisk(path),
      (code) => this.tellOnce(`Some folders cannot be watched (${code}), so changes on disk may be missed.`),
    );
  }

  close(): void {
    this.closing.abort();
    this.watcher?.close();
  }

  edited(path: string, document: TextDocument): void {
    this.places.setOpen(path, document);
    this.session.setText(path, document.getText());
    this.checkSoon();
  }

  closed(uri: string): void {
    const path = this.places.openedAs(uri);
    if (path === undefined) return;
    this.places.setClosed(path);
    this.session.dropText(path);
    this.checkSoon();
  }

  changedOnDisk(path: string): void {
    if (!isWatched(path)) return;
    this.changedPaths.add(path);
    this.checkSoon();
  }

  /** Resolves when the findings are those of the text as it is now. */
  async settled(): Promise<void> {
    while (this.isChecking) await this.checking;
  }

  db(): Promise<Db> {
    this.takeChanges();
    return this.session.db();
  }

  private takeChanges(): void {
    if (this.changedPaths.size > 0) this.session.changedOnDisk([...this.changedPaths]);
    this.changedPaths.clear();
  }

  private checkSoon(): void {
    this.isStale = true;
    this.checking ??= this.check();
  }

  private async check(): Promise<void> {
    const { signal } = this.closing;
    let outcome: Outcome;
    do {
      await pause(MILLISECONDS_BEFORE_CHECK);
      this.isStale = false;
      this.takeChanges();
      outcome = await this.session.check({ signal });
    } while (outcome.status === 'cancelled' && !signal.aborted);
    this.checking = undefined;
    if (outcome.status !== 'cancelled' && !signal.aborted) this.accept(outcome);
  }

  private accept(outcome: Exclude<Outcome, { status: 'cancelled' }>): void {
    const hadFault = this.fault !== undefined;
    this.fault = outcome.status === 'failed' ? outcome.error : undefined;
    this.findings = outcome.status === 'checked' ? outcome.report.findings : [];
    if (outcome.status === 'checked') for (const failure of ruleFailures(outcome.report)) this.tellOnce(failure);
    // Not again at each keystroke while the configuration is being fixed.
    else if (!hadFault) this.listener.tell(describe(outcome.error));
    this.listener.checked();
    if (this.isStale) this.checkSoon();
  }

  private tellOnce(message: string): void {
    if (!this.told.has(message)) this.listener.tell(message);
    this.told.add(message);
  }
}

function describe(error: Error): string {
  return error instanceof UsageError
    ? `Nothing is checked until this is fixed: ${error.message}`
    : `The check failed (${error.name}). Please report this bug; "cluster-preflight check" says more.`;
}
