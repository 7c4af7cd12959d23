import { memoize } from '../../core/collections.js';
import { childOf, folderOf, isWithin } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { evaluateTemplate, hasTemplate, parseTemplateValue, unknownAt } from '../../formats/jinja/index.js';
import type { Scope } from '../playbooks/scope.js';
import { isSetByAnsible, SPECIAL_VARIABLES } from '../templating/special-variables.js';
import type { Audience } from './audiences.js';
import type { Catalogue, Setting } from './catalogue.js';

/** What the files say of one name. */
export type Knowledge =
  /** As written, with its templates. */
  | { readonly state: 'set'; readonly value: Value }
  /** A fact or a task's result: a condition on it holds on some run. */
  | { readonly state: 'observed' | 'unknown' }
  /** Nothing that is known to load sets it. The `rivals` would, if their files were loaded. */
  | { readonly state: 'unset'; readonly rivals: readonly Setting[] };

/** Modules return these without the prefix of facts. */
const BARE_FACTS = /^(?:services|packages|module_setup|gather_subset|ec2_\w+)$/;
/** Such a file may be for other hosts than the task's. A role mostly keeps one for each operating system. */
const FOR_SOME_HOSTS =
  /(?:^|\/)(?:host_vars\/|roles\/[^/]+\/vars\/(?:rh|el\d|red|centos|rocky|alma|fedora|debian|ubuntu|suse|arch|alpine|darwin|\w+bsd)|group_vars\/(?!all\b)|\.\w)/i;
const STRONG_LAYERS = /^(?:role-entry|task-vars|parameters|extra-vars|loop|prompt)$/;

/** Templates inside a mapping or list are left unknown: its keys are what matters here. */
const literalPartOf: (value: Value) => Value = memoize((value: Value): Value => {
  if (value.kind === 'string') return hasTemplate(value.value) && !value.unsafe ? unknownAt(value) : value;
  if (value.kind === 'list') return { ...value, items: value.items.map(literalPartOf) };
  if (value.kind !== 'map') return value;
  if ([...value.entries.keys()].some(hasTemplate)) return unknownAt(value);
  const entries = [...value.entries].map(
    ([key, each]) => [key, { ...each, value: literalPartOf(each.value) }] as const,
  );
  return { ...value, entries: new Map(entries) };
});

export interface ViewParts {
  readonly catalogue: Catalogue;
  readonly scope: Scope;
  readonly audience: Audience;
  /** The folders of all inventories, each of which keeps its loose files to itself. */
  readonly homes: ReadonlySet<string>;
  /** The folder of the playbook. */
  readonly folder: string;
  /** A loose file that is taken to be loaded. */
  readonly assumed?: SourceFile;
}

/** The variables of an audience at one task. It remembers what it was asked, so that others can share the answer. */
export class HostView {
  /** The loose files whose mappings or lists the task would read. */
  readonly alternatives = new Set<SourceFile>();
  readonly known = new Map<string, Knowledge>();
  private readonly parts: ViewParts;
  private readonly values = new Map<string, Value>();

  constructor(parts: ViewParts) {
    this.parts = parts;
  }

  lookUp(name: string): Knowledge {
    let knowledge = this.known.get(name);
    if (!knowledge) this.known.set(name, (knowledge = this.find(name)));
    return knowledge;
  }

  /** For the evaluator. An unset name is unknown too, since a command line may give it. */
  readonly valueOf = (name: string): Value => {
    let value = this.values.get(name);
    if (value) return value;
    const knowledge = this.lookUp(name);
    // This also ends a cycle.
    this.values.set(name, (value = unknownAt(this.parts.audience.inventory.at)));
    if (knowledge.state === 'set')
      this.values.set(
        name,
        (value = SPECIAL_VARIABLES.has(name) ? knowledge.value : evaluated(knowledge.value, this.valueOf)),
      );
    return value;
  };

  private find(name: string): Knowledge {
    const { catalogue, scope, audience, assumed } = this.parts;
    const { inventory, hosts, varying } = audience;
    const [host] = hosts;
    const special = SPECIAL_VARIABLES.get(name);
    if (special && host && !varying.has(name)) return { state: 'set', value: special.value(inventory, host) };
    if (special || name === 'hostvars' || varying.has(name)) return { state: 'unknown' };
    const isFact = name !== 'item' && isSetByAnsible(name) && catalogue.builtInMeantBy(name) === undefined;
    if (isFact || BARE_FACTS.test(name)) return { state: 'observed' };
    const kinds = catalogue.kindsOfAssignment(name);
    if (kinds.has('result')) return { state: 'observed' };
    if (kinds.has('set')) return { state: 'unknown' };

    const winner = scope.winner(name, host && inventory.variable(host, name));
    if (winner && STRONG_LAYERS.test(winner.layer)) return { state: 'set', value: winner.value };
    const isOpen = (!host || !inventory.hostsKnown) && (!winner || winner.layer === 'role-defaults');
    const rivals = isOpen
      ? catalogue.settingsOf(name).filter(({ source }) => source === 'loose' || source === 'inventory')
      : catalogue.looseSettingsOf(name).filter(({ at }) => this.mayLoad(at.file));
    const chosen = assumed && rivals.findLast(({ at }) => at.file === assumed);
    if (chosen) return { state: 'set', value: chosen.value };
    for (const { at, value } of rivals)
      if (
        (value.kind === 'map' || value.kind === 'list') &&
        !FOR_SOME_HOSTS.test(at.file.path) &&
        !(host === undefined && this.parts.homes.has(folderOf(at.file.path)))
      )
        this.alternatives.add(at.file);
    // Ansible reads these with any inventory, even one that is kept far from the playbook.
    const forAll = childOf(this.parts.folder, 'group_vars/all');
    const isForAll = ({ at: { file } }: Setting): boolean =>
      file.path.startsWith(forAll) && /^(?:$|[./])/.test(file.path.slice(forAll.length));
    if (!winner)
      return host && catalogue.settingsOf(name).some(isForAll) ? { state: 'unknown' } : { state: 'unset', rivals };
    const isSettled = rivals.every(({ at }) => at.file === winner.at.file);
    return isSettled ? { state: 'set', value: winner.value } : { state: 'unknown' };
  }

  private mayLoad({ path }: SourceFile): boolean {
    const folder = folderOf(path);
    return !this.parts.homes.has(folder) || isWithin(this.parts.audience.inventory.path, folder);
  }
}

/** A value with its own template evaluated. */
export function evaluated(value: Value, variables: (name: string) => Value): Value {
  return value.kind === 'string' && hasTemplate(value.value) && !value.unsafe
    ? evaluateTemplate(parseTemplateValue(value), variables)
    : literalPartOf(value);
}
