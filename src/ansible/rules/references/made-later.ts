import { ancestorsOf, folderOf, nameOf } from '../../../core/paths.js';
import type { SourceFile } from '../../../core/source-file.js';
import { stringAt, type MapValue } from '../../../core/value.js';
import { filesWithRole, hasRole } from '../../../repo/files.js';
import { isGitIgnored } from '../../../repo/ignored.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { actionOf } from '../../playbooks/actions.js';
import { ownPlays, runFiles } from '../../playbooks/run-files.js';
import { literalParts, matchesParts } from '../../playbooks/wildcards.js';
import type { Missing } from './absent-file.js';

// A file that is not in the repository may still be there when Ansible runs.

const WRITES =
  /\b(?:dest|filename|cp|mv|ln|tee|open|out(?:put)?|creat\w*|cop(?:y|ied)|generat\w*|renam\w*|download\w*|clone|curl|wget|touch|put|place|save|write|build)\b|>| -[of] /i;
const SAMPLE_MARK = /[-_.]?(?:example|sample|dist|template|default|tmpl|tpl|enc|gpg|age|sops|vault)[-_.]?/gi;
const OUTPUT_ARGUMENTS = ['dest', 'path', 'creates', 'chdir', 'to_path'];
/** A playbook among a role's files runs where the role puts it, beside whatever else is delivered there. */
const DELIVERED = /(?:^|\/)roles\/(?:[^/]+\/)+files\/(?!tasks\/|handlers\/)/;
const LOCAL = /localhost|127\.0\.0\.1|^local$|\{\{/;

function saysLocal(node: MapValue): boolean {
  const words = ['delegate_to', 'connection', 'hosts'].map((key) => stringAt(node, key)?.value ?? '');
  return node.entries.has('local_action') || words.some((word) => LOCAL.test(word));
}

/** What tasks write on the control machine: the last names of their paths, and their commands. */
const localOutputs = defineQuery('what tasks write on the control machine', (db) => {
  const local = new Set(
    db.get(ownPlays).flatMap((play) => {
      const isLocalPlay = saysLocal(play.node);
      return play.run.tasks
        .filter(
          ({ module, node, enclosing }) =>
            isLocalPlay ||
            /^(?:fetch|synchronize)$/.test(module) ||
            [node, ...enclosing.map((frame) => frame.node)].some((each) => each.kind === 'map' && saysLocal(each)),
        )
        .map(({ node }) => node);
    }),
  );
  return [...local].map((node) => {
    const { module, args } = actionOf(node);
    const texts = (keys: readonly string[]): string[] => keys.flatMap((key) => stringAt(args.get(key))?.value ?? []);
    const paths = module === 'stat' ? [] : texts(OUTPUT_ARGUMENTS).map((path) => path.replace(/\/+$/, ''));
    return {
      node,
      names: paths
        .map((path) => literalParts(nameOf(path)))
        .filter((parts) => !/^(?:\.\w+|.?.?)$/.test(parts.join(''))),
      command: /^(?:shell|command|script|make)$/.test(module) ? node.file.text.slice(node.start, node.end) : '',
    };
  });
});

const otherTools = defineQuery('files that may write others', (db): SourceFile[] => {
  const ofRuns = new Set(db.get(runFiles).map(({ file }) => file));
  return filesWithRole(db, 'script', 'terraform', 'program', 'docs').filter((file) => !ofRuns.has(file));
});

/** Whether a script, a program or the instructions make something of this name. */
export const isWrittenByTool = defineQuery('written by a tool', (db, name: string): boolean => {
  const word = new RegExp(`(?<![\\w.-])${name.replace(/\W/g, '\\$&')}(?![\\w-]|\\.\\w)`);
  return db.get(otherTools).some(({ text, path }) => {
    if (!text.includes(name)) return false;
    // A program builds a path in one place and writes to it in another.
    const needsVerb = !hasRole(path, 'program');
    return text.split('\n').some((line) => word.test(line) && (!needsVerb || WRITES.test(line)));
  });
});

function hasSample(db: Db, path: string): boolean {
  const plain = (name: string): string => name.replace(SAMPLE_MARK, '').replaceAll('.', '');
  const own = nameOf(path);
  return db.list(folderOf(path)).some((name) => name.length > own.length && plain(name) === plain(own));
}

/** The file's own name, and those of the folders on its path that do not exist. */
function absentSteps(db: Db, { name, searched }: Missing): string[] {
  const exists = (folder: string): boolean =>
    searched.some((path) => ancestorsOf(path).some((each) => nameOf(each) === folder && db.kind(each)));
  const steps = name.split('/').filter((step) => !/^\.{0,2}$/.test(step));
  return steps.filter((step, index) => index === steps.length - 1 || !exists(step));
}

/** A ConfigMap holds its files side by side, whichever folders Kustomize took them from. */
function isPackedWithPlaybook(db: Db, { name, at }: Missing): boolean {
  return filesWithRole(db, 'kustomization').some(({ text }) => {
    const words = text.includes('configMapGenerator') ? text.split(/[\s"'/=,[\]]+/) : [];
    return words.includes(nameOf(at.file.path)) && words.includes(name);
  });
}

/** Whether git ignores the file, a sample of it lies there, it is needed on another machine, or a task other than `user` writes it. */
export function isMadeLater(db: Db, reference: Missing, user?: MapValue): boolean {
  if (DELIVERED.test(reference.at.file.path) || isPackedWithPlaybook(db, reference)) return true;
  if (reference.searched.some((path) => isGitIgnored(db, path) || hasSample(db, path))) return true;
  const outputs = db.get(localOutputs).filter(({ node }) => node !== user);
  return absentSteps(db, reference).some((step) =>
    outputs.some(({ names, command }) => command.includes(step) || names.some((parts) => matchesParts(parts, step))),
  );
}

/** A name in a script is weaker evidence: it gives way to a near name or a removal. */
export function mayBeMadeByTool(db: Db, reference: Missing): boolean {
  return absentSteps(db, reference).some((step) => db.get(isWrittenByTool, step));
}
