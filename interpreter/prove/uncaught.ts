import { asObject, asText } from '../../schemas/json.js';
import { type Form, formOf, partsOf, record } from '../compile/field.js';
import { PROCEDURE_FIELDS, TEST_FIELDS } from '../compile/file-forms.js';
import { locate } from '../compile/locate.js';
import type { Node, Procedures } from '../compile/node.js';
import type { TestPlan } from '../compile/plan.js';
import { stepForm } from '../steps/index.js';

/** An assertion that no catch made fail, and the reason that its spec gives, if any. */
export type Uncaught = { sentence: string; procedure?: string; file: string; line: number; unprovable?: string };

/** Tells apart two assertions in the same words, and is the same in every process. */
export function placeOf({ source, path }: Node): string {
  return JSON.stringify([source.file, ...path]);
}

/** Every written assertion that can fail or warn, in a part of a spec and in the procedures that it is the first to reach. */
function assertionsIn(declared: Form, node: Node, unreached: Map<string, Node>): Node[] {
  const form = formOf(declared, node);
  if (form.kind === 'map' && form.role === 'assertions')
    return node.members().filter((sentence) => sentence.object.else !== 'note');
  if (form.kind !== 'step') return partsOf(form, node).flatMap(([part, child]) => assertionsIn(part, child, unreached));
  const own = assertionsIn(stepForm(node), node, unreached);
  const name = node.at('use').text ?? '';
  const procedure = unreached.get(name);
  unreached.delete(name);
  return procedure ? [...assertionsIn(record(PROCEDURE_FIELDS), procedure, unreached), ...own] : own;
}

/**
 * `failed` holds the places of the assertions that failed in a proven catch of any test. That of a procedure is one
 * expression for all its callers, so one failure shows that it is no tautology.
 */
export function uncaughtIn({ node }: TestPlan, procedures: Procedures, failed: ReadonlySet<string>): Uncaught[] {
  return assertionsIn(record(TEST_FIELDS), node, new Map(procedures))
    .filter((assertion) => !failed.has(placeOf(assertion)))
    .map((assertion) => {
      const { file, line } = locate(assertion.keyNode);
      const procedure = asText(asObject(assertion.source.data).procedure);
      const unprovable = assertion.at('unprovable').text ?? node.at('unprovable').text;
      return { sentence: String(assertion.key), procedure, file, line, unprovable };
    });
}
