import { generateKeyPairSync, randomBytes, sign, X509Certificate } from 'node:crypto';

const DAY_MS = 86_400_000;

function der(tag, ...parts) {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts) => der(0x30, ...parts);
const oid = (hex) => der(0x06, Buffer.from(hex, 'hex'));
const TRUE = der(0x01, Buffer.from([0xff]));
const ECDSA_WITH_SHA256 = sequence(oid('2a8648ce3d040302'));

const commonName = (text) => sequence(der(0x31, sequence(oid('550403'), der(0x0c, Buffer.from(text)))));
const utcTime = (ms) => der(0x17, Buffer.from(new Date(ms).toISOString().replace(/^\d\d|[-:T]|\.\d+/g, '')));
const basicConstraints = (isAuthority) =>
  sequence(oid('551d13'), TRUE, der(0x04, isAuthority ? sequence(TRUE) : sequence()));
const addressName = (ip) => sequence(oid('551d11'), der(0x04, sequence(der(0x87, Buffer.from(ip.split('.'))))));

/** A new key and its X.509 certificate, as PEM. Without an `issuer` it is an authority that signs itself. */
export function certificate(name, { issuer, ip, validDays = 1 } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const signed = sequence(
    der(0xa0, der(0x02, Buffer.from([2]))),
    der(0x02, Buffer.from([1]), randomBytes(8)),
    ECDSA_WITH_SHA256,
    commonName(issuer?.name ?? name),
    sequence(utcTime(Date.now() - 2 * DAY_MS), utcTime(Date.now() + validDays * DAY_MS)),
    commonName(name),
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(basicConstraints(!issuer), ...(ip ? [addressName(ip)] : []))),
  );
  const signature = der(0x03, Buffer.from([0]), sign('sha256', signed, issuer?.key ?? key));
  return { name, key, cert: new X509Certificate(sequence(signed, ECDSA_WITH_SHA256, signature)).toString() };
}
