import type { Member, Shape } from '../types.js';

export type Members = Record<string, string | Member>;

export function shape(name: string, members: Members): Shape {
  const described = Object.entries(members).map(([key, member]): [string, Member] => [
    key,
    typeof member === 'string' ? { description: member } : member,
  ]);
  return { name, members: Object.fromEntries(described) };
}
