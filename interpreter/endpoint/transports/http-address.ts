import { UsageError } from '../../../schemas/input-file.js';

export const RPC_PATH = '/mhs/v1/rpc';
const MHS_PORT = '7400';
const NO_ADDRESS = 'the endpoint must be an http://, https:// or mhs:// URL, such as http://127.0.0.1:7400';
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/;

/** `prefix` is the path in front of every route, as behind a gateway. */
export type HttpAddress = { secure: boolean; origin: string; host: string; port: number; prefix: string };

/** `mhs://` is plain HTTP on loopback, unless certificates were given, and HTTPS elsewhere. */
export function parseAddress(text: string, hasCertificates: boolean): HttpAddress {
  // No message repeats the text: it may hold a secret.
  const given = parseUrl(text);
  if (!['http:', 'https:', 'mhs:'].includes(given.protocol)) throw new UsageError(NO_ADDRESS);
  if (given.username || given.password) {
    throw new UsageError("the endpoint's URL must not hold credentials; put the token in MHS_TOKEN");
  }
  if (given.search || given.hash) throw new UsageError("the endpoint's URL must have no query or fragment");
  const url = given.protocol === 'mhs:' ? fromMhs(given, hasCertificates) : given;
  const secure = url.protocol === 'https:';
  if (!secure && !LOOPBACK.test(url.hostname)) {
    throw new UsageError(`plain HTTP is only for loopback addresses (TPT-013); reach ${url.host} with https://`);
  }
  if (!secure && hasCertificates) throw new UsageError('certificates need an https:// endpoint');
  // The path of an mhs:// id names an endpoint or a device, and is no part of a route (TPT-010).
  const path = url.pathname.replace(/\/+$/, '');
  return {
    secure,
    origin: url.origin,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || (secure ? 443 : 80)),
    prefix: path.endsWith(RPC_PATH) ? path.slice(0, -RPC_PATH.length) : path,
  };
}

export function isLoopback({ origin }: HttpAddress): boolean {
  return LOOPBACK.test(new URL(origin).hostname);
}

function fromMhs(given: URL, hasCertificates: boolean): URL {
  const { hostname } = parseUrl(`http://${given.hostname}`);
  const scheme = LOOPBACK.test(hostname) && !hasCertificates ? 'http' : 'https';
  return parseUrl(`${scheme}://${hostname}:${given.port || MHS_PORT}`);
}

function parseUrl(text: string): URL {
  if (!URL.canParse(text)) throw new UsageError(NO_ADDRESS);
  return new URL(text);
}
