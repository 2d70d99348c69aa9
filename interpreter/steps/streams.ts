import { asObject } from '../../schemas/json.js';
import type { Node } from '../compile/node.js';
import type { EventStream, Notification } from '../endpoint/transport.js';
import { wrongType } from '../frame/evaluator.js';
import type { Frame, RunningTest } from '../frame/frame.js';

/** `overflowed`: more came than a listener keeps. */
export type Inbox = {
  notifications: Notification[];
  overflowed?: boolean;
  stream?: EventStream;
  onArrival?: () => void;
};

const inboxes = new WeakMap<RunningTest, Inbox[]>();

/** The streams of one test; the index is the handle. */
export function inboxesOf(test: RunningTest): Inbox[] {
  const own = inboxes.get(test) ?? [];
  inboxes.set(test, own);
  return own;
}

export async function inboxAt(node: Node, frame: Frame): Promise<Inbox> {
  const stream = await frame.present(node);
  const inbox = inboxesOf(frame.test)[Number(asObject(stream).handle)];
  if (!inbox) throw wrongType(node, 'what a listen step named', stream);
  return inbox;
}
