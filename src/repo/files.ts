import { memoize } from '../core/collections.js';
import { childOf } from '../core/paths.js';
import { SourceFile, type Span } from '../core/source-file.js';
import { mayBeScript } from '../formats/shell/index.js';
import type { Db } from '../workspace/query.js';
import { defineFileSearch } from './scan.js';

const KUSTOMIZATIONS = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const PROSE = /(?:^|\/)(?:docs?\/|README|CHANGELOG|NOTES)/i;
const TOOLING = /\.(?:ya?ml|tf|hcl|env|envrc|toml|Dockerfile)$|(?:^|\/)(?:Docker|Container)file\.[^/]+$/;

/** What a file may be, by its path. It can have several roles. */
const ROLES = {
  /** Shell scripts, Makefiles, justfiles, Taskfiles and CI pipelines. */
  script: mayBeScript,
  /** Whatever may run a tool or pin its release. Documents are left out: they go stale. */
  automation: (path) => (mayBeScript(path) || TOOLING.test(path)) && !PROSE.test(path),
  program: (path) => /\.(?:py|groovy)$/.test(path),
  docs: (path) => /\.(?:md|rst)$/.test(path),
  yaml: (path) => /\.ya?ml$/.test(path),
  template: (path) => /\.(?:j2|jinja2?|tpl|tftpl)$/.test(path),
  terraform: (path) => path.endsWith('.tf'),
  'ssh-settings': (path) => /(?:^|\/)(?:ansible\.cfg|\.?ssh[^/]*(?:\/config)?)$/.test(path),
  /** Ansible Galaxy's. */
  requirements: (path) => /(?:^|\/)requirements\.ya?ml$/.test(path),
  kustomization: (path) => KUSTOMIZATIONS.some((name) => path === name || path.endsWith(`/${name}`)),
} satisfies Record<string, (path: string) => boolean>;

export type FileRole = keyof typeof ROLES;

export function hasRole(path: string, role: FileRole): boolean {
  return ROLES[role](path);
}

/** The files among `paths` that can be read, each once; of a large one, only its opening. */
export function filesAt(db: Db, paths: readonly string[]): SourceFile[] {
  return [...new Set(paths.map((path) => db.sniff(path)))].filter((file) => file instanceof SourceFile);
}

const filesByRole = memoize((hasIt: (path: string) => boolean) => defineFileSearch('files with a role', hasIt));

/** The files that have any of these roles, the owner's or not. */
export function filesWithRole(db: Db, ...roles: readonly FileRole[]): SourceFile[] {
  return [...new Set(roles.flatMap((role) => db.get(filesByRole(ROLES[role]))))];
}

export function kustomizationIn(db: Db, folder: string): string | undefined {
  return KUSTOMIZATIONS.map((name) => childOf(folder, name)).find((path) => db.kind(path) === 'file');
}

export interface Match {
  /** Of the pattern's first group, or of all that it matched. */
  readonly at: Span;
  readonly text: string;
}

/** The matches of a global pattern with indices, outside comments. */
export function matchesIn(file: SourceFile, pattern: RegExp): Match[] {
  return [...file.text.matchAll(pattern)].flatMap((match) => {
    const [start, end] = match.indices?.[1] ?? match.indices?.[0] ?? [0, 0];
    const lineStart = file.lineSpan(file.position(match.index).line).start;
    const isComment = /(?:^|\s)#/.test(file.text.slice(lineStart, Math.min(match.index, lineStart + 500)));
    return isComment ? [] : { at: file.span(start, end), text: file.text.slice(start, end) };
  });
}
