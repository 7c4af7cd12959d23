import { groupNames } from '../../ansible/installer-groups.js';
import { templatedConfigs, type TemplatedConfig } from '../../ansible/rendering/sources.js';
import { lookalikes } from '../../repo/lookalikes.js';
import { supply, type Supply } from '../../workspace/query.js';
import type { Product } from './product.js';

const NODE_OPTION =
  /^(tls[-_]sans?|cluster-(cidr|init)|service-cidr|write-kubeconfig-mode|node-(ip|name|label|taint)|kubelet-arg|cni|token(-file)?) *:/m;
const TELLING_OPTION = /^ ?(?:tls-san|cluster-init|write-kubeconfig-mode|flannel-backend|node-taint)\b/im;

/** What shared code needs to know to recognise the product's files. */
export function signsOf({ name }: Product): Supply[] {
  const destination = new RegExp(String.raw`\bdest[:=].{0,200}${name}.{0,200}config\.ya?ml`);
  const config: TemplatedConfig = {
    word: name,
    // Options that a template dumps from a variable are checked in that variable.
    isIn: (text) => NODE_OPTION.test(text) && !/\bto_(nice_)?yaml\b/.test(text),
    isWrittenIn: (text) => text.includes('config.y') && destination.test(text),
  };
  const telling = new RegExp(`^${name}_(?:cluster|servers|agents)$`);
  return [
    supply(groupNames, () => [{ telling, controlPlane: new RegExp(`^${name}_servers$`) }]),
    supply(templatedConfigs, () => [config]),
    supply(lookalikes, () => [{ signs: [TELLING_OPTION] }]),
  ];
}
