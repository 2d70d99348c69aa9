import { dirname, resolve } from 'node:path';
import type { Option } from 'commander';
import { parseDocument } from 'yaml';
import { messageOf, readTextFile, UsageError } from '../../schemas/input-file.js';
import { isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import { fleetEntryOptions } from '../options/fleet.js';
import type { RunFlags } from '../options/groups.js';
import { requireOneSubject } from '../options/subject.js';

/** The paths in `flags` are relative to `cwd`. */
export type FleetSubject = { name: string; flags: RunFlags; cwd: string };

const ELSEWHERE: Record<string, string> = {
  'allow-actuation': 'a fleet never actuates hardware; run that subject alone',
  approvals: 'a fleet never actuates hardware; run that subject alone',
  only: 'it holds for the whole fleet, so give it on the command line',
  specs: 'it holds for the whole fleet, so give it on the command line',
  out: 'give the fleet --out-dir',
};

/** `site-limits`, `site_limits` and `siteLimits` are one key. */
const spelt = (key: string): string =>
  key
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, '-')
    .replace(/^--/, '')
    .toLowerCase();

function valueFor(option: Option, value: Json | undefined): unknown {
  if (option.isBoolean()) {
    if (typeof value !== 'boolean') throw new Error('It must be true or false.');
    return value || undefined;
  }
  const texts = option.variadic && Array.isArray(value) ? value : [value];
  if (!texts.every((text) => typeof text === 'string' || typeof text === 'number'))
    throw new Error('It must be a text.');
  if (option.variadic) return texts.map(String);
  return option.parseArg ? option.parseArg(String(value), undefined) : String(value);
}

function flagsOf(entry: JsonObject, options: ReadonlyMap<string, Option>): RunFlags {
  const flags: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(entry)) {
    const option = options.get(spelt(key));
    if (!option) {
      const hint =
        new Map(Object.entries(ELSEWHERE)).get(spelt(key)) ?? suggest(spelt(key), ['name', ...options.keys()]);
      throw new Error(`it has the unknown key ${key}${hint ? `; ${hint}` : ''}`);
    }
    if (option.attributeName() in flags) throw new Error(`it gives ${option.name()} twice`);
    try {
      flags[option.attributeName()] = valueFor(option, value);
    } catch (error) {
      throw new Error(`its ${key} cannot be used. ${messageOf(error)}`);
    }
  }
  requireOneSubject(flags);
  return Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
}

function entriesIn(file: string): Json[] {
  const document = parseDocument(readTextFile(file), { merge: true });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw new UsageError(`${file} is not YAML: ${fault.message.trim()}`);
  // Aliases are not copied, and no value is walked below an entry's own members, so any number of them is safe.
  const data: Json = document.toJS({ maxAliasCount: -1 });
  const { subjects, ...others } = isObject(data) ? data : {};
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw new UsageError(`${file} has the unknown key ${unknown}; its one key is subjects`);
  if (Array.isArray(subjects) && subjects.length > 0) return subjects;
  throw new UsageError(`${file} must hold subjects, a list of entries such as { name: arm, package: drivers/arm }`);
}

/** Each entry is a name and the options of a run, which starts in the file's folder. */
export function readFleetFile(file: string): FleetSubject[] {
  const options = new Map(fleetEntryOptions().map((option) => [option.name(), option]));
  return entriesIn(file).map((entry, index) => {
    const { name, ...given } = isObject(entry) ? entry : {};
    try {
      const flags = isObject(entry) ? flagsOf(given, options) : {};
      if (typeof name !== 'string') throw new Error('it needs a name, as a text');
      return { name, flags, cwd: dirname(resolve(file)) };
    } catch (error) {
      throw new UsageError(`${file}: subject ${typeof name === 'string' ? name : index + 1}: ${messageOf(error)}`);
    }
  });
}
