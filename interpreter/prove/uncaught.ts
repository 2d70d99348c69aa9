import { type Form, formOf, partsOf, record } from '../compile/field.js';
import { PROCEDURE_FIELDS, TEST_FIELDS } from '../compile/file-forms.js';
import { locate } from '../compile/locate.js';
import type { Node } from '../compile/node.js';
import type { Procedures, TestPlan } from '../compile/plan.js';
import { primitivesOf, stepForm } from '../steps/index.js';

/** An assertion that no catch made fail, and the reason that its spec gives, if any. */
export type Uncaught = { sentence: string; procedure?: string; file: string; line: number; unprovable?: string };

/** Tells apart two assertions in the same words, and is the same in every process. */
export function placeOf({ source, path }: Node): string {
  return JSON.stringify([source.file, ...path]);
}

/** Every written assertion that can fail or warn, of a test and of the procedures that it reaches. */
function assertionsOf(test: Node, procedures: Procedures): Node[] {
  const reached = new Set<Node>();

  function within(declared: Form, node: Node): Node[] {
    const form = formOf(declared, node);
    if (form.kind === 'step') return withinStep(node);
    if (form.kind === 'map' && form.role === 'assertions')
      return node.members().filter((sentence) => sentence.object.else !== 'note');
    return partsOf(form, node).flatMap(([part, child]) => within(part, child));
  }

  function withinStep(step: Node): Node[] {
    const [primitive] = primitivesOf(step);
    const own = primitive ? within(stepForm(primitive), step) : [];
    const procedure = procedures.get(step.at('use').text ?? '');
    if (!procedure || reached.has(procedure)) return own;
    reached.add(procedure);
    return [...within(record(PROCEDURE_FIELDS), procedure), ...own];
  }

  return within(record(TEST_FIELDS), test);
}

/**
 * `failed` holds the places of the assertions that failed in a proven catch of any test. That of a procedure is one
 * expression for all its callers, so one failure shows that it is no tautology.
 */
export function uncaughtIn({ node }: TestPlan, procedures: Procedures, failed: ReadonlySet<string>): Uncaught[] {
  return assertionsOf(node, procedures)
    .filter((assertion) => !failed.has(placeOf(assertion)))
    .map((assertion) => {
      const { file, line } = locate(assertion, true);
      const owner = [...procedures].find(([, { source }]) => source === assertion.source);
      const unprovable = assertion.at('unprovable').text ?? node.at('unprovable').text;
      return { sentence: String(assertion.key), procedure: owner?.[0], file, line, unprovable };
    });
}
