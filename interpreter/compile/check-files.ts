import { suggest } from '../../schemas/suggest.js';
import { type SchemaName, schemaErrors } from '../../schemas/validate.js';
import { parsePath, pathOfPointer } from '../../schemas/value-path.js';
import { SENDS } from '../../schemas/wire.js';
import { exceeds } from '../endpoint/gate/gate.js';
import { CATCH_VARIABLES, GLOBAL_SCOPE } from '../expression/shapes/globals.js';
import { loosened, MADE_HERE, outlineOf } from '../expression/shapes/shape.js';
import { responseTo } from '../expression/shapes/wire.js';
import type { Member, Shape } from '../expression/types.js';
import { checkStep } from './check-step.js';
import { type CheckContext, Checker, type Findings } from './checker.js';
import { type Fault, faultAt, identityOf } from './fault.js';
import { type Form, partsOf, STEPS } from './field.js';
import { BEFORE_FORWARDING, CATCH_RULE, TEST_FIELDS } from './file-forms.js';
import type { Node, Procedures } from './node.js';
import { USE_A_BLOCK } from './parse-yaml.js';
import type { SpecFile } from './read-sources.js';

export { meaningOf } from './meaning.js';

/** The costly half of compiling, which files unchanged since the build can do without. */
export class FileChecker {
  /** By procedure, and by the shapes of its arguments. */
  private readonly checked = new Map<Node, Map<string, Findings & { gives?: Shape }>>();
  private readonly underWay = new Set<Node>();

  constructor(
    private readonly procedures: Procedures,
    private readonly groups: readonly string[],
  ) {}

  faultsOf(sources: readonly SpecFile[], isExtended: (file: string) => boolean): Fault[] {
    const faults = sources.flatMap(({ role, node, file }) => {
      if (role === 'test') return this.test(node, isExtended(file));
      return role === 'procedure' ? this.procedure(node) : checkStructure(role, node);
    });
    // A slip in a procedure is found at each use.
    return [...new Map(faults.map((fault) => [identityOf(fault), fault])).values()];
  }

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

