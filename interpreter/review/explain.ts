import { compareText } from '../../schemas/json.js';
import type { Sends } from '../../schemas/wire.js';
import { meaningOf } from '../compile/meaning.js';
import type { Node, Procedures } from '../compile/node.js';
import type { Suite, TestPlan } from '../compile/plan.js';
import { assertionLines, flattened, givesLines, type Line, needLines, outline, written } from './outline.js';

/** What a test means, for someone who does not read its YAML. */
export type Explanation = ReturnType<typeof explainTest>;
export type ProcedureExplanation = ReturnType<typeof explainProcedures>[number];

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

function catchOf(entry: Node): { name: string; subject: string; fails: string } {
  const { reference = entry.object.subject, ...options } = entry.at('subject').object;
  const subject = Object.keys(options).length > 0 ? `${reference} with ${written(options)}` : String(reference);
  return { name: String(entry.key), subject, fails: String(entry.object.fails) };
}

/** What the steps skip for want of, and every sentence that they can assert, those of procedures too. */
function sentencesOf(steps: readonly Line[]): { needs: string[]; assertions: string[] } {
  const sentences = (kind: Line['kind']): string[] => [
    ...new Set(flattened(steps).flatMap((line) => (line.kind === kind && line.sentence) || [])),
  ];
  return { needs: sentences('need'), assertions: sentences('assertion') };
}

/** Every procedure, by name. */
export function explainProcedures({ tests, procedures }: Suite) {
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
        /** The tests that come to use it, through other procedures too. */
        used_by: uses.flatMap(({ id, used }) => (Object.hasOwn(used, procedure) ? id : [])).sort(compareText),
        ...sentencesOf(steps),
        steps,
      };
    });
}

export function explainTest(plan: TestPlan, procedures: Procedures) {
  const { id, name, level, group, extended, about, spec_ref, requirements, required, sends, after, node } = plan;
  const outlined = outline(node.at('steps'), procedures);
  const steps = [
    ...needLines(node.at('needs')),
    ...outlined.filter(({ cleanup }) => !cleanup),
    ...assertionLines(node.at('assertions')),
    ...outlined.filter(({ cleanup }) => cleanup),
  ];
  const named = node.at('let').members();
  return {
    ...{ id, name, level, group, extended, about, spec_ref, requirements, required, required_when: requiredWhen(plan) },
    ...{ sends, may_send: SENDS_MEANINGS[sends], after, ...sentencesOf(steps) },
    values: Object.fromEntries(named.map(({ name, data }) => [name, written(data)])),
    steps,
    catches: node.at('catches').members().map(catchOf),
    unprovable: node.at('unprovable').text?.trim(),
  };
}

const LINES = 10;
const WIDTH = 120;
const LABEL = 12;

const labelled = (label: string, text: string): string => `${label.padEnd(LABEL)}${text}`;

/** As many whole items as fit on one line, and always the first. */
export function listed(label: string, items: readonly string[], separator = '; '): string[] {
  const more = (count: number): string[] => (count < items.length ? [`and ${items.length - count} more`] : []);
  const line = (count: number): string => labelled(label, [...items.slice(0, count), ...more(count)].join(separator));
  const fitting = items.findLastIndex((_, index) => line(index + 1).length <= WIDTH);
  return items.length > 0 ? [line(Math.max(fitting, 0) + 1)] : [];
}

function withoutCleanup(lines: readonly Line[]): Line[] {
  return lines.flatMap((line) => (line.cleanup ? [] : { ...line, parts: withoutCleanup(line.parts) }));
}

/**
 * Ten lines at most: the head, what is sent, when it skips, and what must hold. The sentences that its catches break
 * come first, as they are what the test is for; the others mostly set the scene.
 */
export function lead(
  head: readonly string[],
  { steps, needs, catches = [] }: Pick<Explanation, 'steps' | 'needs'> & Partial<Pick<Explanation, 'catches'>>,
  gateSkips: string,
): string[] {
  const lines = flattened(withoutCleanup(steps));
  const methods = [...new Set(lines.flatMap(({ method }) => method ?? []))];
  const top = [
    ...head,
    ...listed('Sends', methods.length > 0 ? methods : ['no request of its own'], ', '),
    ...listed('Skips', [...needs.map((need) => `without ${need}`), gateSkips].filter(Boolean)),
  ];
  const isCaught = ({ sentence }: Line): number => Number(catches.some(({ fails }) => fails === sentence));
  const demands = lines.filter(({ kind, says }) => kind === 'assertion' && !says.startsWith('is remarked'));
  const worded = ({ sentence, says }: Line): string =>
    `${sentence}${says.startsWith('should') ? ' (or it warns)' : ''}`;
  const sentences = [...new Set(demands.toSorted((a, b) => isCaught(b) - isCaught(a)).map(worded))];
  const shown = sentences.slice(0, LINES - top.length - 1);
  const rest = sentences.length - shown.length;
  return [
    ...top,
    ...shown.map((sentence, index) => labelled(index === 0 ? 'Must hold' : '', sentence)),
    labelled('', `${rest > 0 ? `and ${rest} more; ` : ''}--full gives every step and condition`),
  ];
}
