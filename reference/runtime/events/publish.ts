import type { JsonObject } from '../../../schemas/json.js';
import type { ServedDevice } from '../model.js';
import { controlEvent, type Occurrence, type Topic } from './subscription.js';

function covers(topic: Topic, device: ServedDevice, event: Occurrence): boolean {
  const fits = (wanted: string | undefined, actual: unknown): boolean =>
    wanted === undefined || actual === undefined || wanted === actual;
  return (
    topic.deviceId === device.id &&
    topic.stream === event.stream &&
    fits(topic.resourceId, event.resource_id) &&
    fits(topic.capabilityId, event.capability_id)
  );
}

/** With `sessionId`, only that session's subscriptions hear of it. */
export function publish(device: ServedDevice, event: Occurrence, sessionId?: string): void {
  for (const subscription of device.subscriptions) {
    if (sessionId !== undefined && subscription.sessionId !== sessionId) continue;
    if (subscription.topics.some((topic) => covers(topic, device, event))) {
      subscription.offer({ ...event, device_id: device.id });
    }
  }
}

/** Reaches every subscriber of the device, whatever streams it asked for (EVT-005). */
export function publishSafety(device: ServedDevice, event: string, facts: JsonObject = {}): void {
  const members = { type: 'safety', event, device_id: device.id, estop_engaged: device.latch.engaged, ...facts };
  for (const subscription of device.subscriptions) subscription.enqueue(controlEvent(members));
}
