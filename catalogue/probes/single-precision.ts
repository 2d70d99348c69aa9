// Firmware often compares in float32. A probe that it cannot tell from the bound is rightly carried out there.

const FRACTION_BITS = 23;
const LEAST_EXPONENT = -126;

/** Past float32's range no such firmware could hold the bound, so the number stands as it is. */
function asSingle(value: number): number {
  return Number.isFinite(Math.fround(value)) ? Math.fround(value) : value;
}

export function areApart(one: number, other: number): boolean {
  return asSingle(one) !== asSingle(other);
}

/** One float32 step from `bound`; `direction` is 1 or -1. */
export function stepPast(bound: number, direction: number): number {
  const single = asSingle(bound);
  const exponent = Math.max(Math.floor(Math.log2(Math.abs(single))), LEAST_EXPONENT);
  return single + direction * 2 ** (exponent - FRACTION_BITS);
}
