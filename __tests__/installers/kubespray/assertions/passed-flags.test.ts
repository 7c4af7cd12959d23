import { describe, expect, test } from '@jest/globals';
import { checkFiles, places } from '../../../support/rule-tester.js';
import { VARIABLES, withVariables } from './support.js';

const placesFor = async (...lines) => places(await checkFiles(withVariables(...lines)));

describe('the flags that Kubespray passes on', () => {
  test('get nothing where they are healthy or cannot be seen', async () => {
    const found = await placesFor(
      'kube_kubeadm_apiserver_extra_args: { event-ttl: 48h, profiling: false, request-timeout: "{{ timeout }}" }',
      'kube_apiserver_enable_admission_plugins: [NodeRestriction, PodSecurity]',
    );
    expect(found).toEqual([]);
  });

  test.each([
    ['leading dashes', 'kube_kubeadm_scheduler_extra_args:', '  --profiling: false', 'error component/flag-syntax'],
    ['a wrong value', 'kube_kubeadm_apiserver_extra_args:', '  event-ttl: 2d', 'error component/flag-value'],
    ['a typo', 'kube_apiserver_enable_admission_plugins:', '  - NodeRestrictions', 'warning component/flag-value'],
  ])('are checked for %s', async (_, variable, line, finding) => {
    expect(await placesFor(variable, line)).toEqual([`${finding} ${VARIABLES}:2`]);
  });
});
