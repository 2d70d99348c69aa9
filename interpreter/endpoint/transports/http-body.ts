import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { TransportFault } from '../errors.js';
import { excerpt } from './decode.js';

const MOST_CODINGS = 4;
const CHUNK_BYTES = 256 * 1024;

const DECODERS = new Map<string, 'createGunzip' | 'createInflate' | 'createBrotliDecompress'>([
  ['gzip', 'createGunzip'],
  ['x-gzip', 'createGunzip'],
  ['deflate', 'createInflate'],
  ['br', 'createBrotliDecompress'],
]);

/** The content with its codings undone (RFC 9110 §8.4). We ask for none, but a proxy need not heed that. */
export function contentOf(response: IncomingMessage, fail: (fault: Error) => void): Readable {
  const named = response.headers['content-encoding'];
  if (named === undefined) return response;
  const unreadable = (why: string): void =>
    fail(new TransportFault('garbled', `the reply has the content coding ${excerpt(named)}, ${why}`));
  const codings = (named.toLowerCase().match(/[^\s,]+/g) ?? []).filter((coding) => coding !== 'identity');
  const makers = codings.flatMap((coding) => DECODERS.get(coding) ?? []);
  if (makers.length < codings.length || makers.length > MOST_CODINGS) {
    unreadable('which was not asked for; only gzip, deflate and br can be read');
    return response;
  }
  const zlib = process.getBuiltinModule('node:zlib');
  return makers.reduceRight<Readable>((coded, maker) => {
    const decoder = zlib[maker]({ chunkSize: CHUNK_BYTES });
    decoder.on('error', ({ message }) => unreadable(`but does not unpack: ${message}`));
    // No content at all, as of a 204, would count as cut short.
    coded.on('end', () => (coded.readableDidRead ? decoder.end() : decoder.push(null)));
    return coded.pipe(decoder, { end: false }).on('close', () => coded.readableEnded || coded.destroy());
  }, response);
}
