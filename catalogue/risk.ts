import { asObject, type JsonObject } from '../schemas/json.js';
import { isHardware, RISK_CLASSES, type RiskClass } from '../schemas/wire.js';
import type { CapabilityClass } from './classes.js';

/** A binding may raise its class's risk; an extension that states none has the device's (CORE-012). */
export function riskOf(manifest: JsonObject, declared: JsonObject, entry: CapabilityClass | undefined): RiskClass {
  const own = asObject(declared.semantics).risk_class ?? asObject(declared['x-mhs-class']).risk_class;
  const stated = [own, entry?.risk_class];
  if (!entry && (own === undefined || isHardware(manifest))) stated.push(asObject(manifest.safety).risk_class);
  return RISK_CLASSES.findLast((risk) => stated.includes(risk)) ?? 'R3';
}