  private procedure(root: Node): Fault[] {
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

  private test(root: Node, extended: boolean): Fault[] {
    const checker = this.begin(checkStructure('spec', root));
    const { findings } = checker.context;
    checker.bindEach(root.at('let'));
    for (const key of ['required', 'needs', 'steps', 'assertions', 'detail', 'mhs_code', 'evidence'])
      checker.check(TEST_FIELDS[key] as Form, root.at(key));
    const used = [...this.reachedFrom(findings.uses)].map((procedure) => this.findingsOf(procedure));
    checkCatches(root, checker, new Set([findings, ...used].flatMap(({ sentences }) => [...sentences])));
    this.checkSends(root, checker);
    const [group, required] = [root.at('group'), root.at('required')];
    if (group.text !== undefined && !this.groups.includes(group.text) && !group.respellAs(this.groups))
      checker.refuse(group, 'unknown-group', `suite.yaml has no group ${group.text}`, suggest(group.text, this.groups));
    if (extended && required.exists && required.data !== false)
      checker.refuse(required, 'bad-value', 'an extended test never moves the level', 'write required: false');
    return findings.faults;
  }

  private checkSends(root: Node, checker: Checker): void {
    const { findings } = checker.context;
    const allowed = SENDS.find((sends) => sends === root.at('sends').data);
    const throughProcedures = findings.uses.map((node) => {
      const needed = [...this.reachedFrom([node])].flatMap((procedure) => this.findingsOf(procedure).sends);
      return { node, least: SENDS.findLast((sends) => needed.some((step) => step.least === sends)) ?? 'nothing' };
    });
    const message = `this step sends more than "sends: ${allowed}" allows`;
    for (const { least, node } of [...findings.sends, ...throughProcedures]) {
      if (allowed && exceeds(least, allowed))
        checker.refuse(node.keyNode, 'exceeds-sends', message, `declare at least "sends: ${least}"`);
    }
  }
}

/** The sentences that a step asserts by itself; see steps/send.ts. */
const IMPLIED = /^\S+ is (refused with .+|answered without an error|answered)$/;

function checkCatches(test: Node, checker: Checker, sentences: ReadonlySet<string>): void {
  const unprovable = test.at('unprovable');
  if (test.has('catches') && unprovable.exists)
    checker.refuse(unprovable.keyNode, 'misplaced-key', 'a test with catches is not unprovable', 'remove unprovable');
  for (const entry of test.at('catches').members()) {
    const fails = entry.at('fails');
    const { text } = fails;
    if (text !== undefined && !sentences.has(text) && !IMPLIED.test(text))
      checker.refuse(fails, 'unknown-sentence', 'this test asserts no such sentence', suggest(text, [...sentences]));
    if (!entry.has('rules', 'really', 'idle_stop', 'forgets'))
      checker.refuse(entry.keyNode, 'missing-key', 'this catch changes nothing', 'add rules, or really');
    const rules = entry.at('rules').items();
    for (const rule of rules) checkRule(rule, checker);
    const ofRules = rules.flatMap((rule) => ['request', 'response', 'event'].map((key) => rule.at(key)));
    const patches = [entry.at('really'), entry.at('subject').at('manifest'), ...ofRules];
    for (const change of patches.flatMap((patch) => patch.members())) {
      if (change.name === '.' || parsePath(change.name)) continue;
      const suggestion = "write it like result.devices[0].capabilities['cap.world.step.v1'].verb";
      checker.refuse(change.keyNode, 'bad-path', 'this is not a path', suggestion);
    }
  }
}

function checkRule(rule: Node, checker: Checker): void {
  const on = rule.at('on');
  if (!rule.has('on', 'when')) checker.refuse(rule, 'missing-key', 'this rule matches nothing', 'add on, or when');
  if (on.exists && rule.has('exit')) checker.refuse(on, 'misplaced-key', 'an exit has no method', 'use when');
  for (const method of [on, ...on.items()]) checker.method(method, 'match it with when');
  const response = responseTo(on.text ? [on.text] : on.texts);
  const early = rule.has(...BEFORE_FORWARDING);
  for (const [form, part] of partsOf(CATCH_RULE, rule)) {
    const beforeAnswer = early && [...BEFORE_FORWARDING, 'when'].includes(part.name);
    const names = rule.at('event').exists
      ? ['event', 'history']
      : ['request', 'text', 'http', 'history', 'sent', ...(beforeAnswer ? [] : ['response'])];
    const scope = new Map(names.map((name) => [name, CATCH_VARIABLES[name]?.shape]));
    if (on.exists && scope.has('response')) scope.set('response', response);
    new Checker(checker.context, scope).check(form, part);
  }
}

const LONGEST_CHOICE = 24;

/** The file against its closed schema. */
function checkStructure(schema: SchemaName, root: Node): Fault[] {
  return schemaErrors(schema, root.data ?? null).flatMap(({ pointer, keyword, message, property, allowed = [] }) => {
    const node = pathOfPointer(root.data, pointer).reduce((outer, key) => outer.at(key), root);
    if (keyword === 'enum' && node.respellAs(allowed)) return [];
    const subject = node === root ? 'the file' : typeof node.key === 'number' ? 'this item' : node.key;
    if (keyword === 'additionalProperties' && property !== undefined) {
      const member = node.key === property ? node : node.at(property);
      const choices = allowed.filter((key) => !key.endsWith('?'));
      const suggestion = suggest(property, choices) ?? 'see docs/language.md for the keys that may stand here';
      return faultAt(member.keyNode, 'unknown-key', `unknown key ${property}`, suggestion);
    }
    if (keyword === 'required')
      return faultAt(node.keyNode, 'missing-key', `${subject} ${message}`, `add ${property ?? 'it'}`);
    const misread = keyword === 'type' && message.includes('string') && typeof node.data !== 'string';
    const suggestion = misread ? `quote a text; ${USE_A_BLOCK}` : suggest(String(node.data), allowed);
    const said = allowed.length > LONGEST_CHOICE ? `${node.data} is not known here` : `${subject} ${message}`;
    return faultAt(node, 'bad-value', said, suggestion);
  });
}
