import { parseAddress, parseCidr } from '../../core/addresses.js';
import { classify } from '../../core/classify.js';
import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { malformedAddresses } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { withPods } from './example.js';

const KINDS = {
  range: {
    parse: parseCidr,
    noun: 'a CIDR range',
    form: 'a network address and a prefix length, such as 10.42.0.0/16',
  },
  address: {
    parse: parseAddress,
    noun: 'an IP address',
    form: 'one address with no prefix length, name or port, such as 10.43.0.10',
  },
};

export default defineRule({
  id: 'cluster/invalid-address',
  on: malformedAddresses,
  severity: 'error',
  summary: 'The ranges and addresses of a cluster are well formed.',
  example: { wrong: withPods('10.42.0.0'), right: withPods('10.42.0.0/16') },
  check({ written, expected, consequences }, report) {
    const { parse, noun, form } = KINDS[expected];
    const trimmed = written.value.trim();
    const onlyBlanks = parse(trimmed) !== undefined;
    reporterFor(
      'invalid-address',
      consequences,
      report,
    )({
      at: written,
      message: `${written.name} ${quote(written.value)} is not ${noun}${onlyBlanks ? ': it has a blank in it' : ''}`,
      help: `Write ${form}.`,
      fix: onlyBlanks ? replaceWithin(written, written.value, trimmed, 'safe') : undefined,
      ...(classify(trimmed, 'address') === 'redacted' && { severity: 'warning' }),
    });
  },
});
