import { expect, test } from '@jest/globals';
import { EVERY_RELEASE, judged, verdictOn } from '../../src/core/release.js';
import { SourceFile } from '../../src/core/source-file.js';
import { parseVersion } from '../../src/core/version.js';

const coverage = { tool: 'K3s', oldest: '1.20', newest: '1.35' };
const verdict = (pin, rejecting) =>
  verdictOn({ coverage, pin: pin === 'floating' ? pin : parseVersion(pin) }, ...rejecting);

test.each([
  ['v1.30.2+k3s1', [{ since: '1.30' }], 'error'],
  ['1.29.9', [{ since: '1.30' }], undefined],
  ['1.35.0', [{ since: '1.35.1' }], undefined],
  ['1.35.7', [{ since: '1.35.1' }], 'error'],
  ['1.30.0', [{ until: '1.30' }], undefined],
  ['1.36.0', [EVERY_RELEASE], 'warning'],
  ['1.19.0', [EVERY_RELEASE], 'warning'],
  ['1.36.0', [{ until: '1.30' }], undefined],
  ['floating', [EVERY_RELEASE], 'warning'],
  ['floating', [{ until: '1.30' }], undefined],
  ['none', [EVERY_RELEASE], 'error'],
  ['none', [{ since: '1.19' }], 'error'],
  ['none', [{ since: '1.30' }], 'warning'],
  ['none', [{ until: '1.30' }], undefined],
  ['none', [{ until: '1.22' }, { since: '1.27' }], 'warning'],
  ['none', [{ until: '1.12' }, { since: '1.15' }], 'error'],
  ['1.21.0', [{ until: '1.22' }, { since: '1.27' }], 'error'],
  ['1.26.0', [{ until: '1.22' }, { since: '1.27' }], undefined],
])('with the pin %s, a fault of %j is %s', (pin, rejecting, severity) => {
  expect(verdict(pin, rejecting)?.severity).toBe(severity);
});

test('a release beyond our data is named in the help', () => {
  const at = new SourceFile('a', '').span(0, 0);
  expect(judged({ at, message: 'wrong', help: 'Fix it.' }, verdict('1.40.1', [EVERY_RELEASE]))).toMatchObject({
    severity: 'warning',
    help: 'Fix it. Our data covers K3s 1.20 to 1.35, so 1.40.1 may accept it.',
  });
});
