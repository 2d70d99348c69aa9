import { createParser } from 'eventsource-parser';
import { BOUNDS } from '../../../schemas/bounds.js';
import { asObject } from '../../../schemas/json.js';
import type { Listener } from '../transport.js';
import { decodeEvent, type StrayLines, tooLarge } from './decode.js';

const BYTE_ORDER_MARK = '\xef\xbb\xbf';
/** A frame without a name is a `message`. */
const OUR_NAMES = [undefined, 'message', 'mhs.event'];

type SseSink = { onNotification: Listener; onRetry(milliseconds: number): void; strays: StrayLines };

/**
 * Gives the function that takes the chunks of a `text/event-stream`. The parser sees one character a byte, so that the
 * limit counts bytes, and what is not UTF-8 is found and not mended.
 */
export function eventReader({ onNotification, onRetry, strays }: SseSink): (chunk: Buffer) => void {
  const parser = createParser({
    maxBufferSize: BOUNDS.replyBytes,
    onRetry: (milliseconds) => Number.isSafeInteger(milliseconds) && onRetry(milliseconds),
    onEvent({ id, event, data }) {
      const bytes = Buffer.from(data, 'latin1');
      const message = decodeEvent(bytes);
      // A keep-alive is nobody's business. An event under a wrong name is.
      if (data === '' || (!OUR_NAMES.includes(event) && asObject(message).method !== 'mhs.event')) return;
      if (strays.admits(message, bytes)) onNotification({ message, sse: { id: utf8(id), event: utf8(event) } });
    },
    onError({ type }) {
      if (type !== 'max-buffer-size-exceeded') return;
      strays.add(tooLarge().message);
      parser.reset();
    },
  });
  let opening: string | undefined = '';
  let afterReturn = false;
  return (chunk) => {
    let text = (opening ?? '') + chunk.toString('latin1');
    // The parser knows a byte order mark only in one piece.
    opening = opening !== undefined && BYTE_ORDER_MARK.startsWith(text) ? text : undefined;
    if (opening !== undefined) return;
    // It would also hold back a line that ends in CR until more comes.
    if (afterReturn && text.startsWith('\n')) text = text.slice(1);
    afterReturn = text.endsWith('\r');
    parser.feed(text.replace(/\r\n?/g, '\n'));
  };
}

function utf8(bytes: string | undefined): string | undefined {
  return bytes && Buffer.from(bytes, 'latin1').toString();
}
