import type { ResolvedBinding } from '../../../catalogue/binding.js';
import { CONFIGURE_CLASS } from '../../../catalogue/classes.js';
import { type BindingConsent, type ConsentedInput, consentOf } from '../../../catalogue/consent.js';
import { SEE_PLAN } from '../../../catalogue/runnable.js';
import { fixtureFor } from '../../../catalogue/subject.js';
import { without } from '../../../schemas/digest.js';
import type { Fixtures } from '../../../schemas/fixtures.js';
import { isObject, type Json, jsonEquals } from '../../../schemas/json.js';
import { Withheld } from '../errors.js';
import type { Act } from './classify.js';

/** A name of our own, which no driver can know. */
const MADE_UP = /mhs[-_]conformance/;
const ENVELOPE = ['session_id', 'device_id', 'command_id', 'expected_revision', 'deadline_ms', 'permit_id', 'trace_id'];

/** The methods that name a binding and an input, and their parameters. No operator can write any other. */
const FORMS: Record<string, { resource: string; input: string; further: string[] } | undefined> = {
  'mhs.command': { resource: 'resource', input: 'input', further: ['capability_id'] },
  'mhs.resource.write': { resource: 'resource_id', input: 'patch', further: [] },
  'mhs.safety.permit': {
    resource: 'resource',
    input: 'input',
    further: ['capability_id', 'input_digest', 'ttl_s', 'approvals', 'single_use', 'reason'],
  },
};

function holds(inputs: readonly ConsentedInput[], input: Json | undefined): boolean {
  return inputs.some((consented) => jsonEquals(consented.input, input));
}

function mayRefuse(consent: BindingConsent, input: Json | undefined): boolean {
  if (!consent.written || !isObject(input)) return false;
  const padding = Object.keys(input).filter((name) => MADE_UP.test(name));
  return holds(consent.carried, without(input, ...padding)) || holds(consent.refused(), input);
}

/** What the operator's fixtures let each binding be sent, should its device be hardware. */
export class Consent {
  private readonly byDevice = new Map<string, BindingConsent[]>();

  constructor(
    private readonly bindings: readonly ResolvedBinding[] = [],
    private readonly fixtures: Fixtures = {},
  ) {}

  of(deviceId: string): BindingConsent[] {
    const consents =
      this.byDevice.get(deviceId) ??
      this.bindings
        .filter(({ device_id }) => device_id === deviceId)
        .map((binding) => consentOf(binding, fixtureFor(this.fixtures, binding.device, binding.declared)));
    this.byDevice.set(deviceId, consents);
    return consents;
  }

  /** Throws `Withheld` unless the operator has agreed to all that the act could make this device do. */
  require({ method, params }: Act, deviceId: string, refusable: boolean): void {
    const form = Object.hasOwn(FORMS, method) ? FORMS[method] : undefined;
    if (!form) throw unwritten(`${method} is never sent to the hardware ${deviceId}, as no fixture can describe it`);
    const known = [...ENVELOPE, form.resource, form.input, ...form.further];
    const stray = Object.keys(params).find((name) => !known.includes(name) && !MADE_UP.test(name));
    if (stray) throw unwritten(`${method} is not sent to the hardware ${deviceId} with the parameter ${stray}`);
    const capabilityId = method === 'mhs.resource.write' ? CONFIGURE_CLASS : params.capability_id;
    const ofClass = this.boundTo(deviceId, capabilityId);
    if (ofClass.length === 0) {
      // It is meant for another device, and this one has nothing that could run it.
      const named = params.device_id;
      if (typeof named === 'string' && this.boundTo(named, capabilityId).length > 0) return;
      throw unwritten(`the hardware ${deviceId} does not bind ${capabilityId}, so it has no fixture for it`);
    }
    // Where the resource is left out or wrong, an endpoint may take any binding of the class.
    const exact = ofClass.filter(({ binding }) => binding.resource === params[form.resource]);
    const input = params[form.input];
    for (const consent of exact.length > 0 ? exact : ofClass) {
      if (holds(consent.carried, input) || (refusable && mayRefuse(consent, input))) continue;
      const what = consent.written ? 'did not write this input' : 'wrote no input';
      throw unwritten(`the operator ${what} for ${capabilityId} on ${consent.binding.resource} of ${deviceId}`);
    }
  }

  private boundTo(deviceId: string, capabilityId: Json | undefined): BindingConsent[] {
    return this.of(deviceId).filter(({ binding }) => binding.capability_id === capabilityId);
  }
}

function unwritten(reason: string): Withheld {
  return new Withheld(reason, `hardware is sent only what --fixtures holds; ${SEE_PLAN}`);
}
