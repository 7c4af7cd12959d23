import { kubernetesRoute, type Upgrader } from '../../cluster/upgrade.js';
import { K0S } from './release.js';

export const upgrader: Upgrader = {
  installer: 'k0s',
  coverage: K0S,
  kubernetesSuffix: '+k0s.0',
  procedure: 'Run "k0sctl apply". It upgrades the controllers one at a time, and then drains and upgrades the workers.',
  route: kubernetesRoute,
};
