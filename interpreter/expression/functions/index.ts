import type { FunctionDefinition } from '../types.js';
import { GENERAL_FUNCTIONS } from './general.js';
import { PROTOCOL_FUNCTIONS } from './protocol.js';

export const FUNCTIONS: FunctionDefinition[] = [...GENERAL_FUNCTIONS, ...PROTOCOL_FUNCTIONS];
