import type { Known } from '../../core/fact.js';
import type { Coverage, ToolRelease } from '../../core/release.js';
import { isUnsetAt, textAt } from '../../core/settings.js';
import type { Span } from '../../core/source-file.js';
import { holdsUnknown, withUnknowns } from '../../core/unknowns.js';
import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { parseVersion } from '../../core/version.js';
import { defineNotes } from '../../workspace/query.js';

/** The windows in the rules were read from the release tags up to v1.2.3. */
const KUBE_VIP: Coverage = { tool: 'kube-vip', oldest: '0.5', newest: '1.2' };

export interface KubeVipContainer {
  readonly at: Span;
  readonly release: ToolRelease;
  /** Its environment variables, each as the item of `env` that sets it. */
  readonly variables: ReadonlyMap<string | undefined, Value>;
  /** No flag, file or other object can set what `variables` lacks. */
  readonly complete: boolean;
}

export const kubeVipContainers = defineNotes<KubeVipContainer>('kube-vip containers');

export function readContainer(written: Value): KubeVipContainer {
  const container = withUnknowns(written);
  const image = stringAt(container, 'image');
  const tag = image && (/:([\w.-]+)(?:@|$)/.exec(image.value.replace(/@.*/, '@'))?.[1] ?? '');
  const variables = new Map(itemsAt(container, 'env').map((item) => [stringAt(item, 'name')?.value, item]));
  const words = ['command', 'args'].map((key) => valueAt(container, key));
  const hasFlags = words.some(
    (list) => holdsUnknown(list) || itemsAt(list).some((word) => /(^|\s)-/.test(stringAt(word)?.value ?? '')),
  );
  return {
    at: image ?? container,
    release: { coverage: KUBE_VIP, pin: tag === undefined ? undefined : (parseVersion(tag) ?? 'floating') },
    variables,
    complete:
      !hasFlags && isUnsetAt(container, 'envFrom') && !variables.has(undefined) && !variables.has('config_file'),
  };
}

export function variableOf({ variables }: KubeVipContainer, name: string): Known<string> | undefined {
  const text = textAt(variables.get(name), 'value');
  return text && { ...text, name };
}

export function isOn(container: KubeVipContainer, name: string): boolean {
  return /^(true|t|1)$/i.test(variableOf(container, name)?.value ?? '');
}

export function lacks({ variables, complete }: KubeVipContainer, name: string): boolean {
  return complete && ['value', 'valueFrom'].every((key) => isUnsetAt(variables.get(name), key));
}
