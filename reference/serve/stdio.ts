import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import { asObject } from '../../schemas/json.js';
import type { ReferenceEndpoint } from '../runtime/types.js';
import { decodeFrame, errorFrame, NOT_UTF8, tooLarge } from './frames.js';
import { linesOf, OVERLONG } from './lines.js';

/** Time for quick requests that came just before the end of input to be answered rather than cancelled. */
const LAST_ANSWERS_MS = 50;

function withinLineLimit(frame: string): string {
  if (Buffer.byteLength(frame) <= BOUNDS.replyBytes) return frame;
  return errorFrame('MHS.LIMIT.PAYLOAD_TOO_LARGE', tooLarge(BOUNDS.replyBytes), asObject(JSON.parse(frame)).id);
}

/**
 * Serves one JSON message a line (TPT-004). When the input ends or the host stops reading, it closes the endpoint,
 * and resolves once running work has stopped (TPT-008).
 */
export async function serveStdio(endpoint: ReferenceEndpoint, input: Readable, output: Writable): Promise<void> {
  let isHostGone = false;
  function hangUp(): void {
    isHostGone = true;
    input.destroy();
  }
  function write(frame: string | undefined): void {
    if (output.writableLength > BOUNDS.replyBytes) hangUp();
    if (frame === undefined || isHostGone) return;
    if (!output.write(`${withinLineLimit(frame)}\n`)) channel.pause();
  }

  const maxBytes = endpoint.limits.max_request_bytes;
  const channel = endpoint.connect(write);
  output.on('error', hangUp).on('drain', () => channel.resume());
  const answers = new Set<Promise<void>>();
  // No answer is awaited here, so an e-stop or a cancel never waits behind a running command (CORE-079).
  function serve(frame: string): void {
    const answer = channel
      .send(frame)
      .then(write)
      .finally(() => answers.delete(answer));
    answers.add(answer);
  }

  try {
    for await (const line of linesOf(input, maxBytes)) {
      const frame = line === OVERLONG ? line : decodeFrame(line);
      if (frame === OVERLONG) write(errorFrame('MHS.LIMIT.PAYLOAD_TOO_LARGE', tooLarge(maxBytes)));
      else if (frame === undefined) write(errorFrame('MHS.PROTOCOL.PARSE_ERROR', NOT_UTF8));
      else if (frame.trim() !== '') serve(frame);
    }
  } catch (error) {
    if (!isHostGone) throw error;
  } finally {
    await Promise.race([Promise.all(answers), sleep(LAST_ANSWERS_MS)]);
    await endpoint.close();
    await Promise.all(answers);
    channel.close();
  }
  if (!isHostGone) await new Promise((flushed) => output.write('', flushed));
}
