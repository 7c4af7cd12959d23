import { isSecretName } from '../../core/secrets.js';
import type { Span } from '../../core/source-file.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { playbookIndex } from '../playbooks/index.js';
import type { Audience } from './audiences.js';
import { variableCatalogue, type Catalogue } from './catalogue.js';
import { isReordered, isTypoOf, wordChange } from './near-names.js';

/** Why an unset variable is a mistake, and not an input that the files do not show. */
export interface Evidence {
  /** Completes "NAME is not set...". */
  readonly says: string;
  readonly advice: string;
  /** The name to read in its place. */
  readonly meant?: string;
  readonly related?: readonly { readonly at: Span; readonly message: string }[];
  /** No host has the name, so naming some would mislead. */
  readonly isOfAllHosts?: boolean;
  /** Those of the read's audiences for which it holds, if not for all. */
  readonly audiences?: readonly Audience[];
}

/** Whether nothing reads a name, however indirectly. */
export function isUnread(db: Db, name: string): boolean {
  return !db.get(playbookIndex).mayRead(name) && !db.get(variableCatalogue).isInput(name);
}

export function isHidden({ inventory, hosts: [host] }: Audience): boolean {
  return !host || !inventory.hostsKnown || inventory.hasHiddenVariables(host);
}

/** What people encrypt or keep out of git, though it is no password. */
const PRIVATE =
  /(?:^|_)(?:vault\w*|v|e?mail|id|uuid|user(?:name)?|login|account|credentials?|pw|cert|crt|domain|webhook|dsn)(?:_|$)|pass|key/i;

export const mayBePrivate = (name: string): boolean => isSecretName(name) || PRIVATE.test(name);

/** What is known of one name, whichever read is weighed. */
export interface Inquiry {
  readonly db: Db;
  readonly catalogue: Catalogue;
  readonly name: string;
  readonly isSetNowhere: boolean;
  readonly similar: () => readonly { readonly other: string; readonly change: 'typo' | 'prefix' | 'word' }[];
}

const similarNames = defineQuery(
  'names that are set and look alike',
  (db, name: string): ReturnType<Inquiry['similar']> =>
    db
      .get(variableCatalogue)
      .names()
      .flatMap((other) => {
        const change = isTypoOf(name, other) || isReordered(name, other) ? 'typo' : wordChange(name, other);
        return change && other !== name ? [{ other, change }] : [];
      }),
);

export function inquiryInto(db: Db, name: string): Inquiry {
  const catalogue = db.get(variableCatalogue);
  const similar: Inquiry['similar'] = () => db.get(similarNames, name);
  return { db, catalogue, name, isSetNowhere: !catalogue.isSetAnywhere(name), similar };
}
