import { asList, type Json, jsonEquals } from '../schemas/json.js';
import type { ResolvedBinding } from './binding.js';
import { classDifferences, type DifferenceKind } from './class-differences.js';

const IS_WIDER: Record<DifferenceKind, (own: Json, base: Json) => boolean> = {
  choices: (own, base) => asList(own).some((choice) => !asList(base).some((other) => jsonEquals(choice, other))),
  min: (own, base) => Number(own) < Number(base),
  max: (own, base) => Number(own) > Number(base),
  admits: (own) => own === true,
  demands: (own) => own === false,
};

/** `$drift`. The packaged specs judge the same differences themselves, in the procedure `drift_of`. */
export function drift(binding: Pick<ResolvedBinding, 'class' | 'declared'>): { rule: string; path: string }[] {
  const wider = classDifferences(binding).filter((found) => IS_WIDER[found.kind](found.own, found.class));
  return [...new Map(wider.map(({ about, path }) => [`${about} ${path}`, { rule: about, path }])).values()];
}
