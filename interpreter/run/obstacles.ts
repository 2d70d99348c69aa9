import type { TestPlan } from '../compile/plan.js';
import { ALLOW_ACTUATION, DROP_READ_ONLY, Withheld } from '../endpoint/gate/withheld.js';
import type { Target } from '../endpoint/target.js';

/** Why a test may not even begin, going by what it says it sends. The gate still judges each message. */
export async function obstacleTo({ sends }: TestPlan, target: Target): Promise<Withheld | undefined> {
  const { readOnly, allowActuation, journal } = target.options;
  if (sends === 'nothing') return undefined;
  if (readOnly) return new Withheld('--read-only sends no command (CON-022)', DROP_READ_ONLY);
  if (sends === 'inert' || !target.gate.servesHardware) return undefined;
  if (!allowActuation && !(sends === 'refusable' && target.link.harness)) {
    const risk = sends === 'refusable' ? 'would run if the endpoint failed to refuse them' : 'actuate';
    return new Withheld(`the endpoint serves hardware, and this test's commands ${risk} (CON-031)`, ALLOW_ACTUATION);
  }
  if (sends !== 'estop') return undefined;
  await target.settle();
  if (journal.unsettled.size === 0) return undefined;
  return new Withheld(
    'the outcome of an earlier command to hardware is unknown, so a stop could not be reset',
    'see what the machine did, and run again',
  );
}
