import { nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { isInWindow } from '../../../core/version.js';
import { initWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

const WITHOUT_DOCKERSHIM = { since: '1.24' };
const SOCKET = 'nodeRegistration:\n  criSocket: unix://';

export default defineRule({
  id: 'kubeadm/cri-socket',
  on: kubeadmConfigs,
  severity: 'warning',
  summary: 'criSocket names the socket of a container runtime that the kubelet can talk to.',
  example: {
    wrong: initWith(`${SOCKET}/var/run/dockershim.sock`),
    right: initWith(`${SOCKET}/run/containerd/containerd.sock`),
  },
  check({ init, join, pin }, report) {
    const lacksDockershim = typeof pin === 'object' && isInWindow(pin, WITHOUT_DOCKERSHIM);
    for (const socket of [init, join].flatMap((node) => textAt(node, 'nodeRegistration', 'criSocket') ?? [])) {
      const name = nameOf(socket.value);
      if (name !== 'docker.sock' && (name !== 'dockershim.sock' || !lacksDockershim)) continue;
      report({
        at: socket,
        message:
          name === 'docker.sock'
            ? "criSocket names Docker's own socket, which does not speak CRI"
            : 'criSocket names dockershim, which was removed in Kubernetes 1.24',
        help: 'kubeadm stops with "container runtime is not running". Name the socket of containerd or CRI-O or, for Docker, unix:///var/run/cri-dockerd.sock.',
      });
    }
  },
});
