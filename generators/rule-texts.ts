import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { areaOf } from '../catalogue/coverage.js';
import { digest } from '../schemas/digest.js';
import { readTextFile, UsageError } from '../schemas/input-file.js';
import { compareText } from '../schemas/json.js';

/** `**SAFE-014.**`, `**CORE-074:**`, `**REG-003a.1.**` or `**PROTO-035a (replay).**`, at the start of a line. */
const DEFINITION = /^\*\*([A-Z]+-\d{3}(?:[a-z](?:\.\d+)?)?)(?: \([^)*]*\))?[.:]\*\*/;
/** The one form that the standard's own inventory counts. */
const COUNTED = /^\*\*[A-Z]+-\d{3}\.\*\*/;
/** Bold text that opens a line, a list item, a quotation or a heading with something like an id. */
const ID_LIKE = /^(?:[\s>#+-]|\* |\d+\. )*\*\*([A-Z]+(?:-[A-Z]+)*-\d\w*(?:\.\w+)*)([^*]*)/;
const END_OF_RULE = /^(?:#{1,6} |-{3,}\s*$)/;
const FENCE = /^\s*(?:```|~~~)/;
const DIGEST_DIGITS = 16;

export type RuleText = { id: string; doc: string; line: number; counted: boolean; digest: string };

type Line = { doc: string; line: number; text: string; fenced: boolean };

function linesOf(folder: string, doc: string): Line[] {
  let fenced = false;
  return readTextFile(join(folder, doc))
    .split('\n')
    .map((text, index) => {
      if (FENCE.test(text)) fenced = !fenced;
      return { doc, line: index + 1, text, fenced };
    });
}

/** Wrapping, the marks of a quotation and the padding of a table are no part of the wording. */
function digestOf(lines: readonly string[]): string {
  const words = lines
    .map((text) => text.replace(/^[\s>]+/, ''))
    .join(' ')
    .replace(/\s+/g, ' ')
    .replace(/ ?\| ?/g, '|')
    .replace(/-{3,}/g, '---')
    .trim();
  return digest(words).replace('sha256:', '').slice(0, DIGEST_DIGITS);
}

/** A rule runs to the next rule or heading, so the lists and tables under it are its own. */
function rulesIn(lines: readonly Line[]): RuleText[] {
  const rules: (Omit<RuleText, 'digest'> & { body: string[] })[] = [];
  let body: string[] = [];
  for (const { doc, line, text, fenced } of lines) {
    const id = fenced ? undefined : DEFINITION.exec(text)?.[1];
    if (id || (!fenced && END_OF_RULE.test(text))) body = [];
    if (id) rules.push({ id, doc, line, counted: COUNTED.test(text), body });
    body.push(text);
  }
  return rules.map(({ body, ...rule }) => ({ ...rule, digest: digestOf(body) }));
}

/** Lines that seem to define a rule which was not found. One that merely mentions a rule is none of them. */
function unparsed(lines: readonly Line[], rules: readonly RuleText[]): string[] {
  const ids = new Set(rules.map(({ id }) => id));
  const areas = new Set([...ids].map(areaOf));
  return lines.flatMap(({ doc, line, text, fenced }) => {
    const [, id, rest = ''] = (fenced ? undefined : ID_LIKE.exec(text)) ?? [];
    return id && !ids.has(id) && (areas.has(areaOf(id)) || /[.:]$/.test(rest)) ? [`${id} at ${doc}:${line}`] : [];
  });
}

/** Every definition of a rule in the standard's Markdown, in order. Of its text only a digest is taken. */
export function readRuleTexts(folder: string): RuleText[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`there is no folder ${folder}`);
  const docs = readdirSync(folder)
    .filter((name) => /\.md$/i.test(name))
    .sort(compareText)
    .map((doc) => linesOf(folder, doc));
  const rules = docs.flatMap(rulesIn);
  const missed = unparsed(docs.flat(), rules);
  if (missed.length > 0) {
    throw new UsageError(
      `cannot read ${missed.join(', ')} as a rule, which opens its line as **AREA-NNN.**, **AREA-NNNa.** or **AREA-NNN:**`,
    );
  }
  if (rules.length > 0) return rules;
  throw new UsageError(
    `no Markdown file in ${folder} has a line that begins **AREA-NNN.**; name the standard's MHS/spec folder`,
  );
}
