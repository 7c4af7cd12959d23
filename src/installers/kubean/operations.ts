import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { readExtraArguments } from './extra-arguments.js';
import { isOlder, releaseOf, sprayJobTag } from './images.js';
import type { Operation, Resource, Step } from './model.js';
import { DEPLOYING_PLAYBOOKS } from './playbooks.js';

/** Whether a step takes its action from the image, from a ConfigMap, or that cannot be known. */
export function isBuiltInAction(node: Value): boolean | undefined {
  const source = valueAt(node, 'actionSource');
  if (!source || source.kind === 'null') return true;
  return source.kind === 'string' ? source.value === 'builtin' : undefined;
}

function stepOf(node: Value, written: Value | undefined): Step {
  const action = stringAt(node, 'action');
  const isPlaybook = stringAt(node, 'actionType')?.value === 'playbook';
  return {
    node,
    action,
    builtIn: isPlaybook && isBuiltInAction(node) ? action?.value : undefined,
    // The operator ignores them for a shell action.
    extraArguments: readExtraArguments(isPlaybook ? valueAt(written, 'extraArgs') : undefined),
  };
}

export function operationOf(resource: Resource): Operation {
  const [spec = resource.root, written] = [valueAt(resource.root, 'spec'), valueAt(resource.written, 'spec')];
  const hooks = (field: string): Step[] =>
    itemsAt(spec, field).map((hook, index) => stepOf(hook, itemsAt(written, field)[index]));
  const main = stepOf(spec, written);
  const tag = sprayJobTag(stringAt(spec, 'image')?.value ?? '');
  return { resource, tag, main, steps: [...hooks('preHook'), main, ...hooks('postHook')] };
}

export function deploys({ main }: Operation): boolean {
  return DEPLOYING_PLAYBOOKS.includes(main.builtIn ?? '');
}

/**
 * The operation that the cluster's files are written for. Finished ones stay in a repository, so it is the one with
 * the newest image; there is none if the images cannot be put in order.
 */
export function currentOperation(all: readonly Operation[]): Operation | undefined {
  const candidates = all.some(deploys) ? all.filter(deploys) : all;
  const tags = new Set(all.map(({ tag }) => tag));
  if (tags.size > 1 && [...tags].some((tag) => releaseOf(tag) === undefined)) return undefined;
  const newest = all.filter(({ tag }) => ![...tags].some((other) => isOlder(tag, releaseOf(other) ?? '0')));
  return newest.findLast((operation) => candidates.includes(operation)) ?? newest.at(-1);
}
