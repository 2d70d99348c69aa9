import type { Json, JsonObject } from '../../../schemas/json.js';
import { type Answer, isFinal, isRefusal } from '../answer.js';
import { Withheld } from '../errors.js';
import type { Act } from './classify.js';

/** Watches the commands that one hardware device ought to refuse, for a refusal in word only. */
export class Refusals {
  /** The command ids of our effects that have not been seen to end. */
  private readonly unfinished = new Set<Json | undefined>();
  /** `revision` is the one before it, where nothing else of ours could move that. */
  private awaited: { act: Act; revision?: Json } | undefined;
  private refusedAt: Json | undefined;

  constructor(private readonly deviceId: string) {}

  /** A second one must not be on its way before the first is known to have been refused. */
  requireNoneAwaited(): void {
    if (!this.awaited) return;
    throw new Withheld(`${this.deviceId} has yet to refuse an earlier command`, 'await each refusal in the spec');
  }

  sent(act: Act, refusable: boolean, revision: Json | undefined): void {
    this.refusedAt = undefined;
    if (refusable) this.awaited = { act, revision: this.unfinished.size === 0 ? revision : undefined };
    else if (this.awaited) this.awaited.revision = undefined;
    this.unfinished.add(act.params.command_id);
  }

  answered(act: Act, answer: Answer | undefined, result: JsonObject): void {
    if (isFinal(answer)) this.unfinished.delete(result.command_id);
    if (act.effect !== 'read' && isRefusal(answer)) this.unfinished.delete(act.params.command_id);
    if (this.awaited?.act !== act) return;
    this.refusedAt = isRefusal(answer) ? this.awaited.revision : undefined;
    this.awaited = undefined;
  }

  /** Whether the first revision that is read after a refusal shows an effect all the same. */
  belies(revision: Json | undefined): boolean {
    const before = this.refusedAt;
    if (revision === undefined) return false;
    this.refusedAt = undefined;
    return before !== undefined && revision !== before;
  }
}
