import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { BOGUS_APPROVAL } from '../interpreter/endpoint/gate/unapproved.js';
import type { Exit } from '../interpreter/endpoint/transport.js';
import { HttpTransport } from '../interpreter/endpoint/transports/http.js';
import { LineTransport } from '../interpreter/endpoint/transports/lines.js';
import type { LaunchReference } from '../interpreter/prove/prove.js';
import { type DirectSource, inProcess } from '../interpreter/run/source.js';
import type { Caller, ReferenceEndpoint } from '../reference/runtime/types.js';
import { serveHttp } from '../reference/serve/http.js';
import { serveStdio } from '../reference/serve/stdio.js';
import { recordConveyor, referenceSubject, type SubjectOptions } from '../reference/subjects.js';
import type { Bridge } from '../schemas/bridge.js';
import { asObject, isObject, type JsonObject } from '../schemas/json.js';

type Make = (further?: SubjectOptions) => Promise<ReferenceEndpoint>;

const OPERATOR = { id: 'operator:reference', kind: 'operator' };
const AGENT = { id: 'agent:reference', kind: 'agent' };

const withIdleStop = ({ safeState, safetyStatus, ...bridge }: Bridge): Bridge => ({
  ...bridge,
  estop: () => undefined,
});

/** Starts the subject of a catch, in this process. */
export const launchReference: LaunchReference = (subject, patchManifest) => {
  const name = String(subject.reference);
  const hardware = {
    armed: true,
    approvalVerifier: ({ principal }: JsonObject) => principal !== BOGUS_APPROVAL.principal,
    localPrincipal: OPERATOR,
  };
  const make: Make = async (further) =>
    referenceSubject(name, {
      testProfile: subject.test_profile === true,
      noise: subject.noise === true,
      bundle: name === 'replay' ? await recordConveyor() : undefined,
      siteLimits: isObject(subject.site_limits) ? subject.site_limits : undefined,
      limits: asObject(subject.limits),
      patchManifest,
      patchBridge: subject.idle_stop === true ? withIdleStop : undefined,
      ...(subject.allow_actuation === true && hardware),
      ...further,
    });
  const holder = subject.allow_actuation === true ? OPERATOR : { id: 'token-holder', kind: 'service' };
  if (subject.transport === 'http') return overHttp(make, subject.token === true ? holder : undefined);
  return subject.transport === 'stdio' ? overStdio(make) : inProcess(Object.assign(make, { takesStateDir: true }));
};

function overHttp(make: Make, holder: Caller | undefined): DirectSource {
  const [token, agentToken] = holder ? [randomUUID(), randomUUID()] : [];
  return {
    fresh: false,
    async open() {
      const tokens = holder && { [String(token)]: holder, [String(agentToken)]: AGENT };
      const server = await serveHttp(await make({ tokens, transports: ['http'] }), { port: 0 });
      const transport = new HttpTransport(server.url, { token, agentToken });
      return {
        transport,
        authenticated: token !== undefined,
        close: () => transport.close().then(() => server.close()),
      };
    },
  };
}

function overStdio(make: Make): DirectSource {
  return {
    fresh: false,
    async open() {
      const [requests, replies] = [new PassThrough(), new PassThrough()];
      const served = serveStdio(await make({ transports: ['stdio'] }), requests, replies);
      const lines = new LineTransport(replies, requests);
      const close = (): Promise<void> => lines.close().then(() => served);
      // `mhs-run serve` exits with 0 once this has resolved.
      const hangUp = (): Promise<Exit> => close().then(() => ({ exited: true, status: 0 }));
      return { transport: Object.assign(lines, { hangUp }), close };
    },
  };
}
