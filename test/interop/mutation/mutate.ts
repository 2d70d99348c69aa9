import { without } from '../../../schemas/digest.js';
import { isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import type { ValuePath } from '../../../schemas/value-path.js';
import type { Random } from './random.js';
import { FORMS, type Vocabulary } from './vocabulary.js';

/** What to put at a place of a sample. */
export type Mutation = { sample: Json; path: ValuePath; value: Json };

const EVERY_TYPE: Json[] = [null, true, false, 0, 1, -1, 1.5, '', '1', 'a', [], [1], ['a'], [{}], [null], {}, { a: 1 }];
const CHARACTERS = [...'aguzAILOUZ09_-.+*/:@ []\né'];
const MIXTURES_PER_KEY = 60;
/** These hold whatever a device likes, so changing what is in them shows nothing. */
const FREE_MEMBERS = new Set(['input_schema', 'output_schema', 'state_schema', 'output']);

function* places(value: Json, path: ValuePath = []): Generator<[ValuePath, Json]> {
  yield [path, value];
  if (typeof value !== 'object' || value === null || FREE_MEMBERS.has(String(path.at(-1)))) return;
  for (const [key, member] of Object.entries(value)) {
    yield* places(member ?? null, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}

function* textsNear(text: string, { lengths }: Vocabulary): Generator<string> {
  yield* FORMS;
  for (const length of lengths) yield text.slice(0, length).padEnd(length, text.at(-1) ?? 'a');
  for (const at of new Set([0, text.length >> 1, Math.max(0, text.length - 1), text.length])) {
    for (const character of ['', ...CHARACTERS]) yield text.slice(0, at) + character + text.slice(at + 1);
  }
}

function* objectsNear(object: JsonObject, vocabulary: Vocabulary, random: Random): Generator<Json> {
  const entries = Object.entries(object);
  for (const key of [...vocabulary.keys, 'x-other', 'unheard_of']) {
    if (!Object.hasOwn(object, key)) yield { ...object, [key]: vocabulary.members.get(key) ?? 'a' };
  }
  if (entries.length === 0) return;
  const [name, value] = random.pick(entries);
  for (const renamed of textsNear(name, vocabulary)) yield { ...without(object, name), [renamed]: value };
}

function* valuesNear(value: Json, vocabulary: Vocabulary, random: Random): Generator<Json> {
  yield* EVERY_TYPE;
  if (typeof value === 'number') yield* vocabulary.numbers;
  if (typeof value === 'string') yield* [...vocabulary.words, ...textsNear(value, vocabulary)];
  if (isObject(value)) yield* objectsNear(value, vocabulary, random);
  if (Array.isArray(value)) for (const count of vocabulary.counts) yield Array(count).fill(value[0] ?? 'a');
}

/** Rules that tie members together show only when several change at once, so objects seen at one place are crossed. */
function* mixturesOf(objects: JsonObject[], random: Random): Generator<JsonObject> {
  const keys = [...new Set(objects.flatMap(Object.keys))];
  for (let round = 0; round < MIXTURES_PER_KEY * keys.length; round++) {
    const mixture = { ...random.pick(objects) };
    do {
      const key = random.pick(keys);
      const value = random.chance(0.3) ? undefined : random.pick(objects)[key];
      if (value === undefined) delete mixture[key];
      else mixture[key] = value;
    } while (random.chance(0.6));
    yield mixture;
  }
}

/** Changes every place that the samples have: thoroughly the first time that it is met, then only by removals. */
export function* mutationsOf(samples: readonly Json[], vocabulary: Vocabulary, random: Random): Generator<Mutation> {
  const met = new Map<string, Mutation[]>();
  // Smallest first, since a place is changed most in the first sample that has it.
  for (const sample of samples.toSorted((a, b) => JSON.stringify(a).length - JSON.stringify(b).length)) {
    for (const [path, value] of places(sample)) {
      const steps = path.map((step) => (typeof step === 'string' && vocabulary.keys.includes(step) ? step : '*'));
      // A list's later items are a place of their own: a rule such as `contains` may hang on the first.
      const isLater = Number(path.findLast((step) => typeof step === 'number')) > 0;
      const kind = `${steps.join('/')} ${isLater} ${Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value}`;
      const earlier = met.get(kind) ?? [];
      if (earlier.length === 0)
        for (const near of valuesNear(value, vocabulary, random)) yield { sample, path, value: near };
      if (isObject(value)) for (const key of Object.keys(value)) yield { sample, path, value: without(value, key) };
      earlier.push({ sample, path, value });
      met.set(kind, earlier);
    }
  }
  for (const occurrences of met.values()) {
    const objects = occurrences.map(({ value }) => value).filter(isObject);
    for (const value of mixturesOf(objects, random)) yield { ...random.pick(occurrences), value };
  }
}
