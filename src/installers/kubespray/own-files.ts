import { SourceFile, type Span } from '../../core/source-file.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery } from '../../workspace/query.js';

/** Scripts, CI files, Makefiles, Dockerfiles and playbooks. Documents are left out: they go stale. */
const MAY_RUN_KUBESPRAY =
  /(?:\.(?:ya?ml|sh|bash|zsh|mk|tf|env|toml|just)|(?:^|\/)(?:[^./]+|\.env|\.envrc|(?:Docker|Container)file\.[^/]+|[^/]+\.Dockerfile))$/;
const PROSE = /(?:^|\/)(?:docs?\/|README|CHANGELOG|NOTES)/i;

/** The owner's files that speak of Kubespray or run a playbook. */
export const automationFiles = defineQuery('automation files', (db): readonly SourceFile[] =>
  db.files.flatMap((path) => {
    if (!MAY_RUN_KUBESPRAY.test(path) || PROSE.test(path)) return [];
    const file = db.sniff(path);
    const isRelevant = file instanceof SourceFile && /kubespray|ansible-playbook/i.test(file.text);
    return isRelevant && reasonToLeave(db, path) === undefined ? file : [];
  }),
);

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
