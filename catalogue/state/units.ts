/** A unit as a multiple of a base unit, and where its zero lies. */
type Scale = { base: string; factor: number; zero?: number };

const PREFIXES: Record<string, number> = {
  G: 1e9,
  M: 1e6,
  k: 1e3,
  h: 100,
  c: 0.01,
  m: 1e-3,
  u: 1e-6,
  n: 1e-9,
  p: 1e-12,
};
const PREFIXED = /^([GMkhcmunp]?)(m|s|g|L|V|A|W|J|N|Hz|Pa|Ohm|rad|bar)$/;

const OTHERS = new Map<string, Scale>([
  ['1', { base: '1', factor: 1 }],
  ['', { base: '1', factor: 1 }],
  ['%', { base: '1', factor: 0.01 }],
  ['deg', { base: 'rad', factor: Math.PI / 180 }],
  ['min', { base: 's', factor: 60 }],
  ['h', { base: 's', factor: 3600 }],
  ['K', { base: 'K', factor: 1 }],
  ['Cel', { base: 'K', factor: 1, zero: 273.15 }],
  ['[degF]', { base: 'K', factor: 5 / 9, zero: (459.67 * 5) / 9 }],
]);

function scaleOf(unit: string): Scale | undefined {
  const [above = '', below, ...more] = unit.split('/');
  if (below !== undefined) {
    const [top, bottom] = [scaleOf(above), scaleOf(below)];
    return top && bottom && more.length === 0
      ? { base: `${top.base}/${bottom.base}`, factor: top.factor / bottom.factor }
      : undefined;
  }
  const [, prefix = '', atom] = PREFIXED.exec(unit) ?? [];
  const factor = PREFIXES[prefix] ?? 1;
  if (atom === 'bar') return { base: 'Pa', factor: factor * 1e5 };
  if (atom === 'Hz') return { base: '1/s', factor };
  return atom ? { base: atom, factor } : OTHERS.get(unit);
}

/** A number in another UCUM unit; absent when the two cannot be converted. A side without a unit takes the other's. */
export function converted(value: number, from: string, to: string, isDifference = false): number | undefined {
  if (from === to || from === '' || to === '') return value;
  const [source, target] = [scaleOf(from), scaleOf(to)];
  if (!source || !target || source.base !== target.base) return undefined;
  const shift = isDifference ? 0 : (source.zero ?? 0) - (target.zero ?? 0);
  return Number(((value * source.factor + shift) / target.factor).toPrecision(12));
}
