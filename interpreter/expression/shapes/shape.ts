import { distance } from 'fastest-levenshtein';
import type { Member, Shape } from '../types.js';

export type Members = Record<string, string | Member>;

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

export function shape(name: string, members: Members): Shape {
  const described = (member: Members[string]): Member =>
    typeof member === 'string' ? { description: member } : member;
  return { name, members: mapValues(members, described) };
}

/** A member whose shape no other has. */
export function nested(description: string, name: string, members: Members): Member {
  return { description, shape: shape(name, members) };
}

/** The name of a shape that a spec builds itself. */
export const MADE_HERE = 'the object';

/** The same text for shapes that check alike. */
export function outlineOf(shape: Shape | undefined, depth = 3): string {
  const members = depth > 0 ? Object.entries(shape?.members ?? {}) : [];
  const inner = members.map(([key, member]) =>
    shape?.name === MADE_HERE ? key + outlineOf(member.shape, depth - 1) : key,
  );
  return `(${shape?.name} ${inner})`;
}

const loose = new WeakMap<Shape, Shape>();

/** The same members, but others may be there too. */
export function loosened(exact: Shape | undefined): Shape | undefined {
  if (!exact || exact.open) return exact;
  if (!loose.has(exact)) loose.set(exact, { ...exact, open: true });
  return loose.get(exact);
}

/** The shape of a value that has one of these. */
export function either(shapes: readonly (Shape | undefined)[]): Shape | undefined {
  const [first] = shapes;
  if (shapes.every((other) => other === first)) return first;
  if (!first || shapes.includes(undefined)) return undefined;
  const all = shapes.map((other) => other?.members ?? {});
  const members = mapValues(Object.assign({}, ...all), (_, name) => ({
    get shape() {
      return either(all.filter((own) => Object.hasOwn(own, name)).map((own) => own[name]?.shape));
    },
  }));
  return { name: first.name, members, open: true };
}

export function withMember(outer: Shape | undefined, [name, ...rest]: string[]): Shape | undefined {
  if (!outer || !name) return undefined;
  const member = { shape: withMember(outer.members[name]?.shape, rest) };
  return { name: outer.name, members: { ...outer.members, [name]: member }, open: true };
}

/** One letter added, dropped or changed, two swapped, or another case or separator. Short names are too near each other. */
export function isSlipOf(typed: string, known: string): boolean {
  const letters = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');
  const swaps = (at: number): boolean => typed === known.slice(0, at) + known[at + 1] + known[at] + known.slice(at + 2);
  if (letters(typed) === letters(known)) return true;
  return known.length > 3 && (distance(typed, known) === 1 || [...known].some((_, at) => swaps(at)));
}
