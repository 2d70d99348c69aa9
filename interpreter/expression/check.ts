import { suggest } from '../../schemas/suggest.js';
import { arityOf, BANNED_FUNCTIONS, FUNCTION_PARAMETERS, FUNCTIONS, parameterOf } from './functions/table.js';
import { calleeOf, type Locals, localsOf } from './names.js';
import { either, isSlipOf, loosened, MADE_HERE, withMember } from './shapes/shape.js';
import { type Name, type Node, type NodeOf, type Pair, stagesOf, variable } from './tree.js';
import { type Callable, type Member, Refusal, type Shape, type StaticScope } from './types.js';

/** What is known of a name bound inside the expression: its shape, or its arity if it is a function. */
type Local = { shape?: Shape; arity?: number };

type Shapes = (Shape | undefined)[];

/** There is a `context` only inside a filter or after a dot. */
type Place = { locals: ReadonlyMap<string, Local>; context?: { shape?: Shape } };

const FOREIGN_WORDS = new Map(
  Object.entries({ true: 'true', false: 'false', none: 'null', null: 'null', nil: 'null' }),
);

const BIND_IN_A_BLOCK = 'write ($name := value; result), or = to compare';
const USE_MATCHES = 'use $matches(text, pattern)';

/** Walks a tree with the names that are in scope, and finds the shape of its value. */
export class TreeCheck {
  readonly refusals: Refusal[] = [];
  readonly shape: Shape | undefined;
  private readonly holds: Locals;

  constructor(
    tree: Node,
    private readonly scope: StaticScope,
  ) {
    this.holds = localsOf(tree);
    this.shape = this.shapeOf(tree, { locals: new Map() });
  }

  private shapeOf(node: Node, place: Place, mayBeFunction = false): Shape | undefined {
    let inner = place;
    for (const step of node.type === 'path' ? node.steps : []) inner = this.step(step, inner);
    if (node.type !== 'path') inner = this.step({ ...node, group: undefined }, place, mayBeFunction);
    if (!node.group) return inner.context?.shape;
    this.object(node.group.lhs, { ...inner, context: inner.context ?? {} });
    return undefined;
  }

  /** The place of what follows the step. */
  private step(step: Node, outer: Place, mayBeFunction = false): Place {
    const { focus, index, position } = step;
    const own = { ...step, predicate: undefined, stages: undefined, focus: undefined, index: undefined };
    const shape = step.group ? this.shapeOf(own, outer) : this.bare(own, outer, mayBeFunction);
    const binder = (name: string, after = position ?? 0): Name => variable(name, after + name.length + 2);
    let place = focus ? this.bind(binder(focus), { shape }, outer) : { ...outer, context: { shape } };
    if (index) place = this.bind(binder(index), {}, place);
    for (const stage of stagesOf(step)) {
      if (stage.type === 'filter') this.shapeOf(stage.expr, place);
      else place = this.bind(binder(stage.value, stage.position - 1), {}, place);
    }
    return place;
  }

  private bare(node: Node, place: Place, mayBeFunction: boolean): Shape | undefined {
    const each = (parts: (Node | undefined)[], at = place, functions = false): undefined => {
      for (const part of parts) if (part) this.shapeOf(part, at, functions);
    };
    switch (node.type) {
      case 'variable':
        if (node.value !== '' && node.value !== '$') return this.variable(node, place, mayBeFunction);
        return this.item(node, node.value ? undefined : place);
      case 'name':
        return this.field(node, place);
      case 'wildcard':
      case 'descendant':
        return void this.item(node, place);
      case 'sort':
        each(node.terms.map(({ expression }) => expression));
        return place.context?.shape;
      case 'function':
        return this.call(node, place);
      case 'apply': {
        const named = calleeOf(node, this.holds);
        return named ? this.call(named, place) : each([node.lhs, node.rhs], place, true);
      }
      case 'binary':
        return each([node.lhs, node.rhs]);
      case 'unary':
        if (node.value === '-') return each([node.expression]);
        return node.value === '[' ? this.commonShape(node.expressions, place) : this.object(node.lhs, place);
      case 'condition':
        each([node.condition]);
        return this.commonShape(node.else ? [node.then, node.else] : [node.then], place, mayBeFunction);
      case 'fallback':
        return this.commonShape([node.lhs, node.rhs], place, mayBeFunction);
      case 'block':
        return this.block(node, place, mayBeFunction);
      case 'template':
        return each(node.parts.map((part) => (typeof part === 'string' ? undefined : part.expression)));
      case 'bind':
        return this.fault(node.position ?? node, 'misplaced-binding', 'nothing can use this binding', BIND_IN_A_BLOCK);
      case 'regex':
        if (mayBeFunction) return undefined;
        return this.fault(node, 'function-as-value', 'a regular expression is used as a value', USE_MATCHES);
      case 'lambda':
      case 'transform':
        if (!mayBeFunction) return this.fault(node, 'function-as-value', 'a function is used as a value');
        if (node.type === 'lambda') return void this.lambda(node, [], place);
        return each([node.pattern, node.update, node.delete], { ...place, context: {} });
      default:
        return undefined;
    }
  }

