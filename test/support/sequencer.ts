import { BaseSequencer } from 'vitest/node';

const LONGEST = /\/(suite\/(extended|twins)|gate\/extended|docs\/manual|robust\/broken-endpoints)\.test\.ts$/;

/** Without timings of an earlier run Vitest goes by size, and these short files would keep one core busy at the end. */
export class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => Number(LONGEST.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}
