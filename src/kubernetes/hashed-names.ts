import { spanOf, type Diagnostic } from '../core/diagnostic.js';
import type { System } from '../repo/system.js';

/** What Kustomize adds to the name of a generated ConfigMap or Secret. */
const HASH = /-[bcdfghkmt24-9]{10}(?![\w.-])/g;

function withoutHashes(diagnostic: Diagnostic): Diagnostic {
  const { message, help, identity, instances, related } = diagnostic;
  const texts = [message, help, identity, instances, related?.map((each) => each.message)].flat();
  if (texts.join('\n').search(HASH) < 0) return diagnostic;
  const written = spanOf(diagnostic.at).file.text;
  const plain = (text: string): string => text.replace(HASH, (hash) => (written.includes(hash) ? hash : ''));
  return {
    ...diagnostic,
    message: plain(message),
    help: help && plain(help),
    identity: identity && plain(identity),
    instances: instances?.map(plain),
    related: related?.map((each) => ({ ...each, message: plain(each.message) })),
  };
}

/**
 * Has a system's findings name generated objects without their hash. It could confirm a guess at a Secret's content, and
 * would give an old fault a new fingerprint at each edit of that content.
 */
export function hidingNameHashes(system: System): System {
  const rules = system.rules.map((rule): typeof rule => ({
    ...rule,
    check: (model, report) => rule.check(model, (diagnostic) => report(withoutHashes(diagnostic))),
  }));
  return { ...system, rules };
}
