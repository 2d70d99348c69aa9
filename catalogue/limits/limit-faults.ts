import { asText, type Json, type JsonObject } from '../../schemas/json.js';
import { TEST_HOOKS } from '../classes.js';
import { effectiveLimits } from './effective-limits.js';
import type { LimitFault } from './limit-rule.js';
import { bindingsMatching, bindingsOf, envelopeOf, overlayOf } from './limit-sources.js';

const ENVELOPE_KEY = /^(x-)?cap\.([\w.-]+\.v\d+|([\w.-]+\.)?\*)$/;

/** CORE-043: every defect of a device's limits that must keep an endpoint from starting. */
export function limitFaults(manifest: JsonObject, overlay?: Json): LimitFault[] {
  const isUnbound = (key: string): boolean => bindingsMatching(manifest, key).length === 0;
  const envelopeFaults = Object.keys(envelopeOf(manifest)).flatMap((key): LimitFault[] => {
    if (!ENVELOPE_KEY.test(key)) {
      return [
        { rule: 'envelope-key-invalid', path: key, message: `envelope key ${key} is no capability id or pattern` },
      ];
    }
    if (!isUnbound(key) || key.startsWith(TEST_HOOKS)) return [];
    return [{ rule: 'envelope-unbound', path: key, message: `envelope key ${key} matches no bound capability` }];
  });
  const overlayFaults = overlayOf(manifest, overlay)
    .filter(([key]) => isUnbound(key))
    .map(([key]) => ({ rule: 'overlay-unbound', path: key, message: `the overlay limits ${key}, which is not bound` }));
  const bindingFaults = bindingsOf(manifest).flatMap((binding) =>
    effectiveLimits(manifest, binding, { overlay }).faults.map((fault) => ({
      ...fault,
      message: `${asText(binding.capability_id) ?? 'a binding'}: ${fault.message}`,
    })),
  );
  return [...envelopeFaults, ...overlayFaults, ...bindingFaults];
}
