import { isObject } from '../../schemas/json.js';
import type { Sends } from '../../schemas/wire.js';
import { expressions } from '../expression/language.js';
import { either, MADE_HERE } from '../expression/shapes/shape.js';
import { stepShape } from '../expression/shapes/step.js';
import type { Member, Shape } from '../expression/types.js';
import { methodFaults } from './check-method.js';
import { type Fault, faultAt, faultAtKey, faultWithin } from './fault.js';
import { type Form, formOf, isExpression, partsOf, placeholders } from './field.js';
import type { Node } from './node.js';
import { isCutByComment, USE_A_BLOCK } from './parse-yaml.js';
import type { Procedures } from './plan.js';

/** What checking one file finds. */
export type Findings = {
  faults: Fault[];
  /** The least `sends` that each step needs. */
  sends: { least: Sends; node: Node }[];
  /** Every sentence that can fail. */
  sentences: Set<string>;
  uses: Node[];
};

export type CheckContext = {
  findings: Findings;
  procedures: Procedures;
  /** Gives the shape of the step's result. */
  checkStep(step: Node, checker: Checker): Shape | undefined;
  /** Checks a procedure with arguments of these shapes. The faults are those that only they bring out. */
  checkUse(procedure: Node, given: Record<string, Member>): { faults: Fault[]; gives?: Shape };
};

/** Walks a spec with the names that are in scope at each point. */
export class Checker {
  constructor(
    readonly context: CheckContext,
    private readonly scope: Map<string, Shape | undefined>,
    private readonly steps: string[] = [],
  ) {}

  /** A scope whose names do not outlive it. */
  inner(): Checker {
    return new Checker(this.context, new Map(this.scope), [...this.steps]);
  }

  add(...faults: Fault[]): void {
    this.context.findings.faults.push(...faults);
  }

  refuse(node: Node, code: string, message: string, suggestion?: string): undefined {
    this.add(faultAt(node, code, message, suggestion));
  }

  refuseKey(node: Node, code: string, message: string, suggestion?: string): undefined {
    this.add(faultAtKey(node, code, message, suggestion));
  }

  bind(name: string, node: Node, shape?: Shape, onKey = false): void {
    const refuse = (code: string, message: string): void =>
      this.add({ code, message, node, onKey, suggestion: 'choose another name' });
    if (!/^[a-z][a-z0-9_]*$/.test(name))
      refuse('bad-name', `a name is made of lower-case letters, digits and _, and "${name}" is not`);
    else if (this.scope.has(name)) refuse('name-taken', `$${name} is already bound`);
    else if (expressions.isReserved(name)) refuse('name-taken', `$${name} is a function`);
    this.scope.set(name, shape);
  }

  /** Binds the `as` of a step that sends a request, which `$step` then knows too. */
  bindStep(name: string, node: Node, shape?: Shape): void {
    this.bind(name, node, shape);
    this.steps.push(name);
    this.scope.set('step', stepShape(this.steps));
  }

  bindEach(values: Node): void {
    for (const value of values.members()) this.bind(value.name, value, this.value(value), true);
  }

  check(declared: Form, node: Node): void {
    if (!node.exists) return;
    const form = formOf(declared, node);
    if (form.kind === 'value') this.value(node);
    else if (form.kind === 'condition' && node.text !== undefined) this.expression(node, node.text);
    else if (form.kind === 'text') this.text(node);
    else if (form.kind === 'step') this.context.checkStep(node, this);
    else if (form.kind === 'map' && form.role === 'assertions') this.assertions(form.of, node);
    else for (const [part, child] of partsOf(form, node)) this.check(part, child);
    if (form.kind === 'map' || form.kind === 'record') this.keys(node);
    if (form.kind === 'record' && form.exactlyOne) this.exactlyOne(form.exactlyOne, node);
  }

  private assertions(form: Form, node: Node): void {
    for (const sentence of node.members()) {
      this.check(form, sentence);
      this.context.findings.sentences.add(String(sentence.key));
    }
  }

  private exactlyOne(keys: string[], node: Node): void {
    if (keys.filter((key) => node.at(key).exists).length === 1) return;
    const message = `this must have exactly one of ${keys.join(', ')}`;
    this.refuseKey(node, 'missing-key', message, 'give each a sentence of its own');
  }

  value(node: Node): Shape | undefined {
    if (isExpression(node.data)) return this.expression(node, node.data);
    const slip = node.text && /\$[A-Za-z_]\w*/.exec(node.text);
    if (slip) {
      const message = `this is taken as plain text, since it does not start with $, but it mentions ${slip[0]}`;
      const spans = [{ start: slip.index, end: slip.index + slip[0].length }];
      this.add({ ...faultAt(node, 'literal-with-variable', message, 'wrap an expression in $value(…)'), spans });
    }
    if (node.text?.startsWith('mhs.')) this.add(...methodFaults(node, `write $value('${node.text}')`));
    if (isObject(node.data)) return { name: MADE_HERE, members: this.members(node), open: true };
    return either(node.items().map((item) => this.value(item)));
  }

  members(node: Node): Record<string, Member> {
    const members = node.members().map((member) => [member.name, { description: '', shape: this.value(member) }]);
    this.keys(node);
    return Object.fromEntries(members);
  }

  private keys(node: Node): void {
    for (const member of node.members()) {
      if (/^\$\w*[^\w?]/.test(String(member.key))) {
        const message = 'YAML took this expression for the key of a map, because of its ": "';
        this.refuseKey(member, 'yaml-misread', message, USE_A_BLOCK);
      } else if (member.optional && node.at(member.name).exists) {
        this.refuseKey(member, 'duplicate-key', `${member.name} is given twice`, 'keep one');
      }
    }
  }

  private text(node: Node): void {
    const text = node.text ?? '';
    const parts = placeholders(text);
    for (const { source, start } of parts) this.expression(node, source, start);
    if (parts.length < text.split('{{').length - 1) {
      this.refuse(node, 'unclosed-placeholder', 'a {{ here is never closed', 'end it with }}');
    }
  }

  private expression(node: Node, source: string, offset = 0): Shape | undefined {
    if (isCutByComment(node)) {
      const message = 'YAML cuts this expression at " #" and takes the rest for a comment';
      return this.refuse(node, 'yaml-misread', message, `put a comment on a line of its own, or ${USE_A_BLOCK}`);
    }
    if (/[^\P{Cc}\n\t]/u.test(source)) {
      const message = 'YAML turned a backslash in this expression into a control character';
      return this.refuse(node, 'yaml-misread', message, USE_A_BLOCK);
    }
    const { faults, shape } = expressions.check(source, this.scope);
    for (const fault of faults) {
      if (fault.code.includes('syntax')) fault.suggestion ??= `if YAML cut it at a comma or a colon, ${USE_A_BLOCK}`;
      this.add(faultWithin(node, fault, offset));
    }
    return shape;
  }
}
