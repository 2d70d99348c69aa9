import type { Member } from '../types.js';
import { shape } from './shape.js';

/** In scope in the rules of a catch. */
export const CATCH_VARIABLES: Record<string, Member> = {
  request: { description: 'The request as the test sent it; `{}` when it is not JSON.' },
  text: { description: 'The request as text.' },
  http: {
    description: 'How the request came over HTTP.',
    shape: shape('HTTP request', {
      method: 'Its method.',
      path: 'Its path.',
      headers: 'The headers that the step set or left out.',
    }),
  },
  response: { description: "The subject's response; `{}` when it is not JSON." },
  sent: { description: "The responses to the rules' own requests for this request." },
  event: { description: 'In a rule for notifications, the notification.' },
  history: {
    description: 'The earlier exchanges, discovery included.',
    shape: shape('exchange', {
      request: 'The request as the test sent it.',
      response: "The subject's response, before any rule changed it.",
    }),
  },
};
