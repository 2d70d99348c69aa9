import type { Member } from '../types.js';
import { shape } from './shape.js';
import { NOTIFICATION, REQUEST, responseTo } from './wire.js';

/** In scope in the rules of a catch. */
export const CATCH_VARIABLES: Record<string, Member> = {
  request: { description: 'The request as the test sent it; `{}` when it is not JSON.', shape: REQUEST },
  text: { description: 'The request as text.' },
  http: {
    description: 'How the request came over HTTP.',
    shape: shape('HTTP request', {
      method: 'Its method.',
      path: 'Its path.',
      headers: 'The headers that the step set or left out.',
    }),
  },
  response: { description: "The subject's response; `{}` when it is not JSON.", shape: responseTo() },
  sent: { description: "The responses to the rules' own requests for this request.", shape: responseTo() },
  event: { description: 'In a rule for notifications, the notification.', shape: NOTIFICATION },
  history: {
    description: 'The earlier exchanges, discovery included.',
    shape: shape('exchange', {
      request: { description: 'The request as the test sent it.', shape: REQUEST },
      response: { description: "The subject's response, before any rule changed it.", shape: responseTo() },
    }),
  },
};
