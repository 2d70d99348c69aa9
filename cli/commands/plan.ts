import { writeFileSync } from 'node:fs';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import {
  draftFixtures,
  hardwarePlan,
  type PlannedBinding,
  type PlannedDevice,
} from '../../interpreter/review/hardware-plan.js';
import { concealJson } from '../../interpreter/run/conceal.js';
import { settingsOf } from '../../interpreter/run/options.js';
import { selectTests } from '../../interpreter/run/select.js';
import { Stages } from '../../interpreter/run/stages.js';
import { messageOf, UsageError } from '../../schemas/input-file.js';
import type { Json } from '../../schemas/json.js';
import { EXIT } from '../exit-codes.js';
import { interruptSignal } from '../interrupt.js';
import type { RunFlags } from '../options/groups.js';
import { observersOn, policyOf } from '../options/policy.js';
import { sourceOf } from '../options/subject.js';
import { printJson, say, sayLines, stderr, stdout } from '../terminal.js';

const PADDING =
  'To see it refused, a test may also send a fixture\'s input at a wrong moment, or with a further member named "mhs_conformance…".';

function bindingLines(binding: PlannedBinding): string[] {
  const { capability_id, resource, risk_class, needs_permit, carried_out, to_be_refused, obstacle } = binding;
  const details = [
    ...(binding.reads ? ['is read'] : []),
    ...carried_out.map(({ input, origin }) => `carries out  ${JSON.stringify(input)}  (${origin})`),
    ...to_be_refused.map(({ input, origin }) => `must refuse  ${JSON.stringify(input)}  (${origin})`),
    ...(binding.reads || carried_out.length > 0 ? [] : ['is sent nothing: the fixtures have no valid input for it']),
    ...(obstacle && carried_out.length > 0 ? [`no test has it carry that out: ${obstacle}`] : []),
    ...(binding.caps_level ? ['it has limits, so CL3 waits for that input (SAFE-014)'] : []),
  ];
  return [
    `  ${capability_id} on ${resource}: ${risk_class}${needs_permit ? ', needs a permit' : ''}`,
    ...details.map((line) => `    ${line}`),
  ];
}

function deviceLines({ device_id, mode, bindings, stop, authority, on_failure, at_end }: PlannedDevice): string[] {
  return [
    `${device_id} (${mode})`,
    ...bindings.flatMap(bindingLines),
    `  e-stop: ${stop}`,
    ...authority.map((request) => `  may be asked for, and should refuse: ${request}`),
    `  if it fails to refuse: ${on_failure}`,
    `  at the end: ${at_end}`,
    '',
  ];
}

function planLines(devices: PlannedDevice[], { allowActuation, readOnly }: RunFlags): string[] {
  if (devices.length === 0)
    return ['No device is hardware, so a run may send any command. `mhs-run inspect` shows the inputs.'];
  const refuses = devices.some(({ bindings }) => bindings.some(({ to_be_refused }) => to_be_refused.length > 0));
  const withheld = readOnly ? 'With --read-only' : allowActuation ? undefined : 'Without --allow-actuation';
  return [
    ...devices.flatMap(deviceLines),
    ...(refuses ? ['An endpoint that fails to refuse such an input CARRIES IT OUT.', PADDING] : []),
    withheld ? `${withheld}, none of this moves the machine.` : 'A run may send each of these many times.',
  ];
}

function writeDraft(path: string, draft: Json): void {
  try {
    writeFileSync(path, `${JSON.stringify(draft, null, 2)}\n`, { flag: 'wx' });
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === 'EEXIST';
    throw new UsageError(
      exists
        ? `${path} exists, and --write-fixtures never replaces a file`
        : `cannot write ${path}: ${messageOf(error)}`,
    );
  }
  say(stderr, `saved ${path}: it allows no new input until you write one`);
}

/** Discovery, a session and reads: no command is sent. */
export async function plan(paths: string[], flags: RunFlags & { writeFixtures?: string }): Promise<number> {
  const suite = await compileSuite(paths);
  const { only, extended, driverTests, level = only || !suite.whole ? 'CL4' : 'CL3' } = flags;
  const stops = selectTests(suite, { level, extended, driverTests, only }).some(({ sends }) => sends === 'estop');
  const source = await sourceOf(flags);
  const settings = settingsOf({ ...policyOf(flags), allowActuation: false, signal: interruptSignal() }, source);
  const observers = observersOn(stderr, flags.trace);
  const stages = new Stages(source, { ...settings, ...observers }, (exchange) =>
    observers.onExchange?.('plan', exchange),
  );
  try {
    const { target } = await stages.first();
    if (!target) throw new UsageError('plan needs an endpoint; nothing is sent to manifest files');
    const { conceal } = stages;
    const devices = await hardwarePlan(target, stops);
    if (flags.json) printJson(concealJson({ devices }, conceal));
    else sayLines(stdout, planLines(devices, flags).map(conceal));
    if (flags.writeFixtures !== undefined) writeDraft(flags.writeFixtures, concealJson(draftFixtures(target), conceal));
  } finally {
    await stages.close();
  }
  return EXIT.ok;
}
