import { isObject, type Json } from '../../schemas/json.js';
import { conditionOf } from '../compile/field.js';
import type { Node, Procedures } from '../compile/node.js';
import { COMMON_FIELDS, PRIMITIVES, primitivesOf } from '../steps/index.js';
import { REQUEST_FIELDS } from '../steps/send.js';

/** One thing that a test does or demands, with those that it is made of. */
export type Line = {
  kind: 'step' | 'need' | 'assertion';
  says: string;
  /** For a need or an assertion: the author's own sentence, and the condition that decides it. */
  sentence?: string;
  condition?: string;
  /** For a step: the method that it sends, and whether it waits for the end of the test. */
  method?: string;
  cleanup?: true;
  parts: Line[];
};

/** A value as it is written, on one line. */
export function written(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(written).join(', ')}]`;
  if (!isObject(value)) return String(value).replace(/\s+/g, ' ').trim();
  const members = Object.entries(value).map(([key, member]) => `${key}: ${written(member)}`);
  return `{${members.join(', ')}}`;
}

function pairs(node: Node, ...but: string[]): string {
  const members = node.members().filter(({ name }) => !but.includes(name));
  return members.map(({ key, data }) => `${key} = ${written(data)}`).join(', ');
}

function optionally(node: Node, words: (value: string) => string): string {
  return node.exists ? words(written(node.data)) : '';
}

function aimed(verb: string): (own: Node) => string {
  return (own) => {
    const given = pairs(own, 'to');
    return `${verb} ${written(own.object.to ?? own.data)}${given && `, with ${given}`}`;
  };
}

function request(verb: string): (own: Node, step: Node) => string {
  return (own, step) =>
    `${verb} ${written(own.data)}${optionally(step.at('to'), (to) => ` for ${to}`)}${optionally(step.at('params'), (params) => `, with ${params}`)}`;
}

const until = (step: Node): string => optionally(step.at('until'), (condition) => ` until ${condition}`);

/** A primitive that is not here is given by its name and its value. */
const PHRASES: Record<string, (own: Node, step: Node) => string> = {
  command: aimed('send a command to'),
  read: aimed('read the state of'),
  estop: aimed('e-stop'),
  reset: aimed('reset'),
  permit: aimed('ask for a permit for'),
  open_session: aimed('open a further session on'),
  listen: aimed('listen for notifications from'),
  ask_driver: aimed('ask the driver itself for the safety status of'),
  call: request('call'),
  prepare: request('build, without sending it, a request for'),
  frame: (own) => `send a raw frame: ${pairs(own) || written(own.data)}`,
  receive: (own, step) => `collect the notifications of ${written(own.data)}${until(step)}`,
  hang_up: (own) => `end the endpoint's stdin, and give it ${written(own.data)} ms to exit`,
  restart: (own) => `start the endpoint again: ${written(own.data)}`,
  inject: (own) => `while the fault ${own.object.fault} is held (${pairs(own, 'fault')})`,
  pick: (own) => `take the first of ${written(own.data)}`,
  pick_all: (own) => `take all of ${written(own.data)}`,
  let: (own) => `let ${pairs(own)}`,
  if: (own) => `if ${written(own.data)}`,
  for_each: (own, step) => `for each $${step.object.each} in ${written(own.data)}`,
  poll: (_, step) => `repeat${until(step)}`,
  wait: (own) => `wait ${written(own.data)} ms`,
  start: () => 'begin, without waiting for it',
  await: (own) => `wait for the answer to ${written(own.data)}`,
  finally: () => 'when the test ends, however it ends',
  note: (own) => `remark: ${written(own.data)}`,
  untested: (own) => `record as untested, so that the test cannot pass: ${written(own.data)}`,
};

/** The keys of a step that its phrase or the lines under it say. Every other is given as written, so that none is left out. */
const SAID = [
  ...Object.keys({ ...COMMON_FIELDS, ...REQUEST_FIELDS }),
  ...['needs', 'remedy', 'label', 'each', 'with', 'to', 'params', 'until', 'steps', 'then', 'else', 'finally', 'gives'],
];

const plain = (says: string, parts: Line[] = []): Line => ({ kind: 'step', says, parts });

export function givesLines(owner: Node): Line[] {
  return owner.has('gives') ? [plain(`give ${written(owner.object.gives)}`)] : [];
}

/** Cleanup is written before what it undoes, and runs after it, in reverse. */
function inRunningOrder(steps: readonly Node[]): Node[] {
  return [...steps.filter((step) => !step.has('finally')), ...steps.filter((step) => step.has('finally')).reverse()];
}

