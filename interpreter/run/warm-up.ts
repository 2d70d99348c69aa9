import { checkValue } from '../../schemas/device-schema.js';
import { validatorOf } from '../../schemas/fixed-validators.js';

/** Loads what every run soon needs, for one that would otherwise sit and wait for its endpoint to start. */
export function warmUp(): void {
  validatorOf('manifest');
  checkValue({ type: 'object', required: ['a'], properties: { a: { type: 'number', minimum: 0 } } }, {});
}