  private fault(at: Node | number, code: string, message: string, suggestion?: string): undefined {
    this.refusals.push(new Refusal(at, code, message, suggestion));
  }

  private item(node: Node, place: Place | undefined): Shape | undefined {
    if (place?.context) return place.context.shape;
    return this.fault(node, 'no-context', 'there is no item to read here', 'start from a variable');
  }

  private variable(node: NodeOf<'variable'>, { locals }: Place, mayBeFunction: boolean): Shape | undefined {
    const name = node.value;
    const local = locals.get(name);
    if (local && local.arity === undefined) return local.shape;
    const isFunction = local !== undefined || FUNCTIONS.has(name);
    if (isFunction && mayBeFunction) return undefined;
    if (isFunction)
      return this.fault(node, 'function-as-value', `$${name} is a function, not a value`, `call it: $${name}(…)`);
    if (this.scope.has(name)) return this.scope.get(name);
    const known = [...locals.keys(), ...this.scope.keys()];
    return this.fault(node, 'unknown-variable', `there is no variable $${name}`, suggestName(name, known));
  }

  private field(node: NodeOf<'name'>, { context, locals }: Place): Shape | undefined {
    const name = node.value;
    const word = FOREIGN_WORDS.get(name.toLowerCase());
    if (!context) {
      const meant = word ?? (this.scope.has(name) || locals.has(name) ? `$${name}` : `'${name}', in quotes`);
      return this.fault(node, 'no-context', `${name} is read as a field, but of nothing`, `did you mean ${meant}?`);
    }
    const { shape } = context;
    if (!shape) return undefined;
    const member = Object.hasOwn(shape.members, name) && shape.members[name];
    if (member) return shape.open ? loosened(member.shape) : member.shape;
    const known = Object.keys(shape.members);
    const message = `${shape.name} has no member ${name}`;
    if (!shape.open)
      return this.fault(node, 'unknown-member', message, word ? `did you mean ${word}?` : suggest(name, known));
    const meant = known.find((other) => isSlipOf(name, other));
    if (meant === undefined) return undefined;
    return this.fault(node, 'unknown-member', message, `did you mean ${meant}? If not, use $lookup(…, '${name}')`);
  }

  /** The shape of some alternatives. An empty or literal one, as in `?? {}`, has no say. */
  private commonShape(nodes: Node[], place: Place, mayBeFunction = false): Shape | undefined {
    return either(nodes.filter((node) => !isBlank(node)).map((node) => this.shapeOf(node, place, mayBeFunction)));
  }

  private object(pairs: Pair[], place: Place): Shape | undefined {
    const members = pairs.flatMap(([key, value]): [string, Member][] => {
      this.shapeOf(key, place);
      const shape = this.shapeOf(value, place);
      return key.type === 'string' ? [[String(key.value), { shape }]] : [];
    });
    const isKnown = members.length > 0 && members.length === pairs.length;
    return isKnown ? { name: MADE_HERE, members: Object.fromEntries(members) } : undefined;
  }

  private block(node: NodeOf<'block'>, outer: Place, mayBeFunction: boolean): Shape | undefined {
    const result = node.expressions.at(-1);
    if (!result) return this.fault(node, 'expression-syntax', 'the parentheses are empty');
    let place = outer;
    const lambdas: NodeOf<'lambda'>[] = [];
    for (const statement of node.expressions.slice(0, -1)) {
      if (statement.type !== 'bind') {
        const message = 'this value is thrown away: a block gives only its last';
        this.fault(statement, 'dead-statement', message, 'join conditions with and');
      } else if (statement.rhs.type === 'lambda') {
        place = this.bind(statement.lhs, { arity: statement.rhs.arguments.length }, place);
        lambdas.push(statement.rhs);
      } else place = this.bind(statement.lhs, { shape: this.shapeOf(statement.rhs, place, true) }, place);
    }
    // A function may call those below it, and its parameters hide nothing that is bound there.
    for (const lambda of lambdas) this.lambda(lambda, [], place, outer);
    return this.shapeOf(result, place, mayBeFunction);
  }

