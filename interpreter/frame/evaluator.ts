import { cut } from '../../reports/terminal/safe-text.js';
import { type Awaitable, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { type Fault, faultAt, faultWithin } from '../compile/fault.js';
import { conditionOf, isExpression, placeholders } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { ExpressionError, expressions } from '../expression/expressions.js';
import type { Judgement } from '../expression/types.js';
import { show } from '../expression/values.js';

type Value = Awaitable<Json | undefined>;

/** The names that an expression can see. */
export class Scope {
  private readonly names: Map<string, Value | (() => Value)>;

  constructor(
    names: JsonObject = {},
    private readonly outer?: Scope,
  ) {
    this.names = new Map(Object.entries(names));
  }

  /** A function is called when the name is first read. */
  bind(name: string, entry: Value | (() => Value)): void {
    this.names.set(name, entry);
  }

  readonly lookup = (name: string): Value => {
    if (!this.names.has(name)) return this.outer?.lookup(name);
    const entry = this.names.get(name);
    if (typeof entry !== 'function') return entry;
    const value = entry();
    this.bind(name, value);
    return value;
  };
}

/** A spec could not go on: an expression failed, or a step was given what it cannot use. */
export class SpecFailure extends Error {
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
    if (isExpression(data))
      return expressions.evaluate(data, this.scope.lookup, { optional: node.optional, asList }).catch(locatedIn(node));
    if (isObject(data)) return this.members(node);
    if (!Array.isArray(data)) return data;
    const list: Json[] = [];
    for (const item of node.items()) list.push(await this.present(item));
    return list;
  }

  /** Returns what to throw. */
  failure(node: Node, code: string, message: string, suggestion?: string): SpecFailure {
    return new SpecFailure(faultAt(node, code, message, suggestion));
  }

  wrongType(node: Node, wanted: string, value: Json | undefined): SpecFailure {
    const found = cut(JSON.stringify(value) ?? 'nothing', 100);
    return this.failure(node, 'wrong-type', `${node.name} must be ${wanted}, not ${found}`);
  }

  async present(node: Node): Promise<Json> {
    const value = await this.value(node);
    if (value !== undefined) return value;
    const suggestion = 'write key?: to leave a member out, or $list(…) for a list';
    throw this.failure(node, 'no-value', 'this has no value', suggestion);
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
    throw this.wrongType(node, 'an object', value);
  }

  /** A list, or the matches of a filter, be they none, one or many. */
  async list(node: Node): Promise<Json[]> {
    const value = await this.value(node, true);
    if (Array.isArray(value)) return value;
    throw this.wrongType(node, 'a list or a filter', value);
  }

  async number(node: Node, usual = 0): Promise<number> {
    const value = node.exists ? await this.present(node) : usual;
    if (typeof value === 'number' && value >= 0) return value;
    throw this.wrongType(node, 'a number from 0 up', value);
  }

  judge(node: Node): Promise<Judgement> {
    return expressions.judge(String(node.data), this.scope.lookup).catch(locatedIn(node));
  }

  /** A need or an assertion, in any of its forms. */
  async judgeSentence(sentence: Node): Promise<Judgement> {
    const node = conditionOf(sentence);
    if (node === sentence || node.key === 'that') return this.judge(node);
    const found = await this.list(node);
    if (found.length > 0 === (node.key === 'some')) return { holds: true, operands: [] };
    return { holds: false, operands: [{ start: 0, end: String(node.data).trimEnd().length, shown: show(found) }] };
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
      const value = await expressions.evaluate(source, this.scope.lookup).catch(locatedIn(node, start));
      text += template.slice(from, index) + inWords(value);
      from = index + whole.length;
    }
    return (text + template.slice(from)).trim();
  }
}

function inWords(value: Json | undefined): string {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return 'none';
  if (Array.isArray(value)) return value.map(inWords).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function locatedIn(node: Node, offset = 0): (error: unknown) => never {
  return (error) => {
    throw error instanceof ExpressionError ? new SpecFailure(faultWithin(node, error.fault, offset)) : error;
  };
}
