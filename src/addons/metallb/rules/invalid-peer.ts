import { parseAddress } from '../../../core/addresses.js';
import { isSubstituted, isUnfilled } from '../../../core/classify.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { parseDuration } from '../../../core/duration.js';
import { defineRule } from '../../../core/rule.js';
import { entryAt, isEmpty, isScalar, valueAt, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { resourceWith } from '../examples.js';
import { keyOf, REFUSAL, type Field, type Peer } from '../model.js';
import { peers } from '../parts.js';

const ALTERNATIVES = [
  { keys: ['peerASN', 'dynamicASN'], needed: true },
  { keys: ['peerAddress', 'interface'], needed: true },
  { keys: ['password', 'passwordSecret'], needed: false },
] as const;
const ADDRESS_FIELDS: readonly Field[] = ['peerAddress', 'sourceAddress', 'routerID'];
const SHORTEST_HOLD_SECONDS = 3;

function isSet(value: Value | undefined): boolean {
  return !isEmpty(value) && !(value?.kind === 'number' && value.value === 0);
}

function* alternativeFaults({ at, spec, partial }: Peer): Generator<Diagnostic> {
  for (const {
    keys: [one, other],
    needed,
  } of ALTERNATIVES) {
    const [first, second] = [valueAt(spec, one), valueAt(spec, other)];
    if (first?.kind === 'unknown' || second?.kind === 'unknown') continue;
    if (isSet(first) && isSet(second))
      yield { at: entryAt(spec, other)?.key ?? at, message: `A peer takes "${one}" or "${other}", not both` };
    else if (needed && !partial && !isSet(first) && !isSet(second))
      yield { at: first ?? at, message: `This peer needs "${one}" or "${other}"` };
  }
}

function* addressFaults({ spec, format }: Peer): Generator<Diagnostic> {
  for (const key of ADDRESS_FIELDS.map((field) => keyOf(field, format))) {
    const text = valueAt(spec, key);
    if (
      text?.kind !== 'string' ||
      text.value === '' ||
      isSubstituted(text.value, 'address') ||
      parseAddress(text.value)
    )
      continue;
    yield {
      at: text,
      severity: isUnfilled(text.value, 'address') ? 'warning' : 'error',
      message: `"${key}" is ${quote(text.value)}, which is not an IP address`,
    };
  }
}

function* multiHopFaults({ spec, format }: Peer): Generator<Diagnostic> {
  const [own, theirs, multiHop] = (['myASN', 'peerASN', 'ebgpMultiHop'] as const).map((field) =>
    valueAt(spec, keyOf(field, format)),
  );
  const isInternal = own?.kind === 'number' && theirs?.kind === 'number' && own.value === theirs.value;
  if (isInternal && multiHop?.kind === 'boolean' && multiHop.value)
    yield {
      at: multiHop,
      message: `"${keyOf('ebgpMultiHop', format)}" is for external peers, but both sides are in AS ${own.value}`,
    };
}

function* timerFaults({ spec, format }: Peer): Generator<Diagnostic> {
  const [hold, keepalive] = (['holdTime', 'keepaliveTime'] as const).map((field) => {
    const key = keyOf(field, format);
    const value = valueAt(spec, key);
    // In a resource, anything but text is the schema's to report.
    const isRead = value && isScalar(value) && !isEmpty(value) && (value.kind === 'string' || format === 'legacy');
    return isRead
      ? { key, at: value, text: String(value.value), seconds: parseDuration(String(value.value)) }
      : undefined;
  });
  for (const timer of [hold, keepalive])
    if (timer && timer.seconds === undefined && /^\d/.test(timer.text))
      yield {
        at: timer.at,
        message: `"${timer.key}" is ${quote(timer.text)}, but must be a duration with a unit, such as "90s"`,
      };
  if (hold?.seconds === undefined) return;
  if (hold.seconds >= 1 && hold.seconds < SHORTEST_HOLD_SECONDS)
    yield {
      at: hold.at,
      message: `"${hold.key}" is ${quote(hold.text)}, but must be 0 or at least ${SHORTEST_HOLD_SECONDS}s`,
    };
  else if (keepalive?.seconds !== undefined && Math.floor(keepalive.seconds) > hold.seconds)
    yield {
      at: keepalive.at,
      message: `"${keepalive.key}" is ${quote(keepalive.text)}, longer than "${hold.key}" of ${quote(hold.text)}`,
    };
}

export default defineRule({
  id: 'metallb/invalid-peer',
  on: peers,
  severity: 'error',
  summary: 'A BGP peer has one AS number, one address and timers that MetalLB accepts.',
  example: {
    wrong: {
      'peer.yaml': resourceWith('BGPPeer', 'router', [
        'myASN: 64512',
        'peerASN: 64513',
        'peerAddress: 192.168.10.1/24',
      ]),
    },
    right: {
      'peer.yaml': resourceWith('BGPPeer', 'router', ['myASN: 64512', 'peerASN: 64513', 'peerAddress: 192.168.10.1']),
    },
  },
  check(peer, report) {
    for (const faultsOf of [alternativeFaults, addressFaults, multiHopFaults, timerFaults])
      for (const fault of faultsOf(peer))
        report({ ...fault, help: `${REFUSAL[peer.format]} No BGP session is opened to this peer.` });
  },
});
