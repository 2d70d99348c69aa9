import { asObject, isObject, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import type { Core, Resource, ServedDevice } from '../model.js';
import { readState, resourceHash, type Sample, sample } from '../state.js';
import { publish } from './publish.js';
import { controlEvent, type Occurrence, type Subscription, type Topic } from './subscription.js';

export type Target = Topic & { device: ServedDevice };

const STATE_STREAMS = ['state', 'telemetry'];
const REPLAY_PAUSE_MS = 5;

function stateEvent(stream: string, resource: Resource, revision: number, state: JsonObject): Occurrence {
  return { stream, resource_id: resource.id, revision, state_hash: resourceHash(resource, state), payload: state };
}

/** Tells subscribers of each resource that differs from `before`; of all, when there is no `before`. */
export function publishStates(device: ServedDevice, after: Sample | undefined, before?: Sample): void {
  if (device.subscriptions.size === 0) return;
  for (const resource of device.resources.values()) {
    const state = after?.states[resource.id];
    if (!isObject(state) || jsonEquals(state, before?.states[resource.id])) continue;
    for (const stream of STATE_STREAMS) publish(device, stateEvent(stream, resource, device.revision, state));
  }
}

export async function publishCurrentStates(core: Core, device: ServedDevice): Promise<void> {
  if (device.subscriptions.size > 0) publishStates(device, await sample(core, device));
}

function resourcesOf({ stream, device, resourceId }: Target): Resource[] {
  if (!STATE_STREAMS.includes(stream)) return [];
  return [...device.resources.values()].filter(({ id }) => resourceId === undefined || id === resourceId);
}

/** A resource that declares periodic sampling changes without being commanded, so it is polled. */
export function samplePeriodically(core: Core, subscription: Subscription, target: Target): void {
  const { device } = target;
  for (const resource of resourcesOf(target)) {
    const { mode, rate_hz: rate } = asObject(resource.declared.sampling);
    if (mode !== 'periodic' || typeof rate !== 'number' || rate <= 0) continue;
    const poll = async (): Promise<void> => {
      if (subscription.closed) return;
      const state = await readState(device, resource.id).catch(() => undefined);
      if (state) {
        subscription.offer({ ...stateEvent(target.stream, resource, device.revision, state), device_id: device.id });
      }
      core.clock.after(1000 / rate, () => void poll());
    };
    core.clock.after(1000 / rate, () => void poll());
  }
}

function* recordedEvents(targets: Target[]): Generator<Occurrence> {
  for (const target of targets) {
    for (const frame of target.device.recording?.frames.values() ?? []) {
      for (const resource of resourcesOf(target)) {
        const state = frame.state[resource.id];
        if (!isObject(state)) continue;
        yield { ...stateEvent(target.stream, resource, frame.revision, state), device_id: target.device.id };
      }
    }
  }
  yield controlEvent({ type: 'replay_end' });
}

/** Plays every recorded frame, no faster than the subscriber takes them, and then says that it is over (FID-024). */
export function playRecording(core: Core, subscription: Subscription, targets: Target[]): void {
  const events = recordedEvents(targets);
  const play = (): void => {
    while (!subscription.closed && subscription.room > 0 && !subscription.holding) {
      const next = events.next();
      if (next.done) return;
      subscription.offer(next.value);
    }
    if (!subscription.closed) core.clock.after(REPLAY_PAUSE_MS, play);
  };
  // After a pause, so that the reply with the subscription's id comes first.
  core.clock.after(REPLAY_PAUSE_MS, play);
}
