import type { Assignment, ExplainedNode } from '../../cluster/explained-nodes.js';
import { didYouMean } from '../../core/suggest.js';
import { lineOf, type Origin } from './explainer.js';
import type { Explanation, Outcome } from './explanation.js';

function originOf({ value, place, at }: Assignment): Origin {
  return { value, place, layer: at ? 'patch' : 'default', ...(at && lineOf(at)) };
}

/** The settings at and beneath `path`, which may be written with dots or as a JSON pointer. */
export function explainNode(node: ExplainedNode, path: string | undefined, showSecrets: boolean): Explanation {
  const hosts = [node.name];
  const all = node.settings(showSecrets);
  const dotted = path?.startsWith('/')
    ? path.slice(1).replaceAll('/', '.').replaceAll('~1', '/')
    : path?.replace(/^\./, '');
  const found = all
    .filter(({ name }) => dotted === undefined || `${name}.`.startsWith(`${dotted}.`))
    .map(({ name, assignments: [winner, ...beaten] }): Outcome => {
      const overrides = beaten.map((each) => ({
        ...originOf(each),
        merged: false,
        because: 'what is applied later wins',
      }));
      return { name, hosts, set: originOf(winner), overrides };
    });
  const meant = didYouMean(
    dotted ?? '',
    all.map(({ name }) => name),
  );
  return {
    inventory: node.cluster,
    kind: 'node',
    name: node.name,
    ...lineOf(node.at),
    hosts,
    hostsKnown: true,
    unreadable: node.unreadable,
    variables:
      found.length > 0 || dotted === undefined ? found : [{ name: dotted, hosts, set: null, overrides: [], meant }],
  };
}
