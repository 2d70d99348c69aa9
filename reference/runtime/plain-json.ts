import { BOUNDS } from '../../schemas/bounds.js';
import type { Json } from '../../schemas/json.js';

const LONE_SURROGATES = /\p{Surrogate}/gu;

function wellFormed(text: string): string {
  return text.replace(LONE_SURROGATES, '\uFFFD');
}

/** False for what RFC 8785 cannot write (a non-finite number, half a surrogate pair) or what nests too deeply. */
export function isPlainJson(value: unknown, depth: number = BOUNDS.nesting): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value === 'string') return value.search(LONE_SURROGATES) < 0;
  if (typeof value !== 'object' || value === null) return true;
  if (depth === 0) return false;
  if (Array.isArray(value)) return value.every((item) => isPlainJson(item, depth - 1));
  return Object.entries(value).every(([name, member]) => isPlainJson(name) && isPlainJson(member, depth - 1));
}

/** A copy that can always be hashed. What cannot becomes null; `nonFinite` collects where such numbers stood. */
export function plainJson(value: unknown, nonFinite: string[] = []): Json {
  const path: (string | number)[] = [];
  const child = (step: string | number, member: unknown): Json => {
    path.push(step);
    const copied = copy(member);
    path.pop();
    return copied;
  };
  const copy = (item: unknown): Json => {
    if (typeof item === 'string') return wellFormed(item);
    if (typeof item === 'boolean') return item;
    if (typeof item === 'number') {
      if (Number.isFinite(item)) return item;
      nonFinite.push(`/${path.join('/')}`);
    }
    if (typeof item !== 'object' || item === null || path.length >= BOUNDS.nesting) return null;
    if (item instanceof Date) return item.toJSON();
    if (Array.isArray(item)) return Array.from(item, (member, index) => child(index, member));
    const members = Object.entries(item).filter(([, member]) => member !== undefined);
    return Object.fromEntries(members.map(([name, member]) => [wellFormed(name), child(name, member)]));
  };
  return copy(value);
}