const OTHERWISE: Record<string, string> = { warn: 'should hold, or the test warns', note: 'is remarked on if not so' };

function sentenceLine(kind: Line['kind'], node: Node, says: string): Line {
  const claim = conditionOf(node);
  const quantity = claim === node || claim.key === 'that' ? '' : `${claim.key} of `;
  return { kind, says, sentence: String(node.key), condition: quantity + written(claim.data), parts: [] };
}

export function assertionLines(assertions: Node): Line[] {
  return assertions.members().map((node) => {
    const weight = OTHERWISE[String(node.object.else)] ?? 'must hold';
    const guard = optionally(node.at('when'), (when) => ` when ${when}`);
    return sentenceLine('assertion', node, `${weight}${guard}: ${node.key}`);
  });
}

/** `fails_with` is an assertion too. */
function refusalLines(step: Node, primitive: string): Line[] {
  const codes = step.at('fails_with').texts;
  const sentence = `${step.at('call').text ?? `the ${primitive} request`} is refused with ${codes.join(' or ')}`;
  return codes.length > 0 ? [{ kind: 'assertion', says: `must hold: ${sentence}`, sentence, parts: [] }] : [];
}

function forWantOf(sentence: unknown, need: Node): string {
  return `skip, for want of: ${sentence}${optionally(need.at('remedy'), (text) => ` (remedy: ${text})`)}`;
}

export function needLines(needs: Node): Line[] {
  return needs.members().map((node) => sentenceLine('need', node, forWantOf(node.key, node)));
}

/** The `needs` of a `pick` is a need too. */
function pickLines(step: Node, primitive: string): Line[] {
  const sentence = step.at('needs').text;
  const condition = `some of ${written(step.object[primitive])}`;
  return sentence ? [{ kind: 'need', says: forWantOf(sentence, step), sentence, condition, parts: [] }] : [];
}

/** Steps in words. A procedure is expanded where it is first used. */
export function outline(steps: Node, procedures: Procedures): Line[] {
  const expanded = new Set<Node>();
  const linesOf = (list: Node): Line[] => inRunningOrder(list.items()).flatMap(stepLines);

  function procedureLine(step: Node, procedure: Node): Line {
    const given = pairs(step.at('with'));
    const seen = expanded.has(procedure);
    expanded.add(procedure);
    const how = `procedure ${step.object.use}${given && `, with ${given}`}${seen ? '; as above' : ''}`;
    const parts = seen ? [] : [...linesOf(procedure.at('steps')), ...givesLines(procedure)];
    return plain(`${written(procedure.object.name)} (${how})`, parts);
  }

  function ownLines(step: Node, name: string): Line[] {
    const own = step.at(name);
    const procedure = name === 'use' && procedures.get(own.text ?? '');
    if (procedure) return [procedureLine(step, procedure)];
    if (name === 'assert') return [];
    if (name === 'needs') return needLines(own);
    const others = pairs(step, name, ...SAID);
    const says = [
      PHRASES[name]?.(own, step) ?? `${name.replaceAll('_', ' ')} ${written(own.data)}`,
      others && ` (${others})`,
      optionally(step.at('omit'), (names) => `, leaving out ${names}`),
      optionally(step.at('may_fail_with'), (codes) => `; it may be refused with one of ${codes}`),
    ].join('');
    const blocks = ['steps', 'then', 'finally'].flatMap((key) => linesOf(step.at(key)));
    const inner = name === 'poll' || name === 'start' ? stepLines(own) : blocks;
    const method = { call: own.text, frame: 'a raw frame' }[name] ?? PRIMITIVES.get(name)?.method;
    const line = { ...plain(says, [...inner, ...givesLines(step)]), method };
    return [line, ...(step.at('else').exists ? [plain('otherwise', linesOf(step.at('else')))] : [])];
  }

  function stepLines(step: Node): Line[] {
    const name = primitivesOf(step)[0]?.name ?? 'assert';
    const own = ownLines(step, name);
    if (own[0]) own[0].says += optionally(step.at('as'), (as) => ` → $${as}`);
    const lines = [...own, ...pickLines(step, name), ...refusalLines(step, name), ...assertionLines(step.at('assert'))];
    const guarded = step.at('when').exists ? [plain(`only when ${written(step.object.when)}`, lines)] : lines;
    return name === 'finally' ? guarded.map((line) => ({ ...line, cleanup: true })) : guarded;
  }

  return linesOf(steps);
}

export function flattened(lines: readonly Line[]): Line[] {
  return lines.flatMap((line) => [line, ...flattened(line.parts)]);
}
