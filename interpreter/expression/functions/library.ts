import jsonata from 'jsonata';
import { BOUNDS, inMebibytes } from '../../../schemas/bounds.js';
import { asObject, isObject, type Json } from '../../../schemas/json.js';
import { Matches, show, type Value } from '../values.js';
import { BoundedRegex } from './bounded-regex.js';
import type { Argument, Callable } from './callable.js';

/** JSONata's functions of text and numbers, which are used as they are. */
const SIGNATURES = [
  'sum list',
  'max list',
  'min list',
  'average list',
  'join list separator?',
  'substring text start length?',
  'substringBefore text separator',
  'substringAfter text separator',
  'lowercase text',
  'uppercase text',
  'length text',
  'trim text',
  'pad text width filler?',
  'match text pattern limit?',
  'contains text pattern',
  'replace text pattern replacement limit?',
  'split text pattern limit?',
  'formatNumber number picture',
  'formatBase number radix?',
  'formatInteger number picture',
  'parseInteger text picture',
  'floor number',
  'ceil number',
  'round number places?',
  'abs number',
  'sqrt number',
  'power base exponent',
  'base64encode text',
  'base64decode text',
  'encodeUrl text',
  'encodeUrlComponent text',
  'decodeUrl text',
  'decodeUrlComponent text',
  'fromMillis number picture? zone?',
  'error message',
];

const compiled = new Map<string, jsonata.Expression>();

async function callLibrary(name: string, values: Argument[]): Promise<Value> {
  // JSONata takes an object with certain members for a function, so none is handed to it.
  const object = values.flat().find((value) => isObject(value) && !(value instanceof RegExp));
  if (object) throw new Error(`an object is no argument for it, found ${show(object as Json)}`);
  if (name === 'pad' && Math.abs(Number(values[1])) > BOUNDS.replyBytes) {
    throw new Error(`text may be at most ${inMebibytes(BOUNDS.replyBytes)} long`);
  }
  const args = values.map((value, position) =>
    value instanceof RegExp ? `/${value.source}/${value.flags.replace('g', '')}` : `$a${position}`,
  );
  const source = `$${name}(${args.join(', ')})`;
  const options = { timeout: BOUNDS.expressionMs, RegexEngine: BoundedRegex as unknown as RegExpConstructor };
  const expression = compiled.get(source) ?? jsonata(source, options);
  compiled.set(source, expression);
  try {
    const result = await expression.evaluate(
      undefined,
      Object.fromEntries(values.map((value, position) => [`a${position}`, value])),
    );
    const json = typeof result === 'object' ? JSON.parse(JSON.stringify(result)) : result;
    return name === 'match' ? new Matches([json ?? []].flat()) : json;
  } catch (error) {
    const { code, index } = asObject(error);
    if (code !== 'T0410' && code !== 'T0412') throw error;
    const value = values[Number(index) - 1];
    throw new Error(`argument ${index} cannot be ${value instanceof RegExp ? value : show((value ?? null) as Json)}`);
  }
}

export const LIBRARY_FUNCTIONS: Callable[] = SIGNATURES.map((signature) => {
  const [name = '', ...takes] = signature.split(' ');
  return {
    name,
    takes,
    listArguments: takes[0] === 'list' ? [0] : [],
    regexArgument: takes.indexOf('pattern'),
    run: (...values) => callLibrary(name, values),
  };
});
