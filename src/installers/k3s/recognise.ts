import { memoize } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import { declaredClusterOf } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { optionsOf, type Product } from './product.js';

const CONFIG_PATH = /(^|\/)config\.ya?ml(\.d\/[^/]+\.ya?ml)?$/;
const MAY_HOLD_SIGNS =
  /^(tls[-_]san|cluster-|service-cidr|write-kubeconfig|node-(taint|label|ip)|kube[\w-]{0,20}-arg|flannel-|server:)/m;
const SIGN =
  /^(tls-san|cluster-cidr|service-cidr|write-kubeconfig-mode|node-taint|node-label|kube[\w-]*-arg|cluster-init|node-ip|flannel-backend|disable-(kube-proxy|network-policy)|etcd-expose-metrics)$/;
const RKE2_TEXT = /^(cni|profile):|^server:.{0,300}:9345\b|[\s"'[,]rke2-[a-z]/m;
const K3S_TEXT = /^(cluster-init|flannel-[\w-]+|disable-network-policy):|[\s"'[,](servicelb|local-storage)\b/m;
const MOST_LINES_READ = 500;

/** A document that a script or a task writes goes by the name that it is written to. */
export function nameOfDocument(file: SourceFile): string {
  return file.derivation?.name ?? file.path;
}

/** The lines that start at the margin: a key's name, or undefined for any other text. */
const marginOf = memoize((file: SourceFile) =>
  file.text
    .split('\n', MOST_LINES_READ)
    .filter((line) => /^(?:[^\s#-]|--\w)/.test(line))
    .map((line) => /^["']?-*([\w-]{1,60})\+?["']?\s?[:=]/.exec(line)?.[1]?.replaceAll('_', '-')),
);

/** The same for a file whose path names the product, in which a key may have lost its colon or gained a space. */
function laxMarginOf({ text }: SourceFile): (string | undefined)[] {
  return text
    .split('\n', MOST_LINES_READ)
    .filter((line) => /^ ?(?:[^\s#-]|--\w)/.test(line))
    .map((line) => /^ ?["']?-*([\w-]{1,60})\+?["']?(?:[\s:=]|$)/.exec(line)?.[1]?.replaceAll('_', '-'));
}

/** By the declared installer, the last mention in the path, or the text. Nothing where none of them tells. */
export function productOf(file: SourceFile, db: Db): string | undefined {
  const declared = declaredClusterOf(db, file.path)?.installer?.name;
  if (declared === 'k3s' || declared === 'rke2') return declared;
  const named = `${file.path}/${nameOfDocument(file)}`
    .toLowerCase()
    .match(/k3s|rke2/g)
    ?.at(-1);
  if (named !== undefined) return named;
  const text = file.text.replace(/#.*/g, '');
  const [isRke2, isK3s] = [RKE2_TEXT.test(text), K3S_TEXT.test(text)];
  return isRke2 ? 'rke2' : isK3s ? 'k3s' : undefined;
}

/** Whether this is a config.yaml or a drop-in of the product. One of neither product in particular goes to K3s. */
export function isNodeFile(file: SourceFile, db: Db, product: Product): boolean {
  const path = nameOfDocument(file);
  if (!/\.ya?ml$/i.test(path) || /(^|\/)(group|host)_vars\//.test(path)) return false;
  const isNamed = CONFIG_PATH.test(path) && /k3s|rke2/i.test(path);
  const isDeclared = declaredClusterOf(db, file.path)?.installer?.name === product.name;
  if (!isNamed && !isDeclared && !MAY_HOLD_SIGNS.test(file.text)) return false;

  const margin = isNamed ? laxMarginOf(file) : marginOf(file);
  if (margin.includes('apiVersion') || (productOf(file, db) ?? 'k3s') !== product.name) return false;
  const options = optionsOf(product.validator);
  const isSlip = (key: string): boolean => isNamed && didYouMean(key, options.keys()) !== undefined;
  const known = margin
    .filter((key) => key !== undefined)
    .filter((key) => options.has(key) || SIGN.test(key) || options.has(key.replace(/s$/, '')) || isSlip(key));
  if (known.length === 0 || known.length * 2 < margin.length) return false;
  const joins = known.includes('server') && known.some((key) => key.startsWith('token'));
  const isTelling = joins || known.some((key) => key.includes('-') || key === 'cni' || key === 'disable');
  if (isNamed || isDeclared) return isTelling || isDeclared || path.includes('rancher/') || path.includes('.d/');
  // Ansible variables have the same names with underscores.
  const signs = new Set(known.filter((key) => SIGN.test(key) && file.text.includes(key))).size;
  const hasOwnOption = known.some((key) => !key.startsWith('token') && (key.includes('-') || key === 'disable'));
  return (
    signs >= 2 ||
    (joins &&
      (signs === 1 ||
        (hasOwnOption && /^server:.{0,300}:6443\b/m.test(file.text)) ||
        /k3s|rke2|:9345\b/i.test(path + file.text)))
  );
}
