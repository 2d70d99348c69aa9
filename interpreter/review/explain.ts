import { compareText } from '../../schemas/json.js';
import type { Level } from '../../schemas/result.js';
import type { Sends } from '../../schemas/wire.js';
import { meaningOf } from '../compile/meaning.js';
import type { Node } from '../compile/node.js';
import type { Procedures, Suite, TestPlan } from '../compile/plan.js';
import { assertionLines, flattened, givesLines, type Line, needLines, outline, written } from './outline.js';

/** What a test means, for someone who does not read its YAML. */
export type Explanation = {
  id: string;
  name: string;
  level: Level;
  group: string;
  extended: boolean;
  about?: string;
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

function sentencesOf(steps: readonly Line[]): Pick<Explanation, 'needs' | 'assertions'> {
  const sentences = (kind: Line['kind']): string[] => [
    ...new Set(flattened(steps).flatMap((line) => (line.kind === kind && line.sentence) || [])),
  ];
  return { needs: sentences('need'), assertions: sentences('assertion') };
}

export type ProcedureExplanation = Pick<Explanation, 'name' | 'needs' | 'assertions' | 'steps'> & {
  procedure: string;
  takes: string[];
  gives?: string;
  /** The tests that come to use it, through other procedures too. */
  used_by: string[];
};

/** Every procedure, by name. */
export function explainProcedures({ tests, procedures }: Suite): ProcedureExplanation[] {
  const uses = tests.map(({ id, node }) => ({ id, used: meaningOf(node, procedures).procedures }));
  return [...procedures]
    .sort(([a], [b]) => compareText(a, b))
    .map(([procedure, node]) => {
      const steps = [...outline(node.at('steps'), procedures), ...givesLines(node)];
      return {
        procedure,
        name: written(node.object.name),
        takes: node.at('takes').texts,
        gives: node.at('gives').exists ? written(node.object.gives) : undefined,
        used_by: uses.flatMap(({ id, used }) => (Object.hasOwn(used, procedure) ? id : [])).sort(compareText),
        ...sentencesOf(steps),
        steps,
      };
    });
}

export function explainTest(plan: TestPlan, procedures: Procedures): Explanation {
  const { id, name, level, group, extended, about, spec_ref, requirements, required, sends, after, node } = plan;
  const outlined = outline(node.at('steps'), procedures);
  const steps = [
    ...needLines(node.at('needs')),
    ...outlined.filter(({ cleanup }) => !cleanup),
    ...assertionLines(node.at('assertions')),
    ...outlined.filter(({ cleanup }) => cleanup),
  ];
  return {
    ...{ id, name, level, group, extended, about, spec_ref, requirements, required, required_when: requiredWhen(plan) },
    ...{ sends, may_send: SENDS_MEANINGS[sends], after, ...sentencesOf(steps) },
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
