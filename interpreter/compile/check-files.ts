import { suggest } from '../../schemas/suggest.js';
import { SENDS } from '../../schemas/wire.js';
import { exceeds } from '../endpoint/gate/gate.js';
import { GLOBAL_SCOPE } from '../expression/shapes/globals.js';
import { checkSentences } from '../steps/assert.js';
import { checkCatches } from './check-catches.js';
import { checkStep } from './check-step.js';
import { checkStructure } from './check-structure.js';
import { type CheckContext, Checker, type Findings } from './checker.js';
import type { Fault } from './fault.js';
import { STEPS } from './field.js';
import { TEST_FIELDS } from './file-forms.js';
import type { Node } from './node.js';
import type { Procedures } from './plan.js';

/** Checks tests and the procedures that they use, each procedure once. */
export class FileChecker {
  private readonly checked = new Map<Node, Findings>();

  constructor(
    private readonly procedures: Procedures,
    private readonly groups: readonly string[],
  ) {}

  private begin(schema: 'spec' | 'procedure', root: Node): { context: CheckContext; checker: Checker } {
    const findings: Findings = { faults: checkStructure(schema, root), sends: [], sentences: new Set(), uses: [] };
    const context = { findings, procedures: this.procedures, checkStep };
    return {
      context,
      checker: new Checker(context, new Map(GLOBAL_SCOPE)),
    };
  }

  procedure(root: Node): Fault[] {
    const { faults, uses } = this.findingsOf(root);
    const loops = uses.filter((use) => this.reachedFrom([use]).has(root));
    const suggestion = 'loop with for_each';
    return [
      ...faults,
      ...loops.map((node) => ({
        code: 'recursion',
        message: 'a procedure may not come to use itself',
        node,
        suggestion,
      })),
    ];
  }

  private findingsOf(root: Node): Findings {
    const known = this.checked.get(root);
    if (known) return known;
    const { context, checker } = this.begin('procedure', root);
    for (const argument of root.at('takes').items()) checker.bind(String(argument.data), argument);
    checker.check(STEPS, root.at('steps'));
    checker.value(root.at('gives'));
    this.checked.set(root, context.findings);
    return context.findings;
  }

  private reachedFrom(uses: readonly Node[], reached = new Set<Node>()): Set<Node> {
    for (const procedure of uses.flatMap((use) => this.procedures.get(use.text ?? '') ?? [])) {
      if (!reached.has(procedure)) this.reachedFrom(this.findingsOf(procedure).uses, reached.add(procedure));
    }
    return reached;
  }

  test(root: Node, extended: boolean): Fault[] {
    const { context, checker } = this.begin('spec', root);
    const { findings } = context;
    const check = (key: string): void => TEST_FIELDS[key] && checker.check(TEST_FIELDS[key], root.at(key));
    checker.bindEach(root.at('let'));
    for (const key of ['required', 'needs', 'steps']) check(key);
    checkSentences(root.at('assertions'), checker);
    for (const key of ['detail', 'mhs_code', 'evidence']) check(key);
    const used = [...this.reachedFrom(findings.uses)].map((procedure) => this.findingsOf(procedure));
    checkCatches(root, context, new Set([findings, ...used].flatMap(({ sentences }) => [...sentences])));
    return [...findings.faults, ...this.sendsFaults(root, findings), ...this.placementFaults(root, extended)];
  }

  private sendsFaults(root: Node, findings: Findings): Fault[] {
    const allowed = SENDS.find((sends) => sends === root.at('sends').data);
    const throughProcedures = findings.uses.flatMap((use) => {
      const needed = [...this.reachedFrom([use])].flatMap((procedure) => this.findingsOf(procedure).sends);
      const least = SENDS.findLast((sends) => needed.some((step) => step.least === sends));
      return least ? [{ least, node: use }] : [];
    });
    return [...findings.sends, ...throughProcedures]
      .filter(({ least }) => allowed !== undefined && exceeds(least, allowed))
      .map(({ least, node }) => ({
        code: 'exceeds-sends',
        message: `this step sends more than "sends: ${allowed}" allows`,
        node,
        onKey: true,
        suggestion: `declare at least "sends: ${least}"`,
      }));
  }

  private placementFaults(root: Node, extended: boolean): Fault[] {
    const faults: Fault[] = [];
    const group = root.at('group');
    if (group.text !== undefined && !this.groups.includes(group.text) && !group.respellAs(this.groups)) {
      faults.push({
        code: 'unknown-group',
        message: `suite.yaml has no group ${group.text}`,
        node: group,
        suggestion: suggest(group.text, this.groups),
      });
    }
    if (extended && root.at('required').exists && root.at('required').data !== false) {
      const message = 'an extended test never moves the level';
      faults.push({ code: 'bad-value', message, node: root.at('required'), suggestion: 'write required: false' });
    }
    return faults;
  }
}
