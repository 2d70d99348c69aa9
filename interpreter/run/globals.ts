import { resolveSubject, type Subject } from '../../catalogue/subject.js';
import { asList, type Json, type JsonObject } from '../../schemas/json.js';
import type { Discovery } from '../endpoint/discover.js';
import type { Link, Target } from '../endpoint/target.js';
import type { RUN_MEMBERS } from '../expression/shapes/globals.js';
import { Scope } from '../frame/scope.js';
import { interlockHook } from '../steps/hooks.js';
import type { Settings } from './options.js';

/** An endpoint, or manifest files, as specs see it. */
export type Stage = { discovery: Discovery; target: Target | undefined; subject: Subject; globals: Scope };

/** `links` are those of every endpoint of the run so far. */
export function stageOf(
  discovery: Discovery,
  target: Target | undefined,
  settings: Settings,
  links: readonly Link[],
): Stage {
  const { hello, manifests, published } = discovery;
  const { fixtures } = settings;
  const subject = resolveSubject(manifests, { published, summaries: asList(hello?.devices), fixtures });
  const harness = target?.link.harness;
  const members: Record<keyof typeof RUN_MEMBERS, () => Json> = {
    profile: () => settings.profile,
    level: () => settings.level,
    transport: () => target?.link.transport.kind ?? 'none',
    in_process: () => harness !== undefined,
    allow_actuation: () => settings.allowActuation,
    read_only: () => settings.readOnly,
    gate_shut: () => !settings.allowActuation && (target?.gate.servesHardware ?? false),
    has_approvals: () => settings.approvals !== undefined,
    unarmed: () => fixtures?.unarmed ?? [],
    authenticated: () => target?.link.authenticated ?? false,
    remote: () => target?.link.remote ?? false,
    hooked_interlocks: () => subject.interlocks.filter((interlock) => interlockHook(interlock, subject, fixtures)),
    uninstrumented: () => [...new Set(harness?.uninstrumented.map(({ device_id }) => device_id))],
    moving: () => [...(target?.options.journal.moving ?? [])],
    disturbance: () => target?.options.journal.disturbance ?? null,
    published: () => published,
    receipts: () => [...(target?.client.receipts ?? [])],
    stray_lines: () => links.flatMap(({ transport }) => transport.strayLines()),
    journal: () => [...(target?.options.journal.entries ?? [])],
    bridge_calls: () => links.flatMap((link) => link.harness?.calls ?? []),
  };
  const run: JsonObject = {};
  for (const [name, get] of Object.entries(members)) Object.defineProperty(run, name, { get, enumerable: true });
  const { bindings, interlocks, probe, primary } = subject;
  const globals = new Scope();
  for (const [name, value] of Object.entries({
    hello,
    devices: manifests,
    bindings,
    interlocks,
    probe,
    primary,
    run,
  })) {
    globals.bind(name, value);
  }
  return { discovery, target, subject, globals };
}
