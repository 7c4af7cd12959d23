import type { Release } from '../../../cluster/cluster.js';
import type { Plain } from '../../../source/value.js';
import { compareVersions, minorOf } from './order.js';
import type { Pin } from './pin.js';
import type { Build, Tables } from './tables.js';
import type { Trait } from './traits.js';

export interface ReleaseFacts {
  /** What the repository or the user says it is. */
  readonly shown?: Release;
  /** The kind of evidence behind `shown`. */
  readonly source?: Pin['kind'];
  /** The builds that it is taken to be one of; none if it is older than the tables. */
  readonly builds: readonly Build[];
  /** False if that is a guess, which justifies no error. */
  readonly firm: boolean;
  /** It is newer than the tables, and may accept what `builds` have never heard of. */
  readonly newer?: boolean;
  /** The Kubernetes versions that a copy in the repository has checksums for, as written. */
  readonly ownVersions?: readonly string[];
}

/** The Kubespray that will run, as far as that is known. */
export class KubesprayRelease {
  readonly tables: Tables;
  readonly facts: ReleaseFacts;
  readonly builds: readonly Build[];

  constructor(tables: Tables, facts: ReleaseFacts) {
    this.tables = tables;
    this.facts = facts;
    this.builds = facts.builds;
  }

  /** Unknown, floating, or known only from the Kubernetes version that it is asked to install. */
  static guessed(tables: Tables, kubernetesVersion: string | undefined): KubesprayRelease {
    const minor = /^v?1\.\d+\.\d+$/.test(kubernetesVersion ?? '') ? minorOf(kubernetesVersion ?? '') : undefined;
    const oldest = String(tables.builds[0]?.valuesOf('defaults', 'kube_version_min_required'));
    if (minor && compareVersions(minor, oldest) < 0) return new KubesprayRelease(tables, { builds: [], firm: false });
    const spelling = kubernetesVersion?.startsWith('v') ? 'v' : 'bare';
    const fitting = tables.builds.filter(
      (build) => build.lists('etcdMinors', minor ?? '') && build.valuesOf('spellings', 'kube_version')[0] === spelling,
    );
    return new KubesprayRelease(tables, { builds: fitting.length > 0 ? fitting : tables.builds, firm: false });
  }

  /** For the middle of a sentence. */
  get name(): string {
    const { shown } = this.facts;
    const [first] = this.builds;
    if (!shown || !first) return 'Kubespray';
    if (this.builds.some(({ kind }) => kind === 'master')) return 'this commit of Kubespray';
    if (this.facts.newer) return `Kubespray ${first.follows} (the newest known)`;
    return `Kubespray ${shown.version.startsWith('2.') ? shown.version : first.follows}`;
  }

  /** Whether the builds come from the repository or the user, not from a guess at `kube_version`. */
  get isShown(): boolean {
    return this.facts.shown !== undefined && this.builds.length > 0;
  }

  /** Whether the tables show every version that it has a checksum for. */
  get isExact(): boolean {
    return this.builds.length === 1 && this.builds[0]?.kind !== 'branch' && this.facts.firm && !this.facts.newer;
  }

  /** How sure a fault is that the builds which meet `fails` have: an error needs every build that may run. */
  severityOf(fails: (build: Build) => boolean): 'error' | 'warning' | undefined {
    if (!this.every(fails)) return undefined;
    return this.facts.firm || this.tables.builds.every(fails) ? 'error' : 'warning';
  }

  every(holds: (build: Build) => boolean): boolean {
    return this.builds.length > 0 && this.builds.every(holds);
  }

  does(trait: Trait): boolean {
    return this.every((build) => build.does(trait));
  }

  mayDo(trait: Trait): boolean {
    return this.builds.some((build) => build.does(trait));
  }

  /** The distinct defaults of a variable. */
  defaultsOf(name: string): Plain[] {
    const rows = this.tables.rows('defaults').get(name) ?? [];
    return rows
      .filter(({ builds }) => this.builds.some(({ index }) => builds.has(index)))
      .map(({ value }) => JSON.parse(value) as Plain);
  }
}
