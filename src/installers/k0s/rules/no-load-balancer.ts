import { defineRule } from '../../../core/rule.js';
import { switchAt } from '../../../core/settings.js';
import { controllersOf } from '../config.js';
import { NODE_LOCAL, threeControllersWith } from '../example.js';
import { k0sConfigs } from '../files.js';

const WAYS = [
  ['api', 'externalAddress'],
  ['network', 'nodeLocalLoadBalancing', 'enabled'],
  ['network', 'controlPlaneLoadBalancing', 'enabled'],
];

export default defineRule({
  id: 'k0s/no-load-balancer',
  on: k0sConfigs,
  severity: 'warning',
  summary: 'Workers can reach every one of several controllers.',
  example: { wrong: threeControllersWith(), right: threeControllersWith(...NODE_LOCAL) },
  check(config, report) {
    const { spec, at, settingViolations } = config;
    if (controllersOf(config).length < 2 || WAYS.some((path) => switchAt(spec, ...path) !== false)) return;
    if (
      settingViolations.some(({ path, suggestion }) =>
        /^externalAddress$|LoadBalancing$|^enabled$/.test(suggestion ?? path.at(-1) ?? ''),
      )
    )
      return;
    report({
      at,
      message: 'There are several controllers, but neither api.externalAddress nor any load balancing',
      help: 'Each worker talks to one controller only, so "kubectl logs" fails on the others with "No agent available", and the workers lose the API when their controller is down. Enable network.nodeLocalLoadBalancing, or put a load balancer in api.externalAddress.',
    });
  },
});
