import type { Report } from '../engine/report.js';
import type { Api } from '../github/api.js';
import type { Checkout } from '../github/checkout.js';
import type { HeadView } from '../github/head-view.js';
import type { PullRequest } from '../github/pull-request.js';
import type { Event } from './event.js';
import type { Folders } from './folders.js';
import type { Inputs } from './inputs.js';
import type { Troubles } from './troubles.js';

/** What is known before the check. */
export interface Run {
  readonly inputs: Inputs;
  readonly event: Event;
  /** Absent without a token. */
  readonly api: Api | undefined;
  readonly pull: PullRequest | undefined;
  readonly troubles: Troubles;
}

export interface CheckedOut extends Run {
  readonly folders: Folders;
  readonly checkout: Checkout;
}

/** What is known after it. */
export interface Outcome extends Run {
  readonly report: Report;
  readonly view: HeadView;
  /** The report with what the base already had too. */
  readonly wholeReport: () => Promise<Report>;
}
