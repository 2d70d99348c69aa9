import { createExpressions } from './expressions.js';
import { FUNCTIONS } from './functions/index.js';

export const expressions = createExpressions(FUNCTIONS);
