import { expressions } from '../../interpreter/expression/expressions.js';

export { expressions };

function frozen(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const odd = { _jsonata_function: true, _jsonata_lambda: true, thunk: true, a: 1 };

/** Frozen, so that any change to the input throws. */
export const DATA = frozen({
  r: { status: 'ok', n: 5, f: false, nothing: null, text: '5', 'x-mhs-unit': 'm', empty: [], one: [5] },
  xs: [
    { id: 'a', ok: true, n: 2, v: [0, 1], err: 1 },
    { id: 'b', ok: false, n: 1, v: [2, 3] },
  ],
  only: [{ id: 'a' }],
  m: [
    [0, 1],
    [2, 3],
  ],
  odd,
  odds: [odd],
  nested: { odd },
  gaps: [[], [1]],
  lab: {
    name: 'east',
    racks: [
      {
        id: 'r1',
        tubes: [
          { ml: 1.5, n: 2, tag: { colour: 'red' } },
          { ml: 4, n: 1, tag: { colour: 'blue' } },
        ],
      },
      { id: 'r2', tubes: [{ ml: 0.25, n: 4, tag: { colour: 'red' } }] },
    ],
  },
  absent: undefined,
});

export const SCOPE = new Map(Object.keys(DATA).map((name) => [name, undefined]));
export const lookup = (name) => DATA[name];

/** Checks and then evaluates, as the interpreter does. */
export async function run(source, options = undefined) {
  const [fault] = expressions.check(source, SCOPE).faults;
  if (fault) throw new Error(`does not check: ${fault.message}`);
  return expressions.evaluate(source, lookup, options);
}

export function faultOf(promise) {
  return promise.then(
    (value) => ({ code: 'no fault', value }),
    (error) => error.fault ?? Promise.reject(error),
  );
}
