import { isUnfilled } from '../../core/classify.js';
import { groupBy } from '../../core/collections.js';
import { defaulted, UNKNOWN, written, unknownFrom, type Fact } from '../../core/fact.js';
import { childOf, folderOf } from '../../core/paths.js';
import type { Span } from '../../core/source-file.js';
import { fromPlain, isScalar, valueAt, type Plain, type Value } from '../../core/value.js';
import { declaredClusterOf, reasonToLeave } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { convert } from './conversion.js';
import { isAutoLoaded } from './find-module.js';
import type { Module } from './module.js';
import { MAKES_HOSTS } from './providers.js';
import { isSetByScript } from './scripts.js';
import { namesAtMargin, topOf, VARIABLES_FILE, variablesFiles, type VariablesFile } from './variables-file.js';

/** The variables files that make one cluster with one of Kubespray's modules. */
export interface Deployment {
  /** The one that makes the hosts. */
  readonly main: VariablesFile;
  /** Strongest first. */
  readonly layers: readonly VariablesFile[];
  /** Other clusters are described in the same folder. */
  readonly hasSiblings: boolean;
  /** The variables set in files beside it that were not read, and that Terraform may be given too. */
  readonly setElsewhere: ReadonlySet<string>;
}

function hostVariables({ root }: VariablesFile): string[] {
  return [...root.entries.keys()].filter((name) => MAKES_HOSTS.test(name));
}

/** Files that count the same hosts are alternatives, such as dev and prod. The others lie beneath each of them. */
function deploymentsAmong(
  files: readonly [VariablesFile, ...VariablesFile[]],
  isDeclared: boolean,
): Omit<Deployment, 'setElsewhere'>[] {
  const strongestFirst = files
    .toReversed()
    .toSorted((left, right) => Number(isAutoLoaded(left.file.path)) - Number(isAutoLoaded(right.file.path)));
  const counting = strongestFirst.filter((file) => hostVariables(file).length > 0);
  const chosen = counting.filter(({ file }) => !isAutoLoaded(file.path));
  const counted = chosen.flatMap(hostVariables);
  if (isDeclared || new Set(counted).size === counted.length) {
    const main = counting[0] ?? files.find(({ root }) => root.entries.has('cluster_name'));
    return main ? [{ main, layers: strongestFirst, hasSiblings: false }] : [];
  }
  const shared = strongestFirst.filter((file) => !chosen.includes(file));
  return chosen.map((main) => ({ main, layers: [main, ...shared], hasSiblings: true }));
}

function findDeployments(files: readonly VariablesFile[], db: Db): Deployment[] {
  const places = groupBy(files, ({ file }) => declaredClusterOf(db, file.path) ?? folderOf(file.path));
  const read = new Set(files.map(({ file }) => file.path));
  const setBeside = ({ file, db }: VariablesFile): string[] =>
    db
      .list(folderOf(file.path))
      .map((name) => childOf(folderOf(file.path), name))
      .filter((path) => VARIABLES_FILE.test(path) && !read.has(path) && reasonToLeave(db, path) === undefined)
      .flatMap((path) => namesAtMargin(db.read(path)?.text ?? ''));
  return [...places]
    .flatMap(([place, group]) => deploymentsAmong(group, typeof place !== 'string'))
    .filter(({ main }) => main.provider !== undefined)
    .map((deployment) => ({ ...deployment, setElsewhere: new Set(setBeside(deployment.main)) }));
}

/** The values of a deployment as its module sees them. Where the module is at hand, its defaults beat upstream's. */
export class Inputs {
  readonly deployment: Deployment;
  readonly module: Module | undefined;
  readonly db: Db;
  readonly top: Span;
  private readonly upstreamDefaults: ReadonlyMap<string, Plain>;

  constructor(deployment: Deployment, upstreamDefaults: ReadonlyMap<string, Plain>) {
    this.deployment = deployment;
    this.module = deployment.main.module;
    this.db = deployment.main.db;
    this.top = topOf(deployment.main);
    this.upstreamDefaults = upstreamDefaults;
  }

  /** False where the module at hand is an old or edited copy without this variable. */
  has(name: string): boolean {
    return !this.module?.complete || this.module.variables.has(name);
  }

  value(name: string): Fact<Value> {
    if (!this.has(name)) return UNKNOWN;
    const variable = this.module?.variables.get(name);
    const given = this.deployment.layers.map(({ root }) => valueAt(root, name)).find(Boolean);
    const isGiven = given !== undefined && (given.kind !== 'null' || variable?.nullable !== false);
    if (!isGiven && (this.deployment.setElsewhere.has(name) || isSetByScript(this.db, name))) return UNKNOWN;
    const upstream = this.upstreamDefaults.get(name);
    const fallback = variable || upstream === undefined ? variable?.default : fromPlain(upstream, this.top);
    const raw = isGiven ? given : fallback;
    const value = raw && variable ? convert(raw, variable.type) : raw;
    if (!value || value.kind === 'unknown' || (value.kind === 'string' && isUnfilled(value.value)))
      return unknownFrom(value);
    return isGiven ? written(name, value, value) : defaulted(name, value, this.top);
  }

  text(name: string): Fact<string> {
    const fact = this.value(name);
    return fact.known && isScalar(fact.value) ? { ...fact, value: String(fact.value.value ?? '') } : UNKNOWN;
  }

  number(name: string): Fact<number> {
    const fact = this.text(name);
    return fact.known && /^\d+$/.test(fact.value) ? { ...fact, value: Number(fact.value) } : UNKNOWN;
  }

  /** Unknown if it is neither. A variable that the module lacks is off. */
  flag(name: string): boolean | undefined {
    const fact = this.text(name);
    if (!fact.known) return this.has(name) ? undefined : false;
    return /^(true|false|1|0)$/.test(fact.value) ? /^(true|1)$/.test(fact.value) : undefined;
  }

  /** A variable that the module lacks has no items. */
  items(name: string): Fact<readonly Value[]> {
    const fact = this.value(name);
    if (!fact.known) return this.has(name) ? UNKNOWN : defaulted(name, [], this.top);
    return fact.value.kind === 'list' ? { ...fact, value: fact.value.items } : UNKNOWN;
  }

  /** The first of these variables that is written, or else the top of the file. */
  placeOf(...names: readonly string[]): Span {
    return (
      names.map((name) => this.value(name)).flatMap((fact) => (fact.known && !fact.isDefault ? [fact.at] : []))[0] ??
      this.top
    );
  }
}

export const terraformDeployments = defineQuery('Terraform deployments', (db) =>
  findDeployments(db.get(variablesFiles), db),
);
