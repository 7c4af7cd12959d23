import { groupBy, lazy } from '../../../core/collections.js';
import type { Plain } from '../../../core/value.js';
import { shippedTable } from '../../../workspace/table.js';
import { minorOf } from '../../../workspace/version-text.js';
import type { Trait } from './traits.js';

/** Facts that are `NAME=VALUE`. */
type KeyedSection = 'defaults' | 'choices' | 'checksums' | 'spellings' | 'bundled';

/**
 * Facts that are names. `settable` variables are declared, or read and shown in the sample; `read` ones are only read;
 * `sample` ones are only in the sample; `shipped` ones have a value there that is neither false nor empty. A role prints
 * `undefaulted` ones although nothing gives them a value.
 */
type NameSection =
  | 'traits'
  | 'etcdMinors'
  | 'refused'
  | 'refusedPrefix'
  | 'strictBooleans'
  | 'switches'
  | 'settable'
  | 'read'
  | 'sample'
  | 'shipped'
  | 'undefaulted';

/** As scripts/update-kubespray-tables.mjs writes it. */
interface Data {
  readonly builds: readonly string[];
  readonly sprayJobs: Readonly<Record<string, number>>;
  readonly facts: Readonly<Record<KeyedSection | NameSection, Readonly<Record<string, string>>>>;
}

interface Row {
  readonly name: string;
  readonly value: string;
  readonly builds: Pick<ReadonlySet<number>, 'has'>;
}

type Commits = Readonly<Record<'between' | 'older', Readonly<Record<string, string>>>>;

const releaseTable = shippedTable<Data>(new URL('./data/kubespray-releases.json', import.meta.url));
const commitTable = shippedTable<Commits>(new URL('./data/kubespray-commits.json', import.meta.url));

const COMMIT_DIGITS = 8;

/** "0-2,5" stands for 0, 1, 2 and 5. A check looks at few rows, so each is read only when asked for. */
function indexesIn(runs: string): Row['builds'] {
  const bounds = lazy(() => runs.split(',').map((run) => run.split('-').map(Number)));
  return { has: (index) => bounds().some(([first = 0, last = first]) => first <= index && index <= last) };
}

function rowsOf(section: Readonly<Record<string, string>>): Map<string, Row[]> {
  const rows = Object.entries(section).flatMap(([runs, facts]) => {
    const builds = indexesIn(runs);
    return facts.split(' ').map((fact): Row => {
      const sign = fact.indexOf('=');
      return sign < 0
        ? { name: fact, value: '', builds }
        : { name: fact.slice(0, sign), value: fact.slice(sign + 1), builds };
    });
  });
  return groupBy(rows, (row) => row.name);
}

/** One commit of Kubespray that the tables describe. */
export class Build {
  readonly index: number;
  readonly commit: string;
  /** A tag, the head of a release branch, or a commit of master. */
  readonly kind: string;
  /** Its own version if it is a tag, else that of the last tag before it. */
  readonly follows: string;
  private readonly tables: Tables;

  constructor(tables: Tables, index: number, description: string) {
    const [commit = '', kind = '', follows = ''] = description.split(' ');
    [this.tables, this.index, this.commit, this.kind, this.follows] = [tables, index, commit, kind, follows];
  }

  get minor(): string {
    return minorOf(this.follows);
  }

  does(trait: Trait): boolean {
    return this.lists('traits', trait);
  }

  lists(section: NameSection, name: string): boolean {
    return this.tables.rows(section).get(name)?.[0]?.builds.has(this.index) ?? false;
  }

  valuesOf(section: KeyedSection, name: string): string[] {
    const rows = this.tables.rows(section).get(name) ?? [];
    return rows.filter(({ builds }) => builds.has(this.index)).map(({ value }) => value);
  }

  defaultOf(name: string): Plain | undefined {
    const [json] = this.valuesOf('defaults', name);
    return json === undefined ? undefined : (JSON.parse(json) as Plain);
  }

  /** Whether any role or playbook declares or reads the variable. */
  reads(name: string): boolean {
    return this.lists('settable', name) || this.lists('read', name);
  }
}

export class Tables {
  /** Each minor release is followed by its own branch, then by master up to the next. */
  readonly builds: readonly Build[];
  readonly tags: readonly Build[];
  private readonly data: Data;
  private readonly sections = new Map<string, ReadonlyMap<string, readonly Row[]>>();

  constructor(data: Data) {
    this.data = data;
    this.builds = data.builds.map((description, index) => new Build(this, index, description));
    this.tags = this.builds.filter(({ kind }) => kind === 'tag');
  }

  rows(section: KeyedSection | NameSection): ReadonlyMap<string, readonly Row[]> {
    let rows = this.sections.get(section);
    if (!rows) this.sections.set(section, (rows = rowsOf(this.data.facts[section])));
    return rows;
  }

  /** Whether any build has heard of the variable. */
  knows(name: string): boolean {
    return this.rows('settable').has(name) || this.rows('read').has(name) || this.rows('sample').has(name);
  }

  /** The versions of kubean whose spray-job image is known, oldest first, each with the build that it holds. */
  get sprayJobs(): ReadonlyMap<string, Build | undefined> {
    return new Map(Object.entries(this.data.sprayJobs).map(([version, index]) => [version, this.builds[index]]));
  }

  /** The build that a commit is, or the two that it lies between, or the older minor release that it belongs to. */
  locate(commit: string): readonly Build[] | string | undefined {
    const wanted = commit.slice(0, COMMIT_DIGITS);
    const exact = this.builds.find((build) => build.commit.startsWith(wanted));
    if (exact) return [exact];
    const { between, older } = commitTable();
    const keyOf = (lists: Readonly<Record<string, string>>): string | undefined =>
      Object.entries(lists).find(([, commits]) => new RegExp(`^(?:.{${COMMIT_DIGITS}})*${wanted}`).test(commits))?.[0];
    const neighbours = keyOf(between)?.split(',');
    return neighbours?.flatMap((index) => this.builds[Number(index)] ?? []) ?? keyOf(older);
  }
}

/** A repository without Kubespray never pays for the tables. */
export const loadTables = lazy(() => new Tables(releaseTable()));
