import { groupBy } from '../../../core/collections.js';
import { folderOf, nameOf } from '../../../core/paths.js';
import type { SourceFile } from '../../../core/source-file.js';
import { quote } from '../../../core/wording.js';
import { filesAt, filesWithRole } from '../../../repo/files.js';
import { setAsideByLayout } from '../../../repo/set-aside.js';
import type { Db } from '../../../workspace/query.js';
import { TALCONFIG_NAME } from './talhelper.js';

const ENDPOINT = /^endpoint: *["']?(https:\/\/[\w.:[\]-]+)["']?\s/m;
/** The known steps of a path, after a variable or from the start of a word. */
const PATH = /(?<=^|[\s"'=]|[}.)]\/|\$\w{1,60}\/)[\w-][\w./-]*/gm;

/** One step says too little: "talos" ends many paths. */
function isNamedBy(words: ReadonlySet<string>, { path }: SourceFile): boolean {
  const steps = folderOf(path).split('/');
  const endings = steps.slice(0, Math.max(steps.length - 1, 1)).map((_, index) => steps.slice(index).join('/'));
  return endings.some((ending) => [ending, `${ending}/`, `${ending}/${nameOf(path)}`].some((word) => words.has(word)));
}

/** Where several talconfigs have one endpoint and the scripts use only one, the others are left from an earlier layout. */
export function oldTalconfigs(db: Db): (path: string) => string | undefined {
  const isSetAside = setAsideByLayout(db, []);
  const paths = db.files.filter(
    (path) => path.includes('talconfig') && TALCONFIG_NAME.test(nameOf(path)) && !isSetAside(path),
  );
  const reasons = new Map<string, string>();
  for (const twins of groupBy(filesAt(db, paths), ({ text }) => ENDPOINT.exec(text)?.[1]).values()) {
    if (twins.length < 2) continue;
    const words = new Set(filesWithRole(db, 'script').flatMap(({ text }) => text.match(PATH) ?? []));
    const [used, ...others] = twins.filter((file) => isNamedBy(words, file));
    if (!used || others.length > 0) continue;
    for (const { path } of twins.filter((file) => file !== used))
      reasons.set(path, `it looks like an old copy of ${quote(used.path)}; name it as a path to check it`);
  }
  return (path) => reasons.get(path);
}
