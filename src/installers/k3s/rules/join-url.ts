import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { subjectsOf } from '../models.js';
import { isSet, joinTargetOf, knownParts, settingOf } from '../node.js';
import type { Product } from '../product.js';
import { configExample } from './examples.js';

const PORTS = new Map([
  ['6443', "the API's port, where RKE2 nodes cannot register"],
  ['9345', "RKE2's port, on which K3s does not listen"],
]);

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/join-url`,
    on: subjectsOf(product).nodes,
    severity: 'warning',
    summary: `A ${product.title} node joins at https://HOST:${product.joinPort}.`,
    example: configExample(
      product,
      'server: 10.0.0.11\ntoken-file: /etc/token',
      `server: https://10.0.0.11:${product.joinPort}\ntoken-file: /etc/token`,
    ),
    check(node, report) {
      const target = joinTargetOf(node);
      const url = settingOf(node, 'server');
      // A word in capitals is a mark that a script replaces.
      if (!target || !url.known || /^[A-Z_]+$/.test(url.value)) return;
      const otherPort = node.productCertain && target.port !== product.joinPort ? PORTS.get(target.port) : undefined;
      const isSecure = /^https:\/\//i.test(url.value);
      const lacksPort = !url.value.includes(`:${target.port}`);
      const host = target.value.includes(':') ? `[${target.value}]` : target.value;
      const fix = node.productCertain
        ? replaceWithin(
            url,
            url.value,
            `https://${host}:${otherPort !== undefined || lacksPort ? product.joinPort : target.port}`,
            'unsafe',
          )
        : undefined;
      const advice = `Write https://HOST:${product.joinPort}.`;
      // On another port, a local proxy may lead to the servers.
      const isLoopback = /^(127\.0\.0\.1|localhost|::1)$/.test(target.value) && target.port === product.joinPort;
      const isOwn = isLoopback || knownParts(node, 'node-ip').some(({ value }) => value === target.value);
      if (isOwn && !node.managed && !isSet(node, 'datastore-endpoint'))
        report({
          at: url,
          message: `server is this node's own address, ${target.value}`,
          help: 'A new node would wait for itself forever, with "failed to get CA certs". Leave server out on the first server, and name another one on the rest.',
        });
      else if (!isSecure)
        report({
          at: url,
          fix,
          message: 'server does not start with https://',
          help: `${product.title} never joins: "only https:// URLs are supported". ${advice}`,
        });
      else if (otherPort !== undefined)
        report({
          at: url,
          fix,
          message: `server has the port ${target.port}, ${otherPort}; it should be ${product.joinPort}`,
          help: `The node would retry forever with "failed to get CA certs". ${advice}`,
        });
      else if (lacksPort && node.productCertain)
        report({
          at: url,
          fix,
          message: `server has no port, so the node tries 443 and not ${product.joinPort}`,
          help: `Unless a proxy listens there, it would retry forever with "failed to get CA certs". ${advice}`,
        });
    },
  });
