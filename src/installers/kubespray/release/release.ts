import type { Release } from '../../../cluster/cluster.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { EVERY_RELEASE, judged, verdictOn, type ToolRelease, type Verdict } from '../../../core/release.js';
import type { Plain } from '../../../core/value.js';
import { compareMinors, compareVersions, parseVersion, isFullVersion } from '../../../core/version.js';
import { minorOf } from '../../../workspace/version-text.js';
import { KUBEAN, KUBESPRAY } from './coverage.js';
import type { Build, Tables } from './tables.js';
import type { Trait } from './traits.js';

export type PinKind = 'stated' | 'copy' | 'submodule' | 'collection' | 'image' | 'spray-job' | 'hint';

export interface ReleaseFacts {
  /** What the repository or the user says it is. */
  readonly shown?: Release;
  /** The kind of evidence behind `shown`. */
  readonly source?: PinKind;
  /** The builds that it is taken to be one of; none if it is older than the tables. */
  readonly builds: readonly Build[];
  /** False if that is a guess, which justifies no error. */
  readonly firm: boolean;
  /** It is newer than the tables, and may accept what `builds` have never heard of. */
  readonly newer?: boolean;
  /** Nothing ties it to a release in the tables, so it may be newer. */
  readonly floats?: boolean;
  /** The Kubernetes versions that a copy in the repository has checksums for, as written. */
  readonly ownVersions?: readonly string[];
}

/** A pin that the tables cannot place: a branch, a range, `latest`, or a commit that is newer or a fork's. */
export const FLOATING = 'floating';

export const UNPINNED: Verdict = {
  severity: 'warning',
  doubt: 'The repository does not pin its Kubespray release, and another one may accept it.',
};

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
  static guessed(tables: Tables, kubernetesVersion: string | undefined, isFloating: boolean): KubesprayRelease {
    const minor =
      isFullVersion(kubernetesVersion ?? '', 'optional') && parseVersion(kubernetesVersion ?? '')?.major === 1
        ? minorOf(kubernetesVersion ?? '')
        : undefined;
    const oldest = String(tables.builds[0]?.valuesOf('defaults', 'kube_version_min_required'));
    if (minor && compareVersions(minor, oldest) < 0) return new KubesprayRelease(tables, { builds: [], firm: false });
    const spelling = kubernetesVersion?.startsWith('v') ? 'v' : 'bare';
    const fitting = tables.builds.filter(
      (build) => build.lists('etcdMinors', minor ?? '') && build.valuesOf('spellings', 'kube_version')[0] === spelling,
    );
    const isBeyond =
      minor !== undefined && [...tables.rows('etcdMinors').keys()].every((known) => compareMinors(known, minor) < 0);
    const builds = fitting.length > 0 ? fitting : tables.builds;
    return new KubesprayRelease(tables, { builds, firm: false, floats: isFloating || isBeyond });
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

  /** The release as `verdictOn` takes it. A hint, or a guess at `kube_version`, is no pin. */
  get tool(): ToolRelease {
    const { shown, source, newer, floats, firm } = this.facts;
    if (newer) {
      const coverage = source === 'spray-job' ? KUBEAN : KUBESPRAY;
      const version = parseVersion(shown?.version ?? '');
      return { coverage, pin: version && compareMinors(version, coverage.newest) > 0 ? version : FLOATING };
    }
    const pin = firm ? parseVersion(this.builds[0]?.follows ?? shown?.version ?? '') : undefined;
    return { coverage: KUBESPRAY, pin: floats ? FLOATING : pin };
  }

  /** How sure a fault is that the builds which meet `fails` have. Every build that may run must have it. */
  verdictOn(fails: (build: Build) => boolean): Verdict | undefined {
    if (!this.every(fails)) return undefined;
    // Builds are commits, which no window of versions can tell apart.
    return this.facts.firm || this.tables.builds.every(fails) ? verdictOn(this.tool, EVERY_RELEASE) : UNPINNED;
  }

  severityOf(fails: (build: Build) => boolean): Verdict['severity'] | undefined {
    return this.verdictOn(fails)?.severity;
  }

  /** `diagnostic` with that verdict; a warning if only some of the builds that may run have the fault. */
  judge(diagnostic: Diagnostic, fails: (build: Build) => boolean = () => true): Diagnostic {
    return judged(diagnostic, this.verdictOn(fails) ?? { severity: 'warning' });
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
