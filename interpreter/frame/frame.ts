import type { Subject } from '../../catalogue/subject.js';
import { asObject, type Json, type JsonObject } from '../../schemas/json.js';
import type { Fault } from '../compile/fault.js';
import type { Node, Procedures } from '../compile/node.js';
import { Withheld } from '../endpoint/errors.js';
import type { Target } from '../endpoint/target.js';
import type { Notification } from '../endpoint/transport.js';
import { Evaluator, Scope } from './evaluator.js';
import { TestEnded, type TestRecord } from './test-record.js';

/** What a step hands to its `as`; `facts` go to `$step`. */
export type Named = { value: Json | undefined; facts?: JsonObject };

export const RESTARTS = ['anew', 'cleanly', 'killed'] as const;
export type Restart = (typeof RESTARTS)[number];

/** `overflowed`: more came than a listener keeps. */
export type Inbox = { notifications: Notification[]; overflowed?: boolean; close?(): void; onArrival?(): void };

/** What all steps of one test share. */
export type RunningTest = {
  record: TestRecord;
  /** Absent when only manifest files are tested. */
  target: Target | undefined;
  subject: Subject;
  globals: Scope;
  procedures: Procedures;
  /** Aborted by an interrupt, until cleanup begins. */
  signal: AbortSignal | undefined;
  /** Run in reverse order when the test ends. */
  cleanups: (() => Promise<void>)[];
  /** Requests begun by `start`; the index is the handle. */
  started: Promise<Named | undefined>[];
  /** What each `listen` collects; the index is the handle. */
  inboxes: Inbox[];
  /** Gives the endpoint that takes the place of `old`. */
  restart(old: Target, how: Restart): Promise<Target>;
  runStep(step: Node, frame: Frame): Promise<Named | undefined>;
};

type Trail = { labels: string[]; callers: Node[]; readsOnly: boolean };

/** Where in a test a step runs: its names, and the loops and procedures around it. */
export class Frame extends Evaluator {
  constructor(
    readonly test: RunningTest,
    scope: Scope,
    readonly trail: Trail = { labels: [], callers: [], readsOnly: false },
  ) {
    super(scope);
  }

  get target(): Target {
    if (this.test.target) return this.test.target;
    throw new Withheld('it needs an endpoint, and only manifest files were given', 'run it against the endpoint');
  }

  inner(trail: Partial<Trail> = {}, scope: Scope = new Scope({}, this.scope)): Frame {
    return new Frame(this.test, scope, { ...this.trail, ...trail });
  }

  /** Binds what a step has given to its `as`, if it has one. */
  name(step: Node, named: Named | undefined): this {
    const { as } = step.object;
    if (typeof as !== 'string') return this;
    this.scope.bind(as, named?.value);
    if (named?.facts) this.scope.bind('step', { ...asObject(this.scope.lookup('step')), [as]: named.facts });
    return this;
  }

  async run(steps: Node): Promise<void> {
    for (const step of steps.items()) await this.test.runStep(step, this);
  }

  /** A frame whose failures and skips also bear this label. */
  under(label: string): Frame {
    return this.inner({ labels: [...this.trail.labels, label] });
  }

  labelled(text: string): string {
    return [...this.trail.labels, text].join(': ');
  }

  placed(fault: Fault): Fault {
    return { ...fault, message: this.labelled(fault.message), callers: this.trail.callers };
  }

  /** Returns what to throw, if the test is to end here. */
  fail(fault: Fault, code?: string | null): TestEnded {
    this.test.record.fail(this.placed(fault), code);
    return new TestEnded();
  }

  /** Likewise. */
  skip(reason: string, remedy?: string): TestEnded {
    this.test.record.skips.push({ reason: this.labelled(reason), remedy });
    return new TestEnded();
  }
}
