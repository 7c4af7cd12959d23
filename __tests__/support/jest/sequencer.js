import Sequencer from '@jest/test-sequencer';

/** Small files that take long. Jest goes by size, so they would come last and leave the other workers idle. */
const SLOW = /(property|typos|examples|limits|package|saved-forms|conformance)\.test|__tests__.action/;

export default class SlowFirst extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((left, right) => SLOW.test(right.path) - SLOW.test(left.path));
  }
}
