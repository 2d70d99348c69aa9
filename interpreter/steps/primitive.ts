import type { Sends } from '../../schemas/wire.js';
import type { Checker } from '../compile/checker.js';
import type { Fields } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import type { Shape } from '../expression/types.js';
import type { Frame, Named } from '../frame/frame.js';

/** One kind of step. The spec schema, the checks and the reference in the docs follow from these. */
export type Primitive = {
  name: string;
  /** Its own key, whose description is the primitive's, and the keys that may stand beside it. */
  fields: Fields;
  /** What `as` names: an `answer`, which `$step` then knows too, or any other `value`. Without it, `as` is refused. */
  names?: 'answer' | 'value';
  shape?: Shape;
  /** The method that it always sends. */
  method?: string;
  /** The least `sends` that a test with this step must declare. */
  sends?(step: Node): Sends;
  /** Only where names come into scope; otherwise each field is checked by its form. Returns the shape of `as`. */
  check?(step: Node, checker: Checker, primitive: Primitive): Shape | undefined;
  run(step: Node, frame: Frame): Promise<Named | undefined>;
};
