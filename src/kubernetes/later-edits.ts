import { filesWithRole } from '../repo/files.js';
import { defineQuery, type Db } from '../workspace/query.js';

const COMMENT = /(^|\s)#.*/g;

/** Tells, once for each revision, whether a file has all of `signs` outside its comments. */
function anyFileHas(...signs: readonly RegExp[]): (db: Db) => boolean {
  const hasAll = (text: string): boolean => signs.every((sign) => sign.test(text));
  const query = defineQuery(`files with ${signs.join(' ')}`, (db) =>
    filesWithRole(db, 'script', 'yaml', 'template', 'terraform').some(
      ({ text }) => hasAll(text) && hasAll(text.replace(COMMENT, '')),
    ),
  );
  return (db) => db.get(query);
}

/** MetalLB's manual turns strictARP on in the running cluster. */
export const turnsOnStrictArp = anyFileHas(/strictARP/, /kubectl/, /\bkube-proxy\b/);

/** kube-vip's manifest is commonly given super-admin.conf only while "kubeadm init" runs. */
export const usesSuperAdmin = anyFileHas(/super-admin\.conf/);

export const retagsKubeVip = anyFileHas(/kube-vip/, /^images:/m);
