import { asList, asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';

/** Texts of every form that an OpenMHS pattern asks for, and near misses. */
export const FORMS: readonly string[] = [
  ...['01M60YR0H2AFTY5WXMK8N2VENY', `sha256:${'a1'.repeat(32)}`, 'b2'.repeat(20), 'c3'.repeat(32), 'd4'.repeat(26)],
  ...['mhs://host:1/lab/device', 'mhs://host', 'mhs://host/', 'mhs://host//', 'mhs:///a', 'https://host/a'],
  ...['cap.a.b.v1', 'x-cap.a-b.c.v12', 'cap.a.*', 'cap.a', 'cap.*', 'cap..v1', 'mhs.safety.reset', 'mhs.a', 'mhs', '*'],
  ...['1.0', '0.9', '1.4.1', '1.4.1+a.b', '1.4.1-rc', '0.9.0.dev0', '1.0rc1.post2', '1a1', '12'],
  ...['op_A1', 'mhs_s_A1', 'permit_A_1', 'MHS.SAFETY.A_1', 'SAFE-014', 'lab.pipette', 'name', 'two words', '_a'],
  ...[
    'points[*].z',
    'a[0][1].b',
    'a[]',
    'a/b.json',
    '/a',
    '../a',
    'a/../b',
    'a/..',
    'a..b/c',
    '..',
    '',
    ' ',
    'é',
    'x-a',
  ],
  ...['2026-01-02', '2026-01-02T03:04Z', '2026-01-02T03:04:05.6+07:00', '2026-01-02T03:04:05'],
];

export type Vocabulary = {
  words: Json[];
  keys: string[];
  numbers: number[];
  lengths: number[];
  counts: number[];
  /** For each key, a value that some sample gives it. */
  members: Map<string, Json | undefined>;
};

function objectsIn(value: Json | undefined): JsonObject[] {
  if (Array.isArray(value)) return value.flatMap(objectsIn);
  return isObject(value) ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
}

/** Every word, key and bound that some schemas mention, each bound with its neighbours. */
export function vocabularyOf(documents: Json[], samples: Json[]): Vocabulary {
  const schemas = objectsIn(documents);
  const distinct = <T>(items: T[]): T[] => [...new Set(items)];
  const stated = (...keywords: string[]): number[] =>
    schemas
      .flatMap((schema) => keywords.map((keyword) => schema[keyword]))
      .filter((value) => typeof value === 'number');
  const around = (bounds: number[]): number[] => distinct(bounds.flatMap((bound) => [bound - 1, bound, bound + 1]));
  const inPatterns = schemas.flatMap(({ pattern }) =>
    [...String(pattern).matchAll(/(\d+)\}/g)].map(([, n]) => Number(n) + 1),
  );
  return {
    members: new Map(objectsIn(samples).flatMap(Object.entries)),
    words: distinct(schemas.flatMap((schema) => [...asList(schema.enum), schema.const ?? null])),
    keys: distinct(schemas.flatMap((schema) => Object.keys(asObject(schema.properties)))),
    numbers: around(stated('minimum', 'maximum')).flatMap((number) => [number, number + 0.5]),
    lengths: around([...stated('minLength', 'maxLength'), ...inPatterns]).filter((length) => length >= 0),
    counts: around(stated('minItems', 'maxItems')).filter((count) => count >= 0),
  };
}
