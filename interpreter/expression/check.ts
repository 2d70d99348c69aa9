import { suggest } from '../../schemas/suggest.js';
import { arityOf, type Callable, type FunctionTable } from './functions/callable.js';
import { BANNED_FUNCTIONS } from './functions/table.js';
import type { Name, Node, NodeOf, Pair } from './tree.js';
import {
  type Checked,
  type ExpressionFault,
  faultAt,
  type Member,
  type Shape,
  type Span,
  type StaticScope,
} from './types.js';

/** What is known of a name bound inside the expression: its shape, or its arity if it is a function. */
type Local = { shape?: Shape; arity?: number };

/** There is a `context` only inside a filter or after a dot. */
type Place = { locals: ReadonlyMap<string, Local>; context?: { shape?: Shape } };

const FOREIGN_WORDS: Record<string, string> = { true: 'true', false: 'false', none: 'null', null: 'null', nil: 'null' };

export function checkTree(tree: Node, scope: StaticScope, functions: FunctionTable): Checked {
  const checker = new Checker(scope, functions);
  const shape = checker.shapeOf(tree, { locals: new Map() });
  return { faults: checker.faults, shape, variables: [...checker.variables] };
}

class Checker {
  readonly faults: ExpressionFault[] = [];
  readonly variables = new Set<string>();

  constructor(
    private readonly scope: StaticScope,
    private readonly functions: FunctionTable,
  ) {}

  shapeOf(node: Node, place: Place): Shape | undefined {
    switch (node.type) {
      case 'literal':
        return undefined;
      case 'variable':
        return this.variable(node, place);
      case 'field':
        return this.field(node, place);
      case 'context':
      case 'wildcard':
      case 'descendants':
        if (!place.context) this.fault(node, 'no-context', 'there is no item to read here', 'start from a variable');
        return node.type === 'context' ? place.context?.shape : undefined;
      case 'path':
        return this.path(node, place);
      case 'call':
        return this.call(node, place);
      case 'binary':
        this.shapeOf(node.left, place);
        this.shapeOf(node.right, place);
        return undefined;
      case 'negation':
        this.shapeOf(node.operand, place);
        return undefined;
      case 'list':
        return this.commonShape(node.items, place);
      case 'object':
        return this.object(node.pairs, place);
      case 'group':
        this.object(node.pairs, { ...place, context: { shape: this.shapeOf(node.input, place) } });
        return undefined;
      case 'condition':
        this.shapeOf(node.test, place);
        return this.commonShape(node.whenFalse ? [node.whenTrue, node.whenFalse] : [node.whenTrue], place);
      case 'fallback':
        return this.commonShape([node.left, node.right], place);
      case 'block':
        return this.block(node, place);
      case 'regex':
        return this.fault(
          node,
          'function-as-value',
          'a regular expression is used as a value',
          'use $matches(text, pattern)',
        );
      case 'lambda':
        return this.fault(node, 'function-as-value', 'a function is used as a value');
    }
  }

  private fault(span: Span, code: string, message: string, suggestion?: string): undefined {
    this.faults.push(faultAt(span, code, message, suggestion));
  }

  private variable(node: Name, place: Place): Shape | undefined {
    const { name } = node;
    const local = place.locals.get(name);
    if (local && local.arity === undefined) return local.shape;
    if (local || this.functions.has(name)) {
      return this.fault(node, 'function-as-value', `$${name} is a function, not a value`, `call it: $${name}(…)`);
    }
    if (!this.scope.has(name)) {
      const known = [...place.locals.keys(), ...this.scope.keys()];
      return this.fault(node, 'unknown-variable', `there is no variable $${name}`, suggestName(name, known));
    }
    this.variables.add(name);
    return this.scope.get(name);
  }

  private field(node: Name, { context, locals }: Place): Shape | undefined {
    const { name } = node;
    const word = Object.hasOwn(FOREIGN_WORDS, name.toLowerCase()) ? FOREIGN_WORDS[name.toLowerCase()] : undefined;
    if (!context) {
      const meant = word ?? (this.scope.has(name) || locals.has(name) ? `$${name}` : `'${name}', in quotes`);
      return this.fault(node, 'no-context', `${name} is read as a field, but of nothing`, `did you mean ${meant}?`);
    }
    if (!context.shape) return undefined;
    const { members } = context.shape;
    if (Object.hasOwn(members, name)) return members[name]?.shape;
    const suggestion = word ? `did you mean ${word}?` : suggest(name, Object.keys(members));
    return this.fault(node, 'unknown-member', `${context.shape.name} has no member ${name}`, suggestion);
  }

  private path({ steps }: NodeOf<'path'>, start: Place): Shape | undefined {
    let place = start;
    for (const step of steps) {
      if (step.type === 'filter') this.shapeOf(step.filter.node, place);
      else if (step.type === 'sort') for (const { node } of step.terms) this.shapeOf(node, place);
      else if (step.type === 'index') place = this.bind(step.index, {}, place);
      else {
        const shape = this.shapeOf(step.node, place);
        place = step.focus ? this.bind(step.focus, { shape }, place) : { ...place, context: { shape } };
        if (step.index) place = this.bind(step.index, {}, place);
        for (const { node } of step.filters) this.shapeOf(node, place);
      }
    }
    return place.context?.shape;
  }

