import { setTimeout as sleep } from 'node:timers/promises';
import { differences } from '../../schemas/differences.js';
import { type Json, jsonEquals } from '../../schemas/json.js';
import type { GateDevice } from '../endpoint/gate/devices.js';
import type { Journal } from '../endpoint/gate/journal.js';
import { awaitRest, LONGEST_SETTLING_MS, type Sample, sample } from '../endpoint/rest.js';
import type { Target } from '../endpoint/target.js';
import type { TestRecord } from '../frame/test-record.js';
import type { Stage } from './stages.js';

/** The pauses between the readings of one watch. With none, only the read itself can have moved anything. */
const PAUSES_MS = [0, 0, 50, 50, 50, 50];
const FIELDS_NAMED = 12;

async function watch(target: Target, device: GateDevice, atRest: boolean): Promise<void> {
  const { journal } = target.gate;
  const revisions = new Set<Json | undefined>();
  const moved: Journal['moving'] = [];
  let earlier: Sample | undefined;
  for (const pauseMs of PAUSES_MS) {
    if (pauseMs > 0) await sleep(pauseMs, undefined, { signal: target.options.signal });
    const later = await sample(target, device);
    revisions.add(later.revision);
    for (const [resource, state] of Object.entries(earlier?.states ?? {})) {
      const fields = differences(state, later.states[resource] ?? state);
      moved.push(...fields.map(({ pointer }) => ({ device_id: device.id, resource, field: pointer })));
    }
    earlier = later;
  }
  // Once it has been driven, a command of ours may have ended meanwhile.
  if (revisions.size > 1 && !atRest) return;
  if (revisions.size > 1 && (await target.meetsOtherClient())) return;
  // A revision that every read advances is the endpoint's own fault (PROTO-023), and for the tests to find.
  if (revisions.size === PAUSES_MS.length) return;
  for (const field of moved) if (!journal.moving.some((known) => jsonEquals(known, field))) journal.moving.push(field);
  if (revisions.size === 1) return;
  const exclude = moved.length > 0 ? `, or list ${movingFields(journal, device.id)} under hash_exclusions` : '';
  journal.disturb(
    `the revision of ${device.id} moves with nothing sent, so no test can tell what its own command did`,
    `end any other client of the endpoint${exclude}`,
  );
}

function movingFields({ moving }: Journal, deviceId: string): string {
  const fields = moving.flatMap((one) => (one.device_id === deviceId ? `${one.field} of ${one.resource}` : []));
  return [...fields.slice(0, FIELDS_NAMED), ...(fields.length > FIELDS_NAMED ? ['more'] : [])].join(', ');
}

export function unrestNotices(journal: Journal): string[] {
  return [...new Set(journal.moving.map(({ device_id }) => device_id))].map(
    (id) =>
      `the state of ${id} moves with nothing sent, at ${movingFields(journal, id)}; comparisons of state leave that out. List it under hash_exclusions, or its state hashes cannot be reproduced`,
  );
}

/** Finds what moves by itself: at the start, and again once a device has been driven, as a heater then warms up. */
export async function lookForUnrest({ target, subject }: Stage, watched: Set<string>): Promise<void> {
  if (!target || target.gate.journal.disturbance) return;
  const { journal, devices } = target.gate;
  const lively = subject.bindings.filter(({ stands_still, mode }) => !stands_still && mode !== 'replay');
  const watches = [...new Set(lively.map(({ device_id }) => device_id))].map(async (id) => {
    const [device, atRest] = [devices.get(id), !journal.driven.has(id)];
    if (!device || watched.has(`${atRest} ${id}`)) return;
    watched.add(`${atRest} ${id}`);
    // What keeps it from being read is for the tests to report.
    await watch(target, device, atRest).catch(() => undefined);
  });
  await Promise.all(watches);
}

/**
 * Whether the test failed on state hashes alone, and a simulator that it took to be at rest was still on its way from
 * an earlier command. A state that never comes to rest, as when each read changes it, excuses nothing.
 */
export async function readTooSoon({ failures, presumedAtRest }: TestRecord, target: Target): Promise<boolean> {
  const { journal, devices, servesHardware } = target.gate;
  const onHashes = failures.every(({ spans = [] }) => spans.some(({ label }) => label?.startsWith('"sha256:')));
  if (failures.length === 0 || !onHashes || servesHardware) return false;
  for (const id of presumedAtRest) {
    const device = devices.get(id);
    if (!device || !journal.driven.has(id) || journal.settling.has(id)) continue;
    const seen = await awaitRest(target, device).catch(() => 'stood' as const);
    if (seen === 'stood') continue;
    journal.settling.set(id, seen === 'settled');
    const then =
      seen === 'settled'
        ? 'tests that compare it now wait until it rests'
        : `it did not rest within ${LONGEST_SETTLING_MS / 1000} s. List what moves under hash_exclusions`;
    journal.notices.add(`the state of ${id} goes on moving after a command, though its realtime_factor is 0; ${then}`);
    if (seen === 'settled') return true;
  }
  return false;
}
