import {
  evaluateAlone,
  type InspectedBinding,
  type Inspection,
  inspectStage,
} from '../../interpreter/review/inspect.js';
import { concealJson } from '../../interpreter/run/conceal.js';
import { settingsOf } from '../../interpreter/run/options.js';
import { Stages } from '../../interpreter/run/stages.js';
import { EXIT } from '../exit-codes.js';
import { interruptSignal } from '../interrupt.js';
import type { PolicyFlags, SubjectFlags } from '../options/groups.js';
import { policyOf, sayProgress } from '../options/policy.js';
import { sourceOf } from '../options/subject.js';
import { printJson, sayLines, stderr, stdout } from '../terminal.js';

type InspectFlags = SubjectFlags & PolicyFlags & { eval?: string; json?: boolean };

const MARKS = ['gated', 'stop', 'safe_state', 'reenable', 'hook', 'cancellable', 'long_running', 'deprecated'] as const;

function bindingLines(binding: InspectedBinding): string[] {
  const {
    capability_id,
    resource,
    verb,
    limits,
    input,
    input_source,
    why_no_input,
    alternate,
    limit_notes,
    limit_plan,
  } = binding;
  const json = JSON.stringify;
  const details = [
    input === undefined ? `no valid input: ${why_no_input}` : `input      ${json(input)} (${input_source})`,
    ...(alternate === undefined ? [] : [`alternate  ${json(alternate)}`]),
    ...Object.entries(limits).map(([path, rule]) => `limit      ${path} ${json(rule)}`),
    ...limit_plan.probes.map(
      ({ path, kind, value, source }) => `probe      ${path} = ${json(value)}, outside ${kind} (${source})`,
    ),
    ...limit_plan.sides
      .filter((side) => side.why_unprobed)
      .map(({ id, why_unprobed }) => `gap        ${id}: ${why_unprobed}`),
    ...[...new Set([...limit_notes, ...limit_plan.notes])].map((note) => `note       ${note}`),
  ];
  return [
    `  ${capability_id} on ${resource}: ${[verb, ...MARKS.filter((mark) => binding[mark])].join(', ')}`,
    ...details.map((line) => `    ${line}`),
  ];
}

function overview({ probe, primary, bindings, interlocks }: Inspection): string[] {
  const named = (binding: InspectedBinding | undefined): string =>
    binding ? `${binding.capability_id} on ${binding.resource} of ${binding.device_id}` : 'absent';
  const devices = new Map(bindings.map(({ device_id, mode }) => [device_id, mode]));
  return [
    `$probe       ${named(probe)}`,
    `$primary     ${named(primary)}`,
    ...interlocks.map(({ id, target }) => `$interlocks  ${id}, tried with ${named(target)}`),
    ...[...devices].flatMap(([id, mode]) => [
      '',
      `$bindings of ${id} (${mode})`,
      ...bindings.filter(({ device_id }) => device_id === id).flatMap(bindingLines),
    ]),
  ];
}

/** Discovery alone: no test runs, so no command is sent. */
export async function inspect(flags: InspectFlags): Promise<number> {
  const source = await sourceOf(flags);
  const settings = settingsOf({ ...policyOf(flags), signal: interruptSignal() }, source);
  const stages = new Stages(source, { ...settings, onProgress: sayProgress });
  try {
    const stage = await stages.first();
    const { conceal } = stages;
    for (const notice of stages.journal.notices) sayLines(stderr, [conceal(notice)]);
    if (flags.eval !== undefined) {
      const value = await evaluateAlone(flags.eval, stage);
      if (value === undefined) stderr.line('this has no value; $list(…) makes a list of none, one or many');
      else printJson(concealJson(value, conceal));
    } else if (flags.json) printJson(concealJson(inspectStage(stage), conceal));
    else sayLines(stdout, overview(inspectStage(stage)).map(conceal));
  } finally {
    await stages.close();
  }
  return EXIT.ok;
}
