const PREFIX = /^(da|[KMGT]i|[YZEPTGMkhdcmunpfazy])/;

/** UCUM's case-sensitive atoms, but for those with square brackets. Only a metric one takes a prefix. */
const METRIC = new Set(
  `m s g rad K C cd mol sr Hz N Pa J W A V F Ohm S Wb Cel T H lm lx Bq Gy Sv l L ar t bar u eV pc gf Ky Gal dyn erg P
  Bi St Mx G Oe Gb sb Lmb ph Ci R RAD REM cal cal_th cal_IT cal_m tex eq osm g% kat U Np B st mho bit By Bd`.split(
    /\s+/,
  ),
);
const NON_METRIC = new Set(
  `10* 10^ % gon deg ' '' circ sph min h d wk mo mo_s mo_j mo_g a a_t a_j a_g AU atm att Ao b bit_s`.split(' '),
);

const ANNOTATION = /\{[!-z|~]{0,256}\}/g;
const BRACKETED = /\[[!-Z\\^-~]{1,64}\]/g;
const INNERMOST_GROUP = /(?<=^|[./(])\(([^()]+)\)(?:\{\})?(?=$|[./)])/;
const LONGEST = 256;

function isAtom(symbol: string): boolean {
  if (/^[a-z%]*\[x\]$/i.test(symbol)) return true;
  const unprefixed = [symbol.replace(PREFIX, ''), symbol.replace(/^d/, '')];
  return NON_METRIC.has(symbol) || [symbol, ...unprefixed].some((atom) => METRIC.has(atom));
}

function isComponent(text: string): boolean {
  const unit = text.replace(/\{\}$/, '');
  return text === '{}' || /^\d+$/.test(unit) || isAtom(unit.replace(/[+-]?\d+$/, ''));
}

function isTerm(text: string): boolean {
  const group = INNERMOST_GROUP.exec(text);
  if (group) return isTerm(group[1] ?? '') && isTerm(text.replace(INNERMOST_GROUP, '1'));
  return text.split(/[./]/).every(isComponent);
}

/** Whether the text is a UCUM code. What stands in square brackets, as in `mm[Hg]`, is taken on trust. */
export function isUcum(code: string): boolean {
  return code.length <= LONGEST && isTerm(code.replace(ANNOTATION, '{}').replace(BRACKETED, '[x]').replace(/^\//, ''));
}
