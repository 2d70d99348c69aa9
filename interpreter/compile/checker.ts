import { distance } from 'fastest-levenshtein';
import { isObject } from '../../schemas/json.js';
import type { Sends } from '../../schemas/wire.js';
import { METHODS } from '../endpoint/methods.js';
import { expressions } from '../expression/expressions.js';
import { withStep } from '../expression/shapes/globals.js';
import { either, MADE_HERE } from '../expression/shapes/shape.js';
import type { Member, Shape } from '../expression/types.js';
import { type Fault, faultAt, faultWithin } from './fault.js';
import { type Form, formOf, isExpression, partsOf, placeholders } from './field.js';
import type { Node, Procedures } from './node.js';
import { isCutByComment, USE_A_BLOCK } from './parse-yaml.js';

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
  ) {}

  /** A scope whose names do not outlive it. */
  inner(): Checker {
    return new Checker(this.context, new Map(this.scope));
  }

  add(fault: Fault): void {
    this.context.findings.faults.push(fault);
  }

  refuse(node: Node, code: string, message: string, suggestion?: string): undefined {
    this.add(faultAt(node, code, message, suggestion));
  }

  bind(name: string, node: Node, shape?: Shape): void {
    const fault = { node, code: 'name-taken', suggestion: 'choose another name' };
    const form = `a name is made of lower-case letters, digits and _, and "${name}" is not`;
    if (!/^[a-z][a-z0-9_]*$/.test(name)) this.add({ ...fault, code: 'bad-name', message: form });
    else if (this.scope.has(name)) this.add({ ...fault, message: `$${name} is already bound` });
    else if (expressions.isReserved(name)) this.add({ ...fault, message: `$${name} is a function` });
    this.scope.set(name, shape);
  }

  /** The `as` of a step that sends a request is known to `$step` too. */
  bindStep(name: string): void {
    this.scope.set('step', withStep(this.scope.get('step'), name));
  }

  bindEach(values: Node): void {
    for (const value of values.members()) this.bind(value.name, value.keyNode, this.value(value));
  }

  check(declared: Form, node: Node): void {
    if (!node.exists) return;
    const form = formOf(declared, node);
    if (form.kind === 'value') this.value(node);
    else if (form.kind === 'condition' && node.text !== undefined) this.expression(node, node.text);
    else if (form.kind === 'text') this.text(node);
    else if (form.kind === 'step') this.context.checkStep(node, this);
    else for (const [part, child] of partsOf(form, node)) this.check(part, child);
    if (form.kind === 'map' && form.role === 'assertions')
      for (const { key } of node.members()) this.context.findings.sentences.add(String(key));
    if (form.kind === 'map' || form.kind === 'record') this.keys(node);
    const choices = form.kind === 'record' ? form.exactlyOne : undefined;
    if (!choices || choices.filter((key) => node.has(key)).length === 1) return;
    const message = `this must have exactly one of ${choices.join(', ')}`;
    this.refuse(node.keyNode, 'missing-key', message, 'give each a sentence of its own');
  }

  value(node: Node): Shape | undefined {
    if (isExpression(node.data)) return this.expression(node, node.data);
    const slip = node.text && /\$[A-Za-z_]\w*/.exec(node.text);
    if (slip) {
      const message = `this is taken as plain text, since it does not start with $, but it mentions ${slip[0]}`;
      const spans = [{ start: slip.index, end: slip.index + slip[0].length }];
      this.add({ ...faultAt(node, 'literal-with-variable', message, 'wrap an expression in $value(…)'), spans });
    }
    if (node.text?.startsWith('mhs.')) this.method(node, `write $value('${node.text}')`);
    if (isObject(node.data)) return { name: MADE_HERE, members: this.members(node), open: true };
    return either(node.items().map((item) => this.value(item)));
  }

  /** A name far from every method of the standard is no slip, and is taken as meant; so is an extension's. */
  method(node: Node, ifMeant: string): void {
    const { text } = node;
    if (!text || METHODS.has(text) || /^(\$|x-)/.test(text)) return;
    const slips = (known: string): number =>
      Math.min(...[text, `mhs.${text}`].map((typed) => distance(typed.toLowerCase(), known)));
    const [meant = ''] = [...METHODS.keys()].sort((a, b) => slips(a) - slips(b));
    if (slips(meant) > 2) return;
    const suggestion = `did you mean ${meant}? If not, ${ifMeant}`;
    this.refuse(node, 'unknown-method', `the standard has no method ${text}`, suggestion);
  }

  members(node: Node): Record<string, Member> {
    const members = node.members().map((member) => [member.name, { shape: this.value(member) }]);
    this.keys(node);
    return Object.fromEntries(members);
  }

  private keys(node: Node): void {
    for (const member of node.members()) {
      if (/^\$\w*[^\w?]/.test(String(member.key))) {
        const message = 'YAML took this expression for the key of a map, because of its ": "';
        this.refuse(member.keyNode, 'yaml-misread', message, USE_A_BLOCK);
      } else if (member.optional && node.at(member.name).exists) {
        this.refuse(member.keyNode, 'duplicate-key', `${member.name} is given twice`, 'keep one');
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
