import { isKnown } from '../../core/fact.js';
import type { Component, ComponentName, Flag } from '../../kubernetes/components/index.js';
import { textsOf, type NodeConfig } from './node.js';

const PROGRAMS: readonly ComponentName[] = [
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kubelet',
  'kube-proxy',
  'etcd',
];

/** The items of an option such as `kubelet-arg`. Leading dashes are dropped, and `+=` and `-=` change the order only. */
export function flagsOf(node: NodeConfig, option: string): Flag[] {
  return textsOf(node, option)
    .filter(isKnown)
    .map((item) => {
      const [, name = '', value] = /^-*([^=]*)(?:=(.*))?$/s.exec(item.value) ?? [];
      return { name: name.replace(/[+-]$/, ''), at: item.at, value: value ? { ...item, name, value } : undefined };
    });
}

export function componentsOf(node: NodeConfig): Component[] {
  return PROGRAMS.map((name) => ({
    name,
    flags: flagsOf(node, `${name}-arg`),
    kubernetesVersion: node.version,
  })).filter(({ flags }) => flags.length > 0);
}
