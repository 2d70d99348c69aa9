import type { Sends } from '../../schemas/wire.js';
import type { Checker } from '../compile/checker.js';
import { EXPRESSION, type Fields, type Form, NUMBER, optional, record, required, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import type { Shape } from '../expression/types.js';
import type { Frame, Named } from '../frame/frame.js';

/** One kind of step. The spec schema, the checks and the reference in the docs follow from these. */
export type Primitive = {
  name: string;
  /** Its own key, and those that may stand beside it. */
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

type Definition = Omit<Primitive, 'name' | 'fields'> & { description: string; beside?: Fields };

/** `form` is that of its own key; `beside` are the other keys that it takes. */
export function primitive(name: string, form: Form, { description, beside, ...rest }: Definition): Primitive {
  return { name, fields: { [name]: required(form, description), ...beside }, ...rest };
}

const OVERRIDES: Fields = {
  session_id: optional(VALUE, "A session other than the run's own."),
  device_id: optional(VALUE, 'A device id other than that of `to`.'),
  deadline_ms: optional(NUMBER, 'A deadline other than the usual one.'),
};

/** `{to, …parameters}`, or just what `to` would be. */
export function aimedForm(parameters: Fields): Form {
  const to = required(VALUE, 'A binding. Where only the device counts, a manifest will do.');
  return record({ to, ...parameters, ...OVERRIDES }, EXPRESSION);
}
