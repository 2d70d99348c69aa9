import type { SuiteTest } from '../../schemas/result.js';
import type { Sends } from '../../schemas/wire.js';
import type { Node, Procedures } from './node.js';

export type TestPlan = SuiteTest & {
  node: Node;
  group: string;
  sends: Sends;
  /** The tests that run before it. */
  after: string[] | 'all';
  last: boolean;
};

/** Checked specs, ready to run. */
export type Suite = {
  /** The folder that holds suite.yaml. */
  root: string;
  version: string;
  groups: string[];
  /** The tests under the paths that were given, and those that they must follow. */
  tests: TestPlan[];
  procedures: Procedures;
  /** Whether the paths took in suite.yaml. Only then can a run award a level. */
  whole: boolean;
  /** Whether a path named extended tests outright, which then run without being asked for again. */
  namesExtended: boolean;
};
