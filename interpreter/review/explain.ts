import type { Level } from '../../schemas/result.js';
import type { Sends } from '../../schemas/wire.js';
import type { Node } from '../compile/node.js';
import type { Procedures, TestPlan } from '../compile/plan.js';
import { assertionLines, flattened, type Line, needLines, outline, written } from './outline.js';

/** What a test means, for someone who does not read its YAML. */
export type Explanation = {
  id: string;
  name: string;
  level: Level;
  group: string;
  extended: boolean;
  spec_ref: string;
  requirements: string[];
  required: TestPlan['required'];
  required_when: string;
  sends: Sends;
  may_send: string;
  /** The tests that run before it. */
  after: TestPlan['after'];
  /** What it skips for want of, wherever in its steps. */
  needs: string[];
  /** Every sentence that it can assert, those of its procedures too. */
  assertions: string[];
  values: Record<string, string>;
  steps: Line[];
  catches: { name: string; subject: string; fails: string }[];
  unprovable?: string;
};

const WITHHELD = 'It skips under --read-only, and beside hardware without --allow-actuation';

export const SENDS_MEANINGS: Record<Sends, string> = {
  nothing: 'It only reads.',
  inert: 'It sends commands that no device can carry out. It skips under --read-only.',
  refusable: `It sends commands that the endpoint must refuse. ${WITHHELD}, unless the harness guards the driver.`,
  actuation: `It moves the device. ${WITHHELD}.`,
  estop: `It may move, e-stop and reset the device. ${WITHHELD}.`,
};

function requiredWhen({ required, level, node }: TestPlan): string {
  if (required === 'always') return `${level} always requires it.`;
  if (required === 'never') return 'It is optional, and never moves the level.';
  return `${level} requires it when ${node.at('required').text ?? Object.keys(node.at('required').object).join(', and ')}.`;
}

function subjectOf(subject: Node): string {
  const { reference = subject.data, ...options } = subject.object;
  return Object.keys(options).length > 0 ? `${reference} with ${written(options)}` : String(reference);
}

export function explainTest(plan: TestPlan, procedures: Procedures): Explanation {
  const { id, name, level, group, extended, spec_ref, requirements, required, sends, after, node } = plan;
  const steps = [
    ...needLines(node.at('needs')),
    ...outline(node.at('steps'), procedures),
    ...assertionLines(node.at('assertions')),
  ];
  const sentences = (kind: Line['kind']): string[] => [
    ...new Set(flattened(steps).flatMap((line) => (line.kind === kind && line.sentence) || [])),
  ];
  return {
    ...{ id, name, level, group, extended, spec_ref, requirements, required, required_when: requiredWhen(plan) },
    ...{ sends, may_send: SENDS_MEANINGS[sends], after, needs: sentences('need'), assertions: sentences('assertion') },
    values: Object.fromEntries(
      node
        .at('let')
        .members()
        .map((named) => [named.name, written(named.data)]),
    ),
    steps,
    catches: node
      .at('catches')
      .members()
      .map((entry) => ({
        name: String(entry.key),
        subject: subjectOf(entry.at('subject')),
        fails: String(entry.object.fails),
      })),
    unprovable: node.at('unprovable').text?.trim(),
  };
}
