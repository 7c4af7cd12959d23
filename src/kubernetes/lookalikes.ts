import type { Lookalike } from '../repo/lookalikes.js';
import { manifestsIn } from './manifest.js';

/** The words by which a common object is told from its neighbours. */
const KEYS = ['apiVersion', 'kind', 'spec', 'containers', 'type', 'annotations', 'loadBalancerIP'];
const VALUES = ['v1', 'ConfigMap', 'Service', 'LoadBalancer', 'Pod', 'DaemonSet'];

/** `groups` and `kinds` are the alternatives of a regular expression, here and below. */
export function likeApiGroup(groups: string): Lookalike {
  return { signs: [new RegExp(String.raw`^ ?a\w{7,10}\W{1,9}(?:${groups})/v`, 'im')] };
}

function kindLine(kinds: string): RegExp {
  return new RegExp(String.raw`^ ?kind\W{0,9}(?:${kinds})\b`, 'im');
}

/** One of these kinds, under a damaged `apiVersion`. */
export function likeKind(kinds: string): Lookalike {
  return { signs: [kindLine(kinds), /^ ?apiVersion\b(?!: [a-z\d.-]+\.[a-z]+\/v)/im] };
}

/** Most objects of a common kind are none of our business, so only a damaged one with the `mark` is worth a line in the report. */
export function likeCommonObject(kinds: string, mark = /^/, ownKeys: readonly string[] = []): Lookalike {
  const [kind, keys] = [kindLine(kinds), [...KEYS, ...ownKeys]];
  const keyLine = new RegExp(`^ {0,6}(${keys.join('|')})(?=[:\\s]|$)(:(?!\\S))? *(\\w*)`, 'gim');
  const isMistyped = ([, key = '', colon, value = '']: RegExpMatchArray): boolean =>
    !keys.includes(key) ||
    !colon ||
    VALUES.some((word) => word !== value && word.toLowerCase() === value.toLowerCase());
  return {
    isDamaged(file) {
      const { text, path } = file;
      if (!kind.test(text) || !mark.test(text)) return false;
      if ([...text.matchAll(keyLine)].some(isMistyped)) return true;
      if (path.endsWith('.j2')) return /^ (?:apiVersion|kind):/m.test(text);
      const { manifests, problems } = manifestsIn(file);
      return manifests.length === 0 || problems.length > 0;
    },
  };
}
