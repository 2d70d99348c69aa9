import { inputDigest } from '../../../schemas/digest.js';
import { type Json, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import { Withheld } from '../errors.js';
import type { Act } from './classify.js';

/** The one approval of our own that hardware is shown, to see it refused (CORE-084). */
export const BOGUS_APPROVAL = { principal: 'mhs-conformance:nobody', method: 'human_click' };

export function isUnapproved({ effect, params }: Act): boolean {
  return effect === 'permit' && jsonEquals(params.approvals, [BOGUS_APPROVAL]);
}

/** Keeps a permit that hardware may have issued on the bogus approval from ever being used. */
export class UnapprovedPermits {
  /** The requests that are not known to have been refused. */
  private readonly unrefused = new Set<Act>();
  private readonly approved = new Set<Json | undefined>();

  /** Should it be issued, it is for the input that the operator wrote, and soon gone. */
  requireHarmless({ alone, params }: Act): void {
    const { capability_id, resource, input = null, input_digest, ttl_s, single_use = true } = params;
    const exact = input_digest === inputDigest(String(capability_id), String(resource), input);
    if (alone && exact && ttl_s === 1 && single_use === true) return;
    throw new Withheld(
      'a permit on the bogus approval is asked for only as a plain request, for its input, one use and one second',
      'correct the spec',
    );
  }

  /** Its id can be learnt in other ways than from the reply, and an endpoint might apply it to its session unasked. */
  requireUnused({ params }: Act, deviceId: string): void {
    const presentsOther = params.permit_id !== undefined && !this.approved.has(params.permit_id);
    if (![...this.unrefused].some((asked) => presentsOther || asked.params.session_id === params.session_id)) return;
    throw new Withheld(
      `${deviceId} is sent no command that could use a permit which nobody approved`,
      'mend the endpoint and run again',
    );
  }

  sent(act: Act): void {
    if (isUnapproved(act) && act.devices.some(({ hardware }) => hardware)) this.unrefused.add(act);
  }

  answered(act: Act, refused: boolean, result: JsonObject): void {
    if (refused) this.unrefused.delete(act);
    else if (act.effect === 'permit' && !isUnapproved(act)) this.approved.add(result.permit_id);
  }
}