  private bind(target: Name, local: Local, place: Place, visible = place): Place {
    const name = target.value;
    const isVariable = this.scope.has(name) || (visible.locals.has(name) && !name.startsWith('?'));
    if (isVariable || FUNCTIONS.has(name)) {
      const message = `$${name} would hide the ${isVariable ? 'variable' : 'function'} of that name`;
      this.fault(target, 'hidden-name', message, 'choose another name');
    }
    return { ...place, locals: new Map(place.locals).set(name, local) };
  }

  private lambda(node: NodeOf<'lambda'>, shapes: Shapes, outer: Place, visible = outer): Shape | undefined {
    let place = outer;
    for (const [at, name] of node.arguments.entries()) place = this.bind(name, { shape: shapes[at] }, place, visible);
    return this.shapeOf(node.body, place, true);
  }

  private call(node: NodeOf<'function'>, place: Place): Shape | undefined {
    const callable = this.callee(node.procedure, place);
    const isOwn = !callable || !FUNCTIONS.has(callable.name);
    if (callable) this.arity(node, callable, place);
    const shapes: Shapes = [];
    for (const [position, arg] of node.arguments.entries()) {
      const parameter = isOwn ? 'pattern' : parameterOf(callable, position, node.arguments);
      const items = (callable?.items ?? []).map((isItem) => (isItem ? shapes[0] : undefined));
      const isCallback = parameter === 'function' || parameter === 'test';
      if (isCallback && arg.type === 'lambda') shapes.push(this.lambda(arg, items, place));
      else if (isCallback && arg.type === 'variable') shapes.push(void this.callee(arg, place));
      else shapes.push(this.shapeOf(arg, place, FUNCTION_PARAMETERS.has(parameter)));
    }
    const { gives } = callable ?? {};
    if (typeof gives !== 'string') return gives;
    const path = node.arguments[1];
    if (gives === 'altered' && path?.type === 'string') return withMember(shapes[0], String(path.value).split(/\W+/));
    return { argument: shapes[0], mapped: shapes[1], altered: loosened(shapes[0]), arguments: either(shapes) }[gives];
  }

  private arity(node: NodeOf<'function'>, callable: Callable, { context }: Place): void {
    const { least, most } = arityOf(callable);
    const { length } = node.arguments;
    if (length <= most && length >= least - Number(callable.takesContext === true && context !== undefined)) return;
    const wanted = least === most ? `${most} argument${most === 1 ? '' : 's'}` : `${least} to ${most} arguments`;
    const usage = `write $${callable.name}(${callable.takes.join(', ')})`;
    this.fault(node, 'wrong-arity', `$${callable.name} takes ${wanted}, not ${length}`, usage);
  }

  private callee(callee: Node, place: Place): Callable | undefined {
    if (callee.type === 'path')
      return this.fault(callee, 'unknown-function', 'a field cannot be called', "a function's name starts with $");
    if (callee.type !== 'variable') return void this.shapeOf(callee, place, true);
    const name = callee.value;
    const local = place.locals.get(name);
    if (local) return local.arity === undefined ? undefined : { name, takes: Array(local.arity).fill('value') };
    const [callable, banned] = [FUNCTIONS.get(name), BANNED_FUNCTIONS.get(name)];
    if (callable) return callable;
    if (banned) return this.fault(callee, 'banned-function', `$${name} is not allowed`, banned);
    return this.fault(callee, 'unknown-function', `there is no function $${name}`, suggestName(name, FUNCTIONS.keys()));
  }
}

function isBlank(node: Node): boolean {
  if (stagesOf(node).length > 0) return false;
  if (node.type !== 'unary') return node.type === 'string' || node.type === 'number' || node.type === 'value';
  return node.value !== '-' && (node.value === '[' ? node.expressions : node.lhs).length === 0;
}

function suggestName(name: string, known: Iterable<string>): string | undefined {
  const written = [...known].map((other) => `$${other}`);
  return suggest(`$${name}`, written);
}
