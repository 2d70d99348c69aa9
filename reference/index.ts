export {
  type Bridge,
  BridgeSignal,
  Busy,
  type CallContext,
  Cancelled,
  type Channel,
  type Device,
  type DeviceContext,
  DriverFailed,
  type Endpoint,
  OutcomeUnknown,
} from '../schemas/bridge.js';
export type { Json, JsonObject } from '../schemas/json.js';
export type { InterlockState } from '../schemas/wire.js';
export { createEndpoint } from './runtime/endpoint.js';
export type {
  ApprovalVerifier,
  EndpointLimits,
  EndpointOptions,
  Principal,
  RecordedFrame,
  Recording,
  ReferenceEndpoint,
} from './runtime/types.js';
export { type HttpServer, serveHttp } from './serve/http.js';
export { serveStdio } from './serve/stdio.js';
