import { UNKNOWN, written, type Fact } from '../../core/fact.js';
import type { SourceFile } from '../../core/source-file.js';

const ASKED = /^[^#\n]{0,500}?\bINSTALL_(?:K3S|RKE2)_(VERSION|CHANNEL)=["']?([\w.+-]+)/dgm;

/** What scripts ask the installer for, if they agree. A version beats a channel. */
export function askedVersionIn(files: readonly SourceFile[]): Fact<string> {
  const asked = files.flatMap((file) =>
    [...file.text.matchAll(ASKED)].map(({ 1: kind, 2: value = '', indices }) => {
      const [start = 0, end = 0] = indices?.[2] ?? [];
      return { kind, fact: written('the installed version', value, file.span(start, end)) };
    }),
  );
  const versions = asked.filter(({ kind }) => kind === 'VERSION');
  const [first, ...others] = (versions.length > 0 ? versions : asked).map(({ fact }) => fact);
  return first && others.every(({ value }) => value === first.value) ? first : UNKNOWN;
}

/** A channel such as `stable` names no Kubernetes version. */
export function withoutChannel(asked: Fact<string>): Fact<string> {
  return asked.known && /^v?\d/.test(asked.value) ? asked : UNKNOWN;
}
