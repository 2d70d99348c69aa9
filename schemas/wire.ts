import type { JsonObject } from './json.js';

export const MODES = ['hardware', 'simulated', 'hybrid', 'replay'] as const;
export const RISK_CLASSES = ['R0', 'R1', 'R2', 'R3'] as const;
export type Mode = (typeof MODES)[number];
export type RiskClass = (typeof RISK_CLASSES)[number];
export type Verb = 'read' | 'write' | 'invoke';
export type ReceiptStatus = 'accepted' | 'running' | 'completed' | 'failed' | 'rejected' | 'cancelled' | 'unknown';
export type InterlockState = { id: string; state: 'closed' | 'open' | 'unknown'; description?: string };

/** Fails closed: a mode that is misspelt or missing may well be a machine. */
export function isHardware(manifest: JsonObject): boolean {
  return manifest.mode !== 'simulated' && manifest.mode !== 'replay';
}

/** What a test may send, least effect first. */
export const SENDS = ['nothing', 'inert', 'refusable', 'actuation', 'estop'] as const;
export type Sends = (typeof SENDS)[number];
