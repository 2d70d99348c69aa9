import { suggest } from '../../schemas/suggest.js';
import { SENDS } from '../../schemas/wire.js';
import { exceeds } from '../endpoint/gate/gate.js';
import { GLOBAL_SCOPE } from '../expression/shapes/globals.js';
import { loosened, MADE_HERE, outlineOf } from '../expression/shapes/shape.js';
import type { Member, Shape } from '../expression/types.js';
import { checkCatches } from './check-catches.js';
import { checkStep } from './check-step.js';
import { checkStructure } from './check-structure.js';
import { type CheckContext, Checker, type Findings } from './checker.js';
import { type Fault, faultAt, identityOf } from './fault.js';
import { type Form, STEPS } from './field.js';
import { TEST_FIELDS } from './file-forms.js';
import type { Node } from './node.js';
import type { Procedures } from './plan.js';
import type { SpecFile } from './read-sources.js';

export { meaningOf } from './meaning.js';

/** The costly half of compiling, which files unchanged since the build can do without. */
export function checkSources(
  sources: readonly SpecFile[],
  procedures: Procedures,
  groups: readonly string[],
  isExtended: (file: string) => boolean,
): Fault[] {
  const checker = new FileChecker(procedures, groups);
  const faults = sources.flatMap(({ role, node, file }) => {
    if (role === 'test') return checker.test(node, isExtended(file));
    return role === 'procedure' ? checker.procedure(node) : checkStructure(role, node);
  });
  // A slip in a procedure is found at each use.
  return [...new Map(faults.map((fault) => [identityOf(fault), fault])).values()];
}

/** Checks tests and the procedures that they use. */
class FileChecker {
  /** By procedure, and by the shapes of its arguments. */
  private readonly checked = new Map<Node, Map<string, Findings & { gives?: Shape }>>();
  private readonly underWay = new Set<Node>();

  constructor(
    private readonly procedures: Procedures,
    private readonly groups: readonly string[],
  ) {}

  private begin(faults: Fault[]): Checker {
    const findings: Findings = { faults, sends: [], sentences: new Set(), uses: [] };
    const context = { findings, procedures: this.procedures, checkStep, checkUse: this.checkUse };
    return new Checker(context, new Map(GLOBAL_SCOPE));
  }

  private readonly checkUse: CheckContext['checkUse'] = (procedure, given) => {
    if (this.underWay.has(procedure)) return { faults: [] };
    const own = new Set(this.findingsOf(procedure).faults.map(identityOf));
    const { faults, gives } = this.findingsOf(procedure, given);
    const further = faults.filter((fault) => !own.has(identityOf(fault)));
    return { faults: further, gives: gives?.name === MADE_HERE ? loosened(gives) : gives };
  };

  procedure(root: Node): Fault[] {
    const { faults, uses } = this.findingsOf(root);
    const loops = uses.filter((use) => this.reachedFrom([use]).has(root));
    const recursion = (use: Node): Fault =>
      faultAt(use, 'recursion', 'a procedure may not come to use itself', 'loop with for_each');
    return [...checkStructure('procedure', root), ...faults, ...loops.map(recursion)];
  }

  private findingsOf(root: Node, given: Record<string, Member> = {}): Findings & { gives?: Shape } {
    const takes = root.at('takes').items();
    // Another caller may give it another kind of value, whose members it asks for too.
    const shapes = takes.map(({ data }) => loosened(given[String(data)]?.shape));
    const key = shapes.map((shape) => outlineOf(shape)).join();
    const uses = this.checked.get(root) ?? new Map<string, Findings>();
    const known = uses.get(key);
    if (known) return known;
    const checker = this.begin([]);
    this.underWay.add(root);
    for (const [place, argument] of takes.entries()) checker.bind(String(argument.data), argument, shapes[place]);
    checker.check(STEPS, root.at('steps'));
    const findings = { ...checker.context.findings, gives: checker.value(root.at('gives')) };
    this.underWay.delete(root);
    this.checked.set(root, uses.set(key, findings));
    return findings;
  }

  private reachedFrom(uses: readonly Node[], reached = new Set<Node>()): Set<Node> {
    for (const procedure of uses.flatMap((use) => this.procedures.get(use.text ?? '') ?? [])) {
      if (!reached.has(procedure)) this.reachedFrom(this.findingsOf(procedure).uses, reached.add(procedure));
    }
    return reached;
  }

  test(root: Node, extended: boolean): Fault[] {
    const checker = this.begin(checkStructure('spec', root));
    const { findings } = checker.context;
    checker.bindEach(root.at('let'));
    for (const key of ['required', 'needs', 'steps', 'assertions', 'detail', 'mhs_code', 'evidence'])
      checker.check(TEST_FIELDS[key] as Form, root.at(key));
    const used = [...this.reachedFrom(findings.uses)].map((procedure) => this.findingsOf(procedure));
    checkCatches(root, checker, new Set([findings, ...used].flatMap(({ sentences }) => [...sentences])));
    this.checkSends(root, checker);
    this.checkPlacement(root, checker, extended);
    return findings.faults;
  }

  private checkSends(root: Node, checker: Checker): void {
    const { findings } = checker.context;
    const allowed = SENDS.find((sends) => sends === root.at('sends').data);
    const throughProcedures = findings.uses.flatMap((use) => {
      const needed = [...this.reachedFrom([use])].flatMap((procedure) => this.findingsOf(procedure).sends);
      const least = SENDS.findLast((sends) => needed.some((step) => step.least === sends));
      return least ? [{ least, node: use }] : [];
    });
    const message = `this step sends more than "sends: ${allowed}" allows`;
    for (const { least, node } of [...findings.sends, ...throughProcedures]) {
      if (allowed && exceeds(least, allowed))
        checker.refuseKey(node, 'exceeds-sends', message, `declare at least "sends: ${least}"`);
    }
  }

  private checkPlacement(root: Node, checker: Checker, extended: boolean): void {
    const [group, required] = [root.at('group'), root.at('required')];
    if (group.text !== undefined && !this.groups.includes(group.text) && !group.respellAs(this.groups))
      checker.refuse(group, 'unknown-group', `suite.yaml has no group ${group.text}`, suggest(group.text, this.groups));
    if (extended && required.exists && required.data !== false)
      checker.refuse(required, 'bad-value', 'an extended test never moves the level', 'write required: false');
  }
}
