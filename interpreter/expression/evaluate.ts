import jsonata from 'jsonata';
import { BOUNDS } from '../../schemas/bounds.js';
import { type Awaitable, isObject, type Json } from '../../schemas/json.js';
import { BoundedRegex } from './functions/bounded-regex.js';
import { type Node, nodesIn } from './tree.js';
import { type Lookup, Refusal, refuse } from './types.js';
import { isFunction, plain, refuseImitations, type Value } from './values.js';

/** JSONata's scope. `base` is the outermost of one evaluation. */
export type Frame = {
  bind(name: string | symbol, value: unknown): void;
  lookup(name: string | symbol): unknown;
  base: Frame & { depth: number };
};

/** Sees the value of a node before JSONata unwraps a single match. */
export type Check = (value: Value, input: Value, frame: Frame) => void;
export type Checked = Node & { checks?: Check[] };

/** A tree made strict. Each of its `variables` is loaded when it is first read: by its name in the spec, or by a program. */
export type Program = { source: Node; tree: Checked; variables: Map<string, string | Program> };

/** Trees are shared, so the state of one evaluation is bound in its frame, under a name that no expression can write. */
type Evaluation = { root: Node; size: number; counted?: WeakSet<Json[]>; seen?: Map<Node, Value> };
const EVALUATION = ' ';

/** Likewise for a spec's variables, so that none hides a function from JSONata. */
export const slotOf = (name: string): string => ` ${name}`;

export function evaluationOf(frame: Frame): Evaluation {
  return frame.base.lookup(EVALUATION) as Evaluation;
}

/** Counts what an evaluation makes, in items, so that it is refused before it has filled the heap. */
export function charge(frame: Frame, items: number): void {
  const evaluation = evaluationOf(frame);
  evaluation.size += items;
  if (evaluation.size > BOUNDS.expressionItems)
    refuse(evaluation.root, 'bound-passed', `an expression may make at most ${BOUNDS.expressionItems} items`);
}

/** The room that an object takes, in items of a list. */
export const OBJECT_SIZE = 32;
export const chargeText: Check = (value, _, frame) =>
  void (typeof value === 'string' && charge(frame, value.length / 8));

/** JSONata awaits a variable's value, so a `let` is evaluated only when it is reached. */
class Lazy {
  private loaded: { value: Awaitable<Value> } | undefined;

  constructor(private readonly load: () => Awaitable<Value>) {}

  // biome-ignore lint/suspicious/noThenProperty: it is meant to be awaited
  then(resolve: (value: Value) => unknown, reject?: (error: unknown) => unknown): unknown {
    this.loaded ??= { value: this.load() };
    const { value } = this.loaded;
    return value instanceof Promise ? value.then(resolve, reject) : resolve(value);
  }
}

function onExit(node: Checked, input: Value, frame: Frame, value: Value | Lazy): unknown {
  if (value instanceof Lazy) {
    return value.then((loaded) => {
      if (node.type === 'variable') frame.base.bind(node.value, loaded);
      onExit(node, input, frame, loaded);
    });
  }
  if (Array.isArray(value) && value.length > 16) {
    const evaluation = evaluationOf(frame);
    evaluation.counted ??= new WeakSet();
    if (!evaluation.counted.has(value)) charge(frame, value.length);
    evaluation.counted.add(value);
  } else if (node.type !== 'value' && isFunction(value)) {
    refuseImitations(value, node, 0);
    if (node.type === 'variable' && frame.base.depth > BOUNDS.expressionDepth)
      refuse(node, 'bound-passed', `an expression may nest at most ${BOUNDS.expressionDepth} deep`);
  }
  if (node.checks) for (const check of node.checks) check(value, input, frame);
  return undefined;
}

let host: jsonata.Expression | undefined;

/** The hook is no public API of JSONata, so its version is pinned. */
function createHost(): jsonata.Expression {
  const RegexEngine = BoundedRegex as unknown as RegExpConstructor;
  const expression = jsonata('()', { timeout: BOUNDS.expressionMs, sequence: BOUNDS.replyValues, RegexEngine });
  expression.assign(Symbol.for('jsonata.__evaluate_exit') as never, onExit);
  // A transform copies with this. JSONata's own rounds numbers; without a prototype, `plain` looks inside.
  expression.assign('clone', (value: Json) =>
    JSON.parse(JSON.stringify(value), (_, part) => (isObject(part) ? Object.assign(Object.create(null), part) : part)),
  );
  return expression;
}

/** Has JSONata evaluate the program. `seen` is filled with the value of each node that can explain a failure. */
export async function evaluate(program: Program, lookup: Lookup, seen?: Map<Node, Value>): Promise<Value> {
  const { source, tree, variables } = program;
  const failedLookups: unknown[] = [];
  const failed = (error: unknown): never => {
    failedLookups.push(error);
    throw error;
  };
  const bindings: Record<string, Evaluation | Lazy> = { [EVALUATION]: { root: source, size: 0, seen } };
  for (const [slot, origin] of variables) {
    bindings[slot] = new Lazy(() => {
      try {
        const value = typeof origin === 'string' ? lookup(origin) : evaluate(origin, lookup);
        return value instanceof Promise ? value.catch(failed) : value;
      } catch (error) {
        return failed(error);
      }
    });
  }
  host ??= createHost();
  // JSONata has entered the block before it first awaits, so evaluations that overlap keep their own trees.
  Object.assign(host.ast(), { expressions: [tree] });
  try {
    return plain(await host.evaluate(undefined, bindings), source);
  } catch (error) {
    throw failedLookups[0] ?? asRefusal(error, source);
  }
}

const CODES: Record<string, string> = { D1001: 'not-finite', D1009: 'duplicate-member' };
const TOO_MANY = `a list may have at most ${BOUNDS.replyValues} items, and a range ${BOUNDS.loopItems}`;
const PASSED: Record<string, string> = {
  D1012: `an expression may take at most ${BOUNDS.expressionMs} ms`,
  D2014: TOO_MANY,
  D2015: TOO_MANY,
};

type Thrown = { code?: string; position?: number; message?: string; call?: { name: string; at: Node } };

function asRefusal(error: unknown, root: Node): Refusal {
  if (error instanceof Refusal) return error;
  const { code = '', position, message = '', call } = error as Thrown;
  const said = String(message).slice(0, 300);
  if (PASSED[code] || error instanceof RangeError) return new Refusal(root, 'bound-passed', PASSED[code] ?? said);
  if (call) return new Refusal(call.at, CODES[code] ?? 'function-failed', `$${call.name}: ${said}`);
  const at = nodesIn(root).find((node) => position !== undefined && node.position === position);
  return new Refusal(at ?? root, CODES[code] ?? 'type-mismatch', said);
}
