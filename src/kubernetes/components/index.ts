import type { System } from '../../repo/system.js';
import { rules } from './rules/index.js';

export { components, flagSetting, flagsIn, nodePrefixesOf } from './component.js';
export type { Component, ComponentName, Flag } from './component.js';
export { addressOfEndpoint, hostFault, isCertificateName, splitEndpoint } from './hosts.js';
export { strictArpOf } from './proxy.js';

/** What Kubernetes itself demands of the settings that installers pass on to it. It reads no files of its own. */
export const kubernetesComponents: System = { name: 'components', rules };
