import { memoize } from '../../core/collections.js';
import { textOf, type SourceFile } from '../../core/source-file.js';
import { walk } from '../../core/value.js';
import type { Manifest } from '../manifest.js';
import { workingNamespaceOf, type Named } from './names.js';

/** A Service, as a program is told to reach it. */
export interface Address extends Named {
  readonly port: string | undefined;
  /** It has the cluster's domain, but no `svc` before that. */
  readonly lacksSvc: boolean;
}

/** `name.namespace.svc`, the same with only the cluster's domain, or a bare name in a URL with a port. A further label before it is a pod's. */
const ADDRESS =
  /(?<![\w.$})-])([a-z][a-z\d-]*)\.([a-z][a-z\d-]*)(?:\.svc(?:\.cluster\.local\.?)?|(?<!\.svc|\.pod)\.cluster\.local\.?)(?![\w.-])(?::(\d+)\b)?|https?:\/\/([a-z][a-z\d-]*):(\d+)\b/g;
const MAY_HOLD_ADDRESS = /\.svc\b|\.cluster\.local|:\/\/[a-z][a-z\d-]*:\d/;
/** These hold names to answer to or to allow, and no address to connect to. */
const NOT_A_CLIENT = /^(?:Certificate|CustomResourceDefinition|Secret)$|Policy$/;

const mayHoldAddress = memoize((file: SourceFile) => MAY_HOLD_ADDRESS.test(file.text));

export const addressesIn = memoize((object: Manifest): Address[] => {
  const found: Address[] = [];
  const isGenerated = object.history?.isGenerated === true;
  if (NOT_A_CLIENT.test(object.kind) || !(isGenerated || mayHoldAddress(object.written.file))) return found;
  walk(object.written, (value) => {
    if (value.kind !== 'string' || !MAY_HOLD_ADDRESS.test(value.value)) return;
    const text = textOf(value);
    for (const { 0: all, 1: name, 2: namespace, 3: port, 4: bare, 5: barePort, index } of text.matchAll(ADDRESS)) {
      if (/(?:^|\s)(?:#|\/\/ )/.test(text.slice(text.lastIndexOf('\n', index) + 1, index))) continue;
      const at = value.file.span(value.start + index, value.start + index + all.length);
      const home = namespace ?? workingNamespaceOf(object);
      const lacksSvc = name !== undefined && !all.includes('.svc');
      // Without a scheme or a port, it may be any host in a domain of that name.
      if (lacksSvc && port === undefined && !text.endsWith('://', index)) continue;
      if (home)
        found.push({
          kind: 'Service',
          name: name ?? bare ?? '',
          namespace: home,
          port: port ?? barePort,
          lacksSvc,
          at,
          object,
        });
    }
  });
  return found;
});
