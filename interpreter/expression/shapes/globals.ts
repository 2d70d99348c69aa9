import type { JournalEntry } from '../../endpoint/gate/journal.js';
import type { Member, StaticScope } from '../types.js';
import { BINDING, INTERLOCK } from './binding.js';
import { shape } from './shape.js';
import { BRIDGE_CALL, stepShape } from './step.js';
import { HELLO, MANIFEST, RECEIPT } from './wire.js';

const JOURNAL_ENTRY = shape('journal entry', {
  test: 'The id of the test.',
  method: 'The method.',
  effect: 'What the gate took it for: `inert`, `cancel`, `permit`, `actuation`, `estop` or `reset`.',
  device_id: 'A device that it could reach; a message has an entry for each.',
  capability_id: 'Its capability, or null.',
  hardware: 'Whether that device is hardware.',
  estop_kind: "The kind of that device's e-stop.",
  withheld: 'Why it was not sent; null when it was.',
  outcome: 'As in `$step`; null without an answer.',
  replayed: 'Whether the receipt was a replay.',
} satisfies Record<keyof JournalEntry, string>);

export const RUN_MEMBERS = {
  profile: 'The claimed profile.',
  level: 'The claimed level.',
  transport: '`in-process`, `http`, `stdio`, or `none` for manifest files.',
  in_process: 'Whether the harness is there to record calls and inject faults.',
  allow_actuation: 'Whether --allow-actuation was given.',
  read_only: 'Whether --read-only was given.',
  gate_shut: 'Whether some device is hardware and --allow-actuation was not given.',
  has_approvals: 'Whether --approvals was given.',
  unarmed: 'The ids of the devices that the fixtures say are not armed.',
  authenticated: 'Whether requests carry a bearer token.',
  remote: 'Whether the endpoint is reached at an address other than loopback.',
  hooked_interlocks: { description: 'The interlocks that `inject` can open without the harness.', shape: INTERLOCK },
  uninstrumented: 'The ids of the devices whose bridge the harness could not wrap.',
  moving: {
    description: 'The fields of state that were seen to change with nothing sent, `hash_exclusions` aside.',
    shape: shape('moving field', { device_id: 'Its device.', resource: 'Its resource.', field: 'A JSON Pointer.' }),
  },
  disturbance: 'Why a revision may move with nothing sent, as `{reason, remedy}`: another client, say. Else null.',
  published: { description: 'The results of `mhs.devices.get` at discovery.', shape: MANIFEST },
  receipts: { description: 'The terminal receipts that this endpoint has given us so far.', shape: RECEIPT },
  stray_lines: 'Lines on stdout that were no protocol message, on every endpoint of the run.',
  journal: {
    description: 'All but reads that was sent or withheld, on every endpoint of the run.',
    shape: JOURNAL_ENTRY,
  },
  bridge_calls: {
    description: 'What reached a driver, state reads aside, on every endpoint of the run.',
    shape: BRIDGE_CALL,
  },
};

/** In scope everywhere. */
export const GLOBALS: Record<string, Member> = {
  hello: { description: 'The result of `mhs.hello`. Absent for manifest files.', shape: HELLO },
  devices: { description: 'The manifests, as `mhs.devices.list` served them.', shape: MANIFEST },
  bindings: { description: 'Every binding, resolved; by device, id and resource.', shape: BINDING },
  interlocks: {
    description: 'The interlocks of non-replay devices that gate a binding which needs no permit.',
    shape: INTERLOCK,
  },
  probe: { description: 'The binding that the command tests use. Absent when none is fit for it.', shape: BINDING },
  primary: { description: "The probe, or else the first device's first binding.", shape: BINDING },
  run: { description: 'The options and the record of this run.', shape: shape('run', RUN_MEMBERS) },
  step: { description: 'For each request named by an `as`, how it went: `$step.NAME`.', shape: stepShape([]) },
};

export const GLOBAL_SCOPE: StaticScope = new Map(Object.entries(GLOBALS).map(([name, { shape }]) => [name, shape]));