  /** The shape that all alternatives share. An empty or literal one, as in `?? {}`, has no say. */
  private commonShape(nodes: Node[], place: Place): Shape | undefined {
    const shapes = nodes.filter((node) => !isBlank(node)).map((node) => this.shapeOf(node, place));
    return shapes.every((shape) => shape === shapes[0]) ? shapes[0] : undefined;
  }

  private object(pairs: Pair[], place: Place): Shape | undefined {
    const members = pairs.flatMap(({ key, value }): [string, Member][] => {
      this.shapeOf(key, place);
      const shape = this.shapeOf(value, place);
      return key.type === 'literal' ? [[String(key.value), { description: '', shape }]] : [];
    });
    const isKnown = members.length > 0 && members.length === pairs.length;
    return isKnown ? { name: 'the object', members: Object.fromEntries(members) } : undefined;
  }

  private block({ bindings, result }: NodeOf<'block'>, outer: Place): Shape | undefined {
    let place = outer;
    for (const { target, value } of bindings) {
      const local =
        value.type === 'lambda' ? { arity: value.parameters.length } : { shape: this.shapeOf(value, place) };
      place = this.bind(target, local, place);
      if (value.type === 'lambda') this.lambda(value, [], place);
    }
    return this.shapeOf(result, place);
  }

  private bind(target: Name, local: Local, place: Place): Place {
    const { name } = target;
    const isVariable = this.scope.has(name) || place.locals.has(name);
    if (isVariable || this.functions.has(name)) {
      this.fault(
        target,
        'hidden-name',
        `$${name} would hide the ${isVariable ? 'variable' : 'function'} of that name`,
        'choose another name',
      );
    }
    return { ...place, locals: new Map(place.locals).set(name, local) };
  }

  private lambda(
    { parameters, body }: NodeOf<'lambda'>,
    shapes: (Shape | undefined)[],
    outer: Place,
  ): Shape | undefined {
    return this.shapeOf(
      body,
      parameters.reduce((place, name, position) => this.bind(name, { shape: shapes[position] }, place), outer),
    );
  }

  private call(node: NodeOf<'call'>, place: Place): Shape | undefined {
    const callable = this.callee(node.callee, place);
    if (callable) {
      const { least, most } = arityOf(callable);
      if (node.args.length < least || node.args.length > most) {
        const wanted = least === most ? `${most} argument${most === 1 ? '' : 's'}` : `${least} to ${most} arguments`;
        const usage = `write $${callable.name}(${callable.takes.join(', ')})`;
        this.fault(node, 'wrong-arity', `$${callable.name} takes ${wanted}, not ${node.args.length}`, usage);
      }
    }
    const shapes: (Shape | undefined)[] = [];
    for (const [position, arg] of node.args.entries()) {
      const takesFunction = !callable || callable.callback?.position === position;
      const items = (callable?.callback?.items ?? []).map((isItem) => (isItem ? shapes[0] : undefined));
      if (arg.type === 'lambda' && takesFunction) shapes.push(this.lambda(arg, items, place));
      else if (arg.type === 'regex' && (!callable || callable.regexArgument === position)) shapes.push(undefined);
      else if (callable && takesFunction) shapes.push(this.functionArgument(arg, place));
      else shapes.push(this.shapeOf(arg, place));
    }
    if (callable?.gives === 'mapped') return shapes[1];
    if (callable?.gives === 'arguments') return shapes.every((shape) => shape === shapes[0]) ? shapes[0] : undefined;
    return callable?.gives === 'argument' ? shapes[0] : callable?.gives;
  }

  private functionArgument(arg: Node, place: Place): undefined {
    if (arg.type === 'variable') this.callee(arg, place);
    else this.fault(arg, 'unknown-function', 'a function is needed here', 'write function($item) { … }');
  }

  private callee(callee: Name, { locals }: Place): Omit<Callable, 'run'> | undefined {
    const { name } = callee;
    const arity = locals.get(name)?.arity;
    if (arity !== undefined) return { name, takes: Array(arity).fill('value') };
    const banned = BANNED_FUNCTIONS.get(name);
    const callable = this.functions.get(name);
    if (callable) return callable;
    if (banned) return this.fault(callee, 'banned-function', `$${name} is not allowed`, banned);
    return this.fault(
      callee,
      'unknown-function',
      `there is no function $${name}`,
      suggestName(name, [...this.functions.keys()]),
    );
  }
}

function isBlank(node: Node): boolean {
  return (
    node.type === 'literal' ||
    (node.type === 'list' && node.items.length === 0) ||
    (node.type === 'object' && node.pairs.length === 0)
  );
}

function suggestName(name: string, known: string[]): string | undefined {
  return suggest(
    `$${name}`,
    known.map((other) => `$${other}`),
  );
}
