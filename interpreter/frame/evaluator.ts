import { cut } from '../../reports/terminal/safe-text.js';
import { isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { type Fault, faultAt, faultWithin } from '../compile/fault.js';
import { isExpression, placeholders } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { conditionOf } from '../compile/sentence-forms.js';
import { expressions } from '../expression/language.js';
import { ExpressionError, type Judgement } from '../expression/types.js';
import { show } from '../expression/values.js';
import type { Scope } from './scope.js';

/** A spec could not go on: an expression failed, or a step was given what it cannot use. */
export class SpecFailure extends Error {
  override readonly name = 'SpecFailure';

  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** Gives the nodes of a spec their values. */
export class Evaluator {
  constructor(readonly scope: Scope) {}

  /** Undefined for a node that is not there, for `key?:` with an absent value, and for a filter without a match. */
  async value(node: Node, asList = false): Promise<Json | undefined> {
    const { data } = node;
    if (isExpression(data)) {
      return expressions
        .evaluate(data, this.scope.lookup, { optional: node.optional, asList })
        .catch((error) => located(error, node));
    }
    if (isObject(data)) return this.members(node);
    if (!Array.isArray(data)) return data;
    const list: Json[] = [];
    for (const item of node.items()) list.push(await this.present(item));
    return list;
  }

  async present(node: Node): Promise<Json> {
    const value = await this.value(node);
    if (value !== undefined) return value;
    const suggestion = 'write key?: to leave a member out, or $list(…) for a list';
    throw new SpecFailure(faultAt(node, 'no-value', 'this has no value', suggestion));
  }

  private async members(node: Node): Promise<JsonObject> {
    const members: [string, Json][] = [];
    for (const member of node.members()) {
      const value = await (member.optional ? this.value(member) : this.present(member));
      if (value !== undefined) members.push([member.name, value]);
    }
    return Object.fromEntries(members);
  }

  async object(node: Node): Promise<JsonObject> {
    const value = node.exists ? await this.present(node) : {};
    if (isObject(value)) return value;
    throw wrongType(node, 'an object', value);
  }

  /** A list, or the matches of a filter, be they none, one or many. */
  async list(node: Node): Promise<Json[]> {
    const value = await this.value(node, true);
    if (Array.isArray(value)) return value;
    throw wrongType(node, 'a list or a filter', value);
  }

  async number(node: Node, usual = 0): Promise<number> {
    const value = node.exists ? await this.present(node) : usual;
    if (typeof value === 'number' && value >= 0) return value;
    throw wrongType(node, 'a number from 0 up', value);
  }

  judge(node: Node): Promise<Judgement> {
    return expressions.judge(String(node.data), this.scope.lookup).catch((error) => located(error, node));
  }

  /** A need or an assertion, in any of its forms. */
  async judgeSentence(sentence: Node): Promise<Judgement> {
    const node = conditionOf(sentence);
    if (node === sentence || node.key === 'that') return this.judge(node);
    const found = await this.list(node);
    const holds = found.length > 0 === (node.key === 'some');
    return {
      holds,
      operands: holds ? [] : [{ start: 0, end: String(node.data).trimEnd().length, shown: show(found) }],
    };
  }

  /** True where there is no condition. */
  async holds(node: Node): Promise<boolean> {
    return !node.exists || (await this.judge(node)).holds;
  }

  async text(node: Node): Promise<string> {
    const template = node.text ?? '';
    let text = '';
    let from = 0;
    for (const { whole, source, start, index } of placeholders(template)) {
      const value = await expressions.evaluate(source, this.scope.lookup).catch((error) => located(error, node, start));
      text += template.slice(from, index) + inWords(value);
      from = index + whole.length;
    }
    return (text + template.slice(from)).trim();
  }
}

export function wrongType(node: Node, wanted: string, value: Json | undefined): SpecFailure {
  const found = cut(JSON.stringify(value) ?? 'nothing', 100);
  return new SpecFailure(faultAt(node, 'wrong-type', `${node.name} must be ${wanted}, not ${found}`));
}

function inWords(value: Json | undefined): string {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return 'none';
  if (Array.isArray(value)) return value.map(inWords).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function located(error: unknown, node: Node, offset = 0): never {
  throw error instanceof ExpressionError ? new SpecFailure(faultWithin(node, error.fault, offset)) : error;
}
